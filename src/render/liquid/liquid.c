/* The liquid pass: the water, then the soft bodies over it, then the user's paddle. */
#include <stdlib.h>

#include <cglm/struct/vec2.h>

#include "render/liquid/figure_kernel.h"
#include "render/liquid/liquid_kernel.h"
#include "render/pass.h"

#define OUTLINE_PER_RADIUS 0.06f

typedef struct LiquidState {
    Field field;
    LIST_OF(Figure) figures;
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
    figure->inks = body_inks(frame, body->color);
}

static bool prepare(void *context, const Frame *frame)
{
    LiquidState *state = context;
    const Liquid *liquid = &frame->snapshot->liquid;
    if (!field_fill(&state->field, frame) || !LIST_RESIZE(&state->figures, liquid->bodies.count)) {
        return false;
    }
    for (size_t i = 0; i < liquid->bodies.count; i++) {
        place_figure(frame, state->field.placement, &liquid->bodies.items[i],
                     &state->figures.items[i]);
    }
    return true;
}

static void draw(const void *context, const Frame *frame, Tile *tile)
{
    const LiquidState *state = context;
    const LiquidKernels *kernels = SIMD_SELECT(liquid_kernels, frame->compute.simd);
    kernels->draw_water(frame, &state->field, tile);
    for (size_t i = 0; i < state->figures.count; i++) {
        const Figure *figure = &state->figures.items[i];
        if (!box_is_empty(box_overlap(figure->box, tile->box))) {
            SIMD_SELECT(figure_kernels, frame->compute.simd)->draw(frame, figure, tile);
        }
    }
    if (frame->snapshot->liquid.paddle_radius > 0.0f) {
        kernels->draw_paddle(frame, state->field.placement, tile);
    }
}

static void release(void *context)
{
    LiquidState *state = context;
    field_release(&state->field);
    free(state->figures.items);
}

const Pass liquid_pass = {sizeof(LiquidState), prepare, draw, release};
