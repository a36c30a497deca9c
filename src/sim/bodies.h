/* Round bodies as a structure of arrays, in the scene's own units. A body's index is its id. All
 * zeros is an empty set. In two dimensions every z is 0. */
#ifndef GRAVITTY_SIM_BODIES_H
#define GRAVITTY_SIM_BODIES_H

#include <stdbool.h>
#include <stddef.h>

#include "sim/vector.h"

typedef struct Bodies {
    size_t count;
    size_t capacity;
    double *position[3];
    double *velocity[3];
    double *acceleration[3];
    double *mass;
    double *radius;
    bool *fixed;
} Bodies;

typedef struct Body {
    Vector position;
    Vector velocity;
    double mass;
    double radius;
    bool fixed; /* It never moves, whatever its velocity says. */
} Body;

/* Both fail when memory is short, and lose nothing. */
bool bodies_reserve(Bodies *bodies, size_t capacity);
bool bodies_append(Bodies *bodies, Body body);

void bodies_release(Bodies *bodies);

/* The first of the heaviest, or 0 when there are none. */
size_t bodies_heaviest(const Bodies *bodies);

double bodies_total_mass(const Bodies *bodies);

#endif
