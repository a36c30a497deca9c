/* Small bodies, listed for a text format to show as glyphs. The passes of spheres and sprites leave
 * them out; this one draws nothing, and only finds which are hidden. */
#include <stdlib.h>

#include "render/pass.h"
#include "render/spheres/haze.h"
#include "render/spheres/spheres_kernel.h"
#include "render/sprites/sprites_kernel.h"

/* The least radius of a crowd's mean sphere, as a share of the least that would be drawn. A glyph
 * fills its cell, so a crowd of them looks denser than it is. */
static const float CROWD_SHRINKAGE = 0.75f;

enum {
    MIN_CROWD = 150
};

typedef struct Marks {
    LIST_OF(ImageMark) list;
    Bins bins;
    float mean_radius; /* Of the spheres, in stage units. */
} Marks;

static bool add_mark(Marks *marks, const Frame *frame, ImageMark mark)
{
    if (!(mark.x >= 0.0f && mark.x < (float)frame->spec.width && mark.y >= 0.0f &&
          mark.y < (float)frame->spec.height)) {
        return true;
    }
    mark.species = species_of(&frame->species, mark.color);
    return LIST_APPEND(&marks->list, mark);
}

/* In a crowd that is all too small to see, the larger are enlarged more, and so stand out. */
static float least_radius_of(const Marks *marks, const Frame *frame, const Sphere *sphere)
{
    if (frame->snapshot->spheres.count < MIN_CROWD || !(marks->mean_radius > 0.0f)) {
        return frame->least_radius;
    }
    return min_float(frame->least_radius * CROWD_SHRINKAGE * sphere->radius / marks->mean_radius,
                     frame->spec.smallest_radius);
}

static bool add_sphere(Marks *marks, const Frame *frame, uint32_t index)
{
    const Sphere *sphere = &frame->snapshot->spheres.items[index];
    const Ball ball = ball_of(frame, sphere);
    const AtomSymbol symbol =
        frame->skeletal ? frame->snapshot->sticks.symbols.items[index] : (AtomSymbol){0};
    if (is_haze(frame, sphere, ball.center.z) || !ball_is_mark(frame, sphere, ball) ||
        (frame->skeletal && !symbol.letters[0])) {
        return true;
    }
    const vec3s seen = frame_project(frame, ball.center);
    const float fog = sphere->surface == SURFACE_PLAIN ? fog_at(frame, ball.center.z) : 0.0f;
    return add_mark(marks, frame,
                    (ImageMark){.x = seen.x,
                                .y = seen.y,
                                .radius = max_float(sphere->radius * frame->focal_x * seen.z,
                                                    least_radius_of(marks, frame, sphere)),
                                .nearness = seen.z,
                                .brightness = 1.0f - fog,
                                .index = index,
                                .letters = {symbol.letters[0], symbol.letters[1]},
                                .color = frame_srgb(sphere->color)});
}

static bool add_sprite(Marks *marks, const Frame *frame, uint32_t index)
{
    const Sprite *sprite = &frame->snapshot->sprites.points.items[index];
    const Spot spot = spot_of(frame, sprite);
    return !spot_is_mark(frame, spot) ||
           add_mark(marks, frame,
                    (ImageMark){.x = spot.x,
                                .y = spot.y,
                                .radius = spot.true_radius,
                                .nearness = spot.nearness,
                                .brightness = spot.fade,
                                .index = (uint32_t)frame->snapshot->spheres.count + index,
                                .color = sprite->color});
}

static int compare_far_to_near(const void *one, const void *other)
{
    const ImageMark *a = one;
    const ImageMark *b = other;
    if (a->nearness != b->nearness) {
        return a->nearness < b->nearness ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static bool list_marks(Marks *marks, const Frame *frame)
{
    const SphereList *spheres = &frame->snapshot->spheres;
    marks->mean_radius = 0.0f;
    for (size_t i = 0; i < spheres->count; i++) {
        marks->mean_radius += spheres->items[i].radius / (float)spheres->count;
    }
    bool listed = true;
    for (uint32_t i = 0; listed && i < spheres->count; i++) {
        listed = add_sphere(marks, frame, i);
    }
    for (uint32_t i = 0; listed && i < frame->snapshot->sprites.points.count; i++) {
        listed = add_sprite(marks, frame, i);
    }
    return listed && LIST_RESIZE(&marks->bins.boxes, marks->list.count);
}

static bool prepare(void *state, const Frame *frame)
{
    Marks *marks = state;
    marks->list.count = 0;
    frame->image->skeletal = frame->skeletal;
    if (frame->mark_radius > 0.0f && !list_marks(marks, frame)) {
        return false;
    }
    if (marks->list.count == 0) {
        return true;
    }
    qsort(marks->list.items, marks->list.count, sizeof(ImageMark), compare_far_to_near);
    for (size_t i = 0; i < marks->list.count; i++) {
        const int16_t x = (int16_t)marks->list.items[i].x;
        const int16_t y = (int16_t)marks->list.items[i].y;
        marks->bins.boxes.items[i] = (Box){x, y, (int16_t)(x + 1), (int16_t)(y + 1)};
    }
    frame->image->marks = marks->list.items;
    frame->image->mark_count = marks->list.count;
    return bins_sort(&marks->bins, frame);
}

/* A mark's centre is in one tile, so no two threads write to the same mark. */
static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const Marks *marks = state;
    if (frame->image->mark_count == 0 || !tile->drawn) {
        return;
    }
    const Bin bin = bins_of_tile(&marks->bins, tile);
    for (size_t i = 0; i < bin.count; i++) {
        ImageMark *mark = &marks->list.items[bin.items[i]];
        mark->hidden =
            tile->nearness[tile_offset(tile, (int)mark->x, (int)mark->y)] > mark->nearness;
    }
}

static void release(void *state)
{
    Marks *marks = state;
    free(marks->list.items);
    bins_release(&marks->bins);
}

const Pass mark_pass = {sizeof(Marks), prepare, draw, release};
