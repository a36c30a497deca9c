/* The paths behind bodies, fading with age. */
#include "render/pass.h"
#include "render/strokes.h"

static const float TRAIL_OPACITY = 0.95f;
static const float TRAIL_WIDTH = 1.7f;   /* In the grid's line widths. */
static const float INK_ON_LIGHT = 0.45f; /* Pale colours need darkening to show on white. */

enum {
    TRAILS_PER_CHUNK = 32,
    POINTS_AT_ONCE = 64,
};

typedef struct Trails {
    Strokes strokes;
    const Frame *frame;
} Trails;

static bool is_shown(const Frame *frame, Trail trail)
{
    return trail.count >= 2 && (frame->look.trails || trail.guide);
}

static StrokePoint trail_point(const Frame *frame, Trail trail, uint32_t index)
{
    const float youth = trail.guide ? 1.0f : (float)index / (float)(trail.count - 1);
    const vec3s position = frame->snapshot->trail_points.items[trail.first + index];
    return (StrokePoint){frame_to_eye(frame, position), youth * (0.7f + 0.3f * youth)};
}

static void trace_trails(void *context, Chunk chunk)
{
    const Trails *trails = context;
    const Frame *frame = trails->frame;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        const Trail trail = frame->snapshot->trails.items[index];
        if (!is_shown(frame, trail)) {
            continue;
        }
        const Rgb ink = frame_ink(frame, trail.color, INK_ON_LIGHT);
        for (uint32_t first = 0; first + 1 < trail.count; first += POINTS_AT_ONCE - 1) {
            StrokePoint points[POINTS_AT_ONCE];
            const uint32_t count = (uint32_t)min_size(trail.count - first, POINTS_AT_ONCE);
            for (uint32_t i = 0; i < count; i++) {
                points[i] = trail_point(frame, trail, first + i);
            }
            strokes_set_path(&trails->strokes, frame, trail.first + first, points, count, ink);
        }
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Trails *trails = state;
    const Snapshot *snapshot = frame->snapshot;
    bool shown = false;
    for (size_t i = 0; i < snapshot->trails.count; i++) {
        shown |= is_shown(frame, snapshot->trails.items[i]);
    }
    const StrokeStyle style = {TRAIL_WIDTH * frame->spec.line_width, TRAIL_OPACITY, LAYER_LINE};
    if (!strokes_begin(&trails->strokes, shown ? snapshot->trail_points.count : 0, style)) {
        return false;
    }
    trails->frame = frame;
    parallel_for(frame->compute.pool, shown ? snapshot->trails.count : 0, TRAILS_PER_CHUNK,
                 trace_trails, trails);
    return bins_sort(&trails->strokes.bins, frame);
}

const Pass trail_pass = {sizeof(Trails), prepare, strokes_draw, strokes_release};
