/* A reel of the benchmark scene's frames, and two encoders to play it through: a format of ours,
 * and libchafa. A failure ends the driver. */
#ifndef GRAVITTY_BENCH_CHAFA_PEER_H
#define GRAVITTY_BENCH_CHAFA_PEER_H

#include <chafa.h>

#include "bench_scene.h"
#include "measure.h"
#include "output/output.h"

enum {
    REEL_FRAMES = 30
};

typedef struct Encoder {
    const Image *frames;
    uint64_t turn;
    Encoded encoded;           /* The last frame. */
    Output *output;            /* Ours. */
    ChafaCanvasConfig *config; /* These two are libchafa's. */
    ChafaTermInfo *terminal;
} Encoder;

/* Opaque, so that libchafa too sends the background and does not blend twice. */
void reel_draw(Compute compute, ImageSpec spec, Image frames[REEL_FRAMES]);

/* At its quickest: one thread, no dithering or preprocessing, and the least effort. */
Encoder chafa_encoder(const Image *frames);

/* Each encodes the next frame of the Encoder that it is given. */
void encode_ours(void *context);
void encode_chafa(void *context);

#endif
