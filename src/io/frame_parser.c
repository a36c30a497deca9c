#include "io/frame_parser.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"

/* An extra column is renamed if the csv format would have two of its name. */
#define CSV_COLUMNS "frame time id name kind group fixed x y z vx vy vz mass radius color colour "

enum {
    FIRST_ROOM = 64
};

void frame_parser_destroy(FrameParser *parser)
{
    if (parser) {
        if (parser->release) {
            parser->release(parser);
        }
        name_set_release(&parser->names);
    }
    free(parser);
}

/* Not LIST_RESERVE, which copies and clears. A large block that realloc grows is not copied, and
 * its spare room takes no memory, so a table never costs more than its rows. */
static bool grow(TableBodyList *bodies)
{
    const size_t room = bodies->capacity > 0 ? 2 * bodies->capacity : FIRST_ROOM;
    TableBody *grown = realloc(bodies->items, room * sizeof *grown);
    if (grown) {
        bodies->items = grown;
        bodies->capacity = room;
    }
    return grown != NULL;
}

TableBody *frame_parser_add_body(FrameParser *parser, size_t line, Error *error)
{
    TableBodyList *bodies = &parser->frame->bodies;
    ColumnValues *extras = &parser->frame->extras;
    if (bodies->count == MAX_BODIES) {
        error_input(error, "past the limit of %d bodies", MAX_BODIES);
        return NULL;
    }
    if ((bodies->count == bodies->capacity && !grow(bodies)) ||
        !LIST_RESERVE(extras, extras->count + parser->extras.count)) {
        error_no_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < parser->extras.count; i++) {
        extras->items[extras->count++] = NAN;
    }
    static const TableBody plain = {.mass = 1.0, .name = ""};
    TableBody *body = &bodies->items[bodies->count];
    *body = plain;
    body->line = (uint32_t)line;
    body->id = (uint32_t)bodies->count++;
    return body;
}

double *frame_parser_extras(const FrameParser *parser)
{
    const ColumnValues *extras = &parser->frame->extras;
    return parser->extras.count > 0 ? &extras->items[extras->count - parser->extras.count] : NULL;
}

bool frame_parser_find_extra(FrameParser *parser, const char *name, size_t length, size_t *index,
                             Error *error)
{
    ExtraColumns *extras = &parser->extras;
    char word[UNIT_NAME_BYTES];
    char other[sizeof "extra_" + UNIT_NAME_BYTES];
    unit_squeeze(name, length, word);
    if (length < UNIT_NAME_BYTES && unit_word_listed(CSV_COLUMNS, word, strlen(word))) {
        length = (size_t)snprintf(other, sizeof other, "extra_%.*s", (int)length, name);
        name = other;
    }
    const char *kept = name_set_add(&parser->names, name, length, error);
    if (!kept) {
        return false;
    }
    for (*index = 0; *index < extras->count; ++*index) {
        if (extras->names[*index] == kept) {
            return true;
        }
    }
    if (parser->frame->number == 0 && parser->frame->bodies.count == 0 &&
        extras->count < MAX_COLUMNS) {
        extras->names[extras->count++] = kept;
    } else {
        *index = MAX_COLUMNS;
    }
    return true;
}
