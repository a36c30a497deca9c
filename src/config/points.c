#include "config/points.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "config/quoting.h"
#include "config/settings.h"

#define BLANKS " \t"

/* Reads a number, and moves past the blanks on both sides of it. */
static bool take_number(const char **text, double *number)
{
    char word[SETTING_WORD_BYTES];
    const char *start = *text + strspn(*text, BLANKS);
    const size_t length = strcspn(start, BLANKS ",");
    snprintf(word, sizeof word, "%.*s", (int)min_size(length, sizeof word - 1), start);
    *text = start + length + strspn(start + length, BLANKS);
    return length < sizeof word && text_to_real(word, number);
}

bool points_parse(const char *name, const char *text, double farthest, Polyline *list, Error *error)
{
    list->count = 0;
    while (*(text += strspn(text, BLANKS))) {
        const char *start = text;
        const int shown = (int)min_size(strcspn(start, ","), 40);
        PlanePoint point;
        if (!take_number(&text, &point.x) || !take_number(&text, &point.y) ||
            (*text && *text++ != ',')) {
            return error_input(error, "%s takes x y, x y, ...: point %zu is '%.*s'", name,
                               list->count + 1, shown, start);
        }
        if (max_double(fabs(point.x), fabs(point.y)) > farthest) {
            return error_input(error, "%s is out of range: '%.*s' is not from %g to %g", name,
                               shown, start, -farthest, farthest);
        }
        if (list->count == MAX_LISTED_POINTS) {
            return error_input(error, "%s is past the limit of %d points", name, MAX_LISTED_POINTS);
        }
        list->items[list->count++] = point;
    }
    return true;
}

void points_print(const PlanePoint *points, size_t count, Buffer *text)
{
    if (count == 0) {
        quoting_write("", text);
    }
    for (size_t i = 0; i < count; i++) {
        char x[REAL_TEXT_BYTES];
        char y[REAL_TEXT_BYTES];
        text_from_real(points[i].x, x);
        text_from_real(points[i].y, y);
        buffer_printf(text, "%s%s %s", i > 0 ? ", " : "", x, y);
    }
}
