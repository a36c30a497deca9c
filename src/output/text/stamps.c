#include "output/text/stamps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/text/painters.h"

enum {
    STAMP_ROWS = 3,
    MAX_CRUMB_PIXELS = 16,
};

typedef struct Stamp {
    float diameter; /* The largest that it serves, in cell widths. */
    const char *rows[STAMP_ROWS];
} Stamp;

/* These look round in cells about twice as tall as wide. */
static const Stamp disc_stamps[] = {
    {1.15f, {"o"}},
    {1.6f, {"O"}},
    {2.4f, {"@"}},
    {3.4f, {"(@)"}},
    {4.3f, {"d@@b", "Y@@P"}},
    {5.1f, {".o@o.", "(@@@)", "`\"*\"'"}},
    {6.3f, {".d@@b.", "@@@@@@", "`Y@@P'"}},
};
static const float STAMP_CELL_ASPECT = 2.1f;
static const float STAMP_CELL_ASPECT_RANGE = 0.4f;

/* The smallest things that glow are sparks, and go by brightness instead. */
static const Stamp sparks[] = {{0, {"."}}, {0, {"+"}}, {0, {"*"}}};

/* Up to this size, in cell widths, any shape is a small body. A larger one must be round: about as
 * wide as tall, and filling its box about as a disc does. */
static const float LARGEST_SHAPELESS = 3.4f;
static const float MAX_STRETCH = 1.35f;
static const float MIN_FILL = 0.68f;
static const float MAX_FILL = 0.88f;

/* A stamp takes its colours from this far out, so as to stay on the body. */
static const float SAMPLE_SPREAD = 0.8f;

typedef struct SmallBody {
    float x, y;     /* In cells. */
    float diameter; /* In cell widths. */
    Layer layer;
    PixelSum sum;
} SmallBody;

static bool is_small_body(const Canvas *canvas, const BlobRun *blob)
{
    const int across = blob->box.right - blob->box.left;
    const int down = blob->box.bottom - blob->box.top;
    const float width = (float)across / ASCII_CELL_WIDTH;
    const float height = (float)down / ASCII_CELL_HEIGHT * canvas->cell_aspect;
    const float longer = max_float(width, height);
    const float fill = (float)blob->pixels / (float)(across * down);
    return longer <= LARGEST_SHAPELESS ||
           (longer <= disc_stamps[COUNT_OF(disc_stamps) - 1].diameter &&
            longer <= MAX_STRETCH * min_float(width, height) && fill >= MIN_FILL &&
            fill <= MAX_FILL &&
            fabsf(canvas->cell_aspect - STAMP_CELL_ASPECT) <= STAMP_CELL_ASPECT_RANGE);
}

static PixelBox with_rim(const Image *image, PixelBox box)
{
    return (PixelBox){max_int(box.left - 1, 0), max_int(box.top - 1, 0),
                      min_int(box.right + 1, image->width), min_int(box.bottom + 1, image->height)};
}

/* Whether a blob is part of a larger body's surface: lava on rock, or a crumb of rock in lava. */
static bool is_patch(const Image *image, const BlobRun *blob)
{
    const bool glows = blob->layer == LAYER_GLOWING;
    const PixelBox box = with_rim(image, blob->box);
    for (int y = box.top; y < box.bottom && (glows || blob->pixels <= MAX_CRUMB_PIXELS); y++) {
        if (memchr(&image->layers[y * image->width + box.left], glows ? LAYER_BODY : LAYER_GLOWING,
                   (size_t)(box.right - box.left))) {
            return true;
        }
    }
    return false;
}

/* Unmarked, the soft rim would pass for a halo. */
static void mark_run(uint8_t *layers, const Image *image, const BlobRun *run)
{
    const PixelBox box = with_rim(image, (PixelBox){run->left, run->y, run->right, run->y + 1});
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t *layer = &layers[y * image->width + x];
            if (*layer == LAYER_EMPTY || (y == run->y && *layer == run->layer)) {
                *layer += LAYER_COUNT;
            }
        }
    }
}

static int least_alpha(const Image *image, PixelBox box)
{
    int least = UINT8_MAX;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            least = min_int(least, image->pixels[y * image->width + x].alpha);
        }
    }
    return least;
}

/* Counting whole pixels would make the size jump about as a small body moves. So each counts by how
 * far its alpha is above that of the halo behind, and one of the small body's own by at least a
 * half. */
