#include "output/text/specks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/text/painters.h"

/* A speck is no wider or taller than this, in cell widths. */
static const float LARGEST_SPECK = 3.4f;

/* By the diameter, in cell widths, up to which each serves. */
static const struct {
    float diameter;
    const char *glyphs;
} stamps[] = {{1.15f, "o"}, {1.6f, "O"}, {2.4f, "@"}, {INFINITY, "(@)"}};

/* The smallest things that glow are sparks, and go by brightness instead. */
static const char *const sparks[] = {".", "+", "*", "*"};

/* Pixels [left, right) of rows [top, bottom). */
typedef struct Box {
    int left, top, right, bottom;
} Box;

/* Neighbouring pixels of one body layer in one row. Runs that touch are joined in a tree, whose
 * root is the earliest. */
struct Run {
    int left, right, y;
    Layer layer;
    size_t parent;
    Box box; /* Of the whole tree, at its root. */
};

typedef struct Speck {
    float x, y; /* In cells. */
    float diameter;
    size_t order;
    Layer layer;
    Tint tint;
} Speck;

static size_t root_of(Run *runs, size_t index)
{
    while (runs[index].parent != index) {
        runs[index].parent = runs[runs[index].parent].parent;
        index = runs[index].parent;
    }
    return index;
}

static void join(Run *runs, size_t one, size_t other)
{
    const size_t first = min_size(root_of(runs, one), root_of(runs, other));
    const size_t last = max_size(root_of(runs, one), root_of(runs, other));
    const Box a = runs[first].box;
    const Box b = runs[last].box;
    runs[last].parent = first;
    runs[first].box = (Box){min_int(a.left, b.left), min_int(a.top, b.top),
                            max_int(a.right, b.right), max_int(a.bottom, b.bottom)};
}

/* The first pixel of a body from `x` on, or `width`. Most of a picture has none, so it looks at
 * eight layers at once: adding this to one sets its top bit only from LAYER_BODY up. */
static int next_body(const uint8_t *layers, int x, int width)
{
    const uint64_t each_byte = 0x0101010101010101U;
    for (uint64_t eight = 0; x + 8 <= width; x += 8) {
        memcpy(&eight, layers + x, sizeof eight);
        if ((eight + each_byte * (0x80 - LAYER_BODY)) & each_byte * 0x80) {
            break;
        }
    }
    while (x < width && layers[x] < LAYER_BODY) {
        x++;
    }
    return x;
}

static bool add_runs(Specks *specks, const Image *image, int y)
{
    const uint8_t *layers = image->layers + (size_t)y * (size_t)image->width;
    for (int x = next_body(layers, 0, image->width); x < image->width;) {
        const int left = x;
        while (x < image->width && layers[x] == layers[left]) {
            x++;
        }
        const size_t index = specks->runs.count;
        if (!LIST_APPEND(&specks->runs,
                         (Run){left, x, y, layers[left], index, {left, y, x, y + 1}})) {
            return false;
        }
        x = next_body(layers, x, image->width);
    }
    return true;
}

/* Runs [above, below) are one row, and [below, end) the next. */
static void join_rows(Run *runs, size_t above, size_t below, size_t end)
{
    for (size_t upper = above, lower = below; upper < below && lower < end;) {
        if (runs[upper].layer == runs[lower].layer && runs[upper].left < runs[lower].right &&
            runs[lower].left < runs[upper].right) {
            join(runs, upper, lower);
        }
        if (runs[upper].right < runs[lower].right) {
            upper++;
        } else {
            lower++;
        }
    }
}

static bool is_small(const Canvas *canvas, Box box)
{
    const float width = (float)(box.right - box.left) / ASCII_CELL_WIDTH;
    const float height = (float)(box.bottom - box.top) / ASCII_CELL_HEIGHT * canvas->cell_aspect;
    return width <= LARGEST_SPECK && height <= LARGEST_SPECK;
}

static Box with_rim(const Image *image, Box box)
{
    return (Box){max_int(box.left - 1, 0), max_int(box.top - 1, 0),
                 min_int(box.right + 1, image->width), min_int(box.bottom + 1, image->height)};
}

/* The soft rim goes too, or it would pass for a halo. */
static void mark_run(uint8_t *layers, const Image *image, const Run *run)
{
    const Box box = with_rim(image, (Box){run->left, run->y, run->right, run->y + 1});
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t *layer = &layers[y * image->width + x];
            if (*layer == LAYER_EMPTY || (y == run->y && *layer == run->layer)) {
                *layer = LAYER_SPECK;
            }
        }
    }
}

