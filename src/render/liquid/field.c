#include "render/liquid/field.h"

#include <stdlib.h>
#include <string.h>

#include "render/liquid/liquid_kernel.h"

/* A drop reaches this many spacings, which hides the particles, or pixels, if that is farther. */
#define REACH_SPACINGS 2.1f
#define REACH_PIXELS 2.2f
#define CELLS_PER_REACH 4.0f

#define COARSE_CELL 0.25f

/* Never quite 0, so that the blur's tails stay clear of the subnormals. */
#define SHALLOWEST 1e-3f

/* The fine sample that is nearest to an obstacle's edge has at least this gain. */
#define BLOCKED_GAIN 1.5f

typedef struct Splatting {
    const Field *field;
    const Frame *frame;
} Splatting;

static Placement placement_of(const Frame *frame)
{
    const vec3s middle = frame_project(frame, frame_to_eye(frame, vec3f(0.0f, 0.0f, 0.0f)));
    return (Placement){{{middle.x, middle.y}},
                       {{frame->focal_x * middle.z, frame->focal_y * middle.z}}};
}

static Lattice lattice_over(vec2s half_size, float cell)
{
    const int columns = (int)(2.0f * half_size.x / cell) + 2;
    return (Lattice){cell, columns, (int)(2.0f * half_size.y / cell) + 2,
                     (int)round_up((size_t)columns, SIMD_MAX_LANES)};
}

static void splat_rows(void *context, Chunk chunk)
{
    const Splatting *job = context;
    const Field *field = job->field;
    const size_t first = chunk.begin * (size_t)field->fine.stride;
    const size_t bytes = (chunk.end - chunk.begin) * (size_t)field->fine.stride * sizeof(float);
    memset(field->amount.items + first, 0, bytes);
    memset(field->foam.items + first, 0, bytes);
    SIMD_SELECT(liquid_kernels, job->frame->compute.simd)
        ->splat(field, &job->frame->snapshot->liquid, (int)chunk.begin, (int)chunk.end);
    for (size_t i = first; field->solids.edges.count > 0 && i < first + bytes / sizeof(float);
         i++) {
        field->amount.items[i] *= field->solids.gain.items[i];
        field->foam.items[i] *= field->solids.gain.items[i];
    }
}

/* Blurs `lines` lines of `length` samples, forwards and then back, with a falling exponential. */
static void blur(float *samples, int length, int step, int lines, int line_step, float scale)
{
    const float kept = scale / (scale + COARSE_CELL);
    for (int i = 1; i < 2 * length - 1; i++) {
        float *here = samples + (i < length ? i : 2 * length - 2 - i) * step;
        const float *last = i < length ? here - step : here + step;
        for (int line = 0; line < lines; line++) {
            here[line * line_step] =
                mix_float(here[line * line_step], last[line * line_step], kept);
        }
    }
}

/* Each of samples [begin, end) takes the value beyond the nearer end, or the deeper if they tie. */
static void bridge(float *samples, int length, int step, int begin, int end)
{
    const float before = begin > 0 ? samples[(begin - 1) * step] : SHALLOWEST;
    const float after = end < length ? samples[end * step] : SHALLOWEST;
    for (int i = begin; i < end; i++) {
        const int lean = begin == 0 ? 1 : end == length ? -1 : 2 * i + 1 - begin - end;
        samples[i * step] = lean < 0 ? before : lean > 0 ? after : max_float(before, after);
    }
}

/* Blurs each stretch of a line between obstacles by itself, as if they were the tank's walls. */
static void blur_between(float *samples, const bool *blocked, int length, int step, float scale)
{
    for (int bridging = 0; bridging < 2; bridging++) {
        for (int begin = 0, end = 0; begin < length; begin = end) {
            while (end < length && blocked[end * step] == blocked[begin * step]) {
                end++;
            }
            if (bridging && blocked[begin * step]) {
                bridge(samples, length, step, begin, end);
            } else if (!bridging && !blocked[begin * step]) {
                blur(samples + begin * step, end - begin, step, 1, 0, scale);
            }
        }
    }
}

/* Whether the edge or the inside of an obstacle is in a coarse sample's cell. */
static bool is_blocked(const Field *field, int column, int row)
{
    const Lattice fine = field->fine;
    const float ratio = field->coarse.cell / fine.cell;
    const int left =
        min_int((int)(max_float((float)column - 0.5f, 0.0f) * ratio + 0.5f), fine.columns - 1);
    const int top =
        min_int((int)(max_float((float)row - 0.5f, 0.0f) * ratio + 0.5f), fine.rows - 1);
    const int right = min_int((int)(((float)column + 0.5f) * ratio + 0.5f), fine.columns - 1);
    const int bottom = min_int((int)(((float)row + 0.5f) * ratio + 0.5f), fine.rows - 1);
    bool blocked = false;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const float gain = field->solids.gain.items[y * fine.stride + x];
            blocked |= gain == 0.0f || gain > BLOCKED_GAIN;
        }
    }
    return blocked;
}

