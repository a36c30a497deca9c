#include "physics/attraction/tree_walk_kernel.h"

#include <string.h>

#include "base/scalar.h"
#include "base/simd/double_lanes.h"

#define Real double
#include "physics/attraction/laws.h"

/* At an opening angle of 0.5, a node's estimated error may be this share of the acceleration. The
 * share goes as the angle to the fifth, as the error of a node that subtends that angle does. */
#define TOLERANCE 1.4e-3

/* Where pulls cancel, the acceleration counts as at least this share of their sizes. */
#define MIN_NET_SHARE 0.02

/* A series diverges within the extent of its node, so even the lightest keeps this far off. */
#define MIN_EXTENTS 1.4

/* The error of interpolating a node's field over a box is about this many times its pull, times the
 * cube of the angle that half the box's diagonal subtends. */
#define INTERPOLATION_ERROR 1.25

/* Only the mean and spread of a node's radii are kept. The spread counts as a size this many times
 * over. */
#define SIZE_PER_RADIUS_SPREAD 6.0

enum {
    /* Whether a node opens cannot be predicted, so nodes are taken in batches, without branching.
     */
    BATCH = 32,
    /* The rough acceleration leaves out a node of no more, rather than look inside it. */
    ROUGH_BODIES = 32,
    MAX_CHOICES = 1024,
    WORD_BITS = 64,
};

/* A vector's worth of groups at a time, from `group`. */
#define FOR_EACH_VECTOR for (int group = 0; group < PACKET_GROUPS; group += DOUBLE_LANES)

/* The groups of a packet, as lanes. */
typedef struct Groups {
    _Alignas(MEMORY_ALIGNMENT) double low[3][PACKET_GROUPS];
    double high[3][PACKET_GROUPS];
    double center[3][PACKET_GROUPS];
    double radius[PACKET_GROUPS];
    double margin[PACKET_GROUPS];
    double tolerance[PACKET_GROUPS]; /* An acceleration, per unit of G and in the tree's mass. */
    double interpolation_moment[PACKET_GROUPS];
    double nearest_distant[PACKET_GROUPS];
} Groups;

typedef struct Visit {
    uint32_t node;
    uint32_t groups; /* Those that opened its parent. */
} Visit;

typedef struct Stack {
    Visit visits[BATCH * (TREE_MAX_DEPTH + 2)]; /* A batch leaves at most one more behind it. */
} Stack;

typedef struct RoughPulls {
    Doubles x[PACKET_GROUPS / DOUBLE_LANES];
    Doubles y[PACKET_GROUPS / DOUBLE_LANES];
    Doubles z[PACKET_GROUPS / DOUBLE_LANES];
    Doubles sizes[PACKET_GROUPS / DOUBLE_LANES];
} RoughPulls;

/* Each has a bit for each group. */
typedef struct Choice {
    uint32_t too_near; /* For the node's multipoles. */
    uint32_t smooth;   /* Its field may be interpolated. */
} Choice;

typedef struct Choices {
    uint32_t nodes[MAX_CHOICES];
    uint32_t bits[MAX_CHOICES + WORD_BITS];
    size_t count;
} Choices;

/* Returns the number of visits waiting. */
static size_t begin_at_root(Stack *stack, const Packet *packet)
{
    stack->visits[0] = (Visit){0, (1U << packet->count) - 1};
    return 1;
}

static inline size_t pop_batch(const Stack *stack, size_t *waiting, Visit batch[BATCH])
{
    const size_t count = min_size(*waiting, BATCH);
    *waiting -= count;
    memcpy(batch, &stack->visits[*waiting], BATCH * sizeof *batch);
    return count;
}

static inline void push_children(Stack *stack, size_t *waiting, const TreeNode *node,
                                 uint32_t groups)
{
    const Visit first = {node->child, groups};
    stack->visits[*waiting] = first;
    stack->visits[*waiting + 1] = (Visit){first.node + 1, groups};
    *waiting += 2 * (size_t)(groups != 0);
}

/* Over which the law changes: the distance, or that between the surfaces plus the shift. */
SPECIALIZED Doubles gaps_of(GravityLaw law, Core core, Doubles distance, Doubles radii)
{
    return law == GRAVITY_NEWTON ? distance
                                 : doubles_max(distance - radii, (Doubles){0}) + core.shift;
}

