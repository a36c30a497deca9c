#include "render/bloom.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"

enum {
    BORDER = 2, /* As far as the filters reach past a level's edge. */
    CELLS_PER_CHUNK = 4096,
};

/* Sizes are shares of the picture's, so the halo looks the same at any resolution. */
static const float LARGEST_FIRST_CELL = 1.0f / 128.0f;
static const float WIDEST_BLUR = 1.0f / 10.0f;
static const float LEVEL_WEIGHT = 0.26f;

/* Fainter light is cut off, so that the halo ends and the background stays flat. */
static const float FAINTEST_HALO = 0.04f;

static BloomCell *row_of(const BloomLevel *level, int y)
{
    return level->cells + y * level->stride;
}

static size_t cells_with_border(const BloomLevel *level)
{
    return (size_t)level->stride * (size_t)(level->height + 2 * BORDER);
}

/* Cells are about square as seen, and divide a tile. */
static void choose_cell(Bloom *bloom, const Frame *frame)
{
    int width = 1;
    while (width < TILE_HEIGHT && (float)(2 * width) <= frame->size * LARGEST_FIRST_CELL) {
        width *= 2;
    }
    int height = width;
    const float aspect = frame->spec.pixel_aspect;
    while ((float)height * aspect > 1.42f * (float)width && width < TILE_WIDTH) {
        height > 1 ? (height /= 2) : (width *= 2);
    }
    while ((float)width > 1.42f * (float)height * aspect && height < TILE_HEIGHT) {
        width > 1 ? (width /= 2) : (height *= 2);
    }
    bloom->cell_width = width;
    bloom->cell_height = height;
}

/* Returns how many cells the levels need. The last level fades in as the picture grows. */
static size_t plan_levels(Bloom *bloom, const Frame *frame)
{
    const int tiles_across = (int)tile_columns(frame);
    int width = tiles_across * TILE_WIDTH / bloom->cell_width;
    int height = (int)tile_count(frame) / tiles_across * TILE_HEIGHT / bloom->cell_height;
    const float halvings =
        (float)(portable_log(frame->size * WIDEST_BLUR / (float)bloom->cell_width) /
                portable_log(2.0));
    bloom->level_count = clamp_int((int)ceilf(halvings) + 1, 2, MAX_BLOOM_LEVELS);

    size_t total = 0;
    for (int i = 0; i < bloom->level_count; i++) {
        const float to_go = halvings - (float)i;
        const float share = min_float(to_go + 1.0f, 5.0f - to_go);
        bloom->levels[i] = (BloomLevel){NULL, width, height, width + 2 * BORDER,
                                        LEVEL_WEIGHT * clamp_float(share, 0.0f, 1.0f)};
        total += cells_with_border(&bloom->levels[i]);
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return total;
}

/* The first level's border is read by the halo too, so it repeats the edge. */
static void fill_border(const BloomLevel *level, bool repeat)
{
    const size_t row_bytes = (size_t)level->stride * sizeof(BloomCell);
    for (int ring = 1; ring <= BORDER; ring++) {
        for (int y = 0; y < level->height; y++) {
            BloomCell *row = row_of(level, y);
            row[-ring] = repeat ? row[0] : (BloomCell){0};
            row[level->width - 1 + ring] = repeat ? row[level->width - 1] : (BloomCell){0};
        }
    }
    for (int ring = 1; ring <= BORDER; ring++) {
        BloomCell *above = row_of(level, -ring) - BORDER;
        BloomCell *below = row_of(level, level->height - 1 + ring) - BORDER;
        if (repeat) {
            memcpy(above, above + level->stride, row_bytes);
            memcpy(below, below - level->stride, row_bytes);
        } else {
            memset(above, 0, row_bytes);
            memset(below, 0, row_bytes);
        }
    }
}

bool bloom_begin(Bloom *bloom, const Frame *frame)
{
    choose_cell(bloom, frame);
    const size_t total = plan_levels(bloom, frame);
    if (!LIST_RESERVE(&bloom->cells, total)) {
        return false;
    }
    BloomCell *next = bloom->cells.items;
    for (int i = 0; i < bloom->level_count; i++) {
        BloomLevel *level = &bloom->levels[i];
        level->cells = next + BORDER * level->stride + BORDER;
        next += cells_with_border(level);
    }
    atomic_store(&bloom->fed, false);
    return true;
}

static BloomCell mean_glow(const Bloom *bloom, const ColorPlanes *glow, int column, int row)
{
    BloomCell sum = {0};
    for (int y = row * bloom->cell_height; y < (row + 1) * bloom->cell_height; y++) {
        for (int x = column * bloom->cell_width; x < (column + 1) * bloom->cell_width; x++) {
            const int i = y * TILE_WIDTH + x;
            sum += (BloomCell){glow->red[i], glow->green[i], glow->blue[i], 0.0f};
        }
    }
    return sum / (float)(bloom->cell_width * bloom->cell_height);
}

void bloom_feed(Bloom *bloom, const Tile *tile)
{
    const int columns = TILE_WIDTH / bloom->cell_width;
    for (int row = 0; row < TILE_HEIGHT / bloom->cell_height; row++) {
        BloomCell *cells = row_of(&bloom->levels[0], tile->box.top / bloom->cell_height + row) +
                           tile->box.left / bloom->cell_width;
        memset(cells, 0, (size_t)columns * sizeof *cells);
        for (int column = 0; tile->glowing && column < columns; column++) {
            cells[column] = mean_glow(bloom, &tile->glow, column, row);
        }
    }
    if (tile->glowing) {
        atomic_store(&bloom->fed, true);
    }
}

/* The weights 1 3 3 1 down a column. */
static inline BloomCell column_sum(const BloomCell *top, ptrdiff_t stride)
{
    return top[0] + top[3 * stride] + 3.0f * (top[stride] + top[2 * stride]);
}

/* Fills rows of the level after `context` from it. */
static void halve_rows(void *context, Chunk chunk)
{
    const BloomLevel *fine = context;
    const BloomLevel *coarse = fine + 1;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        const BloomCell *from = row_of(fine, 2 * y - 1);
        BloomCell *to = row_of(coarse, y);
        BloomCell a = column_sum(from - 1, fine->stride);
        BloomCell b = column_sum(from, fine->stride);
        for (int x = 0; x < coarse->width; x++) {
            const BloomCell c = column_sum(from + 2 * x + 1, fine->stride);
            const BloomCell d = column_sum(from + 2 * x + 2, fine->stride);
            to[x] = (a + d + 3.0f * (b + c)) * (1.0f / 64.0f);
            a = c;
            b = d;
        }
    }
}

