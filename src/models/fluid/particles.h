/* The particles of the water and of the bodies' rings, as columns, in the solver's units. The
 * solver keeps them sorted by cell, so a particle's slot changes and its id does not. */
#ifndef GRAVITTY_MODELS_FLUID_PARTICLES_H
#define GRAVITTY_MODELS_FLUID_PARTICLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cglm/types-struct.h>

#include "base/simd.h"

/* Each particle is of one collision category, and ignores some. Two particles act on each other
 * unless either ignores the other's collision category. The bits above these two are the bodies'.
 */
enum {
    CATEGORY_WATER = 1 << 0,
    CATEGORY_STRAY = 1 << 1, /* Water that has got inside a body. */
    CATEGORY_FIRST_RING = 1 << 2,
};

/* clang-format off */
#define FOR_EACH_PARTICLE_COLUMN(row) \
    row(float, x)                     \
    row(float, y)                     \
    row(float, vx)                    \
    row(float, vy)                    \
    row(float, inverse_mass)          \
    row(float, foam)                  \
    row(uint32_t, category)                \
    row(uint32_t, ignores)            \
    row(uint32_t, id)
/* clang-format on */

/* Water is numbered from 0, and so are the rings' particles, ring after ring. */
typedef struct Particle {
#define PARTICLE_FIELD(Type, name) Type name;
    FOR_EACH_PARTICLE_COLUMN(PARTICLE_FIELD)
} Particle;

/* A column has this many finite values before its first slot and after its last, so a vector may be
 * read from anywhere that it would hold one slot of the last group. */
enum {
    COLUMN_MARGIN = 2 * SIMD_MAX_LANES
};

/* `column` is the address of the pointer to one, of 4-byte values, which is NULL at first. It keeps
 * the first `kept`. False when memory is short. */
bool column_resize(void *column, size_t kept, size_t capacity);
void column_release(void *items);

/* All zeros is empty. */
typedef struct Particles {
#define PARTICLE_COLUMN(Type, name) Type *name; /* NOLINT(bugprone-macro-parentheses) */
    FOR_EACH_PARTICLE_COLUMN(PARTICLE_COLUMN)
    size_t count;
    size_t capacity;
} Particles;

/* False when memory is short. */
bool particles_reserve(Particles *particles, size_t wanted);
void particles_release(Particles *particles);

static inline Particle particles_get(const Particles *particles, size_t slot)
{
#define GET_FIELD(Type, name) .name = particles->name[slot],
    return (Particle){FOR_EACH_PARTICLE_COLUMN(GET_FIELD)};
}

static inline void particles_set(const Particles *particles, size_t slot, Particle particle)
{
#define SET_FIELD(Type, name) particles->name[slot] = particle.name;
    FOR_EACH_PARTICLE_COLUMN(SET_FIELD)
}

static inline vec2s particles_position(const Particles *particles, size_t slot)
{
    return (vec2s){{particles->x[slot], particles->y[slot]}};
}

static inline vec2s particles_velocity(const Particles *particles, size_t slot)
{
    return (vec2s){{particles->vx[slot], particles->vy[slot]}};
}

static inline void particles_place(const Particles *particles, size_t slot, vec2s position,
                                   vec2s velocity)
{
    particles->x[slot] = position.x;
    particles->y[slot] = position.y;
    particles->vx[slot] = velocity.x;
    particles->vy[slot] = velocity.y;
}

static inline bool category_is_ring(uint32_t category)
{
    return category >= CATEGORY_FIRST_RING;
}

static inline uint32_t category_of_blob(size_t blob)
{
    return (uint32_t)CATEGORY_FIRST_RING << blob;
}

static inline size_t blob_of_category(uint32_t category)
{
    return (size_t)__builtin_ctz(category / CATEGORY_FIRST_RING);
}

#endif
