#include "models/fluid/particles.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"

bool column_resize(void *column, size_t kept, size_t capacity)
{
    uint32_t *room = NEW_ARRAY(uint32_t, capacity + 2 * (size_t)COLUMN_MARGIN);
    if (!room) {
        return false;
    }
    uint32_t *items = room + COLUMN_MARGIN;
    uint32_t *old;
    memcpy(&old, column, sizeof old);
    if (old) {
        memcpy(items, old, kept * sizeof *items);
    }
    column_release(old);
    memcpy(column, &items, sizeof items);
    return true;
}

void column_release(void *items)
{
    if (items) {
        free((uint32_t *)items - COLUMN_MARGIN);
    }
}

bool particles_reserve(Particles *particles, size_t wanted)
{
    if (wanted <= particles->capacity) {
        return true;
    }
    const size_t capacity = max_size(wanted, particles->capacity + particles->capacity / 2);
#define GROW_COLUMN(Type, name)                                            \
    if (!column_resize(&particles->name, particles->capacity, capacity)) { \
        return false;                                                      \
    }
    FOR_EACH_PARTICLE_COLUMN(GROW_COLUMN)
    particles->capacity = capacity;
    return true;
}

void particles_release(Particles *particles)
{
#define FREE_COLUMN(Type, name) column_release(particles->name);
    FOR_EACH_PARTICLE_COLUMN(FREE_COLUMN)
    *particles = (Particles){0};
}
