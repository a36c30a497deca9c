#include "sim/repel/survey.h"

enum {
    /* Only a heap of particles has more within a couple of spacings. */
    MAX_NEAR = 64,
    SURFACE_NEIGHBOURS = 6,
    VOLUME_NEIGHBOURS = 12,
};

/* In spacings. The first holds every Voronoi neighbour in an even crowd. The second lies between
 * the first shell of a stack of spheres and the next. */
#define VORONOI_REACH 2.3
#define FIRST_SHELL 1.2

typedef struct Counting {
    const Swarm *swarm;
    uint8_t *counts;
} Counting;

/* A place in the plane that touches the surface at a particle. */
typedef struct Flat {
    double x, y;
} Flat;

static bool sort(Swarm *swarm, double reach)
{
    return crowd_sort(&swarm->crowd, &swarm->bodies, swarm->shape, reach, swarm->compute.pool);
}

double survey_speed(const Swarm *swarm)
{
    double squares = 0.0;
    for (size_t i = 0; i < swarm->bodies.count; i++) {
        const Vector velocity = vector_at(swarm->bodies.velocity, i);
        squares += vector_dot(velocity, velocity);
    }
    return sqrt(squares / (double)max_size(swarm->bodies.count, 1));
}

static double linear_energy(const Swarm *swarm)
{
    const Bodies *bodies = &swarm->bodies;
    const double speed = survey_speed(swarm);
    double energy = 0.5 * (double)bodies->count * speed * speed +
                    0.5 * swarm->strength * crowd_squeeze(&swarm->crowd);
    for (size_t i = 0; swarm->shape.kind != REPEL_SPHERE && i < bodies->count; i++) {
        const Vector out =
            shape_excursion(swarm->shape.kind, vector_at(bodies->position, i), swarm->shape.radius);
        energy += 0.5 * swarm->scene->repel.pull * vector_dot(out, out);
    }
    return energy;
}

bool survey_energy(Swarm *swarm, double *energy, Error *error)
{
    if (swarm->layout) {
        *energy = layout_energy(swarm->layout, &swarm->bodies);
    } else if (swarm->attraction) {
        if (!attraction_energy(swarm->attraction, &swarm->bodies, energy, error)) {
            return false;
        }
        *energy = fabs(*energy) * swarm->shape.radius; /* Never minus zero. */
    } else if (sort(swarm, swarm->range)) {
        *energy = linear_energy(swarm);
    } else {
        return error_no_memory(error);
    }
    return true;
}

/* Lowers `least` to the nearest pair that the crowd lists. False if some list was cut short. */
static bool find_closest(const Swarm *swarm, double *least)
{
    double *const *position = swarm->bodies.position;
    bool whole = true;
    for (size_t rank = 0; rank < swarm->bodies.count; rank++) {
        const Vector at = vector_at(position, swarm->crowd.grid.order.items[rank]);
        Neighbour near[MAX_NEAR];
        const size_t count = crowd_near(&swarm->crowd, rank, near, MAX_NEAR);
        for (size_t i = 0; i < count; i++) {
            const Vector apart = vector_subtract(vector_at(position, near[i].particle), at);
            *least = min_double(*least, vector_length(apart));
        }
        whole &= count < MAX_NEAR;
    }
    return whole;
}

/* No crowd within its shape has all its pairs more than a spacing apart, so one search nearly
 * always does. Otherwise it widens, or narrows to get into a heap. */
bool survey_separation(Swarm *swarm, double *separation)
{
    *separation = swarm->bodies.count < 2 ? 0.0 : INFINITY;
    double reach = swarm->spacing;
    while (*separation > 0.0) {
        const double before = *separation;
        if (!sort(swarm, reach)) {
            return false;
        }
        const bool whole = find_closest(swarm, separation);
        if (isfinite(*separation) && (whole || *separation == before)) {
            break;
        }
        reach = min_double(*separation, 4.0 * reach);
    }
    return true;
}

/* On a sphere the projection is stereographic, from the opposite point. That keeps circles
 * circles, and so keeps every particle's neighbours. */
