/* Pictures of snapshots built by hand, for the renderer's tests. Failures fail the test.
 *
 * The view looks down the z axis from far above the origin, with y up, and a unit of the xy plane
 * is STUDIO_SCALE pixels. So where a thing should be seen takes no camera to work out. */
#ifndef GRAVITTY_TESTS_RENDER_STUDIO_H
#define GRAVITTY_TESTS_RENDER_STUDIO_H

#include "base/vector.h"
#include "render/renderer.h"
#include "support/unit.h"

enum {
    STUDIO_WIDTH = 320,
    STUDIO_HEIGHT = 200,
    STUDIO_SCALE = 10,
    STUDIO_DISTANCE = 1000,
};

#define WHITE ((LinearRgb){1.0f, 1.0f, 1.0f})
#define RED ((LinearRgb){1.0f, 0.0f, 0.0f})
#define GREEN ((LinearRgb){0.0f, 1.0f, 0.0f})
#define BLUE ((LinearRgb){0.0f, 0.0f, 1.0f})

#define STUDIO_ADD(studio, list, ...) \
    assert_true(LIST_APPEND(&(studio)->snapshot.list, __VA_ARGS__))

typedef struct Studio {
    Pool *own_pool;
    Renderer *renderer;
    Snapshot snapshot;
    RenderRequest request; /* Every part of the look is off at first; layers are wanted. */
    const Image *image;    /* The last one drawn. */
} Studio;

/* The first borrows its pool; the second has one thread of its own. */
Studio *studio_open_with(Compute compute);
Studio *studio_open(void);
void studio_close(Studio *studio);

void studio_add_sphere(Studio *studio, Surface surface, vec3s center, float radius,
                       LinearRgb color);

/* A star and its light. */
void studio_add_star(Studio *studio, vec3s center, float radius);

void studio_set_background(Studio *studio, Rgb color);

/* Takes the view of an untouched camera instead. */
void studio_use_camera(Studio *studio, CameraMode mode);

void studio_draw(Studio *studio);

/* What is seen at this point of the xy plane. */
Pixel studio_pixel(const Studio *studio, float x, float y);
Layer studio_layer(const Studio *studio, float x, float y);

/* Red, green and blue added up. */
int studio_brightness(const Studio *studio, float x, float y);

/* The sum of alpha, in pixels. */
double studio_coverage(const Studio *studio);

size_t studio_count_layer(const Studio *studio, Layer layer);

/* Of the pixels and the layers. */
uint64_t studio_hash(const Studio *studio);

#endif
