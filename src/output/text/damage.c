#include "output/text/damage.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/text/escapes.h"

enum {
    /* When a frame is too long, the next try aims at this share of the limit, in hundredths. */
    AIM_PERCENT = 97,
    MAX_DEBT = 1 << 30,
};

typedef struct Colors {
    Rgb foreground, background;
} Colors;

static Colors colors_of(const Canvas *canvas, TextCell cell)
{
    const uint8_t own_text = canvas->light ? 0 : UINT8_MAX;
    const Rgb background = cell.background == CELL_COLOR_DEFAULT
                               ? canvas->image->background
                               : text_palette_rgb(canvas->palette, cell.background);
    const Rgb foreground = cell.foreground == CELL_COLOR_DEFAULT
                               ? (Rgb){own_text, own_text, own_text}
                               : text_palette_rgb(canvas->palette, cell.foreground);
    return (Colors){cell.glyph == ' ' ? background : foreground, background};
}

static int difference(Rgb a, Rgb b)
{
    return max_int(abs(a.red - b.red), max_int(abs(a.green - b.green), abs(a.blue - b.blue)));
}

/* Roughly how far apart two cells look, from 0 to 255. A glyph is taken to cover half its cell, and
 * two glyphs to differ over a third of it. */
static int error_between(const Canvas *canvas, TextCell one, TextCell other)
{
    const Colors a = colors_of(canvas, one);
    const Colors b = colors_of(canvas, other);
    const int recolored =
        (difference(a.foreground, b.foreground) + difference(a.background, b.background)) / 2;
    const int contrast =
        max_int(difference(a.foreground, a.background), difference(b.foreground, b.background));
    return max_int(recolored, one.glyph == other.glyph ? 0 : contrast / 3);
}

/* Queues the cells that have been wrong enough for long enough. */
static void queue_changes(Damage *damage, const Canvas *canvas, int prompt_error)
{
    damage->queue.count = 0;
    for (size_t i = 0; i < damage->shown.count; i++) {
        const TextCell shown = damage->shown.items[i];
        const TextCell wanted = canvas->grid.cells[i];
        uint32_t *debt = &damage->debts.items[i];
        if (memcmp(&shown, &wanted, sizeof shown) == 0) {
            *debt = 0;
            continue;
        }
        const int error = error_between(canvas, shown, wanted) + 1;
        *debt = (uint32_t)min_int((int)*debt + error * error, MAX_DEBT);
        if (*debt >= (uint32_t)(prompt_error * prompt_error)) {
            damage->queue.items[damage->queue.count++] = (uint64_t)*debt << 32 | i;
        }
    }
}

static int compare_falling(const void *one, const void *other)
{
    const uint64_t a = *(const uint64_t *)one;
    const uint64_t b = *(const uint64_t *)other;
    return (a < b) - (a > b);
}

/* Sends the first `count` cells of the queue to a screen that holds `before`. */
static void send_first(Damage *damage, const Canvas *canvas, size_t count, int tolerance,
                       Buffer *bytes)
{
    const size_t size = damage->shown.count * sizeof(TextCell);
    memcpy(damage->shown.items, damage->before.items, size);
    memcpy(damage->next.items, damage->before.items, size);
    for (size_t i = 0; i < count; i++) {
        const uint32_t cell = (uint32_t)damage->queue.items[i];
        damage->next.items[cell] = canvas->grid.cells[cell];
    }
    const TextGrid next = {canvas->grid.columns, canvas->grid.rows, damage->next.items};
    escapes_write_changes(&next, damage->shown.items, canvas->palette->depth, tolerance, bytes);
}

static void send_within(Damage *damage, const Canvas *canvas, DamageLimits limits, Buffer *bytes)
{
    const size_t start = bytes->length;
    memcpy(damage->before.items, damage->shown.items, damage->shown.count * sizeof(TextCell));
    queue_changes(damage, canvas, limits.prompt_error);
    size_t count = damage->queue.count;
    send_first(damage, canvas, count, limits.tolerance, bytes);
    while (limits.max_bytes > 0 && bytes->length - start > limits.max_bytes) {
        if (count == damage->queue.count) {
            qsort(damage->queue.items, count, sizeof *damage->queue.items, compare_falling);
        }
        count = count * limits.max_bytes / (bytes->length - start) * AIM_PERCENT / 100;
        bytes->length = start;
        send_first(damage, canvas, count, limits.tolerance, bytes);
    }
    damage->unfinished = count < damage->queue.count;
    for (size_t i = 0; i < count; i++) {
        damage->debts.items[(uint32_t)damage->queue.items[i]] = 0;
    }
}

bool damage_repair(Damage *damage, const Canvas *canvas, DamageLimits limits, bool redraw,
                   Buffer *bytes)
{
    const TextGrid *grid = &canvas->grid;
    const size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (!LIST_RESIZE(&damage->shown, count) || !LIST_RESERVE(&damage->next, count) ||
        !LIST_RESERVE(&damage->before, count) || !LIST_RESERVE(&damage->debts, count) ||
        !LIST_RESERVE(&damage->queue, count)) {
        return false;
    }
    redraw |= damage->screen.columns != grid->columns || damage->screen.rows != grid->rows;
    damage->screen = (TextGrid){grid->columns, grid->rows, damage->shown.items};
    damage->unfinished = false;
    if (redraw) {
        memset(damage->shown.items, 0, count * sizeof(TextCell));
        memset(damage->debts.items, 0, count * sizeof *damage->debts.items);
    }
    if (redraw || (limits.prompt_error == 0 && limits.max_bytes == 0)) {
        escapes_write_changes(grid, damage->shown.items, canvas->palette->depth, limits.tolerance,
                              bytes);
    } else {
        send_within(damage, canvas, limits, bytes);
    }
    return true;
}

void damage_release(Damage *damage)
{
    free(damage->shown.items);
    free(damage->next.items);
    free(damage->before.items);
    free(damage->debts.items);
    free(damage->queue.items);
}
