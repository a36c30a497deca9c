#include "physics/bodies.h"

#include <stdlib.h>

#include "base/memory.h"

static bool grow_column(double **column, size_t capacity, size_t wanted)
{
    return memory_grow(column, &capacity, wanted, sizeof **column);
}

bool bodies_reserve(Bodies *bodies, size_t capacity)
{
    const size_t old = bodies->capacity;
    if (capacity <= old) {
        return true;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!grow_column(&bodies->position[axis], old, capacity) ||
            !grow_column(&bodies->velocity[axis], old, capacity) ||
            !grow_column(&bodies->acceleration[axis], old, capacity)) {
            return false;
        }
    }
    size_t id_capacity = old;
    /* Every column grows to the same room, which the last one records. */
    return grow_column(&bodies->mass, old, capacity) &&
           grow_column(&bodies->radius, old, capacity) &&
           memory_grow(&bodies->id, &id_capacity, capacity, sizeof *bodies->id) &&
           memory_grow(&bodies->fixed, &bodies->capacity, capacity, sizeof *bodies->fixed);
}

void bodies_put(Bodies *bodies, size_t index, Body body)
{
    vector_set_at(bodies->position, index, body.position);
    vector_set_at(bodies->velocity, index, body.fixed ? (Vector){0} : body.velocity);
    bodies->mass[index] = body.mass;
    bodies->radius[index] = body.radius;
    bodies->fixed[index] = body.fixed;
}

bool bodies_append(Bodies *bodies, Body body)
{
    if (!bodies_reserve(bodies, bodies->count + 1)) {
        return false;
    }
    const size_t i = bodies->count++;
    bodies_put(bodies, i, body);
    bodies->id[i] = bodies->next_id++;
    return true;
}

void bodies_move(Bodies *bodies, size_t to, size_t from)
{
    vector_set_at(bodies->position, to, vector_at(bodies->position, from));
    vector_set_at(bodies->velocity, to, vector_at(bodies->velocity, from));
    vector_set_at(bodies->acceleration, to, vector_at(bodies->acceleration, from));
    bodies->mass[to] = bodies->mass[from];
    bodies->radius[to] = bodies->radius[from];
    bodies->fixed[to] = bodies->fixed[from];
    bodies->id[to] = bodies->id[from];
}

void bodies_release(Bodies *bodies)
{
    for (int axis = 0; axis < 3; axis++) {
        free(bodies->position[axis]);
        free(bodies->velocity[axis]);
        free(bodies->acceleration[axis]);
    }
    free(bodies->mass);
    free(bodies->radius);
    free(bodies->fixed);
    free(bodies->id);
    *bodies = (Bodies){0};
}

size_t bodies_heaviest(const Bodies *bodies)
{
    size_t heaviest = 0;
    for (size_t i = 1; i < bodies->count; i++) {
        if (bodies->mass[i] > bodies->mass[heaviest]) {
            heaviest = i;
        }
    }
    return heaviest;
}

double bodies_total_mass(const Bodies *bodies)
{
    double total = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        total += bodies->mass[i];
    }
    return total;
}

size_t bodies_count_massive(const Bodies *bodies)
{
    size_t count = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        count += bodies->mass[i] > 0.0;
    }
    return count;
}
