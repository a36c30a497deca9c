#include "models/gravity/wall.h"

static bool is_round(const WallSettings *wall)
{
    return wall->law == WALL_INVERSE || wall->law == WALL_QUADRATIC;
}

static bool is_beyond(const Scene *scene, Vector position)
{
    return vector_dot(position, position) >
           wall_settings(scene)->distance * wall_settings(scene)->distance;
}

/* Inwards, per unit of mass. The inverse law is singular at the wall, so `past` has a floor. */
static double pull_at(const Scene *scene, double past)
{
    if (wall_settings(scene)->law == WALL_QUADRATIC) {
        return wall_settings(scene)->strength * past * past;
    }
    const double floored = max_double(past, scene->gravity.shift);
    return scene->gravity.constant / (floored * floored);
}

/* The integral of pull_at from the wall. */
static double potential_at(const Scene *scene, double past)
{
    if (wall_settings(scene)->law == WALL_QUADRATIC) {
        return wall_settings(scene)->strength * past * past * past / 3.0;
    }
    const double shift = scene->gravity.shift;
    return scene->gravity.constant *
           (past < shift ? past / (shift * shift) : 2.0 / shift - 1.0 / past);
}

void wall_pull(const Scene *scene, Bodies *bodies)
{
    const WallSettings *wall = wall_settings(scene);
    for (size_t i = 0; is_round(wall) && i < bodies->count; i++) {
        const Vector position = vector_at(bodies->position, i);
        if (is_beyond(scene, position)) {
            const double distance = vector_length(position);
            vector_add_at(bodies->acceleration, i, position,
                          -pull_at(scene, distance - wall->distance) / distance);
        }
    }
}

/* The exact inverse law stops any body at the wall itself, but a step jumps over its spike, and
 * beyond that it only weakens. So the bounce that it would give is made here. */
bool wall_turn_back(const Scene *scene, Bodies *bodies)
{
    const WallSettings *wall = wall_settings(scene);
    bool turned = false;
    for (size_t i = 0; wall->law == WALL_INVERSE && i < bodies->count; i++) {
        const Vector position = vector_at(bodies->position, i);
        const double outward = vector_dot(vector_at(bodies->velocity, i), position);
        if (outward > 0.0 && is_beyond(scene, position)) {
            vector_add_at(bodies->velocity, i, position,
                          -2.0 * outward / vector_dot(position, position));
            turned = true;
        }
    }
    for (size_t axis = 0; wall->law == WALL_BOX && axis < scene->dimensions; axis++) {
        const double *position = bodies->position[axis];
        double *velocity = bodies->velocity[axis];
        for (size_t i = 0; i < bodies->count; i++) {
            if (fabs(position[i]) > wall_box_limit(wall, axis, bodies->radius[i])) {
                turned |= velocity[i] * position[i] > 0.0;
                velocity[i] = copysign(velocity[i], -position[i]);
            }
        }
    }
    return turned;
}

Vector wall_confine(const WallSettings *wall, Vector position, double radius)
{
    if (wall->law == WALL_BOX) {
        const double width = wall_box_limit(wall, 0, radius);
        const double height = wall_box_limit(wall, 1, radius);
        return (Vector){clamp_double(position.x, -width, width),
                        clamp_double(position.y, -height, height),
                        clamp_double(position.z, -height, height)};
    }
    const double distance = vector_length(position);
    return is_round(wall) && distance > wall->distance
               ? vector_scale(position, wall->distance / distance)
               : position;
}

double wall_energy(const Scene *scene, const Bodies *bodies)
{
    double energy = 0.0;
    for (size_t i = 0; is_round(wall_settings(scene)) && i < bodies->count; i++) {
        const Vector position = vector_at(bodies->position, i);
        if (is_beyond(scene, position)) {
            energy += bodies->mass[i] *
                      potential_at(scene, vector_length(position) - wall_settings(scene)->distance);
        }
    }
    return energy;
}
