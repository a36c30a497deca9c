#include "models/replay/cloud.h"

#include "base/sort.h"
#include "io/binary/particle_types.h"

/* The share of the sample that is framed, and the room round that. */
#define FRAMED_SHARE 0.9
#define MARGIN 1.4

/* A box is filled if that share reaches so far along a side, of the 0.45 of an even spread. */
#define FILLING_REACH 0.2

/* A disc's height is less than this share of its radius. */
#define THIN 0.3

enum {
    MAX_SAMPLES = 2048,
    FEWEST_SHINING = MAX_SAMPLES / 64, /* With fewer, all the matter is framed. */
};

typedef struct Sample {
    Vector places[MAX_SAMPLES];
    size_t count;
} Sample;

static void take_sample(const ParticleData *data, bool shining, Sample *sample)
{
    const size_t tries = min_size(data->count, MAX_SAMPLES);
    sample->count = 0;
    for (size_t k = 0; k < tries; k++) {
        /* Even steps could all fall in one plane of a lattice. */
        const size_t stride = data->count / tries;
        const size_t i = (size_t)((uint64_t)k * data->count / tries) + k * 7919 % stride;
        if (!shining || !particle_type_is_dark(particle_name(data, i))) {
            sample->places[sample->count++] = particle_position(data, i);
        }
    }
}

static double framed_reach(double *distances, size_t count)
{
    sort_doubles(distances, count);
    return count > 0 ? distances[(size_t)(FRAMED_SHARE * (double)count)] : 0.0;
}

Bulk cloud_bulk(const ParticleData *data)
{
    Sample sample;
    take_sample(data, true, &sample);
    if (sample.count < FEWEST_SHINING) {
        take_sample(data, false, &sample);
    }
    double values[MAX_SAMPLES];
    double center[3];
    double half[3];
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < sample.count; i++) {
            const Vector place = sample.places[i];
            values[i] = axis == 0 ? place.x : axis == 1 ? place.y : place.z;
        }
        center[axis] = median(values, sample.count);
        for (size_t i = 0; i < sample.count; i++) {
            values[i] = fabs(values[i] - center[axis]);
        }
        half[axis] = framed_reach(values, sample.count);
    }
    for (size_t i = 0; i < sample.count; i++) {
        values[i] = vector_length(vector_subtract(sample.places[i], vector_of(center)));
    }
    return (Bulk){.center = vector_of(center),
                  .radius = framed_reach(values, sample.count),
                  .half_size = vector_of(half)};
}

bool cloud_fills_box(const ParticleData *data)
{
    const SimulationBox *box = &data->frame->box;
    const Bulk bulk = cloud_bulk(data);
    return box->present && (bulk.half_size.x > FILLING_REACH * box->edges[0][0] ||
                            bulk.half_size.y > FILLING_REACH * box->edges[1][1] ||
                            bulk.half_size.z > FILLING_REACH * box->edges[2][2]);
}

Stage cloud_stage(const ParticleData *data, bool flat)
{
    const Bulk bulk = cloud_bulk(data);
    return stage_around(bulk, MARGIN,
                        flat                                    ? STAGE_SHEET
                        : bulk.half_size.z < THIN * bulk.radius ? STAGE_DISC
                                                                : STAGE_BALL);
}
