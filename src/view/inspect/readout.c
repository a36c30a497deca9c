#include "view/inspect/readout.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "view/targets.h"

enum {
    MAX_REDUCTIONS = 64 /* Each shortens the offset. A box that is not degenerate needs a few. */
};

bool picks_parse(const char *text, Picks *picks, Error *error)
{
    picks->count = 0;
    const char *next = strcasecmp(text, "none") == 0 ? "" : text;
    while (*(next += strspn(next, ", \t"))) {
        if (picks->count == MAX_PICKS) {
            return error_input(error, "select.pick takes up to %d ids or names, not '%s'",
                               MAX_PICKS, text);
        }
        const bool is_id = *next >= '0' && *next <= '9' && !next[strspn(next, "0123456789, \t")];
        size_t length = strcspn(next, is_id ? ", \t" : ",");
        while (next[length - 1] == ' ' || next[length - 1] == '\t') {
            length--;
        }
        snprintf(picks->words[picks->count++], SETTING_WORD_BYTES, "%.*s", (int)length, next);
        next += length;
    }
    return true;
}

/* Its index, or the count if there is no such body. */
static size_t find_picked(const ParticleData *data, const char *word)
{
    uint64_t id;
    const bool is_id = text_to_count(word, &id);
    size_t i = 0;
    while (i < data->count && (is_id ? particle_full_id(data, i) != id
                                     : strcasecmp(particle_name(data, i), word) != 0)) {
        i++;
    }
    return i;
}

void picks_toggle(const Picks *picks, const ParticleData *data, uint32_t id,
                  char text[SETTING_WORD_BYTES])
{
    uint64_t ids[MAX_PICKS + 1];
    size_t count = 0;
    const size_t body = particle_find(data, id);
    bool was_picked = false;
    for (size_t k = 0; k < picks->count; k++) {
        const size_t i = find_picked(data, picks->words[k]);
        was_picked |= i == body;
        if (i < data->count && i != body) {
            ids[count++] = particle_full_id(data, i);
        }
    }
    if (!was_picked && body < data->count) {
        count %= MAX_PICKS;
        ids[count++] = particle_full_id(data, body);
    }
    snprintf(text, SETTING_WORD_BYTES, "none");
    for (size_t k = 0, length = 0; k < count; k++) {
        length += (size_t)snprintf(text + length, SETTING_WORD_BYTES - length, "%s%" PRIu64,
                                   k > 0 ? "," : "", ids[k]);
    }
}

/* Steps by whole multiples of the edges and of their sums and differences, for as long as one
 * shortens it. In a tilted box, rounding along each edge alone would miss the nearest. */
Vector box_minimum_image(const SimulationBox *box, Vector offset)
{
    bool shortened = box->present;
    for (int round_number = 0; shortened && round_number < MAX_REDUCTIONS; round_number++) {
        shortened = false;
        for (int ways = 0; ways < 27; ways++) {
            Vector step = {0};
            for (int edge = 0, rest = ways; edge < 3; edge++, rest /= 3) {
                step = vector_along(step, vector_of(box->edges[edge]),
                                    box->walled[edge] ? 0.0 : (double)(rest % 3 - 1));
            }
            const double times = round(vector_dot(offset, step) / vector_dot(step, step));
            const Vector image = vector_along(offset, step, -times);
            if (vector_dot(image, image) < vector_dot(offset, offset)) {
                offset = image;
                shortened = true;
            }
        }
    }
    return offset;
}

PRINTF_LIKE(3) static void add_line(Readout *readout, const char *name, const char *format, ...)
{
    if (readout->line_count == MAX_READOUT_LINES) {
        return;
    }
    ReadoutLine *line = &readout->lines[readout->line_count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->value, sizeof line->value, format, arguments);
    va_end(arguments);
    snprintf(line->name, sizeof line->name, "%.*s", (int)sizeof line->name - 1, name);
    text_make_safe(line->name); /* Either may have been cut within a character. */
    text_make_safe(line->value);
}

static void add_number(Readout *readout, const char *name, double value)
{
    if (!isnan(value)) {
        add_line(readout, name, value == floor(value) && fabs(value) < 1e10 ? "%.0f" : "%.6g",
                 value + 0.0);
    }
}

