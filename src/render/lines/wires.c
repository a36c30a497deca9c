/* Straight lines that are always drawn: a graph's edges, the sides of a box. */
#include "render/lines/strokes.h"
#include "render/pass.h"

static const float WIRE_WIDTH = 1.2f;   /* In the grid's line widths. */
static const float INK_ON_LIGHT = 0.3f; /* Pale colours need darkening to show on white. */

enum {
    WIRES_PER_CHUNK = 1024
};

typedef struct Wires {
    Strokes strokes;
    const Frame *frame;
} Wires;

static void trace_wires(void *context, Chunk chunk)
{
    const Wires *wires = context;
    const Frame *frame = wires->frame;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Wire *wire = &frame->snapshot->wires.items[i];
        const float strength = clamp_float(wire->opacity, 0.0f, 1.0f);
        strokes_set(&wires->strokes, frame, i,
                    (StrokePoint){frame_to_eye(frame, wire->from), strength},
                    (StrokePoint){frame_to_eye(frame, wire->to), strength},
                    frame_flat_color(frame, wire->color, INK_ON_LIGHT));
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Wires *wires = state;
    const size_t count =
        frame->skeletal && frame->snapshot->sticks.misty ? 0 : frame->snapshot->wires.count;
    const StrokeStyle style = {WIRE_WIDTH * frame->spec.line_width, 1.0f, LAYER_LINE};
    if (!strokes_begin(&wires->strokes, count, style)) {
        return false;
    }
    wires->frame = frame;
    parallel_for(frame->compute.pool, count, WIRES_PER_CHUNK, trace_wires, wires);
    return bins_sort(&wires->strokes.bins, frame);
}

const Pass wire_pass = {sizeof(Wires), prepare, strokes_draw, strokes_release};
