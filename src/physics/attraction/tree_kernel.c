#include "physics/attraction/tree_kernel.h"

#include "base/scalar.h"
#include "physics/attraction/kernel_loops.h"
#include "physics/attraction/tree_stencil.h"

#define Real float
#include "physics/attraction/laws.h"

/* Lengths are kept within this, so that no square is infinite. From there, a pull is zero. */
#define FARTHEST 0x1p60f

/* Beyond this a node is a plain mass, since its quadrupole needs fourth powers of lengths. */
#define FARTHEST_QUADRUPOLE 0x1p30f

/* A side of a group's box that is shorter has no length that a float could tell. */
#define SHORTEST_SIDE 0x1p-60f

typedef struct Source {
    float at[3];
    float mass;
} Source;

typedef struct FarSource {
    Source point;
    float moments[MOMENT_COUNT];
    float half_trace;
    float radius;
    float radius_spread;
} FarSource;

/* A vector's worth of sums. */
typedef struct Sums {
    _Alignas(MEMORY_ALIGNMENT) float parts[SUM_COUNT][SIMD_MAX_LANES];
} Sums;

/* For a pull p at a distance d, and the operator D = (1/d) d/dd. */
typedef struct Slopes {
    float pull;
    float depth;
    float per_square; /* 1 / d^2 */
    float first;      /* -D p / p */
    float second;     /* d^2 D D p / 2 p */
} Slopes;

static inline Source source_at(const Targets *targets, const double at[3], float mass)
{
    Source source = {.mass = mass};
    for (int axis = 0; axis < 3; axis++) {
        source.at[axis] = (float)((at[axis] - targets->node->center[axis]) * targets->per_length);
    }
    return source;
}

static void begin(Targets *targets, const TreeBox *box)
{
    const TreeNode *node = targets->node;
    const Tree *tree = targets->tree;
    const Source low = source_at(targets, box->low, 0.0f);
    const Source high = source_at(targets, box->high, 0.0f);
    for (int axis = 0; axis < 3; axis++) {
        targets->middle[axis] = 0.5f * (low.at[axis] + high.at[axis]);
        targets->step[axis] = 0.5f * STENCIL_STEP * (high.at[axis] - low.at[axis]);
        FOR_EACH_LANE
        {
            targets->at[axis][GROUP_BODIES + lane] =
                targets->middle[axis] + targets->step[axis] * stencil_points[axis][lane];
        }
    }
    for (size_t i = 0; i < node->count; i++) {
        const Source body = source_at(targets, tree->bodies.items[node->first + i].at, 0.0f);
        for (int axis = 0; axis < 3; axis++) {
            targets->at[axis][i] = body.at[axis];
        }
    }
    for (size_t i = 0; tree->radii.count > 0 && i < node->count; i++) {
        targets->radius[i] = tree->radii.items[node->first + i] * targets->per_radius;
    }
}

/* Rarely needed, so it is kept out of the loops that make the lists. */
static void bring_within_range(Source *source)
{
    for (int axis = 0; axis < 3; axis++) {
        source->at[axis] = clamp_float(source->at[axis], -FARTHEST, FARTHEST);
    }
}

/* Whether any source may be so far away that it needs care. */
static bool is_vast(const Targets *targets)
{
    return !(4.0 * targets->tree->nodes.items[0].extent * targets->per_length <
             FARTHEST_QUADRUPOLE);
}

SPECIALIZED void list_nodes(GravityLaw law, const Targets *targets, const uint32_t *nodes,
                            size_t count, FarSource *restrict sources)
{
    const double per_area = targets->per_length * targets->per_length;
    const bool vast = is_vast(targets);
    for (size_t i = 0; i < count; i++) {
        const TreeNode *node = &targets->tree->nodes.items[nodes[i]];
        FarSource *source = &sources[i];
        double scale = per_area;
        source->point = source_at(targets, node->center, (float)node->mass);
        if (vast) {
            const float *at = source->point.at;
            bring_within_range(&source->point);
            scale = fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) < FARTHEST_QUADRUPOLE ? scale : 0.0;
        }
        for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            source->moments[moment] = (float)(node->moments[moment] * scale);
        }
        source->half_trace =
            0.5f * (source->moments[XX] + source->moments[YY] + source->moments[ZZ]);
        if (law == GRAVITY_SHIFTED) {
            source->radius = min_float((float)(node->radius * targets->per_length), FARTHEST);
            source->radius_spread =
                min_float((float)(node->radius_spread * targets->per_length), FARTHEST);
        }
    }
}

