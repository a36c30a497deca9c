/* Round bodies as a structure of arrays, in the scene's own units. Ids count up from 0 as bodies
 * are added and are never used again, so they rise with the index, and equal it until a body is
 * removed. All zeros is an empty set. In two dimensions every z is 0. */
#ifndef GRAVITTY_PHYSICS_BODIES_H
#define GRAVITTY_PHYSICS_BODIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/vector.h"

typedef struct Bodies {
    size_t count;
    size_t capacity;
    double *position[3];
    double *velocity[3];
    double *acceleration[3];
    double *mass;
    double *radius;
    bool *fixed;
    uint32_t *id;
    uint32_t next_id;
} Bodies;

typedef struct Body {
    Vector position;
    Vector velocity;
    double mass;
    double radius;
    bool fixed; /* It never moves, whatever its velocity says. */
} Body;

static inline Body bodies_at(const Bodies *bodies, size_t index)
{
    return (Body){vector_at(bodies->position, index), vector_at(bodies->velocity, index),
                  bodies->mass[index], bodies->radius[index], bodies->fixed[index]};
}

/* Leaves its id and its acceleration as they are. */
void bodies_put(Bodies *bodies, size_t index, Body body);

/* Both fail when memory is short, and lose nothing. */
bool bodies_reserve(Bodies *bodies, size_t capacity);
bool bodies_append(Bodies *bodies, Body body);

/* Overwrites a body with another, id and all: the way to close the gaps that removed bodies leave.
 */
void bodies_move(Bodies *bodies, size_t to, size_t from);

void bodies_release(Bodies *bodies);

/* The first of the heaviest, or 0 when there are none. */
size_t bodies_heaviest(const Bodies *bodies);

double bodies_total_mass(const Bodies *bodies);

/* How many have any mass. */
size_t bodies_count_massive(const Bodies *bodies);

#endif
