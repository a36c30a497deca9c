/* The tree solver: Barnes and Hut's method, with quadrupoles and cell-to-cell interactions. */
#include <stdlib.h>

#include "base/scalar.h"
#include "physics/attraction/solver.h"
#include "physics/attraction/tree_build_kernel.h"
#include "physics/attraction/tree_walk_kernel.h"
#include "physics/attraction/units.h"

#define Real float
#include "physics/attraction/laws.h"

enum {
    BODIES_PER_CHUNK = 16384,
    /* A group's size is scaled to this power of two. A float then holds the pull from
     * 1e-7 of that size, which is all that it can resolve, out to 1e14 times. */
    GROUP_EXPONENT = -6,
};

/* A node of at most GROUP_BODIES, whose parent has more. */
typedef struct Group {
    const TreeNode *node;
    double size; /* Its extent, or that of the least node above it that has any. */
} Group;

/* Over some of the bodies. */
typedef struct Forces {
    Vector net;
    double sizes;
} Forces;

typedef struct TreeSum {
    Solver base;
    Tree tree;
    LIST_OF(Group) groups;  /* In the order of their bodies. */
    LIST_OF(double) depths; /* By packet, in the tree's unit of mass. */
    LIST_OF(Forces) forces; /* By chunk. */
    bool is_summed;         /* The depths are those of the tree as it stands. */
} TreeSum;

typedef struct Pass {
    TreeSum *sum;
    const Bodies *bodies;
    double *const *acceleration; /* NULL when only the energy is wanted. */
    Vector imbalance;            /* The net force over the sum of the forces' sizes. */
} Pass;

static void release(Solver *solver)
{
    TreeSum *sum = (TreeSum *)solver;
    tree_release(&sum->tree);
    free(sum->groups.items);
    free(sum->depths.items);
    free(sum->forces.items);
}

static bool list_groups(TreeSum *sum, const TreeNode *node, double surroundings)
{
    const double size = node->extent > 0.0 ? node->extent : surroundings;
    if (node->count <= GROUP_BODIES) {
        return LIST_APPEND(&sum->groups, (Group){node, size});
    }
    const TreeNode *children = &sum->tree.nodes.items[node->child];
    return list_groups(sum, &children[0], size) && list_groups(sum, &children[1], size);
}

static void add_group(Packet *packet, const TreeBuildKernels *kernels, Group group)
{
    const Tree *tree = packet->tree;
    const TreeNode *node = group.node;
    const size_t index = packet->count++;
    const double core = core_length(packet->gravity);
    const double per_length = 1.0 / unit_for(max_double(group.size, core), GROUP_EXPONENT);
    packet->targets[index] = (Targets){.tree = tree,
                                       .node = node,
                                       .law = packet->gravity->law,
                                       .per_length = per_length,
                                       .per_radius = (float)(core * per_length),
                                       .core = core * per_length};
    packet->boxes[index] = kernels->box(&tree->bodies.items[node->first], node->count);
    packet->kernels->begin(&packet->targets[index], &packet->boxes[index]);
    float largest = 0.0f;
    for (size_t i = 0; tree->radii.count > 0 && i < node->count; i++) {
        largest = max_float(tree->radii.items[node->first + i], largest);
    }
    packet->largest_radii[index] = largest * core;
}

static void keep_pulls(const Pass *pass, const Targets *targets)
{
    const Tree *tree = targets->tree;
    const TreeBody *bodies = &tree->bodies.items[targets->node->first];
    const Units units = {.length = 1.0 / targets->per_length, .mass = tree->mass_unit};
    const double unit = units_acceleration(units, pass->sum->base.gravity);
    for (size_t i = 0; i < targets->node->count; i++) {
        const Vector pull = {targets->sums[0][i], targets->sums[1][i], targets->sums[2][i]};
        vector_set_at(pass->acceleration, bodies[i].id, vector_scale(pull, unit));
    }
}

/* Each target was one of its own sources. */
static double depth_of_group(const Targets *targets)
{
    const TreeBody *bodies = &targets->tree->bodies.items[targets->node->first];
    const Core core = core_of(targets->law, targets->core);
    float own = depth_of(targets->law, core.softening_square, 0.0f, core.shift);
    double depth = 0.0;
    for (size_t i = 0; i < targets->node->count; i++) {
        if (targets->law == GRAVITY_SHIFTED) {
            own = shifted_depth(core.softening_square, 2.0f * targets->radius[i], core.shift);
        }
        depth += (double)bodies[i].mass * (targets->sums[DEPTH][i] - bodies[i].mass * own);
    }
    return depth * targets->per_length;
}