/* Weighs rows of the level `context`, and adds the level after it. */
static void double_rows(void *context, Chunk chunk)
{
    const BloomLevel *fine = context;
    const BloomLevel *coarse = fine + 1;
    const float weight = fine->weight;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        const BloomCell *near = row_of(coarse, y / 2);
        const BloomCell *far = row_of(coarse, y / 2 + (y % 2 ? 1 : -1));
        BloomCell *to = row_of(fine, y);
        BloomCell left = 0.75f * near[-1] + 0.25f * far[-1];
        BloomCell middle = 0.75f * near[0] + 0.25f * far[0];
        for (int x = 0; x < coarse->width; x++, to += 2) {
            const BloomCell right = 0.75f * near[x + 1] + 0.25f * far[x + 1];
            to[0] = weight * to[0] + (0.75f * middle + 0.25f * left);
            to[1] = weight * to[1] + (0.75f * middle + 0.25f * right);
            left = middle;
            middle = right;
        }
    }
}

/* From light to what is shown: about the sRGB curve, cut off softly below. The cut is on the
 * brightest channel, so the hue holds to the edge. Each channel eases to 1, so the core runs hot.
 */
static void expose_rows(void *context, Chunk chunk)
{
    const BloomLevel *level = context;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        BloomCell *row = row_of(level, y);
        for (int x = 0; x < level->width; x++) {
            const BloomCell light = row[x];
            const float peak = max_float(light[0], max_float(light[1], light[2]));
            if (peak <= FAINTEST_HALO * FAINTEST_HALO) {
                row[x] = (BloomCell){0};
                continue;
            }
            const BloomCell root = {sqrtf(light[0]), sqrtf(light[1]), sqrtf(light[2]), 0.0f};
            const float peak_root = max_float(root[0], max_float(root[1], root[2]));
            const float excess = peak_root - FAINTEST_HALO;
            const BloomCell cut = root * (excess * excess / (peak_root * peak_root));
            const BloomCell spent = cut * (1.0f + cut);
            row[x] = spent / (1.0f + spent);
        }
    }
}

static void for_rows(Pool *pool, const BloomLevel *rows, ChunkFunction *function, BloomLevel *level)
{
    parallel_for(pool, (size_t)rows->height, divide_up(CELLS_PER_CHUNK, (size_t)rows->width),
                 function, level);
}

bool bloom_spread(Bloom *bloom, Pool *pool)
{
    if (!atomic_load(&bloom->fed)) {
        return false;
    }
    BloomLevel *levels = bloom->levels;
    BloomLevel *last = &levels[bloom->level_count - 1];
    for (BloomLevel *level = levels; level < last; level++) {
        fill_border(level, false);
        for_rows(pool, level + 1, halve_rows, level);
    }
    for (int y = 0; y < last->height; y++) {
        for (int x = 0; x < last->width; x++) {
            row_of(last, y)[x] *= last->weight;
        }
    }
    for (BloomLevel *level = last; level > levels; level--) {
        fill_border(level, true);
        for_rows(pool, level - 1, double_rows, level - 1);
    }
    for_rows(pool, levels, expose_rows, levels);
    fill_border(levels, true);
    return true;
}

static bool any_light(const BloomCell *corner, ptrdiff_t stride, int columns, int rows)
{
    for (int row = 0; row < rows; row++) {
        BloomCell sum = {0};
        for (int column = 0; column < columns; column++) {
            sum += corner[row * stride + column];
        }
        if (sum[0] + sum[1] + sum[2] > 0.0f) {
            return true;
        }
    }
    return false;
}

bool bloom_halo(const Bloom *bloom, Box box, Halo *halo)
{
    const BloomLevel *level = &bloom->levels[0];
    const BloomCell *corner =
        row_of(level, box.top / bloom->cell_height - 1) + box.left / bloom->cell_width - 1;
    const int rows = TILE_HEIGHT / bloom->cell_height + 2;
    if (!any_light(corner, level->stride, TILE_WIDTH / bloom->cell_width + 2, rows)) {
        return false;
    }
    halo->rows_per_pixel = 1.0f / (float)bloom->cell_height;
    const float columns_per_pixel = 1.0f / (float)bloom->cell_width;
    for (int x = 0; x < TILE_WIDTH; x++) {
        const float place = ((float)x + 0.5f) * columns_per_pixel + 0.5f;
        const int column = (int)place;
        for (int row = 0; row < rows; row++) {
            const BloomCell *pair = corner + row * level->stride + column;
            const BloomCell light = pair[0] + (pair[1] - pair[0]) * (place - (float)column);
            halo->red[row * TILE_WIDTH + x] = light[0];
            halo->green[row * TILE_WIDTH + x] = light[1];
            halo->blue[row * TILE_WIDTH + x] = light[2];
        }
    }
    return true;
}

void bloom_release(Bloom *bloom)
{
    free(bloom->cells.items);
}
