/* Planets, stars and atoms. They are drawn from near to far, so most of a crowd is found to be
 * hidden before it is shaded. */
#include <stdlib.h>

#include "render/pass.h"
#include "render/spheres/haze.h"
#include "render/spheres/spheres_kernel.h"

enum {
    SPHERES_PER_CHUNK = 4096,
    NOT_SOLID = UINT8_MAX, /* Any lower rank is a slice of depth. */
};

/* The ranks span this many framing radii on either side of the stage's centre. */
static const float RANKED_DEPTH = 1.25f;

typedef struct Spheres {
    const Frame *frame;
    LIST_OF(uint8_t) ranks;
    Solids solids;
} Spheres;

typedef struct Slopes {
    float low, high;
} Slopes;

/* The slopes of the two tangents from the eye to a circle at (across, depth) that lies ahead. */
static inline Slopes tangents(float across, float depth, float radius)
{
    const float clearance = (depth - radius) * (depth + radius);
    const float spread = radius * sqrtf(across * across + clearance);
    const float per_clearance = 1.0f / clearance;
    return (Slopes){(across * depth - spread) * per_clearance,
                    (across * depth + spread) * per_clearance};
}

/* Whether a circle is wholly outside the wedge that opens by `slope` to each side of the eye. */
static inline bool is_aside(float across, float depth, float radius, float slope)
{
    return fabsf(across) - slope * depth > radius * sqrtf(1.0f + slope * slope);
}

Box ball_box(const Frame *frame, Ball ball)
{
    const vec3s center = ball.center;
    const float reach = ball.radius + 0.5f * ball.pixel;
    if (!(ball.pixel > 0.0f) || center.z + reach < NEAREST_DEPTH) {
        return (Box){0};
    }
    if (center.z - reach < NEAREST_DEPTH) {
        const bool unseen = is_aside(center.x, center.z, reach, frame->view.half_width) ||
                            is_aside(center.y, center.z, reach, frame->view.half_height);
        return unseen ? (Box){0}
                      : (Box){0, 0, (int16_t)frame->spec.width, (int16_t)frame->spec.height};
    }
    const Slopes x = tangents(center.x, center.z, reach);
    const Slopes y = tangents(center.y, center.z, reach);
    return frame_box(
        frame, frame->center_x + frame->focal_x * x.low, frame->center_y + frame->focal_y * y.low,
        frame->center_x + frame->focal_x * x.high, frame->center_y + frame->focal_y * y.high);
}

static void find_ranks(void *context, Chunk chunk)
{
    const Spheres *spheres = context;
    const Frame frame = *spheres->frame;
    const Sphere *items = frame.snapshot->spheres.items;
    uint8_t *ranks = spheres->ranks.items;
    const float reach = RANKED_DEPTH * framing_radius(&frame.snapshot->framing);
    const float nearest = max_float(frame.stage_depth - reach, 0.0f);
    const float per_depth = 0.5f * NOT_SOLID / reach;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const float depth = frame_to_eye(&frame, items[i].center).z;
        ranks[i] = is_haze(&frame, &items[i], depth)
                       ? NOT_SOLID
                       : (uint8_t)clamp_float((depth - nearest) * per_depth, 0.0f, NOT_SOLID - 1);
    }
}

static bool sort_by_rank(Spheres *spheres)
{
    const uint8_t *ranks = spheres->ranks.items;
    const size_t count = spheres->ranks.count;
    uint32_t starts[NOT_SOLID + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        if (ranks[i] != NOT_SOLID) {
            starts[ranks[i] + 1]++;
        }
    }
    for (int rank = 0; rank < NOT_SOLID; rank++) {
        starts[rank + 1] += starts[rank];
    }
    Solids *solids = &spheres->solids;
    const size_t total = starts[NOT_SOLID];
    if (!LIST_RESIZE(&solids->order, total) || !LIST_RESIZE(&solids->bins.boxes, total)) {
        return false;
    }
    for (size_t i = 0; total > 0 && i < count; i++) {
        if (ranks[i] != NOT_SOLID) {
            solids->order.items[starts[ranks[i]]++].index = (uint32_t)i;
        }
    }
    return true;
}

static void find_boxes(void *context, Chunk chunk)
{
    const Spheres *spheres = context;
    const Frame frame = *spheres->frame;
    const Sphere *items = frame.snapshot->spheres.items;
    Solid *order = spheres->solids.order.items;
    Box *boxes = spheres->solids.bins.boxes.items;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        __builtin_prefetch(&items[order[min_size(i + SPHERES_AHEAD, chunk.end - 1)].index]);
        const Ball ball = ball_of(&frame, &items[order[i].index]);
        order[i].nearness = 1.0f / max_float(ball.center.z - ball.radius, NEAREST_DEPTH);
        boxes[i] =
            ball_is_mark(&frame, &items[order[i].index], ball) ? (Box){0} : ball_box(&frame, ball);
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Spheres *spheres = state;
    Solids *solids = &spheres->solids;
    Pool *pool = frame->compute.pool;
    spheres->frame = frame;
    if (!LIST_RESIZE(&spheres->ranks, frame->snapshot->spheres.count)) {
        return false;
    }
    parallel_for(pool, spheres->ranks.count, SPHERES_PER_CHUNK, find_ranks, spheres);
    if (!sort_by_rank(spheres)) {
        return false;
    }
    parallel_for(pool, solids->order.count, SPHERES_PER_CHUNK, find_boxes, spheres);
    if (solids->order.count > 0) {
        lighting_prepare(&solids->lighting, frame);
        solids->fog_color = color_to_linear(frame->background);
    }
    return relief_prepare(&solids->relief, frame, solids->order.count) &&
           bins_sort(&solids->bins, frame);
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const Spheres *spheres = state;
    SIMD_SELECT(sphere_kernels, frame->compute.simd)->draw(&spheres->solids, frame, tile);
}

static void release(void *state)
{
    Spheres *spheres = state;
    free(spheres->ranks.items);
    free(spheres->solids.order.items);
    bins_release(&spheres->solids.bins);
    relief_release(&spheres->solids.relief);
}

const Pass sphere_pass = {sizeof(Spheres), prepare, draw, release};
