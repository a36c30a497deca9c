/* The liquid pass: the water, its bubbles and its currents, then the soft bodies, the obstacles,
 * and the user's paddle. */
#include <stdlib.h>

#include <cglm/struct/vec2.h>

#include "render/liquid/figure_kernel.h"
#include "render/liquid/liquid_kernel.h"
#include "render/liquid/stone_kernel.h"
#include "render/pass.h"

#define OUTLINE_PER_RADIUS 0.06f

/* In pixels. A smaller hoop would be a smudge. */
#define SMALLEST_HOOP 1.8f

/* An obstacle is drawn with at least this share of a drop's reach for its radius. That rounds its
 * corners, and covers what of the liquid's field gets through a thin one. */
#define THINNEST_STONE 0.22f

/* Of a chevron's length. */
#define CHEVRON_STROKE 0.14f

typedef struct LiquidState {
    Field field;
    LIST_OF(Figure) figures;
    LIST_OF(HoopMark) bubbles;
    Stones stones;
    Stones chevrons;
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

static Placement begin_stones(const Frame *frame, const Field *field, Stones *stones)
{
    Placement placement = field->placement;
    placement.origin.y *= frame->spec.pixel_aspect;
    placement.scale.y *= frame->spec.pixel_aspect;
    stones->edges.count = 0;
    stones->origin = placement.origin;
    stones->unit = placement.scale.x;
    stones->box = field->tank;
    return placement;
}

static bool place_stones(const Frame *frame, const Field *field, Stones *stones)
{
    const Placement placement = begin_stones(frame, field, stones);
    const float least =
        max_float(THINNEST_STONE * field->reach * stones->unit, frame->spec.line_width);
    if (!LIST_RESIZE(&stones->edges, field->solids.edges.count)) {
        return false;
    }
    for (size_t i = 0; i < stones->edges.count; i++) {
        const Capsule edge = field->solids.edges.items[i];
        stones->edges.items[i] =
            (Capsule){placement_pixel(placement, edge.from), placement_pixel(placement, edge.to),
                      max_float(edge.radius * stones->unit, least), edge.polygon};
    }
    return true;
}

static bool place_chevrons(const Frame *frame, const Field *field, Stones *strokes)
{
    const Liquid *liquid = &frame->snapshot->liquid;
    const Placement placement = begin_stones(frame, field, strokes);
    if (!LIST_RESIZE(&strokes->edges, 2 * liquid->chevrons.count)) {
        return false;
    }
    for (size_t i = 0; i < strokes->edges.count; i++) {
        const Chevron chevron = liquid->chevrons.items[i / 2];
        const vec2s side = {{chevron.heading.y, -chevron.heading.x}};
        const vec2s tail = glms_vec2_muladds(side, i % 2 ? 1.0f : -1.0f,
                                             glms_vec2_sub(chevron.tip, chevron.heading));
        strokes->edges.items[i] =
            (Capsule){placement_pixel(placement, chevron.tip), placement_pixel(placement, tail),
                      CHEVRON_STROKE * glms_vec2_norm(side) * strokes->unit, 0};
    }
    return true;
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
    return place_stones(frame, &state->field, &state->stones) &&
           place_chevrons(frame, &state->field, &state->chevrons) && list_faces(state, frame);
}

static void draw(const void *context, const Frame *frame, Tile *tile)
{
    const LiquidState *state = context;
    const LiquidKernels *kernels = SIMD_SELECT(liquid_kernels, frame->compute.simd);
    const StoneKernels *stones = SIMD_SELECT(stone_kernels, frame->compute.simd);
    kernels->draw_water(frame, &state->field, tile);
    if (state->chevrons.edges.count > 0) {
        stones->draw_strokes(frame, &state->chevrons, water_colors(frame).bands[2], tile);
    }
    for (size_t i = 0; i < state->bubbles.count; i++) {
        kernels->draw_hoop(frame, &state->bubbles.items[i], tile);
    }
    for (size_t i = 0; i < state->figures.count; i++) {
        const Figure *figure = &state->figures.items[i];
        if (!box_is_empty(box_overlap(figure->box, tile->box))) {
            SIMD_SELECT(figure_kernels, frame->compute.simd)->draw(frame, figure, tile);
        }
    }
    if (state->stones.edges.count > 0) {
        stones->draw(frame, &state->stones, tile);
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
    free(state->stones.edges.items);
    free(state->chevrons.edges.items);
}

const Pass liquid_pass = {sizeof(LiquidState), prepare, draw, release};
