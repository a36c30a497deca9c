/* The gravity well: a sheet of lines under the xy plane, sunk by the bodies' potential. */
#include "render/grid_kernel.h"
#include "render/pass.h"
#include "render/strokes.h"

static const Rgb GRID_COLOR = {0x41, 0x7b, 0x6d};
static const float GRID_OPACITY = 0.9f;
static const float WELL_DEPTH = 7.0f; /* Under a single mass, in stage units. */

/* Lines beyond the stage's centre fade with distance, to this strength at the far edge. */
static const float FAR_STRENGTH = 0.45f;

/* The spacings to choose from. Coarse steps keep the lines still while the camera moves. */
static const float CELL_SIZES[] = {0.8f, 1.25f, 2.0f, 2.5f, 4.0f, 5.0f, 8.0f};

/* Lines that foreshortening packs closer than this share of the wanted spacing fade, down to this
 * strength, so that they do not merge into a haze. */
static const float CROWDED_SPACING = 0.4f;
static const float CROWDED_STRENGTH = 0.1f;

/* In pixels. Points are taken this far apart; straight runs of them become one segment, up to a
 * length that suits the rasterizer's vectors. */
static const float LONGEST_STEP = 12.0f;
static const float LARGEST_BEND = 0.15f;
static const float LONGEST_SEGMENT = 20.0f;

enum {
    FEWEST_STEPS = 80, /* Across the whole stage. */
    MOST_STEPS = 320,
    LONGEST_RUN = 4,
    LINES_PER_CHUNK = 6,
};

typedef struct Grid {
    Strokes strokes;
    const Frame *frame;
    float cell;
    int lines_each_side; /* Of an axis. */
    int steps;
    float per_crowded_spacing;
} Grid;

static int lines_each_way(const Grid *grid)
{
    return 2 * grid->lines_each_side + 1;
}

/* The part of a line that lies inside the wall. */
static GridLine line_at(const Grid *grid, int index)
{
    const float offset = grid->cell * (float)(index % lines_each_way(grid) - grid->lines_each_side);
    const float step = 2.0f * STAGE_RADIUS / (float)grid->steps;
    const float half_chord = sqrtf(max_float(STAGE_RADIUS * STAGE_RADIUS - offset * offset, 0.0f));
    const int half_count = (int)(half_chord / step);
    return (GridLine){index / lines_each_way(grid), offset, -step * (float)half_count, step,
                      2 * half_count + 1};
}

/* One line on its way to the strokes. */
typedef struct Tracer {
    const Grid *grid;
    GridLine line;
    vec3s start; /* In eye space: its first point before it sinks, the way it runs, and down. */
    vec3s direction;
    vec3s down;
    float middle_depth; /* Of the stage's centre. */
    float depths[MOST_STEPS + 1 + SIMD_MAX_LANES];
} Tracer;

/* How far apart, in pixels, this line and the next are seen, were the sheet level here. */
static float seen_spacing(const Tracer *tracer, vec3s position)
{
    const vec3s direction = tracer->direction;
    const float run_x = direction.x * position.z - position.x * direction.z;
    const float run_y = direction.y * position.z - position.y * direction.z;
    return tracer->grid->cell * tracer->grid->frame->focal_x *
           fabsf(vector_dot(position, tracer->down)) /
           max_float(position.z * sqrtf(run_x * run_x + run_y * run_y), 1e-9f);
}

static StrokePoint point_at(const Tracer *tracer, int index)
{
    const GridLine line = tracer->line;
    const float run = line.step * (float)index;
    const vec3s position = vector_step(vector_step(tracer->start, tracer->direction, run),
                                       tracer->down, WELL_DEPTH * tracer->depths[index]);
    const float place = line.start + run;
    const float outward =
        (place * place + line.offset * line.offset) * (1 / (STAGE_RADIUS * STAGE_RADIUS));
    const float far =
        smooth_step(-0.3f * STAGE_RADIUS, STAGE_RADIUS, position.z - tracer->middle_depth);
    const float room = seen_spacing(tracer, position) * tracer->grid->per_crowded_spacing;
    const float strength = max_float(1.0f - outward * outward, 0.0f) *
                           mix_float(1.0f, FAR_STRENGTH, far) *
                           clamp_float(room * room, CROWDED_STRENGTH, 1.0f);
    return (StrokePoint){position, strength};
}

