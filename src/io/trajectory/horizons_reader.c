/* The vector tables of JPL Horizons, as CSV or in the default layout, with labels or without. The
 * tables of several targets may follow one another, so all are read at once and sorted by time.
 * They then go to the table reader as one body table. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "base/text.h"
#include "io/decimal.h"
#include "io/table/table_reader.h"

#define BREAKS " \t,=\xC2\xA0" /* A table pasted from the web has no-break spaces. */

enum {
    STATE_WIDTH = 6,
    MAX_FIELDS = 64,
    NAME_BYTES = 48,
};

static const char *const state_names[STATE_WIDTH] = {"X", "Y", "Z", "VX", "VY", "VZ"};

typedef struct Target {
    char name[NAME_BYTES];
    char center[NAME_BYTES];
    char units[NAME_BYTES];
    double gm; /* In km^3/s^2; 0 if not given. */
} Target;

typedef struct State {
    double day; /* Julian. */
    size_t target;
    size_t line;
    double values[STATE_WIDTH]; /* NaN until read. */
} State;

typedef struct Horizons {
    LIST_OF(Target) targets;
    LIST_OF(State) states;
    Target next; /* What the header so far says. */
    bool in_table;
    bool in_names;
    size_t
        fields[MAX_FIELDS]; /* For each number of a record, its place in a State or STATE_WIDTH. */
    size_t field_count;
    size_t field; /* The next of this record. */
} Horizons;

static bool probe(const char *head, size_t length)
{
    (void)length;
    return strstr(head, "\n$$SOE") || strstr(head, "\r$$SOE") || strncmp(head, "$$SOE", 5) == 0 ||
           strncmp(head, "API VERSION:", strlen("API VERSION:")) == 0;
}

static size_t place_of(const char *word, size_t length)
{
    size_t place = 0;
    while (place < STATE_WIDTH &&
           (strncmp(word, state_names[place], length) != 0 || state_names[place][length] != '\0')) {
        place++;
    }
    return place;
}

/* Keeps the value of a line such as "Target body name: Mars (499)   {source: mar097}". */
static void take_value(const char *line, const char *key, char value[NAME_BYTES])
{
    const char *colon = strchr(line, ':');
    if (colon && strncmp(line, key, strlen(key)) == 0) {
        char text[NAME_BYTES];
        snprintf(text, sizeof text, "%.*s", (int)strcspn(colon + 1, "({\""), colon + 1);
        snprintf(value, NAME_BYTES, "%s", line_trim(text));
    }
}

/* As in "GM, km^3/s^2 = 398600.4", "GM= 62.6" or "GM, 10^11 km^3/s^2 = 1.3"; not "GM 1-sigma". */
static void take_gm(const char *line, double *gm)
{
    for (const char *key = line; *gm == 0.0 && (key = strstr(key, " GM")); key++) {
        const size_t length = strcspn(key, "=");
        const char *power = memmem(key, length, "10^", 3);
        char text[64];
        snprintf(text, sizeof text, "1e%ld", power ? strtol(power + 3, NULL, 10) : 0);
        if (memmem(key, length, "sigma", 5) ||
            !decimal_scan(key + length + strspn(key + length, "= "), gm)) {
            *gm = 0.0;
        }
        *gm *= strtod(text, NULL);
        *gm = isfinite(*gm) ? max_double(*gm, 0.0) : 0.0;
    }
}

/* The names follow "JDTDB" and the date, up to a rule of stars. */
static void take_names(Horizons *horizons, const char *text)
{
    text += strspn(text, BREAKS);
    if (strncmp(text, "JD", 2) == 0) {
        const char *date = strstr(text, "Date");
        horizons->in_names = true;
        horizons->field_count = 0;
        text = date ? date + strcspn(date, ",") : "";
    }
    horizons->in_names &= *text != '*';
    for (size_t length; horizons->in_names && horizons->field_count < MAX_FIELDS &&
                        (length = strcspn(text += strspn(text, BREAKS), BREAKS)) > 0;
         text += length) {
        horizons->fields[horizons->field_count++] = place_of(text, length);
    }
}

