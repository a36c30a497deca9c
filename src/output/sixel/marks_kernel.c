#include "output/sixel/marks_kernel.h"

/* The loops that make lists write every candidate, and step past those that count. That leaves
 * no branch to mispredict. */

/* Added to a paint, it carries into bit 16 if there are any rows: cheaper than a comparison. */
static const size_t ROWS_TO_CARRY = (1 << 16) - (1 << MARK_ROWS_SHIFT);

static size_t find_slabs(Band band, uint16_t *restrict differs, uint16_t *restrict edges)
{
    for (int x = 1; x < band.width; x++) {
        uint8_t difference = 0;
        for (int row = 0; row < BAND_ROWS; row++) {
            difference |= band.rows[row][x] ^ band.rows[row][x - 1];
        }
        differs[x] = difference != 0;
    }
    size_t count = 1;
    edges[0] = 0;
    for (int x = 1; x < band.width; x++) {
        edges[count] = (uint16_t)x;
        count += differs[x];
    }
    edges[count] = (uint16_t)band.width;
    return count;
}

/* For each column, the paint of the colour in `row`. It has no rows if that colour is the base or a
 * higher row has it too, so each colour of a column is told once. */
static void find_paints(Band band, int row, uint16_t *restrict paints)
{
    const uint8_t real_rows = (uint8_t)((1 << band.row_count) - 1);
    const uint8_t higher_rows = (uint8_t)((1 << row) - 1);
    for (int x = 0; x < band.width; x++) {
        const uint8_t index = band.rows[row][x];
        uint8_t rows = 0;
        for (int other = 0; other < BAND_ROWS; other++) {
            rows |= (uint8_t)(band.rows[other][x] == index ? 1 << other : 0);
        }
        rows = (((rows & higher_rows) == 0) & (index != band.base)) ? rows & real_rows : 0;
        paints[x] = (uint16_t)(index | rows << MARK_ROWS_SHIFT);
    }
}

static void find(const Band *band, Marks *found)
{
    const size_t width = (size_t)band->width;
    uint16_t *const paints = found->scratch;
    const uint16_t *const edges = found->edges;
    const size_t slab_count = find_slabs(*band, found->scratch, found->edges);
    for (int row = 0; row < BAND_ROWS; row++) {
        find_paints(*band, row, paints + (size_t)row * width);
    }
    Mark *const marks = found->marks;
    size_t count = 0;
    for (size_t slab = 0; slab < slab_count; slab++) {
        const uint16_t *column = paints + edges[slab];
        for (size_t row = 0; row < BAND_ROWS; row++) {
            const uint16_t paint = column[row * width];
            marks[count] = (Mark){paint, (uint16_t)slab};
            count += (paint + ROWS_TO_CARRY) >> 16;
        }
    }
    found->mark_count = count;
}

const MarkKernels SIMD_NAME(mark_kernels) = {find};