static uint8_t least_alpha(const Image *image, Box box)
{
    int least = 255;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            least = min_int(least, image->pixels[y * image->width + x].alpha);
        }
    }
    return (uint8_t)least;
}

/* Counting whole pixels would make the size jump about as a speck moves. Its soft rim is counted
 * too, by how far each pixel's alpha is above that of the halo behind. */
static Speck measure(const Canvas *canvas, const Specks *specks, size_t root)
{
    const Image *image = canvas->image;
    const Run *run = &specks->runs.items[root];
    const Box box = with_rim(image, run->box);
    const int halo = least_alpha(image, box);
    Speck speck = {.order = root, .layer = run->layer};
    float area = 0.0f;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const Pixel pixel = image->pixels[y * image->width + x];
            const Layer layer = image->layers[y * image->width + x];
            float cover = (float)(pixel.alpha - halo) / (float)max_int(255 - halo, 1);
            if (layer == run->layer) {
                cover = max_float(cover, pixel.alpha == 255 ? 1.0f : 0.5f);
                tint_add(&speck.tint, pixel);
            } else if (layer != LAYER_EMPTY) {
                cover = 0.0f;
            }
            area += cover;
            speck.x += cover * ((float)x + 0.5f);
            speck.y += cover * ((float)y + 0.5f);
        }
    }
    speck.x /= area * ASCII_CELL_WIDTH;
    speck.y /= area * ASCII_CELL_HEIGHT;
    speck.diameter = 2.0f * sqrtf(area * canvas->cell_aspect /
                                  ((float)PI * ASCII_CELL_WIDTH * ASCII_CELL_HEIGHT));
    return speck;
}

static int smaller_first(const void *one, const void *other)
{
    const Speck *a = one;
    const Speck *b = other;
    if (a->diameter != b->diameter) {
        return a->diameter < b->diameter ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static bool trace_bodies(Specks *specks, const Image *image)
{
    specks->runs.count = 0;
    size_t above = 0;
    for (int y = 0; y < image->height; y++) {
        const size_t below = specks->runs.count;
        if (!add_runs(specks, image, y)) {
            return false;
        }
        join_rows(specks->runs.items, above, below, specks->runs.count);
        above = below;
    }
    return true;
}

bool specks_find(Specks *specks, const Canvas *canvas)
{
    const Image *image = canvas->image;
    if (!LIST_RESIZE(&specks->layers, (size_t)image->width * (size_t)image->height) ||
        !trace_bodies(specks, image)) {
        return false;
    }
    memcpy(specks->layers.items, image->layers, specks->layers.count);
    specks->found.count = 0;
    for (size_t i = 0; i < specks->runs.count; i++) {
        const Run *run = &specks->runs.items[i];
        const size_t root = root_of(specks->runs.items, i);
        if (!is_small(canvas, specks->runs.items[root].box)) {
            continue;
        }
        mark_run(specks->layers.items, image, run);
        if (i == root && !LIST_APPEND(&specks->found, measure(canvas, specks, root))) {
            return false;
        }
    }
    if (specks->found.count > 1) {
        qsort(specks->found.items, specks->found.count, sizeof(Speck), smaller_first);
    }
    return true;
}

static const char *stamp_of(const Canvas *canvas, const Speck *speck)
{
    size_t size = 0;
    while (speck->diameter > stamps[size].diameter) {
        size++;
    }
    if (size == 0 && speck->layer == LAYER_GLOWING) {
        const float brightness = tint_brightness(&speck->tint, canvas->image->background);
        return sparks[(int)(brightness * (float)(COUNT_OF(sparks) - 1))];
    }
    return stamps[size].glyphs;
}

void specks_stamp(const Specks *specks, const Canvas *canvas)
{
    for (size_t i = 0; i < specks->found.count; i++) {
        const Speck *speck = &specks->found.items[i];
        const CellColor ink = canvas_layer_ink(canvas, speck->layer, &speck->tint);
        const char *glyph = stamp_of(canvas, speck);
        for (int column = (int)speck->x - (int)strlen(glyph) / 2; *glyph != '\0';
             column++, glyph++) {
            if (column >= 0 && column < canvas->grid.columns) {
                Cell *cell = canvas_cell(canvas, column, (int)speck->y);
                cell->glyph = (uint32_t)*glyph;
                cell->ink = ink;
            }
        }
    }
}

void specks_release(Specks *specks)
{
    free(specks->layers.items);
    free(specks->runs.items);
    free(specks->found.items);
}
