#include "physics/attraction/multipoles.h"

#include "base/scalar.h"

/* Up to this many bodies, a node's extent is measured. Beyond, its children's give a bound. */
enum {
    MEASURED_BODIES = 64
};

/* The expansion diverges within a node's extent, so even the lightest keeps this far off. */
#define MIN_EXTENTS 1.2

/* A node's size is this many times its bodies' r.m.s. distance from the centre: a cube's side. */
#define SIZE_PER_SPREAD 2.0

/* The same for the spread of their radii, of which only the mean is kept. */
#define SIZE_PER_RADIUS_SPREAD 6.0

/* A node is flat if its moments' determinant is under this share of a ball's with the same trace.
 * Its size then counts for more. */
#define FLAT_SHARE 0.02
#define FLAT_CAUTION 1.2

/* The shifted law changes over the gap between surfaces plus the shift, and that may be less than
 * the distance. A node and a body each count on half the shift. */
double multipoles_margin(const GravitySettings *gravity, double radius)
{
    return gravity->law == GRAVITY_SHIFTED ? max_double(radius - 0.5 * gravity->shift, 0.0) : 0.0;
}

static double trace_of(const double q[MOMENT_COUNT])
{
    return q[XX] + q[YY] + q[ZZ];
}

static bool is_flat(const double moments[MOMENT_COUNT])
{
    const double scale = 3.0 / trace_of(moments);
    const Vector x = vector_scale((Vector){moments[XX], moments[XY], moments[XZ]}, scale);
    const Vector y = vector_scale((Vector){moments[XY], moments[YY], moments[YZ]}, scale);
    const Vector z = vector_scale((Vector){moments[XZ], moments[YZ], moments[ZZ]}, scale);
    return vector_dot(x, vector_cross(y, z)) < FLAT_SHARE;
}

/* In a cloud, a light node adds little error, so it may look larger than a heavy one (Dehnen 2002):
 * by the sixteenth root of the total mass over its own. In a sheet, near nodes pull as hard as far
 * ones, and their pulls mostly cancel while their errors do not. */
static double caution_of(const Opening *opening, const TreeNode *node)
{
    return is_flat(node->moments) ? FLAT_CAUTION
                                  : sqrt(sqrt(sqrt(sqrt(node->mass / opening->total_mass))));
}

static double opening_radius_of(const Opening *opening, const TreeNode *node)
{
    if (node->mass == 0.0) {
        return 0.0;
    }
    const double per_angle = caution_of(opening, node) / opening->gravity->theta;
    const double spread = sqrt(trace_of(node->moments));
    const double radius_size = SIZE_PER_RADIUS_SPREAD * sqrt(node->radius_variance);
    return max_double(SIZE_PER_SPREAD * spread * per_angle, MIN_EXTENTS * node->extent) +
           multipoles_margin(opening->gravity, node->radius + radius_size * per_angle);
}

static double measure_extent(const Tree *tree, const TreeNode *node)
{
    double square = 0.0;
    for (size_t i = node->first; i < node->first + node->count; i++) {
        const Vector offset =
            vector_subtract(vector_of(tree->bodies.items[i].at), vector_of(node->center));
        square = max_double(vector_dot(offset, offset), square);
    }
    return sqrt(square);
}

/* For a part that has this share of the node's mass, and lies at `at`. */
static inline void add_moments(TreeNode *node, const double at[3], double radius, double share)
{
    const Vector offset = vector_subtract(vector_of(at), vector_of(node->center));
    const Vector weighted = vector_scale(offset, share);
    node->moments[XX] += weighted.x * offset.x;
    node->moments[YY] += weighted.y * offset.y;
    node->moments[ZZ] += weighted.z * offset.z;
    node->moments[XY] += weighted.x * offset.y;
    node->moments[XZ] += weighted.x * offset.z;
    node->moments[YZ] += weighted.y * offset.z;
    node->radius_variance += share * (radius - node->radius) * (radius - node->radius);
}

static double radius_at(const Tree *tree, const Opening *opening, size_t place)
{
    return tree->radii.count > 0 ? tree->radii.items[place] * opening->gravity->shift : 0.0;
}

/* Centres are found from one of the parts, so that of bodies at one place is that very place. */
void multipoles_of_leaf(const Tree *tree, const Opening *opening, TreeNode *node)
{
    const TreeBody *bodies = &tree->bodies.items[node->first];
    TreeNode sum = *node;
    for (size_t i = 0; i < sum.count; i++) {
        sum.mass += bodies[i].mass;
        sum.radius += bodies[i].mass * radius_at(tree, opening, sum.first + i);
        for (int axis = 0; axis < 3; axis++) {
            sum.center[axis] += bodies[i].mass * (bodies[i].at[axis] - bodies[0].at[axis]);
        }
    }
    const double per_mass = sum.mass > 0.0 ? 1.0 / sum.mass : 0.0;
    sum.radius *= per_mass;
    for (int axis = 0; axis < 3; axis++) {
        sum.center[axis] = bodies[0].at[axis] + sum.center[axis] * per_mass;
    }
    for (size_t i = 0; i < sum.count; i++) {
        add_moments(&sum, bodies[i].at, radius_at(tree, opening, sum.first + i),
                    bodies[i].mass * per_mass);
    }
    sum.extent = measure_extent(tree, &sum);
    sum.opening_radius = opening_radius_of(opening, &sum);
    *node = sum;
}

void multipoles_of_parent(const Tree *tree, const Opening *opening, TreeNode *node)
{
    const TreeNode *children = &tree->nodes.items[node->child];
    node->mass = children[0].mass + children[1].mass;
    const double second_share = node->mass > 0.0 ? children[1].mass / node->mass : 0.0;
    node->radius = children[0].radius + (children[1].radius - children[0].radius) * second_share;
    for (int axis = 0; axis < 3; axis++) {
        node->center[axis] = children[0].center[axis] +
                             (children[1].center[axis] - children[0].center[axis]) * second_share;
    }
    for (const TreeNode *child = children; child < children + 2; child++) {
        const double share = child == children ? 1.0 - second_share : second_share;
        add_moments(node, child->center, child->radius, share);
        for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            node->moments[moment] += share * child->moments[moment];
        }
        node->radius_variance += share * child->radius_variance;
        node->extent = max_double(
            vector_distance(vector_of(child->center), vector_of(node->center)) + child->extent,
            node->extent);
    }
    if (node->count <= MEASURED_BODIES) {
        node->extent = measure_extent(tree, node);
    }
    node->opening_radius = opening_radius_of(opening, node);
}
