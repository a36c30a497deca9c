/* The liquid pass: the water and its bubbles, then the soft bodies, then the user's paddle. */
#include <stdlib.h>

#include <cglm/struct/vec2.h>

#include "render/liquid/figure_kernel.h"
#include "render/liquid/liquid_kernel.h"
#include "render/pass.h"

#define OUTLINE_PER_RADIUS 0.06f

/* In pixels. A smaller hoop would be a smudge. */
#define SMALLEST_HOOP 1.8f

typedef struct LiquidState {
    Field field;
    LIST_OF(Figure) figures;
    LIST_OF(HoopMark) bubbles;
    HoopMark paddle;
    LIST_OF(ImageFace) faces;
} LiquidState;

static void place_figure(const Frame *frame, Placement placement, const SoftBody *body,
                         Figure *figure)
{
    const float tall = frame->spec.pixel_aspect;
    placement.origin.y *= tall;
    placement.scale.y *= tall;
    vec2s low = {{INFINITY, INFINITY}};
    vec2s high = {{-INFINITY, -INFINITY}};
    for (size_t i = 0; i <= OUTLINE_POINTS; i++) {
        figure->outline[i] = placement_pixel(placement, body->outline[i % OUTLINE_POINTS]);
        low = glms_vec2_minv(low, figure->outline[i]);
        high = glms_vec2_maxv(high, figure->outline[i]);
    }
    const float area = max_float(glms_vec2_cross(body->right, body->up), 1e-6f);
    const float inverse = 1.0f / (area * placement.scale.x);
    figure->body = body;
    figure->box =
        frame_box(frame, low.x - 1.0f, low.y / tall - 1.0f, high.x + 1.0f, high.y / tall + 1.0f);
    figure->radius = sqrtf(area) * placement.scale.x;
    figure->outline_width = OUTLINE_PER_RADIUS * figure->radius;
    figure->center = placement_pixel(placement, body->center);
    figure->to_right = (vec2s){{body->up.y * inverse, body->up.x * inverse}};
    figure->to_up = (vec2s){{-body->right.y * inverse, -body->right.x * inverse}};
    figure->colors = body_colors(frame, body->color);
}

static HoopMark mark_hoop(const Frame *frame, Placement placement, Hoop hoop, FlatColor flat_color,
                          Layer layer)
{
    HoopMark mark = {.center = placement_pixel(placement, hoop.center),
                     .radius = hoop.radius * placement.scale.x,
                     .half_width = (layer == LAYER_LIQUID ? 0.6f : 1.0f) * frame->spec.line_width,
                     .flat_color = flat_color,
                     .layer = layer};
    const float across = mark.radius + mark.half_width + 1.0f;
    const float down = across / frame->spec.pixel_aspect;
    if (mark.radius >= SMALLEST_HOOP) {
        mark.box = frame_box(frame, mark.center.x - across, mark.center.y - down,
                             mark.center.x + across, mark.center.y + down);
    }
    return mark;
}

static bool list_faces(LiquidState *state, const Frame *frame)
{
    state->faces.count = 0;
    for (size_t i = 0; i < state->figures.count; i++) {
        const Figure *figure = &state->figures.items[i];
        const ImageFace face = {.x = figure->center.x,
                                .y = figure->center.y / frame->spec.pixel_aspect,
                                .radius = figure->radius,
                                .color = frame_srgb(figure->body->color),
                                .eyes_shut = figure->body->eyes_shut,
                                .mouth_open = figure->body->gape >= SMALLEST_GAPE};
        if (figure->radius < frame->spec.face_radius && !box_is_empty(figure->box) &&
            !LIST_APPEND(&state->faces, face)) {
            return false;
        }
    }
    frame->image->faces = state->faces.items;
    frame->image->face_count = state->faces.count;
    return true;
}

static bool prepare(void *context, const Frame *frame)
{
    LiquidState *state = context;
    const Liquid *liquid = &frame->snapshot->liquid;
    if (!field_fill(&state->field, frame) || !LIST_RESIZE(&state->figures, liquid->bodies.count) ||
        !LIST_RESIZE(&state->bubbles, liquid->bubbles.count)) {
        return false;
    }
    const Placement placement = state->field.placement;
    const WaterColors colors = water_colors(frame);
    for (size_t i = 0; i < liquid->bodies.count; i++) {
        place_figure(frame, placement, &liquid->bodies.items[i], &state->figures.items[i]);
    }
    for (size_t i = 0; i < liquid->bubbles.count; i++) {
        state->bubbles.items[i] =
            mark_hoop(frame, placement, liquid->bubbles.items[i], colors.bands[0], LAYER_LIQUID);
    }
    state->paddle = mark_hoop(frame, placement, liquid->paddle, colors.paddle, LAYER_LINE);
    return list_faces(state, frame);
}

static void draw(const void *context, const Frame *frame, Tile *tile)
{
    const LiquidState *state = context;
    const LiquidKernels *kernels = SIMD_SELECT(liquid_kernels, frame->compute.simd);
    kernels->draw_water(frame, &state->field, tile);
    for (size_t i = 0; i < state->bubbles.count; i++) {
        kernels->draw_hoop(frame, &state->bubbles.items[i], tile);
    }
    for (size_t i = 0; i < state->figures.count; i++) {
        const Figure *figure = &state->figures.items[i];
        if (!box_is_empty(box_overlap(figure->box, tile->box))) {
            SIMD_SELECT(figure_kernels, frame->compute.simd)->draw(frame, figure, tile);
        }
    }
    kernels->draw_hoop(frame, &state->paddle, tile);
}

static void release(void *context)
{
    LiquidState *state = context;
    field_release(&state->field);
    free(state->figures.items);
    free(state->bubbles.items);
    free(state->faces.items);
}

const Pass liquid_pass = {sizeof(LiquidState), prepare, draw, release};
