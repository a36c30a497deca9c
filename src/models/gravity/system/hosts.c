#include "models/gravity/system/hosts.h"

#include <string.h>

#include "base/text.h"
#include "config/scene_builder.h"

#define NO_ROW UINT32_MAX
#define SEVERAL_ROWS (UINT32_MAX - 1)

/* A longer name is told from others by this much of it. */
typedef struct Folded {
    char text[SETTING_TEXT_BYTES];
    size_t length;
} Folded;

static void fold(const char *name, size_t length, Folded *folded)
{
    folded->length = min_size(length, sizeof folded->text - 1);
    for (size_t i = 0; i < folded->length; i++) {
        folded->text[i] = name[i] >= 'A' && name[i] <= 'Z' ? (char)(name[i] - 'A' + 'a') : name[i];
    }
    folded->text[folded->length] = '\0';
}

static bool index_add(NameIndex *index, const char *name, size_t length, uint32_t row, Error *error)
{
    const uint32_t number = string_table_add(&index->names, name, length, error);
    if (number < index->rows.count) {
        index->rows.items[number] = SEVERAL_ROWS;
        return true;
    }
    return number != NO_STRING && (LIST_APPEND(&index->rows, row) || error_no_memory(error));
}

static uint32_t index_find(const NameIndex *index, const char *name, size_t length)
{
    const uint32_t number =
        index->rows.count > 0 ? string_table_find(&index->names, name, length) : NO_STRING;
    return number == NO_STRING ? NO_ROW : index->rows.items[number];
}

bool directory_start(Directory *directory, const TableBodyList *bodies, Error *error)
{
    directory->bodies = bodies;
    bool added = true;
    for (uint32_t row = 0; added && row < bodies->count; row++) {
        const char *name = bodies->items[row].name;
        Folded folded;
        fold(name, strlen(name), &folded);
        added = !name[0] || (index_add(&directory->exact, name, strlen(name), row, error) &&
                             index_add(&directory->folded, folded.text, folded.length, row, error));
    }
    return added;
}

void directory_release(Directory *directory)
{
    string_table_release(&directory->exact.names);
    string_table_release(&directory->folded.names);
    free(directory->exact.rows.items);
    free(directory->folded.rows.items);
}

static uint32_t find_row(const Directory *directory, const char *name, size_t length)
{
    Folded folded;
    fold(name, length, &folded);
    const uint32_t row = index_find(&directory->exact, name, length);
    return row != NO_ROW ? row : index_find(&directory->folded, folded.text, folded.length);
}

static bool refuse_name(const Directory *directory, const char *name, size_t length, Error *error)
{
    char word[SETTING_WORD_BYTES] = "";
    memcpy(word, name, min_size(length, sizeof word - 1));
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < directory->exact.names.strings.count; i++) {
        suggestion_offer(&suggestion, directory->exact.names.strings.items[i]);
    }
    return suggestion.nearest ? error_input(error, "no body is named '%s'; did you mean '%.60s'?",
                                            word, suggestion.nearest)
                              : error_input(error, "no body is named '%s'", word);
}

static bool add_host(const Directory *directory, const char *name, size_t length, HostRows *hosts,
                     Error *error)
{
    const int shown = (int)min_size(length, 60);
    const uint32_t row = find_row(directory, name, length);
    if (row == NO_ROW) {
        return refuse_name(directory, name, length, error);
    }
    if (row == SEVERAL_ROWS) {
        return error_input(error, "several bodies are named '%.*s'", shown, name);
    }
    for (size_t i = 0; i < hosts->count; i++) {
        if (hosts->rows[i] == row) {
            return error_input(error, "around names '%.*s' twice", shown, name);
        }
    }
    if (hosts->count == MAX_ORBITED) {
        return error_input(error, "around is past the limit of %d names", MAX_ORBITED);
    }
    hosts->rows[hosts->count++] = row;
    return true;
}

bool directory_find(const Directory *directory, const char *around, HostRows *hosts, Error *error)
{
    hosts->count = 0;
    const bool is_one = find_row(directory, around, strlen(around)) != NO_ROW;
    for (bool more = true; more; around++) {
        around += strspn(around, " \t");
        const size_t whole = strcspn(around, is_one ? "" : ",");
        size_t length = whole;
        while (length > 0 && strchr(" \t", around[length - 1])) {
            length--;
        }
        if (!add_host(directory, around, length, hosts, error)) {
            return false;
        }
        around += whole;
        more = *around == ',';
    }
    return true;
}

/* It is measured from the first, so that one body's centre is exactly that body. A fixed body is
 * not pulled back, so the orbiting mass does not count. */
bool hosts_center(const TableBodyList *bodies, const HostRows *hosts, double constant, double mass,
                  Orbit *center, Error *error)
{
    double total = 0.0;
    bool fixed = true;
    *center = (Orbit){0};
    for (size_t i = 0; i < hosts->count; i++) {
        const TableBody *host = &bodies->items[hosts->rows[i]];
        const Vector velocity = host->fixed ? (Vector){0} : vector_of(host->velocity);
        total += host->mass;
        fixed &= host->fixed;
        const double share = total > 0.0 ? host->mass / total : 1.0 / (double)(i + 1);
        center->position = vector_add(vector_scale(center->position, 1.0 - share),
                                      vector_scale(vector_of(host->position), share));
        center->velocity =
            vector_add(vector_scale(center->velocity, 1.0 - share), vector_scale(velocity, share));
    }
    center->mu = constant * (total + (fixed ? 0.0 : mass));
    if (center->mu > 0.0) {
        return true;
    }
    return constant > 0.0
               ? error_input(error,
                             "an impossible orbit: '%.60s' has no mass to go round, so give it one",
                             bodies->items[hosts->rows[0]].name)
               : error_input(error, "an impossible orbit: gravity.G is 0");
}

bool hosts_place(TableBody *body, Orbit center, Orbit orbit, Error *error)
{
    const Vector position = vector_add(center.position, orbit.position);
    const Vector velocity = vector_add(center.velocity, orbit.velocity);
    memcpy(body->position, &position, sizeof body->position);
    memcpy(body->velocity, &velocity, sizeof body->velocity);
    return (vector_length(position) <= VAST && vector_length(velocity) <= VAST) ||
           error_input(error, "the orbit's place or speed is past the limit of %g", VAST);
}
