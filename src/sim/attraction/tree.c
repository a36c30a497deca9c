#include "sim/attraction/tree.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "sim/attraction/multipoles.h"
#include "sim/attraction/units.h"

enum {
    BODIES_PER_CHUNK = 8192,
    /* A cell of no more is finished by one thread, within its cache. */
    BRANCH_BODIES = 2048,
};

typedef struct Build {
    Tree *tree;
    const Bodies *bodies;
    Opening opening;
    atomic_size_t cell_count; /* Past the room, if that has run out. */
    size_t first;             /* The cell at which the current job begins. */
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
static uint32_t cut(TreeBody *bodies, const Cell *cell)
{
    if (cell->depth >= TREE_DEEPEST_CUT) {
        return cell->count / 2;
    }
    const TreeBox box = tree_box(bodies, cell->count);
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (box.high[axis] - box.low[axis] > box.high[longest] - box.low[longest]) {
            longest = axis;
        }
    }
    const size_t below =
        partition(bodies, cell->count, longest, 0.5 * (box.low[longest] + box.high[longest]));
    return below > 0 && below < cell->count ? (uint32_t)below : cell->count / 2;
}

/* False if there is no room for the children. */
static bool split(Build *build, Cell *cell)
{
    const size_t child = atomic_fetch_add(&build->cell_count, 2);
    if (child + 2 > build->tree->cells.capacity) {
        return false;
    }
    const uint32_t below = cut(&build->tree->bodies.items[cell->first], cell);
    Cell *children = &build->tree->cells.items[child];
    children[0] = (Cell){.first = cell->first, .count = below, .depth = cell->depth + 1};
    children[1] = (Cell){
        .first = cell->first + below, .count = cell->count - below, .depth = cell->depth + 1};
    cell->child = (uint32_t)child;
    return true;
}

static void grow_branch(Build *build, Cell *cell)
{
    Tree *tree = build->tree;
    if (cell->count <= TREE_LEAF_BODIES) {
        for (size_t i = cell->first; i < tree->radii.count && i < cell->first + cell->count; i++) {
            tree->radii.items[i] = (float)(build->bodies->radius[tree->bodies.items[i].id] /
                                           build->opening.gravity->shift);
        }
        multipoles_of_leaf(tree, &build->opening, cell);
    } else if (split(build, cell)) {
        grow_branch(build, &tree->cells.items[cell->child]);
        grow_branch(build, &tree->cells.items[cell->child + 1]);
        multipoles_of_parent(tree, &build->opening, cell);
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
    Cell *cell = &build->tree->cells.items[build->first + chunk.begin];
    if (cell->count > BRANCH_BODIES) {
        split(build, cell);
    }
}

static void grow_branches(void *context, Chunk chunk)
{
    Build *build = context;
    Cell *cell = &build->tree->cells.items[chunk.begin];
    if (cell->count <= BRANCH_BODIES) {
        grow_branch(build, cell);
    }
}

/* The trunk grows a level at a time, and then all its branches at once. False if room ran out. */
static bool grow(Build *build, Pool *pool)
{
    Tree *tree = build->tree;
    parallel_for(pool, tree->bodies.count, BODIES_PER_CHUNK, copy_bodies, build);
    tree->cells.items[0] = (Cell){.count = (uint32_t)tree->bodies.count};
    build->cell_count = 1;
    for (build->first = 0; build->first < build->cell_count;) {
        const size_t end = build->cell_count;
        parallel_for(pool, end - build->first, 1, grow_level, build);
        if (build->cell_count > tree->cells.capacity) {
            return false;
        }
        build->first = end;
    }
    const size_t trunk = build->cell_count;
    parallel_for(pool, trunk, 1, grow_branches, build);
    if (build->cell_count > tree->cells.capacity) {
        return false;
    }
    for (size_t i = trunk; i-- > 0;) {
        if (tree->cells.items[i].count > BRANCH_BODIES) {
            multipoles_of_parent(tree, &build->opening, &tree->cells.items[i]);
        }
    }
    tree->cells.count = build->cell_count;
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
         LIST_RESERVE(&tree->cells, room); room = tree->cells.capacity + 2) {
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
    free(tree->cells.items);
}