static bool begin_table(Horizons *horizons, Error *error)
{
    const Target *next = &horizons->next;
    const Target *first = horizons->targets.count > 0 ? horizons->targets.items : next;
    if (strcmp(first->center, next->center) != 0 || strcmp(first->units, next->units) != 0) {
        return error_input(error, "this table has another centre or other units than the first");
    }
    if (next->units[0] && strcmp(next->units, "KM-S") != 0 && strcmp(next->units, "KM-D") != 0 &&
        strcmp(next->units, "AU-D") != 0) {
        return error_input(error,
                           "the units are '%s', and those of a vector table are KM-S, KM-D "
                           "or AU-D",
                           next->units);
    }
    horizons->in_table = true;
    horizons->in_names = false;
    const bool added = LIST_APPEND(&horizons->targets, *next);
    horizons->next = (Target){0};
    return added || error_no_memory(error);
}

/* A number goes by the label before it, or else by its place under the names. */
static bool take_numbers(Horizons *horizons, const char *text, State *state, Error *error)
{
    size_t labelled = SIZE_MAX;
    for (size_t length; (length = strcspn(text += strspn(text, BREAKS), BREAKS)) > 0;
         text += length) {
        if (text[length + strspn(text + length, " ")] == '=') {
            labelled = place_of(text, length);
            continue;
        }
        const size_t field = horizons->field++;
        const size_t place = labelled != SIZE_MAX            ? labelled
                             : field < horizons->field_count ? horizons->fields[field]
                                                             : STATE_WIDTH;
        if (place < STATE_WIDTH && decimal_scan(text, &state->values[place]) != text + length) {
            return error_input(error, "%s is '%.*s', not a finite number", state_names[place],
                               (int)min_size(length, 60), text);
        }
        labelled = SIZE_MAX;
    }
    return true;
}

static bool take_record_line(Horizons *horizons, const Line *line, Error *error)
{
    const char *text = line->text + strspn(line->text, " ");
    const char *era = strstr(text, "A.D.") ? strstr(text, "A.D.") : strstr(text, "B.C.");
    State state = {0.0, horizons->targets.count - 1, line->number, {NAN, NAN, NAN, NAN, NAN, NAN}};
    const size_t count = horizons->states.count;
    if (era ? !decimal_scan(text, &state.day)
            : *text && (count == 0 || horizons->states.items[count - 1].target != state.target)) {
        return error_input(error,
                           "expected a Julian day and a date: ask Horizons for a vector table");
    }
    if (era) {
        if (count == MAX_BODIES) {
            return error_input(error, "past the limit of %d records", MAX_BODIES);
        }
        if (!LIST_APPEND(&horizons->states, state)) {
            return error_no_memory(error);
        }
        horizons->field = 0;
        text = era + strcspn(era, ",");
    }
    return !*text ||
           take_numbers(horizons, text, &horizons->states.items[horizons->states.count - 1], error);
}

static bool take_line(Horizons *horizons, const Line *line, Error *error)
{
    if (horizons->in_table) {
        horizons->in_table = strncmp(line->text, "$$EOE", 5) != 0;
        return !horizons->in_table || take_record_line(horizons, line, error);
    }
    if (strncmp(line->text, "$$SOE", 5) == 0) {
        return begin_table(horizons, error);
    }
    take_value(line->text, "Target body name", horizons->next.name);
    take_value(line->text, "Center body name", horizons->next.center);
    take_value(line->text, "Output units", horizons->next.units);
    take_gm(line->text, &horizons->next.gm);
    take_names(horizons, line->text);
    return true;
}

static int compare_states(const void *first, const void *second)
{
    const State *a = first;
    const State *b = second;
    return a->day != b->day ? (a->day > b->day) - (a->day < b->day)
                            : (a->line > b->line) - (a->line < b->line);
}

