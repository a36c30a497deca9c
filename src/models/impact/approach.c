#include "models/impact/approach.h"

#include "base/portable_math.h"
#include "base/scalar.h"
#include "view/snapshot.h"

#define TOTAL_MASS (PLANET_MASS + ASTEROID_MASS)
#define CONTACT_DISTANCE (PLANET_RADIUS + ASTEROID_RADIUS)

/* They meet after this much playback, unless they would start farther apart than this. */
#define LEAD_TICKS (2.5 * TICKS_PER_SECOND)
#define FARTHEST_START (12.0 * CONTACT_DISTANCE)

/* Radians from the x axis: the hit is on the right of the side that the camera sees. */
#define SITE_BEARING (-0.42)

/* Radians in a time unit. */
#define PLANET_SPIN 0.12
#define ASTEROID_SPIN 0.5

double approach_escape_speed(const Scene *scene)
{
    return sqrt(2.0 * scene->gravity.constant * TOTAL_MASS / CONTACT_DISTANCE);
}

static Vector heading(double bearing)
{
    return (Vector){portable_cos(bearing), portable_sin(bearing), 0.0};
}

/* Undoes steps one by one, so that the same steps bring them back. Stops early at the top of a
 * bound orbit. */
static void run_backwards(const Scene *scene, Vector *offset, Vector *velocity)
{
    const double dt = scene->time.dt;
    for (size_t step = 0; (double)step < LEAD_TICKS * (double)scene->time.substeps; step++) {
        const Vector earlier = vector_along(*offset, *velocity, -dt);
        const double distance = vector_length(earlier);
        if (distance <= vector_length(*offset) || distance > FARTHEST_START) {
            return;
        }
        const double pull = scene->gravity.constant * TOTAL_MASS / (distance * distance * distance);
        *offset = earlier;
        *velocity = vector_along(*velocity, earlier, pull * dt);
    }
}

Approach approach_plan(const Scene *scene)
{
    /* Past a right angle, the closest approach draws away instead. */
    const double quarters = impact_settings(scene)->angle / 90.0;
    Vector offset =
        vector_scale(heading(SITE_BEARING), CONTACT_DISTANCE * max_double(quarters, 1.0));
    Vector velocity = vector_scale(heading(SITE_BEARING + 0.5 * PI * min_double(quarters, 1.0)),
                                   -impact_settings(scene)->speed * approach_escape_speed(scene));
    run_backwards(scene, &offset, &velocity);

    const double rate = 1.0 / impact_time_unit(scene->gravity.constant);
    const Quaternion tilt = quaternion_turn(NO_ROTATION, (Vector){-0.25, 0.3, 0.0});
    const Vector pole = matrix_apply((Matrix[]){quaternion_matrix(tilt)}, (Vector){0, 0, 1});
    return (Approach){
        .planet = {.position = vector_scale(offset, -ASTEROID_MASS / TOTAL_MASS),
                   .velocity = vector_scale(velocity, -ASTEROID_MASS / TOTAL_MASS),
                   .orientation = tilt,
                   .spin = vector_scale(pole, PLANET_SPIN * rate),
                   .mass = PLANET_MASS},
        .asteroid = {.position = vector_scale(offset, PLANET_MASS / TOTAL_MASS),
                     .velocity = vector_scale(velocity, PLANET_MASS / TOTAL_MASS),
                     .orientation = NO_ROTATION,
                     .spin = vector_scale((Vector){0.0, -0.8, 0.6}, ASTEROID_SPIN * rate),
                     .mass = ASTEROID_MASS},
    };
}
