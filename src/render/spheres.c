#include "render/pass.h"
#include "render/spheres_kernel.h"

enum {
    SPHERES_PER_CHUNK = 4096
};

typedef struct Spheres {
    const Frame *frame;
    Lighting lighting;
    Bins bins;
} Spheres;

typedef struct Slopes {
    float low, high;
} Slopes;

/* The slopes of the two tangents from the eye to a circle at (across, depth). One that points
 * behind the eye leaves that side unbounded. */
static Slopes tangents(float across, float depth, float radius)
{
    const float squared = across * across + depth * depth - radius * radius;
    if (squared <= 0.0f) {
        return (Slopes){-INFINITY, INFINITY};
    }
    const float length = sqrtf(squared);
    const float low_run = depth * length + across * radius;
    const float high_run = depth * length - across * radius;
    if (low_run <= 0.0f && high_run <= 0.0f) {
        return (Slopes){0.0f, 0.0f};
    }
    return (Slopes){low_run > 0.0f ? (across * length - depth * radius) / low_run : -INFINITY,
                    high_run > 0.0f ? (across * length + depth * radius) / high_run : INFINITY};
}

static Box ball_box(const Frame *frame, Ball ball)
{
    if (!(ball.pixel > 0.0f) || ball.center.z + ball.radius < NEAREST_DEPTH) {
        return (Box){0};
    }
    const float reach = ball.radius + 0.5f * ball.pixel;
    const Slopes x = tangents(ball.center.x, ball.center.z, reach);
    const Slopes y = tangents(ball.center.y, ball.center.z, reach);
    return frame_box(
        frame, frame->center_x + frame->focal_x * x.low, frame->center_y + frame->focal_y * y.low,
        frame->center_x + frame->focal_x * x.high, frame->center_y + frame->focal_y * y.high);
}

static void find_boxes(void *context, Chunk chunk)
{
    const Spheres *spheres = context;
    const Frame *frame = spheres->frame;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Ball ball = ball_of(frame, &frame->snapshot->spheres.items[i]);
        spheres->bins.boxes.items[i] = ball_box(frame, ball);
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Spheres *spheres = state;
    const size_t count = frame->snapshot->spheres.count;
    if (!LIST_RESIZE(&spheres->bins.boxes, count)) {
        return false;
    }
    spheres->frame = frame;
    lighting_prepare(&spheres->lighting, frame);
    parallel_for(frame->compute.pool, count, SPHERES_PER_CHUNK, find_boxes, spheres);
    return bins_sort(&spheres->bins, frame);
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const Spheres *spheres = state;
    SIMD_SELECT(sphere_kernels, frame->compute.simd)
        ->draw(frame, &spheres->lighting, &spheres->bins, tile);
}

static void release(void *state)
{
    Spheres *spheres = state;
    bins_release(&spheres->bins);
}

const Pass sphere_pass = {sizeof(Spheres), prepare, draw, release};