/* Each record has a position, and a velocity if the first has. */
static bool check_states(const Horizons *horizons, const LineReader *reader, Error *error)
{
    const State *states = horizons->states.items;
    if (horizons->in_table || !states) {
        error_input(error, horizons->in_table ? "there is no $$EOE: the file is cut short"
                                              : "there are no records between $$SOE and $$EOE");
        error_locate(error, reader->name, 0);
        return false;
    }
    for (const State *state = states; state < states + horizons->states.count; state++) {
        for (size_t i = 0; i < (isnan(states->values[3]) ? 3 : STATE_WIDTH); i++) {
            if (isnan(state->values[i])) {
                error_input(error, "this record has no %s: ask Horizons for a vector table",
                            state_names[i]);
                return error_locate(error, reader->name, state->line);
            }
        }
    }
    return true;
}

static void write_table(const Horizons *horizons, size_t width, Buffer *text)
{
    const char *units = horizons->targets.items[0].units;
    buffer_append_text(text,
                       units[0] ? "time,id,name,kind,GM [km^3/s^2]" : "time,id,name,kind,mass");
    for (size_t i = 0; i < width; i++) {
        buffer_printf(text, ",%s [%.2s%s]", state_names[i], units,
                      i < 3 || !units[0] ? ""
                      : units[3] == 'S'  ? "/s"
                                         : "/day");
    }
    for (size_t row = 0; row < horizons->states.count; row++) {
        const State *state = &horizons->states.items[row];
        const Target *target = &horizons->targets.items[state->target];
        buffer_printf(text, "\n%.17g,%zu,\"%s\",%s,%.17g", state->day, state->target, target->name,
                      strcmp(target->name, "Sun") == 0 ? "star" : "planet",
                      units[0] ? target->gm : 1.0);
        for (size_t i = 0; i < width; i++) {
            buffer_printf(text, ",%.17g", state->values[i]);
        }
    }
    buffer_append_text(text, "\n");
}

static bool translate(Horizons *horizons, LineReader *reader, Buffer *text, Error *error)
{
    Line line;
    ReadResult result;
    while ((result = line_reader_next(reader, &line, error)) == READ_OK) {
        if (!take_line(horizons, &line, error)) {
            return error_locate(error, reader->name, line.number);
        }
    }
    State *states = horizons->states.items;
    if (result != READ_END || !check_states(horizons, reader, error) || !states) {
        return false;
    }
    const size_t count = horizons->states.count;
    const size_t width = isnan(states->values[3]) ? 3 : STATE_WIDTH;
    qsort(states, count, sizeof *states, compare_states);
    const bool is_simulated = count > 1 && states[0].day == states[count - 1].day;
    for (size_t i = 0; is_simulated && i < count; i++) {
        const Target *target = &horizons->targets.items[states[i].target];
        if (target->gm == 0.0) {
            line_reader_warn(reader, states[i].line,
                             "no GM is given for '%s', so it attracts nothing", target->name);
        }
    }
    write_table(horizons, width, text);
    return !text->failed || error_no_memory(error);
}

static bool open_horizons(Reader *reader, Error *error)
{
    if (input_state(reader->input->input)->follows) {
        error_input(error, "--follow does not apply to this format");
        return error_locate(error, reader->input->name, 0);
    }
    Horizons horizons = {0};
    Buffer *text = &((TableReader *)reader)->text;
    const bool translated = translate(&horizons, reader->input, text, error);
    free(horizons.targets.items);
    free(horizons.states.items);
    Input *table = translated ? input_from_memory(text->bytes, text->length, error) : NULL;
    if (table) {
        input_close(reader->input->input);
        reader->input->input = table;
        line_reader_seek(reader->input, (InputMark){.line = 1});
    }
    return table && table_open(reader, error);
}

const ReaderType horizons_reader = {.size = sizeof(TableReader),
                                    .probe = probe,
                                    .open = open_horizons,
                                    .read_frame = table_read_frame,
                                    .seek = reader_seek_input,
                                    .check_start = table_check_start,
                                    .close = table_close};
