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

#endif
