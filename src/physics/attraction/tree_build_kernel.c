#include "physics/attraction/tree_build_kernel.h"

#include <stdbool.h>
#include <string.h>

#include "base/scalar.h"
#include "base/vector.h"

/* Up to this many bodies, a node's extent is measured. Beyond, its children's give a bound. */
enum {
    MEASURED_BODIES = 64
};

/* A body as one vector. Its last lane holds no number. */
typedef double Lanes __attribute__((vector_size(sizeof(TreeBody))));
typedef int64_t Mask __attribute__((vector_size(sizeof(TreeBody))));

#ifdef __AVX2__
#include <immintrin.h>
#define LESSER _mm256_min_pd
#define GREATER _mm256_max_pd
#else
#define LESSER(a, b) \
    ((Lanes){min_double((a)[0], (b)[0]), min_double((a)[1], (b)[1]), min_double((a)[2], (b)[2])})
#define GREATER(a, b) \
    ((Lanes){max_double((a)[0], (b)[0]), max_double((a)[1], (b)[1]), max_double((a)[2], (b)[2])})
#endif

/* From both ends at once, since each comparison must wait for the one before it. */
static inline TreeBox box(const TreeBody *bodies, size_t count)
{
    Lanes low[2] = {INFINITY - (Lanes){0}, INFINITY - (Lanes){0}};
    Lanes high[2] = {-low[0], -low[0]};
    for (size_t i = 0; 2 * i < count; i++) {
        Lanes at[2];
        memcpy(&at[0], &bodies[i], sizeof *at);
        memcpy(&at[1], &bodies[count - 1 - i], sizeof *at);
        for (int end = 0; end < 2; end++) {
            low[end] = LESSER(at[end], low[end]);
            high[end] = GREATER(at[end], high[end]);
        }
    }
    const Lanes least = LESSER(low[0], low[1]), most = GREATER(high[0], high[1]);
    return (TreeBox){{least[0], least[1], least[2]}, {most[0], most[1], most[2]}};
}

/* It has no branch to mispredict. */
static size_t cut(TreeBody *bodies, size_t count)
{
    const TreeBox around = box(bodies, count);
    const Vector sides = vector_subtract(vector_of(around.high), vector_of(around.low));
    const size_t is_z = sides.z > max_double(sides.x, sides.y);
    const size_t axis = 2 * is_z + (~is_z & (sides.y > sides.x));
    const double middle = 0.5 * (around.low[axis] + around.high[axis]);
    TreeBody *above = bodies;
    for (TreeBody *body = bodies; body < bodies + count; body++) {
        const bool is_below = body->at[axis] < middle;
        Lanes swapped[2];
        memcpy(&swapped[0], body, sizeof *body);
        memcpy(&swapped[1], above, sizeof *body);
        memcpy(body, &swapped[1], sizeof *body);
        memcpy(above, &swapped[0], sizeof *body);
        above += is_below;
    }
    return (size_t)(above - bodies);
}

static inline Vector offset_in(const TreeNode *node, const double at[3])
{
    return vector_subtract(vector_of(at), vector_of(node->center));
}

/* For a part that has this share of the node's mass. */
static inline void add_moments(TreeNode *node, Vector offset, double share)
{
    const Vector weighted = vector_scale(offset, share);
    node->moments[XX] += weighted.x * offset.x;
    node->moments[YY] += weighted.y * offset.y;
    node->moments[ZZ] += weighted.z * offset.z;
    node->moments[XY] += weighted.x * offset.y;
    node->moments[XZ] += weighted.x * offset.z;
    node->moments[YZ] += weighted.y * offset.z;
}

static inline void set_extent(TreeNode *node, double extent)
{
    node->extent = extent;
    node->third_moment =
        node->mass * (node->moments[XX] + node->moments[YY] + node->moments[ZZ]) * extent;
}

static void measure_radii(TreeNode *node, const TreeBody *bodies, const double *radii)
{
    double variance = 0.0;
    for (size_t i = 0; i < node->count; i++) {
        node->radius += bodies[i].mass / node->mass * radii[i];
    }
    for (size_t i = 0; i < node->count; i++) {
        variance += bodies[i].mass * (radii[i] - node->radius) * (radii[i] - node->radius);
    }
    node->radius_spread = sqrt(variance / node->mass);
}

/* Centres are found from one of the parts, so that of bodies at one place is that very place. */
static void measure_leaf(TreeNode *node, const TreeBody *bodies, const double *radii)
{
    TreeNode sum = {.first = node->first, .count = node->count};
    Vector moment = {0};
    for (size_t i = 0; i < sum.count; i++) {
        sum.mass += bodies[i].mass;
        moment =
            vector_along(moment, vector_subtract(vector_of(bodies[i].at), vector_of(bodies[0].at)),
                         bodies[i].mass);
    }
    const double per_mass = sum.mass > 0.0 ? 1.0 / sum.mass : 0.0;
    sum.center[0] = bodies[0].at[0] + moment.x * per_mass;
    sum.center[1] = bodies[0].at[1] + moment.y * per_mass;
    sum.center[2] = bodies[0].at[2] + moment.z * per_mass;
    double farthest = 0.0;
    for (size_t i = 0; i < sum.count; i++) {
        const Vector offset = offset_in(&sum, bodies[i].at);
        add_moments(&sum, offset, bodies[i].mass * per_mass);
        farthest = max_double(vector_dot(offset, offset), farthest);
    }
    set_extent(&sum, sqrt(farthest));
    *node = sum;
    if (radii && sum.mass > 0.0) {
        measure_radii(node, bodies, radii);
    }
}

static double measure_extent(const TreeNode *node, const TreeBody *bodies)
{
    double square = 0.0;
    for (size_t i = 0; i < node->count; i++) {
        const Vector offset = offset_in(node, bodies[i].at);
        square = max_double(vector_dot(offset, offset), square);
    }
    return sqrt(square);
}

static void measure_parent(TreeNode *node, const TreeBody *bodies, const TreeNode children[2])
{
    TreeNode sum = {.first = node->first, .count = node->count, .child = node->child};
    sum.mass = children[0].mass + children[1].mass;
    const double second_share = sum.mass > 0.0 ? children[1].mass / sum.mass : 0.0;
    sum.radius = children[0].radius + (children[1].radius - children[0].radius) * second_share;
    for (int axis = 0; axis < 3; axis++) {
        sum.center[axis] = children[0].center[axis] +
                           (children[1].center[axis] - children[0].center[axis]) * second_share;
    }
    double variance = 0.0, bound = 0.0;
    for (const TreeNode *child = children; child < children + 2; child++) {
        const double share = child == children ? 1.0 - second_share : second_share;
        const Vector offset = offset_in(&sum, child->center);
        const double larger = child->radius - sum.radius;
        add_moments(&sum, offset, share);
        for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            sum.moments[moment] += share * child->moments[moment];
        }
        variance += share * (child->radius_spread * child->radius_spread + larger * larger);
        bound = max_double(vector_length(offset) + child->extent, bound);
    }
    sum.radius_spread = sqrt(variance);
    set_extent(&sum, sum.count <= MEASURED_BODIES ? measure_extent(&sum, bodies) : bound);
    *node = sum;
}

const TreeBuildKernels SIMD_NAME(tree_build_kernels) = {box, cut, measure_leaf, measure_parent};
