#include "physics/attraction/tree_walk.h"

#include <string.h>

#include "base/scalar.h"

/* Whether a node opens cannot be predicted, so nodes are sorted in batches, without branching. */
enum {
    BATCH = 32,
};

typedef struct Walk {
    uint32_t far[MAX_LISTED];
    uint32_t near[MAX_LISTED];
    uint32_t waiting[BATCH * (TREE_MAX_DEPTH + 2)]; /* A batch leaves at most one more behind it. */
    size_t far_count;
    size_t near_count;
    size_t waiting_count;
} Walk;

static inline double square_distance(const TreeBox *box, const double at[3])
{
    double square = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const double gap = at[axis] - clamp_double(at[axis], box->low[axis], box->high[axis]);
        square += gap * gap;
    }
    return square;
}

static void sort_batch(Walk *walk, const TreeNode *nodes, const TreeBox *box, double margin)
{
    uint32_t batch[BATCH];
    const size_t count = min_size(walk->waiting_count, BATCH);
    size_t waiting = walk->waiting_count - count;
    size_t far = walk->far_count;
    size_t near = walk->near_count;
    memcpy(batch, &walk->waiting[waiting], sizeof batch);
    for (size_t i = 0; i < count; i++) {
        const TreeNode *node = &nodes[batch[i]];
        const double opening_radius = node->opening_radius + margin;
        const size_t opens = square_distance(box, node->center) < opening_radius * opening_radius;
        const size_t is_leaf = node->child == 0;
        __builtin_prefetch(node->moments);
        walk->far[far] = batch[i];
        walk->near[near] = batch[i];
        walk->waiting[waiting] = node->child;
        walk->waiting[waiting + 1] = node->child + 1;
        far += 1 - opens;
        near += opens & is_leaf;
        waiting += 2 * (opens & ~is_leaf);
    }
    walk->far_count = far;
    walk->near_count = near;
    walk->waiting_count = waiting;
}

void tree_walk(Targets *targets, TreeBox box, double margin, const ListFunctions *lists)
{
    Walk walk;
    walk.waiting[0] = 0;
    walk.waiting_count = 1;
    walk.far_count = walk.near_count = 0;
    while (walk.waiting_count > 0) {
        sort_batch(&walk, targets->tree->nodes.items, &box, margin);
        const size_t most = walk.waiting_count > 0 ? MAX_LISTED - BATCH : 0;
        if (walk.far_count > most) {
            lists->far(targets, walk.far, walk.far_count);
            walk.far_count = 0;
        }
        if (walk.near_count > most) {
            lists->near(targets, walk.near, walk.near_count);
            walk.near_count = 0;
        }
    }
}
