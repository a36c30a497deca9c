/* Union-find over runs: until the end, a run's `first` is only its parent. */
#include "output/text/blobs.h"

#include <string.h>

#include "base/scalar.h"

static size_t root_of(BlobRun *runs, size_t index)
{
    while (runs[index].first != index) {
        runs[index].first = runs[runs[index].first].first;
        index = runs[index].first;
    }
    return index;
}

static void join(BlobRun *runs, size_t one, size_t other)
{
    const size_t first = min_size(root_of(runs, one), root_of(runs, other));
    const size_t last = max_size(root_of(runs, one), root_of(runs, other));
    if (first == last) {
        return;
    }
    const PixelBox a = runs[first].box;
    const PixelBox b = runs[last].box;
    runs[last].first = first;
    runs[first].pixels += runs[last].pixels;
    runs[first].box = (PixelBox){min_int(a.left, b.left), min_int(a.top, b.top),
                                 max_int(a.right, b.right), max_int(a.bottom, b.bottom)};
}

/* The first pixel of a body from `x` on, or `width`. Most of a picture has none, so it looks at
 * eight layers at once: the sum sets a byte's top bit only from LAYER_BODY up. */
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

static bool add_runs(BlobRunList *runs, const Image *image, int y)
{
    const uint8_t *layers = image->layers + (size_t)y * (size_t)image->width;
    for (int x = next_body(layers, 0, image->width); x < image->width;) {
        const int left = x;
        while (x < image->width && layers[x] == layers[left]) {
            x++;
        }
        const BlobRun run = {left,     x,    y, layers[left], runs->count, {left, y, x, y + 1},
                             x - left, false};
        if (!LIST_APPEND(runs, run)) {
            return false;
        }
        x = next_body(layers, x, image->width);
    }
    return true;
}

/* Runs [above, below) are one row, and [below, end) the next. */
static void join_rows(BlobRun *runs, size_t above, size_t below, size_t end)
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

bool blobs_trace(const Image *image, BlobRunList *runs)
{
    runs->count = 0;
    size_t above = 0;
    for (int y = 0; y < image->height; y++) {
        const size_t below = runs->count;
        if (!add_runs(runs, image, y)) {
            return false;
        }
        join_rows(runs->items, above, below, runs->count);
        above = below;
    }
    for (size_t i = 0; i < runs->count; i++) {
        runs->items[i].first = root_of(runs->items, i);
    }
    return true;
}
