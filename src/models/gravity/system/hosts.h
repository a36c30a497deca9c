/* The bodies that `around` names, and their centre of mass. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_HOSTS_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_HOSTS_H

#include "io/body_table.h"
#include "physics/integrators/kepler.h"

enum {
    MAX_ORBITED = 64
};

typedef struct NameIndex {
    StringTable names;
    LIST_OF(uint32_t) rows; /* By a name's number. */
} NameIndex;

/* A table's rows by name. All zeros is fit to be started and released. */
typedef struct Directory {
    const TableBodyList *bodies;
    NameIndex exact;
    NameIndex folded; /* In lower case. */
} Directory;

typedef struct HostRows {
    uint32_t rows[MAX_ORBITED];
    size_t count;
} HostRows;

bool directory_start(Directory *directory, const TableBodyList *bodies, Error *error);
void directory_release(Directory *directory);

/* `around` is a name, or names parted by commas. The case matters only where it tells two apart. */
bool directory_find(const Directory *directory, const char *around, HostRows *hosts, Error *error);

/* Where their centre of mass is, how it moves, and its mu for an orbiting body of this mass. It
 * fails unless that is above 0. */
bool hosts_center(const TableBodyList *bodies, const HostRows *hosts, double constant, double mass,
                  Orbit *center, Error *error);

/* Sets a row's state, or refuses one that is out of range. */
bool hosts_place(TableBody *body, Orbit center, Orbit orbit, Error *error);

#endif
