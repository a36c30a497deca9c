#include "models/impact/rigid/fracture.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/portable_math.h"
#include "base/random_vector.h"
#include "base/scalar.h"

enum {
    FACETS = 420, /* The outline is then round to half a percent. */
    CELLS_PER_CHUNK = 32,
};

/* The facets lie this far out, in radii, for the polyhedron to have the ball's volume. */
#define FACET_DISTANCE (1.0 - 1.04 / FACETS)

/* Both in mean spacings. Seeds are shaken out of an even pattern by up to the first, which varies
 * the chunks and yet makes no slivers. Seeds within the second do most of the cutting. */
#define SEED_JITTER 0.42
#define CLOSE_SEEDS 1.6

typedef struct Cutting {
    Fracture *fracture;
    Vector *seeds; /* By rising z. */
    double spacing;
    Plane facets[FACETS];
    Polytope *scratch; /* One for each thread. */
} Cutting;

/* A Fibonacci spiral. */
static void lay_facets(Plane facets[FACETS], double radius)
{
    const double golden_angle = PI * (3.0 - sqrt(5.0));
    for (int i = 0; i < FACETS; i++) {
        const double z = 1.0 - (2.0 * i + 1.0) / FACETS;
        const double across = sqrt(1.0 - z * z);
        const double angle = golden_angle * i;
        facets[i] = (Plane){{across * portable_cos(angle), across * portable_sin(angle), z},
                            FACET_DISTANCE * radius,
                            true};
    }
}

static int compare_heights(const void *first, const void *second)
{
    const double a = ((const Vector *)first)->z;
    const double b = ((const Vector *)second)->z;
    return (a > b) - (a < b);
}

static double wrap(double value)
{
    return value >= 1.0 ? value - 2.0 : value;
}

/* The even pattern is an additive recurrence on the powers of the root of x^4 = x + 1. */
static void sow(Cutting *cutting, Random *random)
{
    const double root = 1.2207440846057595;
    const Vector stride = {2.0 / root, 2.0 / (root * root), 2.0 / (root * root * root)};
    const Fracture *fracture = cutting->fracture;
    Vector even = random_direction(random);
    for (size_t sown = 0; sown < fracture->count;) {
        even = (Vector){wrap(even.x + stride.x), wrap(even.y + stride.y), wrap(even.z + stride.z)};
        const double jitter = SEED_JITTER * cutting->spacing * random_unit(random);
        const Vector seed =
            vector_along(vector_scale(even, fracture->radius), random_direction(random), jitter);
        if (vector_length(seed) < FACET_DISTANCE * fracture->radius) {
            cutting->seeds[sown++] = seed;
        }
    }
    qsort(cutting->seeds, fracture->count, sizeof *cutting->seeds, compare_heights);
}

/* Cuts midway to each seed that is at least `from` away, and less than `to`. */
static void cut_towards_seeds(const Cutting *cutting, Polytope *cell, size_t own, double from,
                              double to)
{
    const Vector *seeds = cutting->seeds;
    const Vector seed = seeds[own];
    size_t other = own;
    while (other > 0 && seeds[other - 1].z > seed.z - to) {
        other--;
    }
    for (; other < cutting->fracture->count && seeds[other].z < seed.z + to; other++) {
        const Vector offset = vector_subtract(seeds[other], seed);
        const double square = vector_dot(offset, offset);
        if (other != own && square >= from * from && square < to * to) {
            const double distance = sqrt(square);
            const Vector normal = vector_scale(offset, 1.0 / distance);
            polytope_cut(cell, (Plane){normal, vector_dot(normal, seed) + 0.5 * distance, false});
        }
    }
}

static void cut_cells(void *context, Chunk chunk)
{
    const Cutting *cutting = context;
    const double radius = cutting->fracture->radius;
    const double close = CLOSE_SEEDS * cutting->spacing;
    Polytope *cell = &cutting->scratch[chunk.worker];
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector seed = cutting->seeds[i];
        polytope_box(cell, (Vector){2.0 * radius, 2.0 * radius, 2.0 * radius});
        cut_towards_seeds(cutting, cell, i, 0.0, close);
        const double reach = polytope_reach(cell, seed);
        for (const Plane *facet = cutting->facets; facet < cutting->facets + FACETS; facet++) {
            if (vector_dot(facet->normal, seed) + reach > facet->offset) {
                polytope_cut(cell, *facet);
            }
        }
        cut_towards_seeds(cutting, cell, i, close, 2.0 * polytope_reach(cell, seed));
        cutting->fracture->hulls[i] = hull_create(cell);
    }
}

/* False if a hull is missing. */
static bool sum_up(Fracture *fracture)
{
    Vector moment = {0};
    for (size_t i = 0; i < fracture->count; i++) {
        const Hull *hull = fracture->hulls[i];
        if (!hull) {
            return false;
        }
        fracture->volume += hull->volume;
        moment = vector_along(moment, hull->center, hull->volume);
    }
    for (size_t i = 0; i < fracture->count; i++) {
        Hull *hull = fracture->hulls[i];
        hull->center = vector_along(hull->center, moment, -1.0 / fracture->volume);
        const Vector *rows = hull->inertia.rows;
        const double trace =
            rows[0].x + rows[1].y + rows[2].z + 2.0 * vector_dot(hull->center, hull->center);
        fracture->inertia += trace * hull->volume / (3.0 * fracture->volume);
        for (size_t corner = 0; corner < hull->corner_count; corner++) {
            const Vector place = vector_add(hull->center, hull_corner(hull, corner));
            fracture->reach = max_double(fracture->reach, vector_length(place));
        }
    }
    return true;
}

Fracture *fracture_create(double radius, size_t count, Random *random, Pool *pool)
{
    Fracture *fracture = NEW_ARRAY(Fracture, 1);
    if (!fracture) {
        return NULL;
    }
    *fracture = (Fracture){.count = count, .hulls = NEW_ARRAY(Hull *, count), .radius = radius};
    Cutting cutting = {
        .fracture = fracture,
        .seeds = NEW_ARRAY(Vector, count),
        .spacing = radius * portable_pow(4.0 / 3.0 * PI / (double)count, 1.0 / 3.0),
        .scratch = malloc(pool_threads(pool) * sizeof(Polytope)),
    };
    const bool ready = fracture->hulls && cutting.seeds && cutting.scratch;
    if (ready) {
        lay_facets(cutting.facets, radius);
        sow(&cutting, random);
        parallel_for(pool, count, CELLS_PER_CHUNK, cut_cells, &cutting);
    }
    free(cutting.seeds);
    free(cutting.scratch);
    if (!ready || !sum_up(fracture)) {
        fracture_destroy(fracture);
        return NULL;
    }
    return fracture;
}

void fracture_destroy(Fracture *fracture)
{
    if (!fracture) {
        return;
    }
    for (size_t i = 0; fracture->hulls && i < fracture->count; i++) {
        free(fracture->hulls[i]);
    }
    free(fracture->hulls);
    free(fracture);
}
