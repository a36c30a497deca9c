/* What a model says of its particles: ids and named columns, in the user's units. It borrows the
 * model's arrays, so it is made afresh for each use. */
#ifndef GRAVITTY_VIEW_PARTICLE_DATA_H
#define GRAVITTY_VIEW_PARTICLE_DATA_H

#include "base/scalar.h"
#include "base/vector.h"
#include "io/data_frame.h"

typedef struct ParticleData {
    size_t count;
    /* The columns before COLUMN_NAME, by index. Only the positions need be there. */
    double *motion[COLUMN_NAME];
    const bool *fixed; /* By index, in place of COLUMN_FIXED; may be NULL. */

    const DataFrame *frame; /* The other columns. */
    const uint32_t
        *ids; /* Each particle's row in `frame`, which is then its id; rising. NULL: its index. */
} ParticleData;

/* Particles whose every column is in the frame. */
static inline ParticleData particle_data_of(const DataFrame *frame)
{
    ParticleData data = {.count = frame->count, .frame = frame};
    for (size_t column = 0; column < COLUMN_NAME; column++) {
        data.motion[column] = frame->columns[column].values;
    }
    return data;
}

/* May be NaN, but for a position. */
static inline double particle_value(const ParticleData *data, size_t column, size_t i)
{
    if (column < COLUMN_NAME) {
        return data->motion[column] ? data->motion[column][i] : column == COLUMN_MASS;
    }
    return column == COLUMN_FIXED && data->fixed
               ? data->fixed[i]
               : data_frame_value(data->frame, column, data->ids ? data->ids[i] : i);
}

/* Three columns, such as those from COLUMN_VX. */
static inline Vector particle_vector(const ParticleData *data, size_t first, size_t i)
{
    return (Vector){particle_value(data, first, i), particle_value(data, first + 1, i),
                    particle_value(data, first + 2, i)};
}

static inline Vector particle_position(const ParticleData *data, size_t i)
{
    return vector_at(data->motion, i);
}

static inline double particle_mass(const ParticleData *data, size_t i)
{
    return max_double(particle_value(data, COLUMN_MASS, i), 0.0);
}

static inline double particle_radius(const ParticleData *data, size_t i)
{
    return max_double(particle_value(data, COLUMN_RADIUS, i), 0.0);
}

/* As the user knows it. */
static inline uint64_t particle_full_id(const ParticleData *data, size_t i)
{
    return data->ids ? data->ids[i] : data_frame_id(data->frame, i);
}

/* Its low bits, by which the picture tells one particle from another. */
static inline uint32_t particle_id(const ParticleData *data, size_t i)
{
    return (uint32_t)particle_full_id(data, i);
}

static inline BodyKind particle_kind(const ParticleData *data, size_t i)
{
    const BodyKind kind = (BodyKind)particle_value(data, COLUMN_KIND, i);
    return kind == BODY_UNSTATED ? BODY_PARTICLE : kind;
}

static inline bool particle_is_celestial(const ParticleData *data, size_t i)
{
    return particle_kind(data, i) == BODY_STAR || particle_kind(data, i) == BODY_PLANET;
}

static inline const char *particle_name(const ParticleData *data, size_t i)
{
    return data_frame_name(data->frame, data->ids ? data->ids[i] : i);
}

static inline bool particles_have_text(const ParticleData *data, size_t column)
{
    return data_frame_is_text(data->frame, column);
}

/* "" where it is not known. */
static inline const char *particle_text(const ParticleData *data, size_t column, size_t i)
{
    return data_frame_text(data->frame, column, data->ids ? data->ids[i] : i);
}

/* Whether their velocities are known. */
static inline bool particles_move(const ParticleData *data)
{
    return data->motion[COLUMN_VX] || data->motion[COLUMN_VY] || data->motion[COLUMN_VZ];
}

/* The index of the particle with this id, or the count if there is none. */
size_t particle_find(const ParticleData *data, uint32_t id);

size_t particles_count_celestial(const ParticleData *data);

/* Lists the heaviest of one kind, or of any for BODY_UNSTATED, heaviest first, as far as there is
 * room. Returns how many. */
size_t particles_rank_by_mass(const ParticleData *data, BodyKind kind, uint32_t *ranked,
                              size_t room);

#endif
