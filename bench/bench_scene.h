/* The picture that the drawing and encoding benchmarks share: 200 planets circling a star, over
 * the well grid, with shadows and bloom. */
#ifndef GRAVITTY_BENCH_BENCH_SCENE_H
#define GRAVITTY_BENCH_BENCH_SCENE_H

#include "render/renderer.h"

enum {
    BENCH_PLANETS = 200,
    BENCH_WIDTH = 960,
    BENCH_HEIGHT = 540,
};

/* Fills `snapshot` with that frame; the star is its first sphere. False when memory is short. */
bool bench_scene_frame(Snapshot *snapshot, uint64_t frame);

/* The scene's look, from the untouched camera. */
RenderRequest bench_scene_request(const Snapshot *snapshot, ImageSpec spec);

/* Draws the frames in turn, at the benchmarks' size. A failure ends the driver. */
typedef struct BenchPainter {
    Renderer *renderer;
    Snapshot snapshot;
    uint64_t frame;
    const Pixel *pixels; /* Of the last frame. */
} BenchPainter;

BenchPainter bench_painter_start(Compute compute);
void bench_painter_release(BenchPainter *painter);

/* Moves on to the next frame without drawing it. */
RenderRequest bench_painter_next(BenchPainter *painter);

/* For a Contender whose context is a BenchPainter. */
void bench_painter_draw(void *context);

#endif