SPECIALIZED size_t list_bodies(GravityLaw law, const Targets *targets, const uint32_t *leaves,
                               size_t count, Source *restrict sources, float *restrict radii)
{
    const Tree *tree = targets->tree;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        const TreeNode *leaf = &tree->nodes.items[leaves[i]];
        for (size_t place = leaf->first; place < leaf->first + leaf->count; place++, listed++) {
            const TreeBody *body = &tree->bodies.items[place];
            sources[listed] = source_at(targets, body->at, body->mass);
            if (law == GRAVITY_SHIFTED) {
                radii[listed] = tree->radii.items[place] * targets->per_radius;
            }
        }
    }
    for (size_t i = is_vast(targets) ? 0 : listed; i < listed; i++) {
        bring_within_range(&sources[i]);
    }
    return listed;
}

/* Under the shifted law, as a mean over radii that have this standard deviation. */
SPECIALIZED Slopes slopes_of(GravityLaw law, float square, float radii, float spread, float shift)
{
    const float distance = sqrtf(square);
    const float u = 1.0f / distance;
    if (law == GRAVITY_NEWTON) {
        const float uu = u * u;
        return (Slopes){uu * u, square > CLOSEST * CLOSEST ? u : 0.0f, uu, 3.0f * uu, 7.5f * uu};
    }
    const float per_gap = 1.0f / max_float(distance - radii + shift, shift);
    const float w = distance > radii ? per_gap : 0.0f;
    const float variance = (spread * w) * (spread * w);
    return (Slopes){u * per_gap * per_gap * (1.0f + 3.0f * variance),
                    per_gap * (1.0f + variance + max_float(radii - distance, 0.0f) * per_gap),
                    u * u, u * (u + 2.0f * w), 1.5f * u * u + 3.0f * w * (u + w)};
}

static inline void add_sums(Targets *targets, size_t first, const Sums *sums)
{
    for (int part = 0; part < SUM_COUNT; part++) {
        FOR_EACH_LANE
        {
            targets->sums[part][first + (size_t)lane] += sums->parts[part][lane];
        }
    }
}

/* The law's Taylor series about the node's centre, to second order. */
SPECIALIZED void sum_nodes(GravityLaw law, Targets *targets, size_t first, const FarSource *sources,
                           size_t count)
{
    const Core core = core_of(law, targets->core);
    Sums sums = {0};
    for (const FarSource *source = sources; source < sources + count; source++) {
        const float *q = source->moments;
        FOR_EACH_LANE
        {
            const size_t i = first + (size_t)lane;
            const float x = source->point.at[0] - targets->at[0][i];
            const float y = source->point.at[1] - targets->at[1][i];
            const float z = source->point.at[2] - targets->at[2][i];
            const float square = (x * x + y * y) + (z * z + core.softening_square);
            const float radii = law == GRAVITY_SHIFTED ? source->radius + targets->radius[i] : 0;
            const float spread = law == GRAVITY_SHIFTED ? source->radius_spread : 0;
            const Slopes slopes = slopes_of(law, square, radii, spread, core.shift);
            const float qx = q[XX] * x + q[XY] * y + q[XZ] * z;
            const float qy = q[XY] * x + q[YY] * y + q[YZ] * z;
            const float qz = q[XZ] * x + q[YZ] * y + q[ZZ] * z;
            const float xqx = qx * x + qy * y + qz * z;
            const float pull = source->point.mass * slopes.pull;
            const float along = (1.0f - slopes.first * source->half_trace) +
                                (xqx * slopes.per_square) * slopes.second;
            sums.parts[0][lane] += pull * (along * x - slopes.first * qx);
            sums.parts[1][lane] += pull * (along * y - slopes.first * qy);
            sums.parts[2][lane] += pull * (along * z - slopes.first * qz);
            sums.parts[DEPTH][lane] += source->point.mass * slopes.depth +
                                       pull * (0.5f * slopes.first * xqx - source->half_trace);
        }
    }
    add_sums(targets, first, &sums);
}

