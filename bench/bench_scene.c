#include "bench_scene.h"

#include <math.h>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/scalar.h"
#include "measure.h"

static const Rgb STAR_COLOR = {0xaa, 0x5b, 0x32};
static const float STAR_WEIGHT = 0.5f;

/* Sizes and speeds are about those of the splash scene, on circles. */
static Sphere planet(Random *random, uint32_t id, uint64_t frame)
{
    const double distance = sqrt(random_between(random, 2.0 * 2.0, 17.0 * 17.0));
    const double start = random_between(random, 0.0, 2.0 * PI);
    const double angle = start + 0.56 * (double)frame / (distance * distance);
    const float radius = (float)random_between(random, 0.1, 0.3);
    const Rgb color = color_from_hsv((float)random_unit(random), 0.7f, 0.95f);
    return (Sphere){
        .center = {{(float)(distance * portable_cos(angle)),
                    (float)(distance * portable_sin(angle)), 0.0f}},
        .radius = radius,
        .color = color_to_linear(color),
        .surface = SURFACE_PLANET,
        .id = id,
    };
}

bool bench_scene_frame(Snapshot *snapshot, uint64_t frame)
{
    snapshot_clear(snapshot);
    snapshot->tick = frame;
    snapshot->body_count = BENCH_PLANETS + 1;
    snapshot->framing = (Framing){.shape = STAGE_DISC, .radius = STAGE_RADIUS};

    const LinearRgb starlight = color_to_linear(STAR_COLOR);
    const Sphere star = {.radius = 1.0f, .color = starlight, .surface = SURFACE_STAR};
    bool filled = LIST_APPEND(&snapshot->spheres, star) &&
                  LIST_APPEND(&snapshot->lights, (Light){.color = starlight}) &&
                  LIST_APPEND(&snapshot->wells, (WellSource){.weight = STAR_WEIGHT});
    Random random = {.state = 1};
    for (uint32_t id = 1; filled && id <= BENCH_PLANETS; id++) {
        const Sphere sphere = planet(&random, id, frame);
        const WellSource well = {sphere.center, (1.0f - STAR_WEIGHT) / BENCH_PLANETS};
        filled = LIST_APPEND(&snapshot->spheres, sphere) && LIST_APPEND(&snapshot->wells, well);
    }
    return filled;
}

RenderRequest bench_scene_request(const Snapshot *snapshot, ImageSpec spec)
{
    Camera camera;
    camera_reset(&camera, CAMERA_POINTER);
    return (RenderRequest){
        .snapshot = snapshot,
        .view = camera_view(&camera, snapshot, image_spec_aspect(&spec)),
        .look = {.bloom = true, .grid = true, .shadows = true},
        .spec = spec,
    };
}

BenchPainter bench_painter_start(Compute compute)
{
    Error error;
    Renderer *renderer = renderer_create(compute, &error);
    measure_require(renderer != NULL, &error);
    return (BenchPainter){.renderer = renderer};
}

RenderRequest bench_painter_next(BenchPainter *painter)
{
    Error error;
    measure_require(
        bench_scene_frame(&painter->snapshot, painter->frame++) || error_no_memory(&error), &error);
    return bench_scene_request(&painter->snapshot,
                               (ImageSpec){.width = BENCH_WIDTH, .height = BENCH_HEIGHT});
}

void bench_painter_draw(void *context)
{
    Error error;
    BenchPainter *painter = context;
    const RenderRequest request = bench_painter_next(painter);
    const Image *image = renderer_draw(painter->renderer, &request, &error);
    measure_require(image != NULL, &error);
    painter->pixels = image ? image->pixels : NULL;
}

void bench_painter_release(BenchPainter *painter)
{
    renderer_destroy(painter->renderer);
    snapshot_release(&painter->snapshot);
}
