#include "models/repel/metrics.h"

enum {
    /* Only a heap of particles has more within a couple of spacings. */
    MAX_NEAR = 64,
    SURFACE_NEIGHBOURS = 6,
    VOLUME_NEIGHBOURS = 12,
};

/* In spacings. The first holds every Voronoi neighbour in an even packing. The second lies between
 * the first shell of a stack of spheres and the next. */
#define VORONOI_REACH 2.3
#define FIRST_SHELL 1.2

typedef struct Counting {
    const ParticleSystem *particles;
    uint8_t *counts;
} Counting;

/* A place in the plane that touches the surface at a particle. */
typedef struct Flat {
    double x, y;
} Flat;

static bool sort(ParticleSystem *particles, double reach)
{
    return neighbour_grid_sort(&particles->search, &particles->bodies, particles->shape, reach,
                               particles->compute.pool);
}

double metrics_speed(const ParticleSystem *particles)
{
    double squares = 0.0;
    for (size_t i = 0; i < particles->bodies.count; i++) {
        const Vector velocity = vector_at(particles->bodies.velocity, i);
        squares += vector_dot(velocity, velocity);
    }
    return sqrt(squares / (double)max_size(particles->bodies.count, 1));
}

static double linear_energy(const ParticleSystem *particles)
{
    const Bodies *bodies = &particles->bodies;
    const double speed = metrics_speed(particles);
    double energy = 0.5 * (double)bodies->count * speed * speed +
                    0.5 * particles->strength * neighbour_grid_overlap(&particles->search);
    for (size_t i = 0; particles->shape.kind != REPEL_SPHERE && i < bodies->count; i++) {
        const Vector out = shape_excursion(particles->shape.kind, vector_at(bodies->position, i),
                                           particles->shape.radius);
        energy += 0.5 * repel_settings(particles->scene)->pull * vector_dot(out, out);
    }
    return energy;
}

bool metrics_energy(ParticleSystem *particles, double *energy, Error *error)
{
    if (particles->layout) {
        *energy = layout_energy(particles->layout, &particles->bodies);
    } else if (particles->attraction) {
        if (!attraction_energy(particles->attraction, &particles->bodies, energy, error)) {
            return false;
        }
        *energy = fabs(*energy) * particles->shape.radius; /* Never minus zero. */
    } else if (sort(particles, particles->range)) {
        *energy = linear_energy(particles);
    } else {
        return error_no_memory(error);
    }
    return true;
}

/* Lowers `least` to the nearest pair that the grid lists. False if some list was cut short. */
static bool find_closest(const ParticleSystem *particles, double *least)
{
    double *const *position = particles->bodies.position;
    bool whole = true;
    for (size_t rank = 0; rank < particles->bodies.count; rank++) {
        const Vector at = vector_at(position, particles->search.grid.order.items[rank]);
        Neighbour near[MAX_NEAR];
        const size_t count = neighbour_grid_near(&particles->search, rank, near, MAX_NEAR);
        for (size_t i = 0; i < count; i++) {
            *least = min_double(*least, vector_distance(vector_at(position, near[i].particle), at));
        }
        whole &= count < MAX_NEAR;
    }
    return whole;
}

/* Within the shape, some pair is always less than a spacing apart, so one search nearly
 * always does. Otherwise it widens, or narrows to get into a heap. */
bool metrics_separation(ParticleSystem *particles, double *separation)
{
    *separation = particles->bodies.count < 2 ? 0.0 : INFINITY;
    double reach = particles->spacing;
    while (*separation > 0.0) {
        const double before = *separation;
        if (!sort(particles, reach)) {
            return false;
        }
        const bool whole = find_closest(particles, separation);
        if (isfinite(*separation) && (whole || *separation == before)) {
            break;
        }
        reach = min_double(*separation, 4.0 * reach);
    }
    return true;
}

/* On a sphere the projection is stereographic, from the opposite point. That keeps circles
 * circles, and so keeps every particle's neighbours. */
static void flatten(const ParticleSystem *particles, Vector at, const Neighbour *near, size_t count,
                    Flat *flats)
{
    const bool sphere = particles->shape.kind == REPEL_SPHERE;
    const Vector up = sphere ? vector_scale(at, 1.0 / particles->shape.radius) : (Vector){0, 0, 1};
    const Vector aside = fabs(up.x) < 0.5 ? (Vector){1, 0, 0} : (Vector){0, 1, 0};
    const Vector east = vector_direction(vector_cross(up, aside), aside);
    const Vector north = vector_cross(up, east);
    for (size_t i = 0; i < count; i++) {
        const Vector to =
            vector_subtract(vector_at(particles->bodies.position, near[i].particle), at);
        const double height = 1.0 + 0.5 * vector_dot(to, up) / particles->shape.radius;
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

int metrics_usual_neighbours(const ParticleSystem *particles)
{
    return shape_is_surface(particles->shape) ? SURFACE_NEIGHBOURS : VOLUME_NEIGHBOURS;
}

static bool is_by_a_wall(const ParticleSystem *particles, Vector at)
{
    const double inner = max_double(particles->shape.radius - 0.5 * particles->spacing, 0.0);
    return vector_length(shape_excursion(particles->shape.kind, at, inner)) > 0.0;
}

static void count_neighbours(void *context, Chunk chunk)
{
    const Counting *counting = context;
    const ParticleSystem *particles = counting->particles;
    const double open =
        particles->shape.kind == REPEL_SPHERE ? INFINITY : 0.5 * particles->search.cutoff;
    for (size_t rank = chunk.begin; rank < chunk.end; rank++) {
        const uint32_t particle = particles->search.grid.order.items[rank];
        const Vector at = vector_at(particles->bodies.position, particle);
        Neighbour near[MAX_NEAR];
        const size_t count = neighbour_grid_near(&particles->search, rank, near, MAX_NEAR);
        if (shape_is_surface(particles->shape)) {
            Flat flats[MAX_NEAR];
            flatten(particles, at, near, count, flats);
            counting->counts[particle] = count_sides(flats, count, open);
        } else {
            counting->counts[particle] = is_by_a_wall(particles, at) ? ON_THE_RIM : (uint8_t)count;
        }
    }
}

bool metrics_neighbours(ParticleSystem *particles, NeighbourCounts *counts)
{
    const double reach =
        (shape_is_surface(particles->shape) ? VORONOI_REACH : FIRST_SHELL) * particles->spacing;
    if (!LIST_RESIZE(counts, particles->bodies.count) || !sort(particles, reach)) {
        return false;
    }
    Counting counting = {particles, counts->items};
    parallel_for(particles->compute.pool, counts->count, PARTICLES_PER_CHUNK, count_neighbours,
                 &counting);
    return true;
}
