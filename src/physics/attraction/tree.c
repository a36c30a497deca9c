#include "physics/attraction/tree.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "physics/attraction/multipoles.h"
#include "physics/attraction/units.h"

enum {
    BODIES_PER_CHUNK = 8192,
    /* A node of no more is finished by one thread, within its cache. */
    BRANCH_BODIES = 2048,
};

typedef struct Build {
    Tree *tree;
    const Bodies *bodies;
    Opening opening;
    atomic_size_t node_count; /* Past the room, if that has run out. */
    size_t first;             /* The node at which the current job begins. */
} Build;

TreeBox tree_box(const TreeBody *bodies, size_t count)
{
    TreeBox box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = min_double(bodies[i].at[axis], box.low[axis]);
            box.high[axis] = max_double(bodies[i].at[axis], box.high[axis]);
        }
    }
    return box;
}

/* Puts the bodies below `middle` first, without a branch to mispredict, and counts them. */
static size_t partition(TreeBody *bodies, size_t count, int axis, double middle)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_below = bodies[i].at[axis] < middle;
        /* Moved field by field, a body could not be forwarded from the stores to the next load. */
        unsigned char swapped[2][sizeof *bodies];
        memcpy(swapped[0], &bodies[i], sizeof *bodies);
        memcpy(swapped[1], &bodies[below], sizeof *bodies);
        memcpy(&bodies[i], swapped[1], sizeof *bodies);
        memcpy(&bodies[below], swapped[0], sizeof *bodies);
        below += is_below;
    }
    return below;
}

/* Bodies that no cut can part, as when they are at one place, are halved as they lie. */
static uint32_t cut(TreeBody *bodies, const TreeNode *node)
{
    if (node->depth >= TREE_DEEPEST_CUT) {
        return node->count / 2;
    }
    const TreeBox box = tree_box(bodies, node->count);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (box.high[axis] - box.low[axis] > box.high[longest] - box.low[longest]) {
            longest = axis;
        }
    }
    const size_t below =
        partition(bodies, node->count, longest, 0.5 * (box.low[longest] + box.high[longest]));
    return below > 0 && below < node->count ? (uint32_t)below : node->count / 2;
}

/* False if there is no room for the children. */
static bool split(Build *build, TreeNode *node)
{
    const size_t child = atomic_fetch_add(&build->node_count, 2);
    if (child + 2 > build->tree->nodes.capacity) {
        return false;
    }
    const uint32_t below = cut(&build->tree->bodies.items[node->first], node);
    TreeNode *children = &build->tree->nodes.items[child];
    children[0] = (TreeNode){.first = node->first, .count = below, .depth = node->depth + 1};
    children[1] = (TreeNode){
        .first = node->first + below, .count = node->count - below, .depth = node->depth + 1};
    node->child = (uint32_t)child;
    return true;
}

static void grow_branch(Build *build, TreeNode *node)
{
    Tree *tree = build->tree;
    if (node->count <= TREE_LEAF_BODIES) {
        for (size_t i = node->first; i < tree->radii.count && i < node->first + node->count; i++) {
            tree->radii.items[i] = (float)(build->bodies->radius[tree->bodies.items[i].id] /
                                           build->opening.gravity->shift);
        }
        multipoles_of_leaf(tree, &build->opening, node);
    } else if (split(build, node)) {
        grow_branch(build, &tree->nodes.items[node->child]);
        grow_branch(build, &tree->nodes.items[node->child + 1]);
        multipoles_of_parent(tree, &build->opening, node);
    }
}

static void copy_bodies(void *context, Chunk chunk)
{
    const Build *build = context;
    const double per_mass = 1.0 / build->tree->mass_unit;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector at = vector_at(build->bodies->position, i);
        build->tree->bodies.items[i] =
            (TreeBody){{at.x, at.y, at.z}, (float)(build->bodies->mass[i] * per_mass), (uint32_t)i};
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
            multipoles_of_parent(tree, &build->opening, &tree->nodes.items[i]);
        }
    }
    tree->nodes.count = build->node_count;
    return true;
}

bool tree_build(Tree *tree, const GravitySettings *gravity, const Bodies *bodies, Pool *pool)
{
    if (!LIST_RESIZE(&tree->bodies, bodies->count) ||
        !LIST_RESIZE(&tree->radii, gravity->law == GRAVITY_SHIFTED ? bodies->count : 0)) {
        return false;
    }
    const double mass = bodies_total_mass(bodies);
    tree->mass_unit = unit_for(mass, MASS_EXPONENT);
    Build build = {.tree = tree, .bodies = bodies, .opening = {gravity, mass / tree->mass_unit}};
    /* Leaves are about two thirds full, and there is a parent for each. */
    for (size_t room = 1 + 13 * bodies->count / (4 * TREE_LEAF_BODIES);
         LIST_RESERVE(&tree->nodes, room); room = tree->nodes.capacity + 2) {
        if (grow(&build, pool)) {
            return true;
        }
    }
    return false;
}

void tree_release(Tree *tree)
{
    free(tree->bodies.items);
    free(tree->radii.items);
    free(tree->nodes.items);
}
