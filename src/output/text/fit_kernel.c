#include "output/text/fit_kernel.h"

#include "base/simd/lanes.h"
#include "output/text/mosaic.h"

enum {
    CHANNELS = 3,
    /* The weights of the pixels of any part add up to this. */
    PART_WEIGHT = 16,
};

/* How much of each row of pixels lies in each row of a mosaic, by its number of rows. */
static const uint8_t row_weights[MOSAIC_MAX_ROWS + 1][MOSAIC_MAX_ROWS][FIT_CELL_HEIGHT] = {
    [2] = {{2, 2, 2, 2}, {0, 0, 0, 0, 2, 2, 2, 2}},
    [3] = {{3, 3, 2}, {0, 0, 1, 3, 3, 1}, {0, 0, 0, 0, 0, 2, 3, 3}},
    [4] = {{4, 4}, {0, 0, 4, 4}, {0, 0, 0, 0, 4, 4}, {0, 0, 0, 0, 0, 0, 4, 4}},
};

/* Sums of bytes. They stay below 2^24, so floats hold them exactly. */
typedef struct Sum {
    FloatLanes of[CHANNELS];
} Sum;

static inline Sum sum_step(Sum sum, Sum other, float times)
{
    return (Sum){{sum.of[0] + times * other.of[0], sum.of[1] + times * other.of[1],
                  sum.of[2] + times * other.of[2]}};
}

static inline Sum pixel_pair(const FitBatch *batch, int pixel, int first_cell)
{
    IntLanes left;
    IntLanes right;
    memcpy(&left, &batch->pixels[pixel][first_cell], sizeof left);
    memcpy(&right, &batch->pixels[pixel + 1][first_cell], sizeof right);
    Sum sum;
    for (int channel = 0; channel < CHANNELS; channel++) {
        sum.of[channel] =
            lanes_from_int((left >> 8 * channel & 255) + (right >> 8 * channel & 255));
    }
    return sum;
}

static inline Sum part_sum(const FitBatch *batch, int rows, int part, int first_cell)
{
    Sum sum = {0};
    for (int y = 0; y < FIT_CELL_HEIGHT; y++) {
        const int weight = row_weights[rows][part / 2][y];
        if (weight > 0) {
            const int pixel = y * FIT_CELL_WIDTH + part % 2 * FIT_CELL_WIDTH / 2;
            sum = sum_step(sum, pixel_pair(batch, pixel, first_cell), (float)weight);
        }
    }
    return sum;
}

/* With the cell's mean taken out, a split of n parts into k and n - k whose first side sums to S
 * lowers the squared error by |S|² n / (k (n - k)). Every split is tried, in Gray code order, so
 * that S changes by one part at a time. The last part stays outside: a complement is no better. */
static inline IntLanes best_mask(const Sum *centred, int parts)
{
    float gains[MOSAIC_MAX_PARTS] = {0};
    for (int k = 1; k < parts; k++) {
        gains[k] = 1.0f / (float)(k * (parts - k));
    }
    Sum side = {0};
    FloatLanes best = lanes_splat(-1.0f);
    FloatLanes chosen = {0};
    int mask = 0;
    int members = 0;
    for (unsigned step = 1; step < 1U << (parts - 1); step++) {
        const int part = __builtin_ctz(step);
        mask ^= 1 << part;
        const int change = 2 * (mask >> part & 1) - 1;
        members += change;
        side = sum_step(side, centred[part], (float)change);
        const FloatLanes gain =
            (side.of[0] * side.of[0] + side.of[1] * side.of[1] + side.of[2] * side.of[2]) *
            gains[members];
        chosen = lanes_select(gain > best, lanes_splat((float)mask), chosen);
        best = lanes_max(gain, best);
    }
    return lanes_to_int(chosen);
}

static inline void store_mean(Pixel *means, Sum sum, FloatLanes parts)
{
    const FloatLanes share = 1.0f / (parts * (float)PART_WEIGHT);
    IntLanes packed = {0};
    for (int channel = 0; channel < CHANNELS; channel++) {
        packed |= lanes_to_int(sum.of[channel] * share + 0.5f) << 8 * channel;
    }
    memcpy(means, &packed, sizeof packed);
}

static inline void fit_lanes(FitBatch *batch, int rows, int first_cell)
{
    const int parts = 2 * rows;
    Sum sums[MOSAIC_MAX_PARTS];
    Sum total = {0};
    for (int part = 0; part < parts; part++) {
        sums[part] = part_sum(batch, rows, part, first_cell);
        total = sum_step(total, sums[part], 1.0f);
    }
    Sum centred[MOSAIC_MAX_PARTS];
    for (int part = 0; part < parts; part++) {
        centred[part] = sum_step(total, sums[part], (float)-parts);
    }
    const IntLanes mask = best_mask(centred, parts);

    Sum inside = {0};
    FloatLanes members = {0};
    for (int part = 0; part < parts; part++) {
        const FloatLanes member = lanes_from_int(mask >> part & 1);
        members += member;
        for (int channel = 0; channel < CHANNELS; channel++) {
            inside.of[channel] += member * sums[part].of[channel];
        }
    }
    memcpy(&batch->masks[first_cell], &mask, sizeof mask);
    store_mean(&batch->inside[first_cell], inside, members);
    store_mean(&batch->outside[first_cell], sum_step(total, inside, -1.0f), (float)parts - members);
    store_mean(&batch->whole[first_cell], total, lanes_splat((float)parts));
}

static void fit(FitBatch *batch, int rows)
{
    for (int first_cell = 0; first_cell < batch->count; first_cell += LANES) {
        fit_lanes(batch, rows, first_cell);
    }
}

const FitKernels SIMD_NAME(fit_kernels) = {fit};
