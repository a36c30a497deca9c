/* A built-in scene, played and drawn as the program does it. Failures fail the test. */
#ifndef GRAVITTY_TESTS_OUTPUT_SIXEL_SHOW_H
#define GRAVITTY_TESTS_OUTPUT_SIXEL_SHOW_H

#include "models/model.h"
#include "render/renderer.h"

typedef struct Show {
    Compute compute;
    Scene *scene;
    Model *model;
    Renderer *renderer;
    Snapshot snapshot;
} Show;

/* For a picture of 16 by 9. */
Show show_open(const char *scene_name, uint64_t seed);
void show_close(Show *show);

void show_advance(Show *show, int ticks);

/* The image lasts until the next is drawn. */
const Image *show_draw(Show *show, ImageSpec spec);

#endif
