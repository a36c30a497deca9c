#include "render/lines/grid_kernel.h"

#include "render/tile_lanes.h"

static const float WELL_DEPTH = 7.0f; /* Under a single mass, in stage units. */

/* Lines beyond the stage's centre fade with distance, to this strength at the far edge. */
static const float FAR_STRENGTH = 0.45f;

/* Lines that foreshortening packs closer than this share of the wanted spacing fade, down to this
 * strength, so that they do not merge into a haze. */
static const float CROWDED_SPACING = 0.4f;
static const float CROWDED_STRENGTH = 0.1f;

/* In pixels. A straight run of points becomes one segment, up to a length that suits the
 * rasterizer's vectors. */
static const float LARGEST_BEND = 0.15f;
static const float LONGEST_SEGMENT = 20.0f;

enum {
    GROUP =
        4,   /* Sources are taken four at a time over one denominator, as division is what costs. */
    RUN = 4, /* The most steps in a segment. */
};

/* Beyond this a source does nothing, and the product of four denominators still fits a float. */
static const float FARTHEST = 1e4f;

typedef struct LineSource {
    float place;  /* Along the line. */
    float spread; /* 1 + its squared distance from the line. */
    float weight;
} LineSource;

static inline FloatLanes denominator(LineSource source, FloatLanes places)
{
    return (places - source.place) * (places - source.place) + source.spread;
}

/* The depth at each point goes as the square root of the sum of weight / (1 + d²). */
static void sink(const WellSourceList *wells, GridLine line, float *depths)
{
    LineSource sources[MAX_WELL_SOURCES + GROUP];
    size_t count = min_size(wells->count, MAX_WELL_SOURCES);
    for (size_t i = 0; i < count; i++) {
        const vec3s position = wells->items[i].position;
        const float aside = position.raw[1 - line.axis] - line.offset;
        sources[i] = (LineSource){
            clamp_float(position.raw[line.axis], -FARTHEST, FARTHEST),
            min_float(1.0f + aside * aside + position.z * position.z, FARTHEST * FARTHEST),
            wells->items[i].weight};
    }
    for (size_t i = 0; i < GROUP; i++) {
        sources[count + i] = (LineSource){0.0f, 1.0f, 0.0f};
    }

    for (int first = 0; first < line.count; first += LANES) {
        const FloatLanes places = line.start + line.step * lanes_from_int(lanes_index() + first);
        FloatLanes sum = {0};
        for (const LineSource *s = sources; s < sources + count; s += GROUP) {
            const FloatLanes a = denominator(s[0], places);
            const FloatLanes b = denominator(s[1], places);
            const FloatLanes c = denominator(s[2], places);
            const FloatLanes d = denominator(s[3], places);
            sum += ((s[0].weight * b + s[1].weight * a) * (c * d) +
                    (s[2].weight * d + s[3].weight * c) * (a * b)) /
                   ((a * b) * (c * d));
        }
        lanes_store(depths + first, WELL_DEPTH * lanes_sqrt(lanes_max(sum, lanes_splat(0.0f))));
    }
}

/* Every point of a line. Positions are in eye space. */
typedef struct Samples {
    float sunk[GRID_LINE_ROOM];
    float x[GRID_LINE_ROOM];
    float y[GRID_LINE_ROOM];
    float z[GRID_LINE_ROOM];
    float strength[GRID_LINE_ROOM];
} Samples;

/* How far apart this line and the next are seen, in cells at depth 1, were the sheet level here. */
static inline FloatLanes seen_spacing(VectorLanes position, vec3s direction, vec3s down)
{
    const FloatLanes run_x = direction.x * position.z - position.x * direction.z;
    const FloatLanes run_y = direction.y * position.z - position.y * direction.z;
    return lanes_abs(vector_lanes_dot(position, vector_lanes_splat(down))) /
           lanes_max(position.z * lanes_sqrt(run_x * run_x + run_y * run_y), lanes_splat(1e-9f));
}