/* How many steps from `index` on can be drawn as one straight segment. */
static int straight_steps(const Tracer *tracer, int index, float eye_depth)
{
    const float *depths = tracer->depths + index;
    const float pixel = eye_depth / tracer->grid->frame->focal_x;
    const float allowed = LARGEST_BEND * pixel * (2.0f / WELL_DEPTH);
    int steps = 1;
    while (steps < LONGEST_RUN && index % (2 * steps) == 0 &&
           index + 2 * steps < tracer->line.count &&
           fabsf(depths[0] + depths[2 * steps] - 2.0f * depths[steps]) < allowed &&
           (float)(2 * steps) * tracer->line.step < LONGEST_SEGMENT * pixel) {
        steps *= 2;
    }
    return steps;
}

static void trace_line(const Grid *grid, size_t number)
{
    const Frame *frame = grid->frame;
    const GridLine line = line_at(grid, (int)number);
    Tracer tracer;
    tracer.grid = grid;
    tracer.line = line;
    tracer.start = frame_to_eye(frame, line.axis ? vector(line.offset, line.start, 0.0f)
                                                 : vector(line.start, line.offset, 0.0f));
    tracer.direction =
        frame_turn_to_eye(frame, vector((float)(1 - line.axis), (float)line.axis, 0.0f));
    tracer.down = frame_turn_to_eye(frame, vector(0.0f, 0.0f, -1.0f));
    tracer.middle_depth = frame_to_eye(frame, vector(0.0f, 0.0f, 0.0f)).z;
    SIMD_SELECT(grid_kernels, frame->compute.simd)
        ->sink(&frame->snapshot->wells, line, tracer.depths);

    size_t slot = number * (size_t)grid->steps;
    StrokePoint from = point_at(&tracer, 0);
    for (int index = 0; index + 1 < line.count;) {
        index += straight_steps(&tracer, index, from.position.z);
        const StrokePoint to = point_at(&tracer, index);
        strokes_set(&grid->strokes, frame, slot++, from, to, GRID_COLOR);
        from = to;
    }
}

static void trace_lines(void *context, Chunk chunk)
{
    for (size_t number = chunk.begin; number < chunk.end; number++) {
        trace_line(context, number);
    }
}

static void choose_detail(Grid *grid, const Frame *frame)
{
    const float pixels_per_unit = frame->focal_x / max_float(vector_length(frame->view.eye), 1.0f);
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(CELL_SIZES) &&
           CELL_SIZES[choice] * pixels_per_unit < 0.85f * frame->spec.grid_spacing) {
        choice++;
    }
    grid->cell = CELL_SIZES[choice];
    grid->lines_each_side = (int)(0.99f * STAGE_RADIUS / grid->cell);
    grid->steps = FEWEST_STEPS;
    while (grid->steps < MOST_STEPS &&
           2.0f * STAGE_RADIUS * pixels_per_unit > LONGEST_STEP * (float)grid->steps) {
        grid->steps *= 2;
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Grid *grid = state;
    grid->frame = frame;
    grid->per_crowded_spacing = 1.0f / (CROWDED_SPACING * frame->spec.grid_spacing);
    choose_detail(grid, frame);
    const bool shown = frame->look.grid && frame->snapshot->wells.count > 0;
    const size_t lines = shown ? 2 * (size_t)lines_each_way(grid) : 0;
    const StrokeStyle style = {frame->spec.line_width, GRID_OPACITY, LAYER_GRID};
    if (!strokes_begin(&grid->strokes, lines * (size_t)grid->steps, style)) {
        return false;
    }
    parallel_for(frame->compute.pool, lines, LINES_PER_CHUNK, trace_lines, grid);
    return bins_sort(&grid->strokes.bins, frame);
}

const Pass grid_pass = {sizeof(Grid), prepare, strokes_draw, strokes_release};
