/* What the models' tests share: scenes, random bodies, and a model with its snapshot. */
#ifndef GRAVITTY_TESTS_MODELS_RIG_H
#define GRAVITTY_TESTS_MODELS_RIG_H

#include "base/random.h"
#include "models/gravity/settings.h"
#include "models/model.h"
#include "models/repel/settings.h"
#include "models/scene_load.h"
#include "physics/bodies.h"
#include "support/unit.h"

#define assert_vector_near(value, expected, tolerance) \
    assert_between(vector_length(vector_subtract((value), (expected))), 0.0, (tolerance))

/* LOAD_SCENE("splash", "scene.count=3"). Release it with scene_destroy. */
#define LOAD_SCENE(...) rig_load_scene((const char *const[]){__VA_ARGS__, NULL})
Scene *rig_load_scene(const char *const *name_and_overrides);

/* Newton's law with G = 1 for these rows, which it borrows. Needs no release. */
Scene rig_table_scene(TableBody *rows, size_t count);

/* A scene of that model with all else zero. It lasts until the program ends. */
Scene rig_scene(ModelKind model);

static inline GravityModelSettings *rig_gravity(const Scene *scene)
{
    return scene->own;
}

static inline RepelSettings *rig_repel(const Scene *scene)
{
    return scene->own;
}

/* Uniform in a square or a cube that reaches `reach` from the origin. */
Vector rig_random_vector(Random *random, double reach, size_t dimensions);

typedef struct Rig {
    Pool *pool; /* NULL when it is the caller's. */
    Model *model;
    Snapshot snapshot; /* Every part, after each of the calls below. */
} Rig;

Rig rig_start(const Scene *scene, uint64_t seed);
Rig rig_start_with(const Scene *scene, uint64_t seed, Compute compute);
void rig_run(Rig *rig, size_t ticks);
void rig_apply(Rig *rig, Action action);
void rig_press(Rig *rig, char key, Ray ray);
void rig_stop(Rig *rig);

/* Moves to a new, empty folder, and saves the run there as the w key does. rig_forget removes it.
 */
void rig_save(const Rig *rig, const Scene *scene);
void rig_forget(void);

/* The farthest that a body is from the same body of another run. */
double rig_distance(const Rig *first, const Rig *second);

/* The name of one of the model's actions, or of one that it does not know. */
const char *rig_any_action(const Rig *rig, uint64_t bits);

/* Adds a body, runs, and folds the state and the picture into `hash`. Destroys the scene. */
uint64_t rig_hash_run(uint64_t hash, Scene *scene, Compute compute, size_t ticks);

/* Fails unless the scene is refused as bad input, with `words` in the message. */
void rig_expect_refusal(const Scene *scene, const char *words);

Vector rig_position(const Rig *rig, size_t body);
Vector rig_velocity(const Rig *rig, size_t body);
Vector rig_vector(vec3s point);

/* Straight down onto that place of the stage. */
Ray rig_ray_at(float x, float y);

#endif