static void sum_packet(void *context, Chunk chunk)
{
    const Pass *pass = context;
    const TreeSum *sum = pass->sum;
    const SimdLevel level = sum->base.compute.simd;
    Packet packet;
    packet.count = 0;
    packet.tree = &sum->tree;
    packet.gravity = sum->base.gravity;
    packet.kernels = SIMD_SELECT(tree_kernels, level);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        add_group(&packet, SIMD_SELECT(tree_build_kernels, level), sum->groups.items[i]);
    }
    SIMD_SELECT(tree_walk_kernels, level)->walk(&packet);
    double depth = 0.0;
    for (Targets *targets = packet.targets; targets < packet.targets + packet.count; targets++) {
        packet.kernels->end(targets);
        depth += depth_of_group(targets);
        if (pass->acceleration) {
            keep_pulls(pass, targets);
        }
    }
    sum->depths.items[chunk.index] = depth;
}

static bool run(Pass *pass)
{
    TreeSum *sum = pass->sum;
    sum->groups.count = 0;
    sum->is_summed = tree_build(&sum->tree, sum->base.gravity, pass->bodies, sum->base.compute) &&
                     list_groups(sum, sum->tree.nodes.items, 0.0) &&
                     LIST_RESIZE(&sum->depths, divide_up(sum->groups.count, PACKET_GROUPS));
    if (sum->is_summed) {
        parallel_for(sum->base.compute.pool, sum->groups.count, PACKET_GROUPS, sum_packet, pass);
    }
    return sum->is_summed;
}

/* Any measure of size will do to share out a small error, and this one is quick. */
static inline double size_of(Vector v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static void add_up_forces(void *context, Chunk chunk)
{
    const Pass *pass = context;
    Forces forces = {0};
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector force = vector_scale(vector_at(pass->acceleration, i), pass->bodies->mass[i]);
        forces.net = vector_add(forces.net, force);
        forces.sizes += size_of(force);
    }
    pass->sum->forces.items[chunk.index] = forces;
}

static void give_back(void *context, Chunk chunk)
{
    const Pass *pass = context;
    const Vector imbalance = pass->imbalance;
    INDEPENDENT_ITERATIONS
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        vector_add_at(pass->acceleration, i, imbalance, -size_of(vector_at(pass->acceleration, i)));
    }
}

/* The tree's errors leave a small net force. Each body gives back a share in proportion to its own
 * force, so that none changes by more than that small fraction, however faint its pull. */
static bool balance(Pass *pass)
{
    TreeSum *sum = pass->sum;
    const size_t count = pass->bodies->count;
    if (!LIST_RESIZE(&sum->forces, divide_up(count, BODIES_PER_CHUNK))) {
        return false;
    }
    parallel_for(sum->base.compute.pool, count, BODIES_PER_CHUNK, add_up_forces, pass);
    Forces total = {0};
    for (size_t i = 0; i < sum->forces.count; i++) {
        total.net = vector_add(total.net, sum->forces.items[i].net);
        total.sizes += sum->forces.items[i].sizes;
    }
    if (isnormal(total.sizes)) {
        pass->imbalance = vector_scale(total.net, 1.0 / total.sizes);
        parallel_for(sum->base.compute.pool, count, BODIES_PER_CHUNK, give_back, pass);
    }
    return true;
}

static bool accelerate(Solver *solver, Bodies *bodies, BodyPairList *pairs, Error *error)
{
    (void)pairs;
    Pass pass = {.sum = (TreeSum *)solver, .bodies = bodies, .acceleration = bodies->acceleration};
    return (run(&pass) && balance(&pass)) || error_no_memory(error);
}

/* A step ends by finding the forces, which gives the energy too. */
static bool sum_energy(Solver *solver, const Bodies *bodies, double *energy, Error *error)
{
    TreeSum *sum = (TreeSum *)solver;
    if (!(sum->is_summed && tree_holds(&sum->tree, solver->gravity, bodies)) &&
        !run(&(Pass){.sum = sum, .bodies = bodies})) {
        return error_no_memory(error);
    }
    double depth = 0.0;
    for (size_t i = 0; i < sum->depths.count; i++) {
        depth += sum->depths.items[i];
    }
    /* Every pair was met from both ends. */
    *energy =
        -0.5 * solver->gravity->constant * sum->tree.mass_unit * (sum->tree.mass_unit * depth);
    return true;
}

const SolverType tree_solver = {sizeof(TreeSum), NULL, release, false, accelerate, sum_energy};
