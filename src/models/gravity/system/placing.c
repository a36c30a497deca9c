/* Turns orbits into states, each after those of the bodies that it goes round. */
#include <stdio.h>

#include "models/gravity/system/elements.h"
#include "models/gravity/system/rings.h"
#include "models/gravity/system/system.h"
#include "models/scene_data.h"

typedef struct Progress {
    const RowOrbit *orbit; /* NULL once the row has a state. */
    bool waiting;          /* For one of its hosts. */
} Progress;

typedef struct Placing {
    SceneBuilder *builder;
    BodyTable *table;
    Directory directory;
    Progress *rows;
    LIST_OF(uint32_t) stack;
    size_t heaviest; /* Of the rows that began with a state; their count if none did. */
} Placing;

/* The rows of the sections have no line, and come last. */
static bool blame(const Placing *placing, uint32_t row, const char *key, Error *error)
{
    const Scene *scene = placing->builder->scene;
    const TableBody *rows = placing->table->rows.items;
    if (rows[row].line > 0) {
        return error_locate(error, scene->data->bodies_name, rows[row].line);
    }
    const Section *section = scene_next_section(scene, "body", NULL);
    for (; row > 0 && rows[row - 1].line == 0; row--) {
        section = scene_next_section(scene, "body", section);
    }
    return builder_blame_section(placing->builder, section, key, error);
}

static bool find_hosts(const Placing *placing, const RowOrbit *orbit, HostRows *hosts, Error *error)
{
    if (orbit->around[0]) {
        return directory_find(&placing->directory, orbit->around, hosts, error);
    }
    hosts->rows[0] = (uint32_t)placing->heaviest;
    hosts->count = 1;
    return placing->heaviest < placing->table->rows.count ||
           error_input(error, "every body has an orbit, so there is nothing to go round: add a row "
                              "with no elements, or a [body] section, for the star");
}

static bool refuse_circle(const Placing *placing, uint32_t row, uint32_t host, Error *error)
{
    const TableBody *rows = placing->table->rows.items;
    return row == host
               ? error_input(error, "'%.60s' orbits itself", rows[row].name)
               : error_input(error,
                             "'%.60s' orbits '%.60s', whose orbit leads back to it in a circle",
                             rows[row].name, rows[host].name);
}

static bool place(Placing *placing, const RowOrbit *orbit, const HostRows *hosts, Error *error)
{
    TableBody *body = &placing->table->rows.items[orbit->row];
    const char *element = elements_fault(&orbit->elements, error);
    if (element) {
        return blame(placing, orbit->row, element, error);
    }
    Orbit center;
    if (!hosts_center(&placing->table->rows, hosts, placing->builder->scene->gravity.constant,
                      body->mass, &center, error)) {
        return blame(placing, orbit->row, "around", error);
    }
    placing->rows[orbit->row] = (Progress){0};
    return hosts_place(body, center, elements_to_orbit(&orbit->elements, center.mu), error) ||
           blame(placing, orbit->row, NULL, error);
}

/* Places the row on top of the stack, or puts on it a host that must come first. */
static bool step(Placing *placing, Error *error)
{
    const uint32_t row = placing->stack.items[placing->stack.count - 1];
    const RowOrbit *orbit = placing->rows[row].orbit;
    HostRows hosts;
    placing->rows[row].waiting = true;
    if (!find_hosts(placing, orbit, &hosts, error)) {
        return blame(placing, row, "around", error);
    }
    for (size_t i = 0; i < hosts.count; i++) {
        const uint32_t host = hosts.rows[i];
        if (placing->rows[host].waiting) {
            refuse_circle(placing, row, host, error);
            return blame(placing, row, "around", error);
        }
        if (placing->rows[host].orbit) {
            return LIST_APPEND(&placing->stack, host) || error_no_memory(error);
        }
    }
    placing->stack.count--;
    return place(placing, orbit, &hosts, error);
}

static bool place_all(Placing *placing, Error *error)
{
    const BodyDetails *details = &placing->table->details;
    const TableBodyList *rows = &placing->table->rows;
    for (size_t i = 0; i < details->orbits.count; i++) {
        placing->rows[details->orbits.items[i].row].orbit = &details->orbits.items[i];
    }
    placing->heaviest = rows->count;
    for (size_t row = 0; row < rows->count; row++) {
        const bool heavier = placing->heaviest == rows->count ||
                             rows->items[row].mass > rows->items[placing->heaviest].mass;
        placing->heaviest = heavier && !placing->rows[row].orbit ? row : placing->heaviest;
    }
    for (uint32_t row = 0; row < rows->count; row++) {
        if (placing->rows[row].orbit && !LIST_APPEND(&placing->stack, row)) {
            return error_no_memory(error);
        }
        while (placing->stack.count > 0) {
            if (!step(placing, error)) {
                return false;
            }
        }
    }
    return true;
}

bool system_place(SceneBuilder *builder, Error *error)
{
    BodyTable *table = &builder->scene->data->bodies;
    if (table->details.orbits.count == 0 && !scene_next_section(builder->scene, "ring", NULL)) {
        return true;
    }
    Placing placing = {builder, table, .rows = NEW_ARRAY(Progress, table->rows.count + 1)};
    if (!placing.rows) {
        return error_no_memory(error);
    }
    const bool placed = directory_start(&placing.directory, &table->rows, error) &&
                        place_all(&placing, error) &&
                        system_add_rings(builder, &placing.directory, error);
    directory_release(&placing.directory);
    free(placing.rows);
    free(placing.stack.items);
    free(table->details.orbits.items);
    table->details = (BodyDetails){.looks = table->details.looks};
    return placed;
}
