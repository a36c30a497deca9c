/* The gravity well: a sheet of lines under the xy plane, sunk by the bodies' potential. */
#include "render/lines/grid_kernel.h"
#include "render/lines/strokes.h"
#include "render/pass.h"

static const Rgb GRID_COLOR = {0x41, 0x7b, 0x6d};
static const float GRID_OPACITY = 0.9f;

/* The spacings to choose from. Coarse steps keep the lines still while the camera moves. */
static const float CELL_SIZES[] = {0.8f, 1.25f, 2.0f, 2.5f, 4.0f, 5.0f, 8.0f};

static const float LONGEST_STEP = 12.0f; /* In pixels, between the points of a line. */

enum {
    FEWEST_STEPS = 80, /* Across the whole stage. */
    LINES_PER_CHUNK = 6,
};

typedef struct Grid {
    Strokes strokes;
    const Frame *frame;
    float cell;
    int lines_each_side; /* Of an axis. */
    int steps;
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
    return (GridLine){index / lines_each_way(grid), offset,    -step * (float)half_count, step,
                      2 * half_count + 1,           grid->cell};
}

static void trace_lines(void *context, Chunk chunk)
{
    const Grid *grid = context;
    const Frame *frame = grid->frame;
    for (size_t number = chunk.begin; number < chunk.end; number++) {
        StrokePoint points[GRID_LINE_ROOM];
        const size_t count = SIMD_SELECT(grid_kernels, frame->compute.simd)
                                 ->trace(frame, line_at(grid, (int)number), points);
        strokes_set_path(&grid->strokes, frame, number * (size_t)grid->steps, points, count,
                         GRID_COLOR);
    }
}

static void choose_detail(Grid *grid, const Frame *frame)
{
    const float pixels_per_unit = frame->focal_x / max_float(vec3f_length(frame->view.eye), 1.0f);
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(CELL_SIZES) &&
           CELL_SIZES[choice] * pixels_per_unit < 0.85f * frame->spec.grid_spacing) {
        choice++;
    }
    grid->cell = CELL_SIZES[choice];
    grid->lines_each_side = (int)(0.99f * STAGE_RADIUS / grid->cell);
    grid->steps = FEWEST_STEPS;
    while (grid->steps < MAX_GRID_STEPS &&
           2.0f * STAGE_RADIUS * pixels_per_unit > LONGEST_STEP * (float)grid->steps) {
        grid->steps *= 2;
    }
}

static bool prepare(void *state, const Frame *frame)
{
    Grid *grid = state;
    grid->frame = frame;
    choose_detail(grid, frame);
    const bool shown = frame->look.grid && frame->snapshot->wells.count > 0;
    const size_t lines = shown ? 2 * (size_t)lines_each_way(grid) : 0;
    const StrokeStyle style = {frame->spec.line_width, GRID_OPACITY * frame->grid_strength,
                               LAYER_GRID};
    if (!strokes_begin(&grid->strokes, lines * (size_t)grid->steps, style)) {
        return false;
    }
    parallel_for(frame->compute.pool, lines, LINES_PER_CHUNK, trace_lines, grid);
    return bins_sort(&grid->strokes.bins, frame);
}

const Pass grid_pass = {sizeof(Grid), prepare, strokes_draw, strokes_release};