/* Only the columns that the particles have, under the words that select.where takes. */
static void add_columns(Readout *readout, const ParticleData *data, size_t i)
{
    const Column *columns = data->frame->columns;
    add_line(readout, "id", "%" PRIu64, particle_full_id(data, i));
    if (particle_name(data, i)[0]) {
        add_line(readout, "name", "%s", particle_name(data, i));
    }
    if (columns[COLUMN_GROUP].values) {
        add_number(readout, "type", particle_value(data, COLUMN_GROUP, i));
    }
    if (particle_kind(data, i) != BODY_PARTICLE) {
        add_line(readout, "kind", "%s", body_kind_name(particle_kind(data, i)));
    }
    for (size_t column = COLUMN_X; column <= COLUMN_Z; column++) {
        add_number(readout, columns[column].name, particle_value(data, column, i));
    }
    for (size_t column = STANDARD_COLUMNS; column < data->frame->column_count; column++) {
        if (!particles_have_text(data, column)) {
            add_number(readout, columns[column].name, particle_value(data, column, i));
        } else if (particle_text(data, column, i)[0]) {
            add_line(readout, columns[column].name, "%s", particle_text(data, column, i));
        }
    }
    for (size_t column = COLUMN_VX; column < COLUMN_NAME; column++) {
        if (data->motion[column]) {
            add_number(readout, columns[column].name, particle_value(data, column, i));
        }
    }
}

/* A moon may be drawn away from its place, and water has no targets. */
static Pin *add_pin(const ParticleData *data, size_t i, char letter, Snapshot *snapshot)
{
    Readout *readout = &snapshot->annotations.readout;
    Target target;
    if (!target_find(snapshot, particle_id(data, i), &target) || snapshot->meshes.list.count > 0) {
        target.center = placement_to_stage(&snapshot->placement, particle_position(data, i));
        target.radius = (float)min_double(particle_radius(data, i) *
                                              placement_or_default(&snapshot->placement).scale,
                                          STAGE_FARTHEST);
    }
    readout->pins[readout->pin_count] = (Pin){target.center, target.radius, letter};
    return &readout->pins[readout->pin_count++];
}

/* Across a periodic side, each end has half of the line. Returns the offset from the first. */
static Vector add_distance(const ParticleData *data, const size_t bodies[2], Pin *const pins[2],
                           Snapshot *snapshot)
{
    Readout *readout = &snapshot->annotations.readout;
    const Vector direct =
        vector_subtract(particle_position(data, bodies[1]), particle_position(data, bodies[0]));
    const Vector offset = box_minimum_image(&data->frame->box, direct);
    const double scale = placement_or_default(&snapshot->placement).scale;
    const vec3s half =
        vector_distance(offset, direct) > 0.0
            ? placement_turn(&snapshot->placement, vector_scale(offset, 0.5 * scale))
            : vec3f_scale(vec3f_subtract(pins[1]->position, pins[0]->position), 0.5f);
    for (int end = 0; end < 2; end++) {
        readout->rulers[readout->ruler_count++] =
            (Ruler){pins[end]->position, pins[end]->radius,
                    vec3f_along(pins[end]->position, half, end == 0 ? 1.0f : -1.0f)};
    }
    const char name[] = {pins[0]->letter, '-', pins[1]->letter, '\0'};
    add_line(readout, name, "%#.5g", vector_length(offset));
    return offset;
}

/* Between the two legs, at the body where they meet. The C library's arc tangent differs between
 * CPUs only far below the two decimals that are shown. */
static void add_angle(Readout *readout, const Vector legs[2])
{
    const Vector back = vector_direction(vector_scale(legs[0], -1.0), (Vector){0});
    const Vector on = vector_direction(legs[1], (Vector){0});
    if (vector_length(back) > 0.0 && vector_length(on) > 0.0) {
        add_line(readout, "A-B-C", "%.2f deg",
                 atan2(vector_length(vector_cross(back, on)), vector_dot(back, on)) * 180.0 / PI);
    }
}

void readout_add(const Picks *picks, OptionalId pointed, const ParticleData *data,
                 Snapshot *snapshot)
{
    Readout *readout = &snapshot->annotations.readout;
    size_t bodies[MAX_PICKS];
    Pin *pins[MAX_PICKS] = {0};
    for (size_t k = 0; k < picks->count; k++) {
        const char letter[] = {(char)('A' + k), '\0'};
        const size_t i = bodies[k] = find_picked(data, picks->words[k]);
        if (i == data->count) {
            add_line(readout, letter, "no body %s", picks->words[k]);
            continue;
        }
        pins[k] = add_pin(data, i, letter[0], snapshot);
        const char *name = particle_name(data, i);
        add_line(readout, letter, "%s%s#%" PRIu64, name, name[0] ? " " : "",
                 particle_full_id(data, i));
    }
    Vector legs[MAX_PICKS - 1] = {{0}};
    for (size_t k = 0; k + 1 < picks->count; k++) {
        if (pins[k] && pins[k + 1]) {
            legs[k] = add_distance(data, bodies + k, pins + k, snapshot);
        }
    }
    add_angle(readout, legs);
    readout->pick_lines = readout->line_count;

    const size_t under = pointed.is_set ? particle_find(data, pointed.id) : data->count;
    if (under < data->count && snapshot_shows(snapshot, under)) {
        add_pin(data, under, '\0', snapshot);
        add_columns(readout, data, under);
    } else if (picks->count == 1 && pins[0]) {
        add_columns(readout, data, bodies[0]);
    }
}
