#include "render/studio.h"

#include <stdlib.h>

Studio *studio_open_with(Compute compute)
{
    Error error;
    Studio *studio = NEW_ARRAY(Studio, 1);
    assert_non_null(studio);
    studio->renderer = renderer_create(compute, &error);
    assert_non_null(studio->renderer);
    studio->snapshot.framing = (Framing){.shape = STAGE_DISC, .radius = 10.0f};
    studio->request = (RenderRequest){
        .snapshot = &studio->snapshot,
        .view = {.eye = vec3f(0.0f, 0.0f, STUDIO_DISTANCE),
                 .right = vec3f(1.0f, 0.0f, 0.0f),
                 .up = vec3f(0.0f, 1.0f, 0.0f),
                 .forward = vec3f(0.0f, 0.0f, -1.0f),
                 .half_width = 0.5f * STUDIO_WIDTH / STUDIO_SCALE / STUDIO_DISTANCE,
                 .half_height = 0.5f * STUDIO_HEIGHT / STUDIO_SCALE / STUDIO_DISTANCE},
        .spec = {.width = STUDIO_WIDTH, .height = STUDIO_HEIGHT, .want_layers = true},
    };
    return studio;
}

Studio *studio_open(void)
{
    const Compute compute = unit_compute(1);
    Studio *studio = studio_open_with(compute);
    studio->own_pool = compute.pool;
    return studio;
}

void studio_close(Studio *studio)
{
    renderer_destroy(studio->renderer);
    snapshot_release(&studio->snapshot);
    pool_destroy(studio->own_pool);
    free(studio);
}

void studio_add_sphere(Studio *studio, Surface surface, vec3s center, float radius, LinearRgb color)
{
    const Sphere sphere = {center, radius, color, surface,
                           (uint32_t)studio->snapshot.spheres.count};
    STUDIO_ADD(studio, spheres, sphere);
}

void studio_add_star(Studio *studio, vec3s center, float radius)
{
    const LinearRgb color = {0.4f, 0.1f, 0.03f};
    studio_add_sphere(studio, SURFACE_STAR, center, radius, color);
    STUDIO_ADD(studio, lights, (Light){center, color});
}

void studio_set_background(Studio *studio, Rgb color)
{
    studio->request.look.opaque = true;
    studio->request.look.background = color;
}

void studio_use_camera(Studio *studio, CameraMode mode)
{
    Camera camera;
    camera_reset(&camera, mode);
    studio->request.view =
        camera_view(&camera, &studio->snapshot, image_spec_aspect(&studio->request.spec));
}

void studio_draw(Studio *studio)
{
    Error error;
    studio->image = renderer_draw(studio->renderer, &studio->request, &error);
    assert_non_null(studio->image);
}

static size_t area_of(const Studio *studio)
{
    return (size_t)studio->image->width * (size_t)studio->image->height;
}

static size_t index_at(const Studio *studio, float x, float y)
{
    const Image *image = studio->image;
    const int column = (int)((0.5f + x * STUDIO_SCALE / STUDIO_WIDTH) * (float)image->width);
    const int row = (int)((0.5f - y * STUDIO_SCALE / STUDIO_HEIGHT) * (float)image->height);
    assert_between(column, 0, image->width - 1);
    assert_between(row, 0, image->height - 1);
    return (size_t)row * (size_t)image->width + (size_t)column;
}

Pixel studio_pixel(const Studio *studio, float x, float y)
{
    return studio->image->pixels[index_at(studio, x, y)];
}

Layer studio_layer(const Studio *studio, float x, float y)
{
    return (Layer)studio->image->layers[index_at(studio, x, y)];
}

int studio_brightness(const Studio *studio, float x, float y)
{
    const Pixel pixel = studio_pixel(studio, x, y);
    return pixel.red + pixel.green + pixel.blue;
}

double studio_coverage(const Studio *studio)
{
    double sum = 0.0;
    for (size_t i = 0; i < area_of(studio); i++) {
        sum += studio->image->pixels[i].alpha / 255.0;
    }
    return sum;
}

size_t studio_count_layer(const Studio *studio, Layer layer)
{
    size_t count = 0;
    for (size_t i = 0; i < area_of(studio); i++) {
        count += studio->image->layers[i] == layer;
    }
    return count;
}

uint64_t studio_hash(const Studio *studio)
{
    const uint64_t hash = unit_hash(0, studio->image->pixels, area_of(studio) * sizeof(Pixel));
    return unit_hash(hash, studio->image->layers, area_of(studio));
}
