#include "render/blur.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"

enum {
    BORDER = 2, /* As far as the filters reach past a level's edge. */
    CELLS_PER_CHUNK = 4096,
};

static size_t cells_with_border(const BlurLevel *level)
{
    return (size_t)level->stride * (size_t)(level->height + 2 * BORDER);
}

/* Cells are about square as seen, and divide a tile. */
static void choose_cell(Blur *blur, const Frame *frame, float largest)
{
    int width = 1;
    while (width < TILE_HEIGHT && (float)(2 * width) <= frame->size * largest) {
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
    blur->cell_width = width;
    blur->cell_height = height;
}

/* Between two of the style's weights; past both ends they fade to nothing. */
static float octave_weight(const BlurStyle *style, float octave)
{
    float weight = 0.0f;
    for (int i = 0; i < BLUR_OCTAVES; i++) {
        weight += style->weights[i] * max_float(1.0f - fabsf(octave - (float)i), 0.0f);
    }
    return weight;
}

/* Returns how many cells the levels need. The last level fades in as the picture grows. */
static size_t plan_levels(Blur *blur, const Frame *frame, const BlurStyle *style)
{
    const int tiles_across = (int)tile_columns(frame);
    int width = tiles_across * TILE_WIDTH / blur->cell_width;
    int height = (int)tile_count(frame) / tiles_across * TILE_HEIGHT / blur->cell_height;
    const float halvings =
        (float)(portable_log(frame->size * style->widest / (float)blur->cell_width) /
                portable_log(2.0));
    blur->level_count = clamp_int((int)ceilf(halvings) + 1, 2, MAX_BLUR_LEVELS);

    size_t total = 0;
    for (int i = 0; i < blur->level_count; i++) {
        blur->levels[i] = (BlurLevel){NULL, width, height, width + 2 * BORDER,
                                      octave_weight(style, halvings - (float)i)};
        total += cells_with_border(&blur->levels[i]);
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return total;
}

/* The first level's border is read by the halo too, so it repeats the edge. */
static void fill_border(const BlurLevel *level, bool repeat)
{
    const size_t row_bytes = (size_t)level->stride * sizeof(LightCell);
    for (int ring = 1; ring <= BORDER; ring++) {
        for (int y = 0; y < level->height; y++) {
            LightCell *row = blur_row(level, y);
            row[-ring] = repeat ? row[0] : (LightCell){0};
            row[level->width - 1 + ring] = repeat ? row[level->width - 1] : (LightCell){0};
        }
    }
    for (int ring = 1; ring <= BORDER; ring++) {
        LightCell *above = blur_row(level, -ring) - BORDER;
        LightCell *below = blur_row(level, level->height - 1 + ring) - BORDER;
        if (repeat) {
            memcpy(above, above + level->stride, row_bytes);
            memcpy(below, below - level->stride, row_bytes);
        } else {
            memset(above, 0, row_bytes);
            memset(below, 0, row_bytes);
        }
    }
}

bool blur_begin(Blur *blur, const Frame *frame, const BlurStyle *style)
{
    choose_cell(blur, frame, style->largest_cell);
    const size_t total = plan_levels(blur, frame, style);
    if (!LIST_RESERVE(&blur->cells, total)) {
        return false;
    }
    LightCell *next = blur->cells.items;
    for (int i = 0; i < blur->level_count; i++) {
        BlurLevel *level = &blur->levels[i];
        level->cells = next + BORDER * level->stride + BORDER;
        next += cells_with_border(level);
    }
    blur->goes_on = style->goes_on;
    return true;
}

LightCell *blur_open_tile(const Blur *blur, Box box)
{
    const BlurLevel *level = &blur->levels[0];
    LightCell *cells = blur_row(level, box.top / blur->cell_height) + box.left / blur->cell_width;
    for (int row = 0; row < TILE_HEIGHT / blur->cell_height; row++) {
        memset(cells + row * level->stride, 0,
               (size_t)(TILE_WIDTH / blur->cell_width) * sizeof *cells);
    }
    return cells;
}

/* The weights 1 3 3 1 down a column. */
static inline LightCell column_sum(const LightCell *top, ptrdiff_t stride)
{
    return top[0] + top[3 * stride] + 3.0f * (top[stride] + top[2 * stride]);
}

/* Fills rows of the level after `context` from it. */
static void halve_rows(void *context, Chunk chunk)
{
    const BlurLevel *fine = context;
    const BlurLevel *coarse = fine + 1;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        const LightCell *from = blur_row(fine, 2 * y - 1);
        LightCell *to = blur_row(coarse, y);
        LightCell a = column_sum(from - 1, fine->stride);
        LightCell b = column_sum(from, fine->stride);
        for (int x = 0; x < coarse->width; x++) {
            const LightCell c = column_sum(from + 2 * x + 1, fine->stride);
            const LightCell d = column_sum(from + 2 * x + 2, fine->stride);
            to[x] = (a + d + 3.0f * (b + c)) * (1.0f / 64.0f);
            a = c;
            b = d;
        }
    }
}

/* Weighs rows of the level `context`, and adds the level after it. */
static void double_rows(void *context, Chunk chunk)
{
    const BlurLevel *fine = context;
    const BlurLevel *coarse = fine + 1;
    const float weight = fine->weight;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        const LightCell *near = blur_row(coarse, y / 2);
        const LightCell *far = blur_row(coarse, y / 2 + (y % 2 ? 1 : -1));
        LightCell *to = blur_row(fine, y);
        LightCell left = 0.75f * near[-1] + 0.25f * far[-1];
        LightCell middle = 0.75f * near[0] + 0.25f * far[0];
        for (int x = 0; x < coarse->width; x++, to += 2) {
            const LightCell right = 0.75f * near[x + 1] + 0.25f * far[x + 1];
            to[0] = weight * to[0] + (0.75f * middle + 0.25f * left);
            to[1] = weight * to[1] + (0.75f * middle + 0.25f * right);
            left = middle;
            middle = right;
        }
    }
}

static void for_rows(Pool *pool, const BlurLevel *rows, ChunkFunction *function, BlurLevel *level)
{
    parallel_for(pool, (size_t)rows->height, divide_up(CELLS_PER_CHUNK, (size_t)rows->width),
                 function, level);
}

void blur_spread(Blur *blur, Pool *pool, ChunkFunction *finish)
{
    BlurLevel *levels = blur->levels;
    BlurLevel *last = &levels[blur->level_count - 1];
    for (BlurLevel *level = levels; level < last; level++) {
        fill_border(level, blur->goes_on);
        for_rows(pool, level + 1, halve_rows, level);
    }
    for (int y = 0; y < last->height; y++) {
        for (int x = 0; x < last->width; x++) {
            blur_row(last, y)[x] *= last->weight;
        }
    }
    for (BlurLevel *level = last; level > levels; level--) {
        fill_border(level, true);
        for_rows(pool, level - 1, double_rows, level - 1);
    }
    if (finish) {
        for_rows(pool, levels, finish, levels);
    }
    fill_border(levels, true);
}

void blur_release(Blur *blur)
{
    free(blur->cells.items);
}
