/* The tree solver: Barnes and Hut's method with quadrupoles. */
#include <stdlib.h>

#include "base/scalar.h"
#include "physics/attraction/multipoles.h"
#include "physics/attraction/solver.h"
#include "physics/attraction/tree_walk.h"
#include "physics/attraction/units.h"

#define Real float
#include "physics/attraction/laws.h"

enum {
    WALKS_PER_CHUNK = 256, /* Bodies whose groups one chunk takes. */
    BALANCED_PER_CHUNK = 16384,
    /* A group's size is scaled to this power of two. A float then holds the pull from
     * 1e-7 of that size, which is all that it can resolve, out to 1e14 times. */
    GROUP_EXPONENT = -6,
};

/* Over the bodies of one chunk. */
typedef struct Totals {
    Vector force;
    double force_sizes;
    double depth; /* In the tree's unit of mass. */
} Totals;

typedef struct TreeSum {
    Solver base;
    Tree tree;
    LIST_OF(Totals) totals;
} TreeSum;

typedef struct Pass {
    TreeSum *sum;
    const GravitySettings *gravity;
    const Bodies *bodies;
    double *const *acceleration; /* NULL when it is the energy that is wanted. */
    Vector imbalance;            /* The net force over the sum of the forces' sizes. */
} Pass;

/* The largest node of at most GROUP_BODIES that holds some body. */
typedef struct Group {
    const TreeNode *node;
    double surroundings; /* The extent of the least node above it that has any. */
} Group;

static void release(Solver *solver)
{
    TreeSum *sum = (TreeSum *)solver;
    tree_release(&sum->tree);
    free(sum->totals.items);
}

static Group group_holding(const Tree *tree, size_t place)
{
    Group group = {tree->nodes.items, tree->nodes.items[0].extent};
    while (group.node->count > GROUP_BODIES) {
        const TreeNode *children = &tree->nodes.items[group.node->child];
        group.surroundings = group.node->extent > 0.0 ? group.node->extent : group.surroundings;
        group.node = &children[place >= children[1].first];
    }
    return group;
}

/* Returns the largest of their radii. */
static double place_targets(const Pass *pass, Group group, Targets *targets)
{
    const Tree *tree = &pass->sum->tree;
    const double core = core_length(pass->gravity);
    const double size = group.node->extent > 0.0 ? group.node->extent : group.surroundings;
    const double per_length = 1.0 / unit_for(max_double(size, core), GROUP_EXPONENT);
    *targets = (Targets){.count = group.node->count,
                         .tree = tree,
                         .law = pass->gravity->law,
                         .per_length = per_length,
                         .per_radius = (float)(core * per_length),
                         .core = core * per_length};
    const TreeBody *bodies = &tree->bodies.items[group.node->first];
    for (int axis = 0; axis < 3; axis++) {
        targets->origin[axis] = group.node->center[axis];
        for (size_t i = 0; i < targets->count; i++) {
            targets->at[axis][i] =
                (float)((bodies[i].at[axis] - targets->origin[axis]) * per_length);
        }
    }
    float largest = 0.0f;
    for (size_t i = 0; tree->radii.count > 0 && i < targets->count; i++) {
        const float radius = tree->radii.items[group.node->first + i];
        targets->radius[i] = radius * targets->per_radius;
        largest = max_float(radius, largest);
    }
    return largest * core;
}

static void keep_pulls(const Pass *pass, const TreeBody *bodies, const Targets *targets,
                       Totals *totals)
{
    const Units units = {.length = 1.0 / targets->per_length, .mass = pass->sum->tree.mass_unit};
    const double unit = units_acceleration(units, pass->gravity);
    for (size_t i = 0; i < targets->count; i++) {
        const Vector pull = {targets->sums[0][i], targets->sums[1][i], targets->sums[2][i]};
        const Vector acceleration = vector_scale(pull, unit);
        vector_set_at(pass->acceleration, bodies[i].id, acceleration);
        const double mass = pass->bodies->mass[bodies[i].id];
        totals->force = vector_along(totals->force, acceleration, mass);
        totals->force_sizes += mass * vector_length(acceleration);
    }
}

