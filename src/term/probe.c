#include "term/probe.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_PARAMETERS = 32,
    LARGEST_PARAMETER = 1000000,
    SIXEL_ATTRIBUTE = 4,
    CELL_SIZE_REPORT = 6,
    GRAPHICS_REGISTERS = 1,
    GRAPHICS_GEOMETRY = 2,
    SIXEL_MODE = 80,
    PIXEL_MOUSE_MODE = 1016,
    MODE_IS_SET = 1,
};

typedef struct Parameters {
    int values[MAX_PARAMETERS];
    size_t count;
    char final;
} Parameters;

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static Parameters read_parameters(const char *text)
{
    Parameters parameters = {.count = 1};
    for (; *text; text++) {
        int *value = &parameters.values[parameters.count - 1];
        if (isdigit((unsigned char)*text) && *value < LARGEST_PARAMETER) {
            *value = *value * 10 + (*text - '0');
        } else if (*text == ';' && parameters.count < MAX_PARAMETERS) {
            parameters.count++;
        }
        parameters.final = *text;
    }
    return parameters;
}

/* The first parameter is the class of the terminal, and the rest are its features. */
static void read_attributes(Answers *answers, const Parameters *parameters)
{
    answers->attributes = true;
    for (size_t i = 1; i < parameters->count; i++) {
        answers->sixel |= parameters->values[i] == SIXEL_ATTRIBUTE;
    }
}

/* XTSMGRAPHICS: the item, a status that is 0 for success, then the values. Both questions about
 * geometry are answered alike; the largest image is asked for first, and only once. */
static void read_graphics(Answers *answers, const int values[4])
{
    if (values[1] != 0) {
        return;
    }
    if (values[0] == GRAPHICS_REGISTERS) {
        answers->registers = values[2];
    } else if (values[0] == GRAPHICS_GEOMETRY) {
        const bool first = answers->largest_image.width == 0;
        *(first ? &answers->largest_image : &answers->image_room) =
            (PixelSize){values[2], values[3]};
    }
}

/* "rgb:rr/gg/bb", each with one to four hexadecimal digits. */
static bool read_color(const char *text, Rgb *color)
{
    if (!after(text, "rgb") || !strchr(text, ':')) {
        return false;
    }
    text = strchr(text, ':') + 1;
    uint8_t channels[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t digits = strspn(text, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4) {
            return false;
        }
        const unsigned long full = (1UL << (4 * digits)) - 1;
        channels[i] = (uint8_t)((strtoul(text, NULL, 16) * 255 + full / 2) / full);
        text += digits + (text[digits] == '/');
    }
    *color = (Rgb){channels[0], channels[1], channels[2]};
    return true;
}

/* The first few entries are asked for their colours, and the others only to time the link. */
static Reply read_palette(Answers *answers, const char *text)
{
    const int entry = text[0] - '0';
    if (entry < 0 || entry >= CORNER_COUNT || text[1] != ';') {
        return REPLY_PALETTE;
    }
    answers->palette_told |= (unsigned)read_color(text + 2, &answers->palette[entry]) << entry;
    return REPLY_FACT;
}

static Reply read_control(Answers *answers, const char *text)
{
    const Parameters parameters = read_parameters(text);
    if (text[0] == '?' && parameters.final == 'c') {
        read_attributes(answers, &parameters);
        return REPLY_ATTRIBUTES;
    }
    if (text[0] == '?' && parameters.final == 'S') {
        read_graphics(answers, parameters.values);
        return REPLY_FACT;
    }
    if (text[0] == '?' && parameters.final == 'y' && parameters.values[1] == MODE_IS_SET) {
        answers->sixel_mode |= parameters.values[0] == SIXEL_MODE;
        answers->pixel_mouse |= parameters.values[0] == PIXEL_MOUSE_MODE;
    }
    if (isdigit((unsigned char)text[0]) && parameters.final == 'n') {
        return REPLY_STATUS;
    }
    if (parameters.values[0] == CELL_SIZE_REPORT && parameters.final == 't') {
        answers->cell = (PixelSize){parameters.values[2], parameters.values[1]};
        return REPLY_FACT;
    }
    return text[0] == '?' ? REPLY_FACT : REPLY_NONE;
}

Reply answers_read(Answers *answers, const char *sequence)
{
    const char *control = after(sequence, "\033[");
    if (control) {
        return read_control(answers, control);
    }
    const char *version = after(sequence, "\033P>|");
    if (version) {
        snprintf(answers->version, sizeof answers->version, "%s", version);
        text_make_safe(answers->version);
    }
    const char *background = after(sequence, "\033]11;");
    answers->has_background |= background && read_color(background, &answers->background);
    answers->kitty |= after(sequence, "\033_Gi=31;OK") != NULL;
    answers->kitty_shared_memory |= after(sequence, "\033_Gi=32;OK") != NULL;
    const char *entry = after(sequence, "\033]4;");
    if (entry) {
        return read_palette(answers, entry);
    }
    const bool is_string = sequence[0] == '\033' && sequence[1] && strchr("]P_\\", sequence[1]);
    return is_string ? REPLY_FACT : REPLY_NONE;
}
