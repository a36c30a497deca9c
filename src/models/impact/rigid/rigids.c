#include "models/impact/rigid/rigids.h"

#include <stdlib.h>

#include "base/portable_math.h"

/* The inverse of the Cholesky factor of `mass` times `inertia`. */
static Matrix agility_of(const Matrix *inertia, double mass)
{
    const Vector *rows = inertia->rows;
    const double xx = sqrt(mass * rows[0].x);
    const double yx = mass * rows[1].x / xx;
    const double zx = mass * rows[2].x / xx;
    const double yy = sqrt(mass * rows[1].y - yx * yx);
    const double zy = (mass * rows[2].y - zx * yx) / yy;
    const double zz = sqrt(mass * rows[2].z - zx * zx - zy * zy);
    return (Matrix){{{1.0 / xx, 0.0, 0.0},
                     {-yx / (xx * yy), 1.0 / yy, 0.0},
                     {(yx * zy - yy * zx) / (xx * yy * zz), -zy / (yy * zz), 1.0 / zz}}};
}

Vector rigid_spin_at(const Rigid *rigid, const Matrix *to_world)
{
    const Vector scaled_spin =
        matrix_apply(&rigid->inverse_root_inertia, matrix_apply_back(to_world, rigid->momentum));
    return matrix_apply(to_world, matrix_apply_back(&rigid->inverse_root_inertia, scaled_spin));
}

void rigid_refresh(Rigid *rigid)
{
    rigid->to_world = quaternion_matrix(rigid->orientation);
    rigid->spin = rigid_spin_at(rigid, &rigid->to_world);
}

static bool reserve(Rigids *rigids, size_t count)
{
    return bodies_reserve(&rigids->bodies, count) && LIST_RESERVE(&rigids->list, count);
}

/* Sets a body for which there is room, or adds it if `index` is the count. */
static void place(Rigids *rigids, size_t index, Rigid rigid, const Matrix *inertia,
                  const Launch *launch)
{
    const Matrix to_world = quaternion_matrix(launch->orientation);
    const Vector own = matrix_apply(inertia, matrix_apply_back(&to_world, launch->spin));
    rigid.orientation = launch->orientation;
    rigid.momentum = vector_scale(matrix_apply(&to_world, own), launch->mass);
    rigid.inverse_root_inertia = agility_of(inertia, launch->mass);
    rigid.group = launch->group;
    rigid_refresh(&rigid);

    Bodies *bodies = &rigids->bodies;
    if (index == bodies->count) {
        bodies_append(bodies, (Body){0});
        rigids->list.count++;
    }
    rigids->list.items[index] = rigid;
    vector_set_at(bodies->position, index, launch->position);
    vector_set_at(bodies->velocity, index, launch->velocity);
    bodies->mass[index] = launch->mass;
}

static void place_chunk(Rigids *rigids, size_t index, const Hull *hull, const Launch *launch)
{
    const Rigid rigid = {.hull = hull, .radius = hull->radius, .size = hull->size};
    place(rigids, index, rigid, &hull->inertia, launch);
}

bool rigids_add_chunk(Rigids *rigids, const Hull *hull, const Launch *launch)
{
    if (!reserve(rigids, rigids->list.count + 1)) {
        return false;
    }
    place_chunk(rigids, rigids->list.count, hull, launch);
    return true;
}

bool rigids_add_whole(Rigids *rigids, const Fracture *fracture, const Launch *launch)
{
    if (!reserve(rigids, rigids->list.count + 1)) {
        return false;
    }
    const Rigid rigid = {.whole = fracture,
                         .radius = fracture->reach,
                         .size =
                             portable_pow(fracture->volume / (double)fracture->count, 1.0 / 3.0)};
    const double moment = fracture->inertia;
    const Matrix inertia = {{{moment, 0, 0}, {0, moment, 0}, {0, 0, moment}}};
    place(rigids, rigids->list.count, rigid, &inertia, launch);
    return true;
}

bool rigids_shatter(Rigids *rigids, size_t index)
{
    const Rigid parent = rigids->list.items[index];
    const Fracture *fracture = parent.whole;
    if (!reserve(rigids, rigids->list.count + fracture->count)) {
        return false;
    }
    const Vector center = vector_at(rigids->bodies.position, index);
    const Vector velocity = vector_at(rigids->bodies.velocity, index);
    const double density = rigids->bodies.mass[index] / fracture->volume;
    for (size_t i = 0; i < fracture->count; i++) {
        const Hull *hull = fracture->hulls[i];
        const Vector arm = matrix_apply(&parent.to_world, hull->center);
        const Launch launch = {.position = vector_add(center, arm),
                               .velocity = vector_add(velocity, vector_cross(parent.spin, arm)),
                               .orientation = parent.orientation,
                               .spin = parent.spin,
                               .mass = density * hull->volume,
                               .group = parent.group};
        place_chunk(rigids, i == 0 ? index : rigids->list.count, hull, &launch);
    }
    return true;
}

void rigids_release(Rigids *rigids)
{
    bodies_release(&rigids->bodies);
    free(rigids->list.items);
    *rigids = (Rigids){0};
}

double rigids_kinetic_energy(const Rigids *rigids)
{
    double twice = 0.0;
    for (size_t i = 0; i < rigids->list.count; i++) {
        const Rigid *rigid = &rigids->list.items[i];
        const Vector velocity = vector_at(rigids->bodies.velocity, i);
        twice += rigids->bodies.mass[i] * vector_dot(velocity, velocity) +
                 vector_dot(rigid->spin, rigid->momentum);
    }
    return 0.5 * twice;
}
