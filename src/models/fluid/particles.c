#include "models/fluid/particles.h"

#include <stdlib.h>

#include "base/memory.h"

bool particles_reserve(Particles *particles, size_t wanted)
{
    if (wanted <= particles->capacity) {
        return true;
    }
    size_t capacity;
#define GROW_COLUMN(Type, name)                                            \
    capacity = particles->capacity;                                        \
    if (!memory_grow(&particles->name, &capacity, wanted, sizeof(Type))) { \
        return false;                                                      \
    }
    FOR_EACH_PARTICLE_COLUMN(GROW_COLUMN)
    particles->capacity = capacity;
    return true;
}

void particles_release(Particles *particles)
{
#define FREE_COLUMN(Type, name) free(particles->name);
    FOR_EACH_PARTICLE_COLUMN(FREE_COLUMN)
    *particles = (Particles){0};
}
