/* The sticks between the balls of a molecule. They are solids, but where an output has better
 * glyphs for a line than for a thin solid. */
#include <stdlib.h>

#include "render/lines/strokes.h"
#include "render/pass.h"
#include "render/sticks/sticks_kernel.h"

static const float LINE_WIDTH = 1.2f;     /* In the grid's. */
static const float INK_ON_LIGHT = 0.3f;   /* Pale colours need darkening to show on white. */
static const float LINE_FOG = 0.6f;       /* A fainter line would break up. */
static const float SHORTEST_STICK = 3.0f; /* In pixels. */

typedef struct Rods {
    Solids solids;
    Strokes lines;
} Rods;

/* Whether a usual bond at this depth is hidden within its two balls, as they are enlarged. */
static bool is_buried(const Frame *frame, float depth)
{
    return !frame->skeletal && frame->snapshot->sticks.length * frame->focal_x <
                                   max_float(2.2f * frame->least_radius, SHORTEST_STICK) * depth;
}

static bool is_left_out(const Frame *frame, const Sphere *sphere)
{
    const Snapshot *snapshot = frame->snapshot;
    return frame->skeletal &&
           snapshot->sticks.symbols.items[sphere - snapshot->spheres.items].left_out;
}

static Box rod_box(const Frame *frame, const Rod *rod)
{
    const float reach = rod->radius + 0.5f * rod->pixel;
    const float nearest = min_float(rod->ends[0].z, rod->ends[1].z);
    if (nearest - reach < NEAREST_DEPTH || is_buried(frame, nearest) ||
        is_left_out(frame, rod->spheres[0]) || is_left_out(frame, rod->spheres[1]) ||
        !(vec3f_distance(rod->ends[0], rod->ends[1]) > 1e-3f * rod->radius)) {
        return (Box){0};
    }
    const vec3s a = frame_project(frame, rod->ends[0]);
    const vec3s b = frame_project(frame, rod->ends[1]);
    const float spread = reach / (nearest - reach);
    const View *view = &frame->view;
    const float across = spread * frame->focal_x * (1.0f + view->half_width * view->half_width);
    const float down = spread * frame->focal_y * (1.0f + view->half_height * view->half_height);
    return frame_box(frame, min_float(a.x, b.x) - across, min_float(a.y, b.y) - down,
                     max_float(a.x, b.x) + across, max_float(a.y, b.y) + down);
}

static bool are_lines(const Frame *frame)
{
    return frame->skeletal || frame->snapshot->sticks.radius * frame->focal_x <
                                  frame->spec.stick_radius * frame->stage_depth;
}

static bool list_seen(Solids *solids, const Frame *frame, bool wanted)
{
    const float front = frame->stage_depth - framing_radius(&frame->snapshot->framing);
    const size_t count =
        !wanted || is_buried(frame, front) ? 0 : rod_count(&frame->snapshot->sticks);
    solids->order.count = solids->bins.boxes.count = 0;
    for (size_t i = 0; i < count; i++) {
        const Rod rod = rod_of(frame, i);
        const Box box = rod_box(frame, &rod);
        const float nearness = 1.0f / (min_float(rod.ends[0].z, rod.ends[1].z) - rod.radius);
        if (!box_is_empty(box) && !(LIST_APPEND(&solids->order, (Solid){(uint32_t)i, nearness}) &&
                                    LIST_APPEND(&solids->bins.boxes, box))) {
            return false;
        }
    }
    return true;
}

static StrokePoint line_point(const Frame *frame, vec3s position)
{
    return (StrokePoint){position, 1.0f - LINE_FOG * fog_at(frame, position.z)};
}

static bool trace_lines(Rods *rods, const Frame *frame)
{
    const size_t count = rods->solids.order.count;
    const StrokeStyle style = {LINE_WIDTH * frame->spec.line_width, 1.0f, LAYER_LINE};
    if (!strokes_begin(&rods->lines, 2 * count, style)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Rod rod = rod_of(frame, rods->solids.order.items[i].index);
        const vec3s way = vec3f_subtract(rod.ends[1], rod.ends[0]);
        const vec3s middle = vec3f_along(rod.ends[0], way, rod_split(&rod, vec3f_length(way)));
        for (size_t half = 0; half < 2; half++) {
            strokes_set(&rods->lines, frame, 2 * i + half, line_point(frame, rod.ends[half]),
                        line_point(frame, middle),
                        frame_flat_color(frame, rod.spheres[half]->color, INK_ON_LIGHT));
        }
    }
    return bins_sort(&rods->lines.bins, frame);
}

static bool prepare_solids(void *state, const Frame *frame)
{
    Solids *solids = &((Rods *)state)->solids;
    solids->fog_color = color_to_linear(frame->background);
    return list_seen(solids, frame, !are_lines(frame)) &&
           relief_prepare(&solids->relief, frame, solids->order.count) &&
           bins_sort(&solids->bins, frame);
}

static void draw_solids(const void *state, const Frame *frame, Tile *tile)
{
    const Rods *rods = state;
    SIMD_SELECT(stick_kernels, frame->compute.simd)->draw(&rods->solids, frame, tile);
}

static bool prepare_lines(void *state, const Frame *frame)
{
    Rods *rods = state;
    return list_seen(&rods->solids, frame, are_lines(frame)) && trace_lines(rods, frame);
}

static void draw_lines(const void *state, const Frame *frame, Tile *tile)
{
    const Rods *rods = state;
    strokes_draw(&rods->lines, frame, tile);
}

static void release(void *state)
{
    Rods *rods = state;
    free(rods->solids.order.items);
    bins_release(&rods->solids.bins);
    relief_release(&rods->solids.relief);
    strokes_release(&rods->lines);
}

const Pass stick_pass = {sizeof(Rods), prepare_solids, draw_solids, release};
const Pass stick_line_pass = {sizeof(Rods), prepare_lines, draw_lines, release};
