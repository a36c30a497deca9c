#include "config/key.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/quoting.h"
#include "config/settings.h"

_Static_assert(sizeof(Precision) == sizeof(int), "a choice is stored as an int");

size_t key_section_length(const char *name)
{
    return strcspn(name, ".");
}

bool key_is_in(const Key *key, const char *section)
{
    const size_t length = key_section_length(key->name);
    return strncmp(key->name, section, length) == 0 && section[length] == '\0';
}

bool key_is_of_picture(const Key *key)
{
    return key_is_in(key, "camera") || key_is_in(key, "look") || key_is_in(key, "text") ||
           key_is_in(key, "sixel") || key_is_in(key, "select");
}

size_t key_bytes(const Key *key)
{
    static const size_t sizes[] = {
        [KEY_REAL] = sizeof(double),           [KEY_COUNT] = sizeof(size_t),
        [KEY_SWITCH] = sizeof(bool),           [KEY_CHOICE] = sizeof(int),
        [KEY_BACKGROUND] = sizeof(Background), [KEY_WORD] = SETTING_WORD_BYTES,
        [KEY_TEXT] = SETTING_TEXT_BYTES,       [KEY_PATH] = PATH_MAX,
        [KEY_POINTS] = sizeof(Polyline),
    };
    return sizes[key->type] * key_parts(key);
}

static bool parse_number(const Key *key, const char *text, void *field, Error *error)
{
    const bool whole = key->type == KEY_COUNT;
    const char *or_auto = key->automatic || key->optional ? " or auto" : "";
    const char *remedy = whole ? "; write it with no thousands separators"
                               : "; write it as 1234.5 is written, with no thousands separators";
    double number;
    if (!text_to_real(text, &number) || (whole && number != floor(number))) {
        return error_input(error, "%s takes a %s number%s, not '%.60s'%s", key->name,
                           whole ? "whole" : "finite", or_auto, text,
                           strchr(text, ',') ? remedy : "");
    }
    if (number < key->minimum || number > key->maximum) {
        return error_input(error, "%s is out of range: %.60s is not from %.10g to %.10g", key->name,
                           text, key->minimum, key->maximum);
    }
    if (whole) {
        *(size_t *)field = (size_t)number;
    } else {
        *(double *)field = number;
    }
    return true;
}

/* A third part that is left out is 0, for a point in the plane. */
static bool parse_reals(const Key *key, const char *text, double *field, Error *error)
{
    if (key->optional && strcasecmp(text, "auto") == 0) {
        for (size_t i = 0; i < key_parts(key); i++) {
            field[i] = NAN;
        }
        return true;
    }
    if (key->parts == 0) {
        return parse_number(key, text, field, error);
    }
    double parts[MAX_KEY_PARTS] = {0};
    size_t count = 0;
    const char *next = text;
    for (; *next && count < key->parts; count++) {
        char word[SETTING_WORD_BYTES];
        const size_t length = strcspn(next, ", \t");
        snprintf(word, sizeof word, "%.*s", (int)length, next);
        if (length >= sizeof word || !parse_number(key, word, &parts[count], error)) {
            count = 0;
            break;
        }
        next += length + strspn(next + length, ", \t");
    }
    if (*next || count < 2) {
        return error_input(error, "%s takes %s%s, each from %g to %g, not '%.60s'", key->name,
                           key->parts == 2 ? "x, y" : "x, y, z", key->optional ? " or auto" : "",
                           key->minimum, key->maximum, text);
    }
    memcpy(field, parts, key->parts * sizeof *parts);
    return true;
}

static bool parse_choice(const Key *key, const char *text, void *field, Error *error)
{
    size_t index;
    if (!text_to_choice(text, key->choices, key->name, &index, error)) {
        return false;
    }
    const int choice = (int)index;
    memcpy(field, &choice, sizeof choice);
    return true;
}

static bool parse_background(const Key *key, const char *text, Background *value, Error *error)
{
    Background background = {.kind = strcasecmp(text, "auto") == 0    ? BACKGROUND_AUTO
                                     : strcasecmp(text, "clear") == 0 ? BACKGROUND_CLEAR
                                                                      : BACKGROUND_COLOR};
    if (background.kind == BACKGROUND_COLOR && !color_parse(text, &background.color)) {
        return error_input(error,
                           "%s takes auto, clear, #rrggbb or a name such as navy, not '%.60s'",
                           key->name, text);
    }
    *value = background;
    return true;
}

static bool parse_text(const Key *key, const char *text, char *field, size_t room, Error *error)
{
    const size_t length = strlen(text);
    if (length >= room) {
        return error_input(error, "%s is past the limit of %zu bytes", key->name, room - 1);
    }
    memcpy(field, text, length + 1);
    return true;
}

bool key_parse(const Key *key, const char *text, void *values, Error *error)
{
    void *field = (char *)values + key->offset;
    if (text[0] == '\0' && key->type != KEY_TEXT && key->type != KEY_PATH &&
        key->type != KEY_POINTS) {
        return error_input(error, "%s has no value", key->name);
    }
    switch (key->type) {
    case KEY_REAL:
        return parse_reals(key, text, field, error);
    case KEY_COUNT:
        return parse_number(key, text, field, error);
    case KEY_SWITCH:
        return text_to_switch(text, key->name, field, error);
    case KEY_CHOICE:
        return parse_choice(key, text, field, error);
    case KEY_BACKGROUND:
        return parse_background(key, text, field, error);
    case KEY_WORD:
        return parse_text(key, text, field, SETTING_WORD_BYTES, error);
    case KEY_TEXT:
        return parse_text(key, text, field, SETTING_TEXT_BYTES, error);
    case KEY_PATH:
        return parse_text(key, text, field, PATH_MAX, error);
    case KEY_POINTS:
        return points_parse(key->name, text, key->maximum, field, error);
    }
    return false;
}

static void print_background(const Background *background, Buffer *text)
{
    const Rgb color = background->color;
    if (background->kind != BACKGROUND_COLOR) {
        buffer_append_text(text, background->kind == BACKGROUND_AUTO ? "auto" : "clear");
    } else {
        buffer_printf(text, "#%02x%02x%02x", color.red, color.green, color.blue);
    }
}

static void print_reals(const Key *key, const double *field, Buffer *text)
{
    if (key->optional && isnan(field[0])) {
        buffer_append_text(text, "auto");
        return;
    }
    for (size_t i = 0; i < key_parts(key); i++) {
        char real[REAL_TEXT_BYTES];
        buffer_append_text(text, i > 0 ? ", " : "");
        buffer_append(text, real, text_from_real(field[i], real));
    }
}

void key_print(const Key *key, const void *values, Buffer *text)
{
    const void *field = (const char *)values + key->offset;
    int choice;
    switch (key->type) {
    case KEY_REAL:
        print_reals(key, field, text);
        break;
    case KEY_COUNT:
        buffer_printf(text, "%zu", *(const size_t *)field);
        break;
    case KEY_SWITCH:
        buffer_append_text(text, *(const bool *)field ? "on" : "off");
        break;
    case KEY_CHOICE:
        memcpy(&choice, field, sizeof choice);
        buffer_append_text(text, key->choices[choice]);
        break;
    case KEY_BACKGROUND:
        print_background(field, text);
        break;
    case KEY_WORD:
    case KEY_TEXT:
    case KEY_PATH:
        quoting_write(field, text);
        break;
    case KEY_POINTS:
        points_print(((const Polyline *)field)->items, ((const Polyline *)field)->count, text);
        break;
    }
}
