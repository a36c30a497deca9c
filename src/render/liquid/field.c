#include "render/liquid/field.h"

#include <stdlib.h>
#include <string.h>

#include "render/liquid/liquid_kernel.h"

/* A drop reaches this many spacings, which hides the particles, or pixels, if that is farther. */
#define REACH_SPACINGS 2.1f
#define REACH_PIXELS 2.2f
#define CELLS_PER_REACH 4.0f

#define COARSE_CELL 0.25f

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
static void blur(float *samples, int length, int step, int lines, int line_step)
{
    const float kept = DEPTH_SCALE / (DEPTH_SCALE + COARSE_CELL);
    for (int i = 1; i < 2 * length - 1; i++) {
        float *here = samples + (i < length ? i : 2 * length - 2 - i) * step;
        const float *last = i < length ? here - step : here + step;
        for (int line = 0; line < lines; line++) {
            here[line * line_step] =
                mix_float(here[line * line_step], last[line * line_step], kept);
        }
    }
}

static void blur_both_ways(const Samples *samples, Lattice lattice)
{
    blur(samples->items, lattice.columns, 1, lattice.rows, lattice.stride);
    blur(samples->items, lattice.rows, lattice.stride, lattice.columns, 1);
}

/* Depth is how much of the surroundings is liquid. Unlike the distance to the surface, it hardly
 * changes when a bubble opens. Obstacles count neither way, or each would have a pale halo. */
static void find_depth(const Field *field)
{
    const Lattice fine = field->fine;
    const Lattice coarse = field->coarse;
    const float ratio = coarse.cell / fine.cell;
    const float *gains = field->solids.edges.count > 0 ? field->solids.gain.items : NULL;
    for (int row = 0; row < coarse.rows; row++) {
        const int first = min_int((int)((float)row * ratio), fine.rows - 2) * fine.stride;
        for (int column = 0; column < coarse.columns; column++) {
            const int sample = first + min_int((int)((float)column * ratio), fine.columns - 2);
            /* Never quite 0, so that the blur's tails stay clear of the subnormals. */
            const float open =
                gains && (gains[sample] == 0.0f || gains[sample] >= 2.0f) ? 1e-3f : 1.0f;
            field->openness.items[row * coarse.stride + column] = open;
            field->depth.items[row * coarse.stride + column] =
                open *
                clamp_float(field->amount.items[sample] * (0.6f / SURFACE_LEVEL), 1e-3f, 1.0f);
        }
    }
    blur_both_ways(&field->depth, coarse);
    if (gains) {
        blur_both_ways(&field->openness, coarse);
    }
    for (int row = 0; gains && row < coarse.rows; row++) {
        for (int i = row * coarse.stride; i < row * coarse.stride + coarse.columns; i++) {
            field->depth.items[i] /= field->openness.items[i];
        }
    }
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
        !LIST_RESERVE(&field->openness, lattice_samples(field->coarse)) ||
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
    free(field->openness.items);
    solids_release(&field->solids);
}