/* Adds the node as a plain mass for the groups that are clear of it, and returns the others. */
SPECIALIZED uint32_t pull_roughly(GravityLaw law, Core core, const Groups *groups,
                                  const TreeNode *node, uint32_t visiting, RoughPulls *pulls)
{
    const Doubles nearest = doubles_splat(MIN_EXTENTS * node->extent);
    uint32_t inside = 0;
    FOR_EACH_VECTOR
    {
        const Doubles x = node->center[0] - doubles_load(&groups->center[0][group]);
        const Doubles y = node->center[1] - doubles_load(&groups->center[1][group]);
        const Doubles z = node->center[2] - doubles_load(&groups->center[2][group]);
        const Doubles square = (x * x + y * y) + (z * z + core.softening_square);
        const Doubles distance = doubles_sqrt(square);
        const Doubles gap =
            gaps_of(law, core, distance, node->radius + doubles_load(&groups->radius[group]));
        const uint32_t within = doubles_less_bits(square, nearest * nearest);
        const Doubles pull =
            doubles_where_bits(visiting >> group & ~within, node->mass / (distance * gap * gap));
        const int vector = group / DOUBLE_LANES;
        pulls->x[vector] += pull * x;
        pulls->y[vector] += pull * y;
        pulls->z[vector] += pull * z;
        pulls->sizes[vector] += pull * (doubles_abs(x) + doubles_abs(y) + doubles_abs(z));
        inside |= within << group;
    }
    return inside & visiting;
}

/* A rough acceleration at the centre of each group says how large an error the group can bear.
 * Nothing is kept from an earlier step, so a run resumes exactly. */
SPECIALIZED void set_tolerances(GravityLaw law, const Packet *packet, Groups *groups, Stack *stack)
{
    const Core core = core_of(law, core_length(packet->gravity));
    const TreeNode *nodes = packet->tree->nodes.items;
    RoughPulls pulls = {0};
    for (size_t waiting = begin_at_root(stack, packet); waiting > 0;) {
        Visit batch[BATCH];
        const size_t count = pop_batch(stack, &waiting, batch);
        for (const Visit *visit = batch; visit < batch + count; visit++) {
            const TreeNode *node = &nodes[visit->node];
            const uint32_t inside = pull_roughly(law, core, groups, node, visit->groups, &pulls);
            push_children(stack, &waiting, node, inside & -(uint32_t)(node->count > ROUGH_BODIES));
        }
    }
    const double angle = 2.0 * packet->gravity->theta;
    const double share = TOLERANCE * (angle * angle) * (angle * angle) * angle;
    FOR_EACH_VECTOR
    {
        const int v = group / DOUBLE_LANES;
        const Doubles net = doubles_sqrt(pulls.x[v] * pulls.x[v] + pulls.y[v] * pulls.y[v] +
                                         pulls.z[v] * pulls.z[v]);
        doubles_store(&groups->tolerance[group],
                      share * doubles_max(net, MIN_NET_SHARE * pulls.sizes[v]));
    }
}

/* The shifted law changes over the gap between surfaces plus the shift, and that may be less than
 * the distance. A node and a body each count on half the shift. */
static inline double margin_of(double radius, double shift)
{
    return max_double(radius - 0.5 * shift, 0.0);
}

/* The first term that the series leaves out is about the node's third moment over the fifth power
 * of the distance, and is held against the group's tolerance (as in Springel 2005). Softening
 * counts as distance, since it smooths the law just as much. */
SPECIALIZED Choice choose(GravityLaw law, Core core, double theta, const Groups *groups,
                          const TreeNode *node)
{
    double nearest = MIN_EXTENTS * node->extent;
    if (law == GRAVITY_SHIFTED) {
        const double size = SIZE_PER_RADIUS_SPREAD * node->radius_spread / theta;
        nearest += margin_of(node->radius + size, core.shift);
    }
    Choice choice = {0};
    FOR_EACH_VECTOR
    {
        Doubles square = doubles_splat(core.softening_square);
        for (int axis = 0; axis < 3; axis++) {
            const Doubles at = doubles_splat(node->center[axis]);
            const Doubles outside =
                at - doubles_min(doubles_max(at, doubles_load(&groups->low[axis][group])),
                                 doubles_load(&groups->high[axis][group]));
            square += outside * outside;
        }
        const Doubles distance = doubles_sqrt(square);
        const Doubles gap =
            gaps_of(law, core, distance, node->radius + doubles_load(&groups->radius[group]));
        const Doubles scale = law == GRAVITY_NEWTON ? distance : doubles_min(distance, gap);
        const Doubles bearable =
            (doubles_load(&groups->tolerance[group]) * (gap * gap)) * (scale * scale * scale);
        const Doubles own = doubles_splat(node->third_moment);
        const Doubles with_interpolation =
            own + node->mass * doubles_load(&groups->interpolation_moment[group]);
        choice.too_near |=
            (doubles_less_bits(distance, nearest + doubles_load(&groups->margin[group])) |
             doubles_less_bits(bearable, own))
            << group;
        choice.smooth |=
            (doubles_less_bits(doubles_load(&groups->nearest_distant[group]), distance) &
             doubles_less_bits(with_interpolation, bearable))
            << group;
    }
    return choice;
}

