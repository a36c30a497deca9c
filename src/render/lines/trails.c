/* The paths behind bodies, fading with age. */
#include <assert.h>

#include "render/lines/strokes.h"
#include "render/pass.h"

static const float TRAIL_OPACITY = 0.95f;
static const float TRAIL_WIDTH = 1.7f;   /* In the grid's line widths. */
static const float INK_ON_LIGHT = 0.45f; /* Pale colours need darkening to show on white. */

/* A trail's points are joined by curves, cut into a piece for each such length of the picture's
 * size, as far as MAX_PIECES allows. */
static const float SIZE_PER_PIECE = 350.0f;
static const float SHORTEST_STEP = 1e-6f; /* A shorter one has no direction. */

static const float SHORTEST_STREAK = 14.0f; /* In line widths. */

enum {
    MAX_PIECES = 8192,
    TRAILS_PER_CHUNK = 32,
    POINTS_AT_ONCE = 64,
};

typedef struct Trails {
    Strokes strokes;
    const Frame *frame;
    uint32_t pieces; /* From one point to the next. */
} Trails;

/* In text, a streak of a few cells is only a blot, and a spray of them hides the bodies. In flat
 * tones it would take many of the bytes. */
static bool is_blot(const Frame *frame, Trail trail)
{
    if ((!frame->spec.want_layers && frame->spec.shading != SHADING_FLAT) || trail.count > 2) {
        return false;
    }
    const vec3s *ends = frame->snapshot->trail_points.items + trail.first;
    return frame->focal_x * vec3f_distance(ends[1], ends[0]) <
           SHORTEST_STREAK * frame->spec.line_width * frame_to_eye(frame, ends[1]).z;
}

static bool is_shown(const Frame *frame, Trail trail)
{
    return trail.count >= 2 && (trail.guide || (frame->look.trails && !is_blot(frame, trail)));
}

/* The way through `here` towards `there`, as long as the step between them: that of the parabola
 * through the three points, so the shorter of two uneven steps has the more say. */
static vec3s tangent(vec3s before, vec3s here, vec3s there)
{
    const vec3s in = vec3f_subtract(here, before);
    const vec3s out = vec3f_subtract(there, here);
    const float in_length = vec3f_length(in);
    const float out_length = vec3f_length(out);
    if (in_length < SHORTEST_STEP) {
        return out;
    }
    const float share = out_length / (in_length + out_length);
    return vec3f_along(vec3f_scale(out, 1.0f - share), in, share * out_length / in_length);
}

/* A cubic Hermite curve from point `index` to the next. */
static vec3s along_curve(const vec3s *points, uint32_t count, uint32_t index, float t)
{
    const vec3s from = points[index];
    const vec3s to = points[index + 1];
    const vec3s leaving = tangent(points[index > 0 ? index - 1 : 0], from, to);
    const vec3s returning = tangent(points[min_size(index + 2, count - 1)], to, from);
    const vec3s eased = vec3f_along(from, vec3f_subtract(to, from), smooth_step(0.0f, 1.0f, t));
    return vec3f_along(vec3f_along(eased, leaving, t * (1.0f - t) * (1.0f - t)), returning,
                       t * t * (1.0f - t));
}

/* Where the trail's piece with this number starts. */
static StrokePoint trail_point(const Trails *trails, Trail trail, uint32_t number)
{
    const vec3s *points = trails->frame->snapshot->trail_points.items + trail.first;
    assert(trails->pieces > 0);
    const uint32_t index = number / trails->pieces;
    const uint32_t piece = number % trails->pieces;
    const vec3s position =
        piece == 0 ? points[index]
                   : along_curve(points, trail.count, index, (float)piece / (float)trails->pieces);
    const float youth =
        trail.guide ? 1.0f : (float)number / (float)((trail.count - 1) * trails->pieces);
    return (StrokePoint){frame_to_eye(trails->frame, position), youth * (0.7f + 0.3f * youth)};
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
        const Rgb ink = frame_flat_color(frame, trail.color, INK_ON_LIGHT);
        const uint32_t total = (trail.count - 1) * trails->pieces + 1;
        for (uint32_t first = 0; first + 1 < total; first += POINTS_AT_ONCE - 1) {
            StrokePoint points[POINTS_AT_ONCE];
            const uint32_t count = (uint32_t)min_size(total - first, POINTS_AT_ONCE);
            for (uint32_t i = 0; i < count; i++) {
                points[i] = trail_point(trails, trail, first + i);
            }
            strokes_set_path(&trails->strokes, frame, trail.first * trails->pieces + first, points,
                             count, ink);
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
    const size_t points = shown ? snapshot->trail_points.count : 0;
    const size_t wanted = (size_t)(frame->size / SIZE_PER_PIECE);
    trails->pieces = (uint32_t)max_size(min_size(wanted, MAX_PIECES / (points + 1)), 1);
    if (!strokes_begin(&trails->strokes, points * trails->pieces, style)) {
        return false;
    }
    trails->frame = frame;
    parallel_for(frame->compute.pool, shown ? snapshot->trails.count : 0, TRAILS_PER_CHUNK,
                 trace_trails, trails);
    return bins_sort(&trails->strokes.bins, frame);
}

const Pass trail_pass = {sizeof(Trails), prepare, strokes_draw, strokes_release};