static void place(const Frame *frame, GridLine line, Samples *samples)
{
    const vec3s origin = frame_to_eye(frame, line.axis ? vec3f(line.offset, 0.0f, 0.0f)
                                                       : vec3f(0.0f, line.offset, 0.0f));
    const vec3s direction =
        frame_turn_to_eye(frame, vec3f((float)(1 - line.axis), (float)line.axis, 0.0f));
    const vec3s down = frame_turn_to_eye(frame, vec3f(0.0f, 0.0f, -1.0f));
    const float fade_from = frame_to_eye(frame, vec3f(0.0f, 0.0f, 0.0f)).z - 0.3f * STAGE_RADIUS;
    const float per_crowded =
        line.cell * frame->focal_x / (CROWDED_SPACING * frame->spec.grid_spacing);
    for (int first = 0; first < line.count; first += LANES) {
        const FloatLanes along = line.start + line.step * lanes_from_int(lanes_index() + first);
        const FloatLanes sunk = lanes_load(samples->sunk + first);
        const VectorLanes position = {origin.x + direction.x * along + down.x * sunk,
                                      origin.y + direction.y * along + down.y * sunk,
                                      origin.z + direction.z * along + down.z * sunk};
        const FloatLanes outward =
            (along * along + line.offset * line.offset) * (1 / (STAGE_RADIUS * STAGE_RADIUS));
        const FloatLanes far = lanes_smooth((position.z - fade_from) * (1 / (1.3f * STAGE_RADIUS)));
        const FloatLanes room =
            lanes_min(seen_spacing(position, direction, down) * per_crowded, lanes_splat(1.0f));
        lanes_store(samples->x + first, position.x);
        lanes_store(samples->y + first, position.y);
        lanes_store(samples->z + first, position.z);
        lanes_store(samples->strength + first,
                    lanes_clamp(1.0f - outward * outward, 0.0f, 1.0f) *
                        (1.0f - (1.0f - FAR_STRENGTH) * far) *
                        lanes_clamp(room * room, CROWDED_STRENGTH, 1.0f));
    }
}

/* Whether the point `middle` can be left out from between those `reach` steps to each side. */
static inline bool is_straight(const Samples *samples, GridLine line, int middle, int reach,
                               float pixel)
{
    const float *sunk = samples->sunk + middle;
    return (fabsf(sunk[-reach] + sunk[reach] - 2.0f * sunk[0]) < 2.0f * LARGEST_BEND * pixel) &
           ((float)(2 * reach) * line.step < LONGEST_SEGMENT * pixel);
}

static inline StrokePoint sample_at(const Samples *samples, int i)
{
    return (StrokePoint){vec3f(samples->x[i], samples->y[i], samples->z[i]), samples->strength[i]};
}

static size_t trace(const Frame *frame, GridLine line, StrokePoint *points)
{
    Samples samples;
    sink(&frame->snapshot->wells, line, samples.sunk);
    place(frame, line, &samples);

    /* Each point is written, and kept by counting it: a branch here would be a coin toss. */
    const float per_focal = 1.0f / frame->focal_x;
    size_t count = 0;
    int first = 0;
    for (; first + RUN < line.count; first += RUN) {
        const float pixel = samples.z[first] * per_focal;
        const bool early = is_straight(&samples, line, first + 1, 1, pixel);
        const bool late = is_straight(&samples, line, first + 3, 1, pixel);
        const bool whole = early & late & is_straight(&samples, line, first + 2, 2, pixel);
        const bool kept[RUN] = {true, !early, !whole, !late};
        for (int i = 0; i < RUN; i++) {
            points[count] = sample_at(&samples, first + i);
            count += kept[i];
        }
    }
    for (; first < line.count; first++) {
        points[count++] = sample_at(&samples, first);
    }
    return count;
}

const GridKernels SIMD_NAME(grid_kernels) = {trace};