/* Which of 64 choices have a bit. */
static inline uint64_t choices_with(const uint32_t *bits, uint32_t bit)
{
    uint64_t found = 0;
    for (int first = 0; first < WORD_BITS; first += LANES) {
        BitLanes lanes;
        memcpy(&lanes, &bits[first], sizeof lanes);
        found |= (uint64_t)lanes_bits((lanes & bit) != 0) << first;
    }
    return found;
}

static void add_chosen(const Packet *packet, Targets *targets, const Choices *choices,
                       Interaction interaction, uint32_t bit)
{
    uint32_t nodes[MAX_CHOICES];
    size_t count = 0;
    for (size_t first = 0; first < choices->count; first += WORD_BITS) {
        for (uint64_t found = choices_with(&choices->bits[first], bit); found; found &= found - 1) {
            nodes[count++] = choices->nodes[first + (size_t)__builtin_ctzll(found)];
        }
    }
    for (size_t first = 0; first < count; first += MAX_LISTED) {
        packet->kernels->add[interaction](targets, &nodes[first],
                                          min_size(count - first, MAX_LISTED));
    }
}

static void carry_out(Packet *packet, Choices *choices)
{
    memset(&choices->bits[choices->count], 0, WORD_BITS * sizeof *choices->bits);
    for (size_t group = 0; group < packet->count; group++) {
        for (Interaction interaction = 0; interaction < INTERACTION_COUNT; interaction++) {
            add_chosen(packet, &packet->targets[group], choices, interaction,
                       1U << (interaction * PACKET_GROUPS + group));
        }
    }
    choices->count = 0;
}

/* Returns the number of visits left waiting. */
SPECIALIZED size_t choose_batch(GravityLaw law, const Packet *packet, const Groups *groups,
                                Stack *stack, size_t waiting, Choices *choices)
{
    const Core core = core_of(law, core_length(packet->gravity));
    const TreeNode *nodes = packet->tree->nodes.items;
    Visit batch[BATCH];
    const size_t count = pop_batch(stack, &waiting, batch);
    size_t chosen = choices->count;
    for (const Visit *visit = batch; visit < batch + count; visit++) {
        const TreeNode *node = &nodes[visit->node];
        __builtin_prefetch(node->moments);
        const Choice choice = choose(law, core, packet->gravity->theta, groups, node);
        const uint32_t near = visit->groups & choice.too_near;
        const uint32_t accepted = visit->groups ^ near;
        /* Only a leaf stays near: any other node is opened. */
        const uint32_t opening = near & -(uint32_t)(node->child != 0);
        push_children(stack, &waiting, node, opening);
        choices->nodes[chosen] = visit->node;
        choices->bits[chosen] = (near ^ opening) << INTERACTION_NEAR * PACKET_GROUPS |
                                (accepted & ~choice.smooth) << INTERACTION_FAR * PACKET_GROUPS |
                                (accepted & choice.smooth) << INTERACTION_DISTANT * PACKET_GROUPS;
        chosen += opening != visit->groups;
    }
    choices->count = chosen;
    return waiting;
}

static void place_groups(const Packet *packet, Groups *groups)
{
    for (size_t group = 0; group < PACKET_GROUPS; group++) {
        const size_t i = min_size(group, packet->count - 1);
        const TreeBox *box = &packet->boxes[i];
        const TreeNode *node = packet->targets[i].node;
        for (int axis = 0; axis < 3; axis++) {
            groups->low[axis][group] = box->low[axis];
            groups->high[axis][group] = box->high[axis];
            groups->center[axis][group] = node->center[axis];
        }
        const double half = 0.5 * vector_distance(vector_of(box->low), vector_of(box->high));
        const bool samples = packet->gravity->law == GRAVITY_NEWTON && node->count > SIMD_MAX_LANES;
        groups->radius[group] = packet->largest_radii[i];
        groups->margin[group] = margin_of(packet->largest_radii[i], packet->gravity->shift);
        groups->interpolation_moment[group] = INTERPOLATION_ERROR * half * half * half;
        groups->nearest_distant[group] = samples ? half : INFINITY;
    }
}

SPECIALIZED void walk_under(GravityLaw law, Packet *packet)
{
    Groups groups;
    Stack stack;
    Choices choices;
    place_groups(packet, &groups);
    set_tolerances(law, packet, &groups, &stack);
    choices.count = 0;
    for (size_t waiting = begin_at_root(&stack, packet); waiting > 0;) {
        waiting = choose_batch(law, packet, &groups, &stack, waiting, &choices);
        if (waiting == 0 || choices.count > MAX_CHOICES - BATCH) {
            carry_out(packet, &choices);
        }
    }
}

static void walk(Packet *packet)
{
    if (packet->gravity->law == GRAVITY_NEWTON) {
        walk_under(GRAVITY_NEWTON, packet);
    } else {
        walk_under(GRAVITY_SHIFTED, packet);
    }
}

const TreeWalkKernels SIMD_NAME(tree_walk_kernels) = {walk};