SPECIALIZED void sum_bodies(GravityLaw law, Targets *targets, size_t first, const Source *sources,
                            const float *source_radii, size_t count)
{
    const Core core = core_of(law, targets->core);
    Sums sums = {0};
    for (size_t j = 0; j < count; j++) {
        FOR_EACH_LANE
        {
            const size_t i = first + (size_t)lane;
            const float x = sources[j].at[0] - targets->at[0][i];
            const float y = sources[j].at[1] - targets->at[1][i];
            const float z = sources[j].at[2] - targets->at[2][i];
            const float square = (x * x + y * y) + (z * z + core.softening_square);
            const float radii = law == GRAVITY_SHIFTED ? source_radii[j] + targets->radius[i] : 0;
            const Slopes slopes = slopes_of(law, square, radii, 0.0f, core.shift);
            const float pull = sources[j].mass * slopes.pull;
            sums.parts[0][lane] += pull * x;
            sums.parts[1][lane] += pull * y;
            sums.parts[2][lane] += pull * z;
            sums.parts[DEPTH][lane] += sources[j].mass * slopes.depth;
        }
    }
    add_sums(targets, first, &sums);
}

SPECIALIZED void add_nodes(GravityLaw law, Targets *targets, const uint32_t *nodes, size_t count)
{
    FarSource sources[MAX_LISTED];
    list_nodes(law, targets, nodes, count, sources);
    for (size_t first = 0; first < targets->node->count; first += SIMD_MAX_LANES) {
        sum_nodes(law, targets, first, sources, count);
    }
}

SPECIALIZED void add_bodies(GravityLaw law, Targets *targets, const uint32_t *leaves, size_t count)
{
    Source sources[MAX_LISTED * TREE_LEAF_BODIES];
    float radii[MAX_LISTED * TREE_LEAF_BODIES];
    const size_t listed = list_bodies(law, targets, leaves, count, sources, radii);
    for (size_t first = 0; first < targets->node->count; first += SIMD_MAX_LANES) {
        sum_bodies(law, targets, first, sources, radii, listed);
    }
}

static void add_near(Targets *targets, const uint32_t *leaves, size_t count)
{
    if (targets->law == GRAVITY_NEWTON) {
        add_bodies(GRAVITY_NEWTON, targets, leaves, count);
    } else {
        add_bodies(GRAVITY_SHIFTED, targets, leaves, count);
    }
}

static void add_far(Targets *targets, const uint32_t *nodes, size_t count)
{
    if (targets->law == GRAVITY_NEWTON) {
        add_nodes(GRAVITY_NEWTON, targets, nodes, count);
    } else {
        add_nodes(GRAVITY_SHIFTED, targets, nodes, count);
    }
}

/* The shifted law depends on each target's radius, so it has no field to sample. */
static void add_distant(Targets *targets, const uint32_t *nodes, size_t count)
{
    FarSource sources[MAX_LISTED];
    list_nodes(GRAVITY_NEWTON, targets, nodes, count, sources);
    sum_nodes(GRAVITY_NEWTON, targets, GROUP_BODIES, sources, count);
}

static void end(Targets *targets)
{
    Quadratic fits[SUM_COUNT];
    float per_step[3];
    for (int part = 0; part < SUM_COUNT; part++) {
        fits[part] = stencil_fit(&targets->sums[part][GROUP_BODIES]);
    }
    for (int axis = 0; axis < 3; axis++) {
        per_step[axis] = targets->step[axis] > SHORTEST_SIDE ? 1.0f / targets->step[axis] : 0.0f;
    }
    for (size_t first = 0; first < targets->node->count; first += SIMD_MAX_LANES) {
        Sums sums;
        FOR_EACH_LANE
        {
            const size_t i = first + (size_t)lane;
            const float x = (targets->at[0][i] - targets->middle[0]) * per_step[0];
            const float y = (targets->at[1][i] - targets->middle[1]) * per_step[1];
            const float z = (targets->at[2][i] - targets->middle[2]) * per_step[2];
            sums.parts[0][lane] = quadratic_at(&fits[0], x, y, z);
            sums.parts[1][lane] = quadratic_at(&fits[1], x, y, z);
            sums.parts[2][lane] = quadratic_at(&fits[2], x, y, z);
            sums.parts[DEPTH][lane] = quadratic_at(&fits[DEPTH], x, y, z);
        }
        add_sums(targets, first, &sums);
    }
}

const TreeKernels SIMD_NAME(tree_kernels) = {begin, {add_near, add_far, add_distant}, end};
