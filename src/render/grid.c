/* The gravity well: a sheet of lines under the xy plane, sunk by the bodies' potential. */
#include "render/grid_kernel.h"
#include "render/pass.h"
#include "render/strokes.h"

static const Rgb GRID_COLOR = {0x41, 0x7b, 0x6d};
static const float GRID_OPACITY = 0.8f;
static const float WELL_DEPTH = 9.0f; /* Under a single mass, in stage units. */

/* Lines beyond the stage's centre fade with distance, to this strength at the far edge. */
static const float FAR_STRENGTH = 0.45f;

/* The spacings to choose from. Coarse steps keep the lines still while the camera moves. */
static const float CELL_SIZES[] = {0.8f, 1.25f, 2.0f, 2.5f, 4.0f, 5.0f, 8.0f};

static const float LONGEST_SEGMENT = 12.0f; /* In pixels: any longer, and curves show corners. */

enum {
    FEWEST_STEPS = 80, /* Across the whole stage. */
    MOST_STEPS = 320,
    LINES_PER_CHUNK = 6,
};

typedef struct Grid {
    Strokes strokes;
    const Frame *frame;
    float cell;
    int lines_each_side; /* Of an axis. */
    int steps;
    uint32_t ink;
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

static void trace_lines(void *context, Chunk chunk)
{
    const Grid *grid = context;
    const Frame *frame = grid->frame;
    const GridKernels *kernels = SIMD_SELECT(grid_kernels, frame->compute.simd);
    const float middle = frame_to_eye(frame, vector(0.0f, 0.0f, 0.0f)).z;
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        const GridLine line = line_at(grid, (int)index);
        float depths[MOST_STEPS + 1 + SIMD_MAX_LANES];
        kernels->sink(&frame->snapshot->wells, line, depths);

        StrokePoint points[MOST_STEPS + 1];
        for (int i = 0; i < line.count; i++) {
            const float place = line.start + line.step * (float)i;
            const vec3s position = frame_to_eye(frame, vector(line.axis ? line.offset : place,
                                                              line.axis ? place : line.offset,
                                                              -WELL_DEPTH * depths[i]));
            const float out =
                (place * place + line.offset * line.offset) * (1 / (STAGE_RADIUS * STAGE_RADIUS));
            const float far = clamp_float((position.z - middle) / STAGE_RADIUS + 0.25f, 0.0f, 1.0f);
            points[i] = (StrokePoint){position, max_float(1.0f - out * out, 0.0f) *
                                                    mix_float(1.0f, FAR_STRENGTH, far)};
        }
        for (int i = 1; i < line.count; i++) {
            strokes_set(&grid->strokes, frame, index * (size_t)grid->steps + (size_t)i - 1,
                        points[i - 1], points[i], grid->ink);
        }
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
           2.0f * STAGE_RADIUS * pixels_per_unit > LONGEST_SEGMENT * (float)grid->steps) {
        grid->steps *= 2;
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Grid *grid = state;
    grid->frame = frame;
    grid->ink = strokes_ink(color_to_linear(GRID_COLOR));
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
