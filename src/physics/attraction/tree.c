#include "physics/attraction/tree.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "physics/attraction/tree_build_kernel.h"
#include "physics/attraction/units.h"

enum {
    BODIES_PER_CHUNK = 8192,
    /* A node of no more is finished by one thread, within its cache. */
    BRANCH_BODIES = 2048,
};

typedef struct Build {
    Tree *tree;
    const Bodies *bodies;
    const GravitySettings *gravity;
    const TreeBuildKernels *kernels;
    atomic_size_t node_count; /* Past the room, if that has run out. */
    size_t first;             /* The node at which the current job begins. */
} Build;

/* Bodies that no cut can part, as when they are at one place, are halved as they lie. */
static uint32_t cut(const Build *build, const TreeNode *node)
{
    TreeBody *bodies = &build->tree->bodies.items[node->first];
    const size_t below =
        node->depth < TREE_DEEPEST_CUT ? build->kernels->cut(bodies, node->count) : 0;
    return below > 0 && below < node->count ? (uint32_t)below : node->count / 2;
}

/* False if there is no room for the children. */
static bool split(Build *build, TreeNode *node)
{
    const size_t child = atomic_fetch_add(&build->node_count, 2);
    if (child + 2 > build->tree->nodes.capacity) {
        return false;
    }
    const uint32_t below = cut(build, node);
    TreeNode *children = &build->tree->nodes.items[child];
    children[0] = (TreeNode){.first = node->first, .count = below, .depth = node->depth + 1};
    children[1] = (TreeNode){
        .first = node->first + below, .count = node->count - below, .depth = node->depth + 1};
    node->child = (uint32_t)child;
    return true;
}

static float radius_of(const GravitySettings *gravity, const Bodies *bodies, size_t id)
{
    return (float)(bodies->radius[id] / gravity->shift);
}

static void measure_leaf(const Build *build, TreeNode *node)
{
    const Tree *tree = build->tree;
    const TreeBody *bodies = &tree->bodies.items[node->first];
    double radii[TREE_LEAF_BODIES];
    for (size_t i = 0; tree->radii.count > 0 && i < node->count; i++) {
        const float radius = radius_of(build->gravity, build->bodies, bodies[i].id);
        tree->radii.items[node->first + i] = radius;
        radii[i] = radius * build->gravity->shift;
    }
    build->kernels->measure_leaf(node, bodies, tree->radii.count > 0 ? radii : NULL);
}

static void measure_parent(const Build *build, TreeNode *node)
{
    build->kernels->measure_parent(node, &build->tree->bodies.items[node->first],
                                   &build->tree->nodes.items[node->child]);
}

static void grow_branch(Build *build, TreeNode *node)
{
    if (node->count <= TREE_LEAF_BODIES) {
        measure_leaf(build, node);
    } else if (split(build, node)) {
        grow_branch(build, &build->tree->nodes.items[node->child]);
        grow_branch(build, &build->tree->nodes.items[node->child + 1]);
        measure_parent(build, node);
    }
}

static inline TreeBody body_of(const Bodies *bodies, size_t id, double per_mass)
{
    const Vector at = vector_at(bodies->position, id);
    return (TreeBody){{at.x, at.y, at.z}, (float)(bodies->mass[id] * per_mass), (uint32_t)id};
}

static void copy_bodies(void *context, Chunk chunk)
{
    const Build *build = context;
    const double per_mass = 1.0 / build->tree->mass_unit;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        build->tree->bodies.items[i] = body_of(build->bodies, i, per_mass);
    }
}

static void grow_level(void *context, Chunk chunk)
{
    Build *build = context;
    TreeNode *node = &build->tree->nodes.items[build->first + chunk.begin];
    if (node->count > BRANCH_BODIES) {
        split(build, node);
    }
}

static void grow_branches(void *context, Chunk chunk)
{
    Build *build = context;
    TreeNode *node = &build->tree->nodes.items[chunk.begin];
    if (node->count <= BRANCH_BODIES) {
        grow_branch(build, node);
    }
}

/* The trunk grows a level at a time, and then all its branches at once. False if room ran out. */
static bool grow(Build *build, Pool *pool)
{
    Tree *tree = build->tree;
    parallel_for(pool, tree->bodies.count, BODIES_PER_CHUNK, copy_bodies, build);
    tree->nodes.items[0] = (TreeNode){.count = (uint32_t)tree->bodies.count};
    build->node_count = 1;
    for (build->first = 0; build->first < build->node_count;) {
        const size_t end = build->node_count;
        parallel_for(pool, end - build->first, 1, grow_level, build);
        if (build->node_count > tree->nodes.capacity) {
            return false;
        }
        build->first = end;
    }
    const size_t trunk = build->node_count;
    parallel_for(pool, trunk, 1, grow_branches, build);
    if (build->node_count > tree->nodes.capacity) {
        return false;
    }
    for (size_t i = trunk; i-- > 0;) {
        if (tree->nodes.items[i].count > BRANCH_BODIES) {
            measure_parent(build, &tree->nodes.items[i]);
        }
    }
    tree->nodes.count = build->node_count;
    return true;
}

static double mass_unit_of(const Bodies *bodies)
{
    return unit_for(bodies_total_mass(bodies), MASS_EXPONENT);
}

bool tree_build(Tree *tree, const GravitySettings *gravity, const Bodies *bodies, Compute compute)
{
    if (!LIST_RESIZE(&tree->bodies, bodies->count) ||
        !LIST_RESIZE(&tree->radii, gravity->law == GRAVITY_SHIFTED ? bodies->count : 0)) {
        return false;
    }
    tree->mass_unit = mass_unit_of(bodies);
    Build build = {.tree = tree,
                   .bodies = bodies,
                   .gravity = gravity,
                   .kernels = SIMD_SELECT(tree_build_kernels, compute.simd)};
    /* Leaves are about two thirds full, and there is a parent for each. */
    for (size_t room = 1 + 13 * bodies->count / (4 * TREE_LEAF_BODIES);
         LIST_RESERVE(&tree->nodes, room); room = tree->nodes.capacity + 2) {
        if (grow(&build, compute.pool)) {
            return true;
        }
    }
    return false;
}

bool tree_holds(const Tree *tree, const GravitySettings *gravity, const Bodies *bodies)
{
    const double per_mass = 1.0 / tree->mass_unit;
    bool holds = tree->bodies.count == bodies->count && tree->mass_unit == mass_unit_of(bodies);
    for (size_t i = 0; holds && i < bodies->count; i++) {
        const TreeBody *held = &tree->bodies.items[i];
        const TreeBody body = body_of(bodies, held->id, per_mass);
        holds = held->at[0] == body.at[0] && held->at[1] == body.at[1] &&
                held->at[2] == body.at[2] && held->mass == body.mass &&
                (tree->radii.count == 0 ||
                 tree->radii.items[i] == radius_of(gravity, bodies, held->id));
    }
    return holds;
}

void tree_release(Tree *tree)
{
    free(tree->bodies.items);
    free(tree->radii.items);
    free(tree->nodes.items);
}