/* Neither an obstacle nor the air behind it may make the water look shallow, or each would have a
 * pale halo. Each round smooths the streaks that the last left behind an obstacle. */
static void blur_round_obstacles(const Field *field)
{
    static const float scales[] = {0.82f, 0.5f, 0.25f, 0.12f}; /* Their squares sum to 1. */
    const Lattice coarse = field->coarse;
    float *depth = field->depth.items;
    bool *blocked = field->blocked.items;
    for (int row = 0; row < coarse.rows; row++) {
        for (int column = 0; column < coarse.columns; column++) {
            blocked[row * coarse.stride + column] = is_blocked(field, column, row);
        }
    }
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        for (int column = 0; column < coarse.columns; column++) {
            blur_between(depth + column, blocked + column, coarse.rows, coarse.stride,
                         scales[i] * DEPTH_SCALE);
        }
        for (int first = 0; first < coarse.rows * coarse.stride; first += coarse.stride) {
            blur_between(depth + first, blocked + first, coarse.columns, 1,
                         scales[i] * DEPTH_SCALE);
        }
    }
}

/* Depth is how much of the surroundings is liquid. Unlike the distance to the surface, it hardly
 * changes when a bubble opens. */
static void find_depth(const Field *field)
{
    const Lattice fine = field->fine;
    const Lattice coarse = field->coarse;
    const float ratio = coarse.cell / fine.cell;
    for (int row = 0; row < coarse.rows; row++) {
        const float *amounts =
            field->amount.items + min_int((int)((float)row * ratio), fine.rows - 2) * fine.stride;
        for (int column = 0; column < coarse.columns; column++) {
            const float amount = amounts[min_int((int)((float)column * ratio), fine.columns - 2)];
            field->depth.items[row * coarse.stride + column] =
                clamp_float(amount * (0.6f / SURFACE_LEVEL), SHALLOWEST, 1.0f);
        }
    }
    if (field->solids.edges.count > 0) {
        blur_round_obstacles(field);
        return;
    }
    blur(field->depth.items, coarse.columns, 1, coarse.rows, coarse.stride, DEPTH_SCALE);
    blur(field->depth.items, coarse.rows, coarse.stride, coarse.columns, 1, DEPTH_SCALE);
}

bool field_fill(Field *field, const Frame *frame)
{
    const Liquid *liquid = &frame->snapshot->liquid;
    const vec2s half = liquid->half_size;
    field->placement = placement_of(frame);
    field->box = (Box){0};
    field->solids.edges.count = 0;
    if (half.x == 0.0f) {
        return true;
    }
    const vec2s corner = placement_pixel(field->placement, (vec2s){{-half.x, half.y}});
    const vec2s opposite = placement_pixel(field->placement, (vec2s){{half.x, -half.y}});
    field->tank = frame_box(frame, corner.x, corner.y, opposite.x, opposite.y);

    const float pixel = min_float(1.0f / field->placement.scale.x, min_float(half.x, half.y));
    field->reach = max_float(REACH_SPACINGS * liquid->spacing, REACH_PIXELS * pixel);
    if (!solids_list(&field->solids, liquid)) {
        return false;
    }
    if (liquid->drops.count == 0) {
        return true;
    }
    field->box = field->tank;
    field->fine = lattice_over(half, max_float(field->reach / CELLS_PER_REACH, pixel));
    field->coarse = lattice_over(half, COARSE_CELL);
    if (!LIST_RESERVE(&field->amount, lattice_samples(field->fine)) ||
        !LIST_RESERVE(&field->foam, lattice_samples(field->fine)) ||
        !LIST_RESERVE(&field->depth, lattice_samples(field->coarse)) ||
        !LIST_RESERVE(&field->blocked, lattice_samples(field->coarse)) ||
        !solids_weigh(&field->solids, field->fine, half, field->reach)) {
        return false;
    }
    /* Each thread looks at every drop, and keeps to its own rows. */
    Pool *pool = frame->compute.pool;
    const size_t rows = (size_t)field->fine.rows;
    parallel_for(pool, rows, divide_up(rows, 2 * pool_threads(pool) - 1), splat_rows,
                 &(Splatting){field, frame});
    find_depth(field);
    return true;
}

void field_release(Field *field)
{
    free(field->amount.items);
    free(field->foam.items);
    free(field->depth.items);
    free(field->blocked.items);
    solids_release(&field->solids);
}
