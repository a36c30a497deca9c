#include "models/gravity/rescale.h"

#include <math.h>

#include "base/scalar.h"
#include "models/gravity/times.h"
#include "models/registry.h"
#include "models/scene_load.h"

/* A tick takes up to this many times more steps. Past that the show slows down. */
#define MAX_EXTRA_STEPS 8.0

static bool is_scenes_own(const SceneBuilder *builder, const char *name)
{
    const KeyState *key = builder_key(builder, name);
    return key->origin.line > 0 && !key->automatic;
}

/* The power of two nearest to a ratio, so that a small change of a key leaves the step alone and
 * its effect is seen. 1 if either time is endless. */
static double ratio_of(double time, double original)
{
    int exponent = 1;
    if (isnormal(time / original)) {
        frexp(sqrt(2.0) * time / original, &exponent);
    }
    return ldexp(1.0, exponent - 1);
}

static bool rescale_from(SceneBuilder *builder, Scene *original, Error *error)
{
    Scene *scene = builder->scene;
    if (system_settings(scene)->layout == LAYOUT_GALAXIES &&
        is_scenes_own(builder, "gravity.softening")) {
        scene->gravity.softening *=
            system_settings(scene)->galaxies.radius / system_settings(original)->galaxies.radius;
    }
    /* The count says how finely the same system is divided. */
    original->count = scene->count;
    GravityTimes now;
    GravityTimes before;
    if (!gravity_times(scene, &now, error) || !gravity_times(original, &before, error)) {
        return false;
    }
    const double tick = ratio_of(now.lap, before.lap);
    const bool exact = collision_settings(scene)->method == COLLISIONS_EVENT; /* At any step. */
    const double step = exact ? tick : min_double(ratio_of(now.encounter, before.encounter), tick);
    scene->time.dt = clamp_double(scene->time.dt * step, SMALLEST_STEP, LARGEST_STEP);
    if (is_scenes_own(builder, "time.substeps")) {
        scene->time.substeps *= (size_t)min_double(tick / step, MAX_EXTRA_STEPS);
    }
    if (is_scenes_own(builder, "time.speed_limit") && tick < 1.0) {
        scene->time.speed_limit /= tick;
    }
    return true;
}

bool gravity_rescale(SceneBuilder *builder, Error *error)
{
    if (builder->scene->file[0] || !builder->overridden || !is_scenes_own(builder, "time.dt")) {
        return true;
    }
    Scene *original = scene_load(&(SceneRequest){.source = builder->scene->name}, error);
    const bool done =
        original && (original->model != MODEL_GRAVITY || rescale_from(builder, original, error));
    scene_destroy(original);
    return done;
}