/* Each target was one of its own sources. */
static void keep_depths(const TreeBody *bodies, const Targets *targets, Totals *totals)
{
    const Core core = core_of(targets->law, targets->core);
    for (size_t i = 0; i < targets->count; i++) {
        const float own = bodies[i].mass * depth_of(targets->law, core.softening_square,
                                                    2.0f * targets->radius[i], core.shift);
        totals->depth += (double)bodies[i].mass * (targets->sums[0][i] - own) * targets->per_length;
    }
}

/* A chunk takes the groups that begin in it. */
static void walk_groups(void *context, Chunk chunk)
{
    const Pass *pass = context;
    const TreeSum *sum = pass->sum;
    const TreeKernels *kernels = SIMD_SELECT(tree_kernels, sum->base.compute.simd);
    Totals totals = {0};
    for (size_t place = chunk.begin; place < chunk.end;) {
        const Group group = group_holding(&sum->tree, place);
        place = group.node->first + group.node->count;
        if (group.node->first < chunk.begin) {
            continue;
        }
        const TreeBody *bodies = &sum->tree.bodies.items[group.node->first];
        Targets targets;
        const double margin =
            multipoles_margin(pass->gravity, place_targets(pass, group, &targets));
        const TreeBox box = tree_box(bodies, targets.count);
        if (pass->acceleration) {
            tree_walk(&targets, box, margin, &kernels->pull);
            keep_pulls(pass, bodies, &targets, &totals);
        } else {
            tree_walk(&targets, box, margin, &kernels->potential);
            keep_depths(bodies, &targets, &totals);
        }
    }
    sum->totals.items[chunk.index] = totals;
}

static bool run(Pass *pass, Totals *totals)
{
    TreeSum *sum = pass->sum;
    if (!tree_build(&sum->tree, pass->gravity, pass->bodies, sum->base.compute.pool) ||
        !LIST_RESIZE(&sum->totals, divide_up(pass->bodies->count, WALKS_PER_CHUNK))) {
        return false;
    }
    parallel_for(sum->base.compute.pool, pass->bodies->count, WALKS_PER_CHUNK, walk_groups, pass);
    *totals = (Totals){0};
    for (size_t i = 0; i < sum->totals.count; i++) {
        totals->force = vector_add(totals->force, sum->totals.items[i].force);
        totals->force_sizes += sum->totals.items[i].force_sizes;
        totals->depth += sum->totals.items[i].depth;
    }
    return true;
}

/* The tree's errors leave a small net force. Each body gives back a share in proportion to its own
 * force, so that none changes by more than that small fraction, however faint its pull. */
static void balance(void *context, Chunk chunk)
{
    const Pass *pass = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        vector_add_at(pass->acceleration, i, pass->imbalance,
                      -vector_length(vector_at(pass->acceleration, i)));
    }
}

static bool accelerate(Solver *solver, Bodies *bodies, BodyPairList *pairs, Error *error)
{
    (void)pairs;
    TreeSum *sum = (TreeSum *)solver;
    Pass pass = {sum, solver->gravity, bodies, bodies->acceleration, {0, 0, 0}};
    Totals totals;
    if (!run(&pass, &totals)) {
        return error_no_memory(error);
    }
    if (isnormal(totals.force_sizes)) {
        pass.imbalance = vector_scale(totals.force, 1.0 / totals.force_sizes);
        parallel_for(sum->base.compute.pool, bodies->count, BALANCED_PER_CHUNK, balance, &pass);
    }
    return true;
}

static bool sum_energy(Solver *solver, const Bodies *bodies, double *energy, Error *error)
{
    TreeSum *sum = (TreeSum *)solver;
    const GravitySettings *gravity = solver->gravity;
    Pass pass = {.sum = sum, .gravity = gravity, .bodies = bodies};
    Totals totals;
    if (!run(&pass, &totals)) {
        return error_no_memory(error);
    }
    /* Every pair was met from both ends. */
    *energy = -0.5 * gravity->constant * sum->tree.mass_unit * (sum->tree.mass_unit * totals.depth);
    return true;
}

const SolverType tree_solver = {sizeof(TreeSum), NULL, release, false, accelerate, sum_energy};
