/* Draws a snapshot. The image follows from the request alone, never from earlier frames.
 * One thread at a time may call a renderer. */
#ifndef GRAVITTY_RENDER_RENDERER_H
#define GRAVITTY_RENDER_RENDERER_H

#include "base/compute.h"
#include "base/error.h"
#include "render/image.h"
#include "view/camera.h"
#include "view/snapshot.h"

typedef struct Look {
    bool bloom;
    bool grid;
    bool shadows;
    bool trails;
    bool labels;
    bool stars;
    bool opaque; /* Fill the background with `background`, instead of leaving it clear. */
    Rgb background;
    Grade grade; /* For all but the background. */
    float fade;  /* Into the background: from 0 for not at all to 1. */
} Look;

typedef struct RenderRequest {
    const Snapshot *snapshot;
    View view;
    Look look;
    ImageSpec spec;
} RenderRequest;

typedef struct Renderer Renderer;

Renderer *renderer_create(Compute compute, Error *error);
void renderer_destroy(Renderer *renderer);

/* The image is the renderer's, and lasts until the next call. */
const Image *renderer_draw(Renderer *renderer, const RenderRequest *request, Error *error);

#endif