static SmallBody measure(const Canvas *canvas, const BlobRun *blob)
{
    const Image *image = canvas->image;
    const PixelBox box = with_rim(image, blob->box);
    const int halo = min_int(least_alpha(image, box), UINT8_MAX - 1);
    SmallBody body = {.layer = blob->layer};
    float area = 0.0f;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const Pixel pixel = image->pixels[y * image->width + x];
            const Layer layer = image->layers[y * image->width + x];
            float cover = (float)(pixel.alpha - halo) / (float)(UINT8_MAX - halo);
            if (layer == blob->layer) {
                cover = max_float(cover, 0.5f);
                sum_add(&body.sum, pixel);
            } else if (layer != LAYER_EMPTY) {
                cover = 0.0f;
            }
            area += cover;
            body.x += cover * ((float)x + 0.5f);
            body.y += cover * ((float)y + 0.5f);
        }
    }
    body.x /= area * ASCII_CELL_WIDTH;
    body.y /= area * ASCII_CELL_HEIGHT;
    body.diameter = 2.0f * sqrtf(area * canvas->cell_aspect /
                                 ((float)PI * ASCII_CELL_WIDTH * ASCII_CELL_HEIGHT));
    return body;
}

bool stamps_find(Stamps *stamps, const Canvas *canvas)
{
    const Image *image = canvas->image;
    if (!LIST_RESIZE(&stamps->layers, (size_t)image->width * (size_t)image->height) ||
        !blobs_trace(image, &stamps->runs)) {
        return false;
    }
    memcpy(stamps->layers.items, image->layers, stamps->layers.count);
    stamps->found.count = 0;
    for (size_t i = 0; i < stamps->runs.count; i++) {
        BlobRun *run = &stamps->runs.items[i];
        run->stamped = i == run->first ? is_small_body(canvas, run) && !is_patch(image, run)
                                       : stamps->runs.items[run->first].stamped;
        if (!run->stamped) {
            continue;
        }
        mark_run(stamps->layers.items, image, run);
        if (i == run->first && !LIST_APPEND(&stamps->found, measure(canvas, run))) {
            return false;
        }
    }
    return true;
}

static size_t size_of(const SmallBody *body)
{
    size_t size = 0;
    while (size + 1 < COUNT_OF(disc_stamps) && body->diameter > disc_stamps[size].diameter) {
        size++;
    }
    return size;
}

static const Stamp *spark_of(const Canvas *canvas, const SmallBody *body)
{
    const float brightness = sum_brightness(&body->sum, canvas->image->background);
    const size_t kinds = COUNT_OF(sparks);
    return &sparks[min_size((size_t)(brightness * (float)kinds), kinds - 1)];
}

/* The colour at so many cells from a small body's middle, which gives a large one its phase. */
static CellColor foreground_at(const Canvas *canvas, const SmallBody *body, float across,
                               float down)
{
    const Image *image = canvas->image;
    const int x = (int)((body->x + SAMPLE_SPREAD * across) * ASCII_CELL_WIDTH);
    const int y = (int)((body->y + SAMPLE_SPREAD * down) * ASCII_CELL_HEIGHT);
    const int at =
        clamp_int(y, 0, image->height - 1) * image->width + clamp_int(x, 0, image->width - 1);
    PixelSum sum = body->sum;
    if ((across != 0.0f || down != 0.0f) && image->layers[at] == body->layer) {
        sum = (PixelSum){0};
        sum_add(&sum, image->pixels[at]);
    }
    return canvas_layer_foreground(canvas, body->layer, &sum);
}

static void press(const Canvas *canvas, const SmallBody *body, const Stamp *stamp)
{
    const int width = (int)strlen(stamp->rows[0]);
    int height = 1;
    while (height < STAMP_ROWS && stamp->rows[height] != NULL) {
        height++;
    }
    const float half_across = 0.5f * (float)(width - 1);
    const float half_down = 0.5f * (float)(height - 1);
    const int left = (int)floorf(body->x - half_across);
    const int top = (int)floorf(body->y - half_down);
    for (int y = max_int(-top, 0); y < min_int(height, canvas->grid.rows - top); y++) {
        for (int x = max_int(-left, 0); x < min_int(width, canvas->grid.columns - left); x++) {
            canvas_put(canvas, left + x, top + y, body->layer, (uint32_t)stamp->rows[y][x],
                       foreground_at(canvas, body, (float)x - half_across, (float)y - half_down));
        }
    }
}

void stamps_draw(const Stamps *stamps, const Canvas *canvas)
{
    for (size_t size = COUNT_OF(disc_stamps); size-- > 0;) {
        for (size_t i = 0; i < stamps->found.count; i++) {
            const SmallBody *body = &stamps->found.items[i];
            if (size_of(body) == size) {
                const bool spark = size == 0 && body->layer == LAYER_GLOWING;
                press(canvas, body, spark ? spark_of(canvas, body) : &disc_stamps[size]);
            }
        }
    }
}

void stamps_release(Stamps *stamps)
{
    free(stamps->layers.items);
    free(stamps->runs.items);
    free(stamps->found.items);
}
