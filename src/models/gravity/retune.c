/* Keys that change while the gravity model runs. */
#include "models/gravity/auto.h"
#include "models/gravity/state.h"
#include "models/gravity/wall.h"

/* Of a box, by discs and by balls. Near these they jam, and a step's bounces have no end. */
#define FULLEST_AREA 0.8
#define FULLEST_VOLUME 0.6

static double packing_of(const Scene *scene, const Bodies *bodies)
{
    const WallSettings *wall = wall_settings(scene);
    if (wall->law != WALL_BOX || collision_settings(scene)->method != COLLISIONS_EVENT) {
        return 0.0;
    }
    double share = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        const double size = bodies->radius[i] / wall->distance;
        share += scene->dimensions == 2 ? PI / 4.0 * size * size : PI / 6.0 * size * size * size;
    }
    return share / wall->aspect;
}

static bool check_packing(const Scene *scene, const Scene *before, const Bodies *bodies,
                          Error *error)
{
    const double packing = packing_of(scene, bodies);
    return packing <= (scene->dimensions == 2 ? FULLEST_AREA : FULLEST_VOLUME) ||
           packing <= packing_of(before, bodies) ||
           error_input(error, "the bodies would fill %.3g%% of that box, and jam", 100.0 * packing);
}

/* A stage that is framed by its wall keeps the wall in view, and its scale while the wall is no
 * larger than at first. */
static void frame_wall(Stage *stage, const Scene *scene)
{
    const WallSettings *wall = wall_settings(scene);
    stage->follows |= wall->law == WALL_NONE;
    if (stage->follows) {
        return;
    }
    const bool box = wall->law == WALL_BOX;
    const Vector corner = {box ? wall->aspect : 1.0, 1.0, scene->dimensions == 3 ? 1.0 : 0.0};
    const double reach = box ? vector_length(corner) : 1.0;
    const double radius =
        clamp_double(reach * wall->distance * stage->scale, STAGE_RADIUS, STAGE_FARTHEST);
    stage->framing.radius = (float)radius;
    stage->framing.extent = (vec2s){{(float)(radius * corner.x / reach), (float)(radius / reach)}};
}

bool gravity_retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    Gravity *gravity = (Gravity *)model;
    World *world = &gravity->world;
    if (change_is(change, "look.color_by")) {
        const ParticleData data = gravity_particles(gravity);
        return colors_state(&gravity->view.colors, &data, scene->look.color_by, "body", error);
    }
    if (!gravity_check_integrator(scene, error) ||
        !check_packing(scene, change->before, &world->bodies, error) ||
        !world_follow_keys(world, error)) {
        return false;
    }
    /* The integrator's history was of the old forces, and `auto` may now pick another. */
    stepper_release(&gravity->stepper);
    stepper_start(&gravity->stepper, world, model_time(model, change->before));
    gravity->watch.drift = 0.0;
    gravity->retuned = true;
    scene->gravity.softened &= !change_is(change, "gravity.softening");
    if (change_is(change, "wall.law") || change_is(change, "wall.distance") ||
        change_is(change, "wall.aspect")) {
        frame_wall(&gravity->view.stage, scene);
    }
    return true;
}
