#include "models/repel/barnes_hut.h"

#include <stdlib.h>

enum {
    /* Up to here every pair is worked out, which takes well under a millisecond. */
    EXACT_COUNT = 1024,
    /* Between sorts the branches keep their nodes, and only their bounds are brought up to date. */
    STEPS_PER_SORT = 8,
    CHARGES_PER_BATCH = 256,
    BRANCHES_PER_CHUNK = 32,
};

/* A branch is one charge to a group that is this many of its radii away. */
static const float OPENING_RADII = 2.5f;

typedef struct Walk {
    const BarnesHut *tree;
    const PushKernels *kernels;
    double strength;
    Bodies *bodies;
} Walk;

static int widest_axis(const BarnesHutPoint *points, size_t count)
{
    float sides[3];
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            low = min_float(low, points[i].at[axis]);
            high = max_float(high, points[i].at[axis]);
        }
        sides[axis] = high - low;
    }
    return sides[2] > max_float(sides[0], sides[1]) ? 2 : sides[1] > sides[0];
}

/* Hoare's selection: no point before `cut` is then farther along the axis than one after it. */
static void select_nth(BarnesHutPoint *points, ptrdiff_t count, ptrdiff_t cut, int axis)
{
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const float pivot = points[cut].at[axis];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (points[left].at[axis] < pivot) {
                left++;
            }
            while (points[right].at[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                const BarnesHutPoint held = points[left];
                points[left++] = points[right];
                points[right--] = held;
            }
        }
        low = right < cut ? left : low;
        high = left > cut ? right : high;
    }
}

static void compute_monopole(BarnesHutNode *branch, const BarnesHutPoint *points, size_t count)
{
    Vector sum = {0};
    for (size_t i = 0; i < count; i++) {
        sum = vector_add(sum, (Vector){points[i].at[0], points[i].at[1], points[i].at[2]});
    }
    sum = vector_scale(sum, 1.0 / (double)count);
    const Charge charge = {(float)sum.x, (float)sum.y, (float)sum.z, (float)count};
    float square = 0.0f;
    for (size_t i = 0; i < count; i++) {
        const float x = points[i].at[0] - charge.x;
        const float y = points[i].at[1] - charge.y;
        const float z = points[i].at[2] - charge.z;
        square = max_float(square, x * x + y * y + z * z);
    }
    branch->charge = charge;
    branch->radius = sqrtf(square);
}

/* A branch of n groups has 2n - 1 branches in all, so each one's place is known beforehand. */
static void grow(BarnesHut *tree, bool sort)
{
    BarnesHutNode *branches = tree->branches.items;
    branches[0].points = (CellRun){0, (uint32_t)tree->points.count};
    for (uint32_t index = 0; index < tree->branches.count; index++) {
        const CellRun run = branches[index].points;
        BarnesHutPoint *points = tree->points.items + run.begin;
        const uint32_t count = run.end - run.begin;
        const uint32_t groups = (uint32_t)divide_up(count, PUSH_GROUP);
        branches[index].next = index + 2 * groups - 1;
        compute_monopole(&branches[index], points, count);
        if (groups > 1) {
            const uint32_t cut = groups / 2 * PUSH_GROUP;
            if (sort) {
                select_nth(points, count, cut, widest_axis(points, count));
            }
            branches[index + 1].points = (CellRun){run.begin, run.begin + cut};
            branches[index + groups / 2 * 2].points = (CellRun){run.begin + cut, run.end};
        }
    }
}

static bool is_far(const BarnesHutNode *branch, const BarnesHutNode *group)
{
    const float x = branch->charge.x - group->charge.x;
    const float y = branch->charge.y - group->charge.y;
    const float z = branch->charge.z - group->charge.z;
    const float clear = OPENING_RADII * branch->radius + group->radius;
    return x * x + y * y + z * z > clear * clear;
}

static void push_group(const Walk *walk, const BarnesHutNode *group, Pushes *pushes)
{
    const BarnesHut *tree = walk->tree;
    const Places places = {tree->places[0].items, tree->places[1].items, tree->places[2].items};
    const bool exact = tree->points.count <= EXACT_COUNT;
    Charge charges[CHARGES_PER_BATCH + PUSH_GROUP];
    size_t count = 0;
    for (size_t index = 0; index < tree->branches.count;) {
        const BarnesHutNode *branch = &tree->branches.items[index++];
        if (!exact && is_far(branch, group)) {
            charges[count++] = branch->charge;
            index = branch->next;
        } else if (branch->next == index) {
            for (size_t i = branch->points.begin; i < branch->points.end; i++) {
                charges[count++] = (Charge){places.x[i], places.y[i], places.z[i], 1.0f};
            }
        }
        if (count >= CHARGES_PER_BATCH || index == tree->branches.count) {
            walk->kernels->inverse(places, group->points, charges, count, pushes);
            count = 0;
        }
    }
}

static void push_groups(void *context, Chunk chunk)
{
    const Walk *walk = context;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        const BarnesHutNode *group = &walk->tree->branches.items[index];
        if (group->next != index + 1) {
            continue;
        }
        Pushes pushes = {0};
        push_group(walk, group, &pushes);
        for (size_t lane = 0; lane < group->points.end - group->points.begin; lane++) {
            const Vector sum = {pushes.x[lane], pushes.y[lane], pushes.z[lane]};
            vector_set_at(walk->bodies->acceleration,
                          walk->tree->points.items[group->points.begin + lane].body,
                          vector_scale(sum, walk->strength));
        }
    }
}

bool barnes_hut_apply(BarnesHut *tree, double strength, Bodies *bodies, Compute compute)
{
    const size_t count = bodies->count;
    const bool fresh = tree->points.count != count;
    if (!LIST_RESIZE(&tree->points, count) ||
        !LIST_RESIZE(&tree->branches, 2 * divide_up(count, PUSH_GROUP) - 1)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t body = fresh ? (uint32_t)i : tree->points.items[i].body;
        const Vector at = vector_at(bodies->position, body);
        tree->points.items[i] = (BarnesHutPoint){{(float)at.x, (float)at.y, (float)at.z}, body};
    }
    grow(tree, tree->steps++ % STEPS_PER_SORT == 0);
    for (int axis = 0; axis < 3; axis++) {
        if (!LIST_RESERVE(&tree->places[axis], count + PUSH_GROUP)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            tree->places[axis].items[i] = tree->points.items[i].at[axis];
        }
    }
    Walk walk = {tree, SIMD_SELECT(push_kernels, compute.simd), strength, bodies};
    parallel_for(compute.pool, tree->branches.count, BRANCHES_PER_CHUNK, push_groups, &walk);
    return true;
}

void barnes_hut_release(BarnesHut *tree)
{
    free(tree->points.items);
    free(tree->branches.items);
    for (int axis = 0; axis < 3; axis++) {
        free(tree->places[axis].items);
    }
}
