#include "models/gravity/softening.h"

#include <math.h>

#include "base/portable_math.h"
#include "base/scalar.h"
#include "base/sort.h"

/* Of the crowd's size times the cube root of a typical body's share of the mass. For equal masses
 * that is about their spacing, and round a star it is a body's Hill radius. Either way a softened
 * encounter is not much quicker than an orbit. */
#define SOFTENING_SHARE 0.5

enum {
    SAMPLE_BODIES = 1024
};

typedef struct Typical {
    double distance; /* From the middle. */
    double mass_share;
    double radius;
} Typical;

static Typical typical_row(const BodyTable *table, size_t massive)
{
    const TableBody *sample[SAMPLE_BODIES];
    const size_t stride = divide_up(massive, SAMPLE_BODIES);
    size_t count = 0, seen = 0;
    double total = 0.0;
    for (const TableBody *row = table->rows.items; seen < massive; row++) {
        total += row->mass;
        if (row->mass > 0.0 && seen++ % stride == 0) {
            sample[count++] = row;
        }
    }
    double values[SAMPLE_BODIES], squares[SAMPLE_BODIES] = {0}, masses[SAMPLE_BODIES];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++) {
            values[i] = sample[i]->position[axis];
        }
        const double middle = median(values, count);
        for (size_t i = 0; i < count; i++) {
            const double offset = sample[i]->position[axis] - middle;
            squares[i] += offset * offset;
        }
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = sample[i]->radius;
        masses[i] = sample[i]->mass;
    }
    return (Typical){sqrt(median(squares, count)), median(masses, count) / total,
                     median(values, count)};
}

static Typical typical_made_up(const Scene *scene)
{
    const SystemSettings *system = system_settings(scene);
    const double share = 1.0 / (double)scene->count;
    switch (system->layout) {
    case LAYOUT_GALAXIES:
        return (Typical){0.5 * system->galaxies.radius, share, 0.0};
    case LAYOUT_CLUSTER:
        return (Typical){system->cluster.radius, share, 0.0};
    case LAYOUT_GAS:
        return (Typical){wall_settings(scene)->distance, share, 1.0};
    default:
        return (Typical){system->spread, share, system->largest};
    }
}

double gravity_softening(const Scene *scene, size_t *massive)
{
    const bool table = scene_has_table(scene);
    *massive = table ? 0 : scene->count + 1;
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        *massive += scene->data->bodies.rows.items[i].mass > 0.0;
    }
    if (scene->time.integrator != INTEGRATOR_AUTO || scene->gravity.law != GRAVITY_NEWTON ||
        scene->gravity.constant == 0.0 || *massive <= RADAU_MAX_BODIES ||
        !gravity_needs_tree(&scene->gravity, *massive)) {
        return 0.0;
    }
    const Typical typical =
        table ? typical_row(&scene->data->bodies, *massive) : typical_made_up(scene);
    if (collision_settings(scene)->method != COLLISIONS_NONE && typical.radius > 0.0) {
        return 0.0;
    }
    return SOFTENING_SHARE * typical.distance * portable_pow(typical.mass_share, 1.0 / 3.0);
}