static void flatten(const Swarm *swarm, Vector at, const Neighbour *near, size_t count, Flat *flats)
{
    const bool sphere = swarm->shape.kind == REPEL_SPHERE;
    const Vector up = sphere ? vector_scale(at, 1.0 / swarm->shape.radius) : (Vector){0, 0, 1};
    const Vector aside = fabs(up.x) < 0.5 ? (Vector){1, 0, 0} : (Vector){0, 1, 0};
    const Vector east = vector_direction(vector_cross(up, aside), aside);
    const Vector north = vector_cross(up, east);
    for (size_t i = 0; i < count; i++) {
        const Vector to = vector_subtract(vector_at(swarm->bodies.position, near[i].particle), at);
        const double height = 1.0 + 0.5 * vector_dot(to, up) / swarm->shape.radius;
        const double stretch = 1.0 / max_double(height, 1e-9);
        flats[i] = (Flat){stretch * vector_dot(to, east), stretch * vector_dot(to, north)};
    }
}

/* The bisector between the origin and a place a is a/2 + t (-a.y, a.x). Each other place cuts off
 * one end of it, and what is left is a side of the origin's Voronoi cell. A corner of the cell
 * that is farther than `open` means that the cell has no end. */
static uint8_t count_sides(const Flat *flats, size_t count, double open)
{
    uint8_t sides = 0;
    for (const Flat *a = flats; a < flats + count; a++) {
        double low = -INFINITY;
        double high = INFINITY;
        for (const Flat *b = flats; b < flats + count && low < high; b++) {
            const double slope = a->x * b->y - a->y * b->x;
            const double room = 0.5 * (b->x * (b->x - a->x) + b->y * (b->y - a->y));
            if (slope > 0.0) {
                high = min_double(high, room / slope);
            } else if (slope < 0.0) {
                low = max_double(low, room / slope);
            } else if (room < 0.0) {
                high = low;
            }
        }
        if (low < high) {
            const double t = max_double(-low, high);
            if ((0.25 + t * t) * (a->x * a->x + a->y * a->y) > open * open) {
                return ON_THE_RIM;
            }
            sides++;
        }
    }
    return sides > 0 ? sides : ON_THE_RIM;
}

int survey_usual_neighbours(const Swarm *swarm)
{
    return shape_is_surface(swarm->shape) ? SURFACE_NEIGHBOURS : VOLUME_NEIGHBOURS;
}

static bool is_by_a_wall(const Swarm *swarm, Vector at)
{
    const double inner = max_double(swarm->shape.radius - 0.5 * swarm->spacing, 0.0);
    return vector_length(shape_excursion(swarm->shape.kind, at, inner)) > 0.0;
}

static void count_neighbours(void *context, Chunk chunk)
{
    const Counting *counting = context;
    const Swarm *swarm = counting->swarm;
    const double open = swarm->shape.kind == REPEL_SPHERE ? INFINITY : 0.5 * swarm->crowd.reach;
    for (size_t rank = chunk.begin; rank < chunk.end; rank++) {
        const uint32_t particle = swarm->crowd.grid.order.items[rank];
        const Vector at = vector_at(swarm->bodies.position, particle);
        Neighbour near[MAX_NEAR];
        const size_t count = crowd_near(&swarm->crowd, rank, near, MAX_NEAR);
        if (shape_is_surface(swarm->shape)) {
            Flat flats[MAX_NEAR];
            flatten(swarm, at, near, count, flats);
            counting->counts[particle] = count_sides(flats, count, open);
        } else {
            counting->counts[particle] = is_by_a_wall(swarm, at) ? ON_THE_RIM : (uint8_t)count;
        }
    }
}

bool survey_neighbours(Swarm *swarm, NeighbourCounts *counts)
{
    const double reach =
        (shape_is_surface(swarm->shape) ? VORONOI_REACH : FIRST_SHELL) * swarm->spacing;
    if (!LIST_RESIZE(counts, swarm->bodies.count) || !sort(swarm, reach)) {
        return false;
    }
    Counting counting = {swarm, counts->items};
    parallel_for(swarm->compute.pool, counts->count, PARTICLES_PER_CHUNK, count_neighbours,
                 &counting);
    return true;
}
