#include "models/rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/save.h"
#include "base/scalar.h"

__attribute__((constructor)) static void choose_tests(void)
{
    unit_keep_threaded_tests();
}

Scene *rig_load_scene(const char *const *name_and_overrides)
{
    SceneRequest request = {.source = name_and_overrides[0], .overrides = name_and_overrides + 1};
    while (request.overrides[request.override_count]) {
        request.override_count++;
    }
    Error error;
    Scene *scene = scene_load(&request, &error);
    if (!scene) {
        fail_msg("%s", error.message);
    }
    assert_non_null(scene);
    return scene;
}

typedef struct SceneRoom {
    struct SceneRoom *older;
    SceneData data;
    union {
        GravityModelSettings gravity;
        RepelSettings repel;
    } own;
} SceneRoom;

Scene rig_scene(ModelKind model)
{
    static SceneRoom *volatile newest;
    SceneRoom *room = calloc(1, sizeof *room);
    assert_non_null(room);
    room->older = newest;
    newest = room;
    return (Scene){.model = model, .data = &room->data, .own = &room->own};
}

Scene rig_table_scene(TableBody *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        rows[i].name = rows[i].name ? rows[i].name : "";
        rows[i].line = (uint32_t)i + 2;
    }
    const Scene room = rig_scene(MODEL_GRAVITY);
    room.data->bodies.rows = (TableBodyList){rows, count, count};
    rig_gravity(&room)->collisions =
        (CollisionSettings){.power = 60.0, .restitution = 1.0, .static_push = 1.0};
    return (Scene){
        .data = room.data,
        .own = room.own,
        .dimensions = 3,
        .bodies_path = "bodies.csv",
        .time = {.dt = 0.002,
                 .substeps = 8,
                 .integrator = INTEGRATOR_VERLET,
                 .precision = PRECISION_DOUBLE},
        .look.color_by = "auto",
        .gravity = {.constant = 1.0, .law = GRAVITY_NEWTON, .shift = 6.5},
    };
}

Vector rig_random_vector(Random *random, double reach, size_t dimensions)
{
    Vector vector;
    vector.x = random_between(random, -reach, reach);
    vector.y = random_between(random, -reach, reach);
    vector.z = dimensions == 3 ? random_between(random, -reach, reach) : 0.0;
    return vector;
}

static void require(bool succeeded, const Error *error)
{
    if (!succeeded) {
        fail_msg("%s", error->message);
    }
    assert_true(succeeded);
}

Rig rig_start_with(const Scene *scene, uint64_t seed, Compute compute)
{
    Error error;
    Rig rig = {.model =
                   model_create(&(ModelConfig){scene, compute, seed, 1.0f, false, false}, &error)};
    require(rig.model != NULL, &error);
    rig_run(&rig, 0);
    return rig;
}

Rig rig_start(const Scene *scene, uint64_t seed)
{
    const Compute compute = unit_compute(1);
    Rig rig = rig_start_with(scene, seed, compute);
    rig.pool = compute.pool;
    return rig;
}

void rig_run(Rig *rig, size_t ticks)
{
    Error error;
    for (size_t i = 0; i < ticks; i++) {
        require(model_tick(rig->model, &error), &error);
    }
    require(model_fill(rig->model, SNAPSHOT_PICTURE | SNAPSHOT_RECORDS | SNAPSHOT_MEASURES,
                       &rig->snapshot, &error),
            &error);
}

void rig_apply(Rig *rig, Action action)
{
    Error error;
    require(model_apply(rig->model, &action, &error), &error);
    rig_run(rig, 0);
}

void rig_press(Rig *rig, char key, Ray ray)
{
    const Binding *const tables[] = {rig->model->type->bindings, NULL};
    const Binding *binding = binding_for_key(tables, (const char[]){key, '\0'});
    assert_non_null(binding);
    rig_apply(rig, (Action){binding->name, .amount = binding->amount, .ray = ray});
}

void rig_save(const Rig *rig, const Scene *scene)
{
    char folder[] = "/tmp/gravitty-saved-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    const Compute compute = unit_compute(1);
    Error outcome;
    save_table(rig->model, scene, compute, &outcome);
    pool_destroy(compute.pool);
    require(outcome.kind == ERROR_NONE, &outcome);
}

void rig_forget(void)
{
    char folder[PATH_MAX];
    remove("gravitty-001.csv");
    remove("gravitty-001.state");
    remove("gravitty-001.ini");
    assert_true(getcwd(folder, sizeof folder) && chdir("/") == 0 && rmdir(folder) == 0);
}

double rig_distance(const Rig *first, const Rig *second)
{
    assert_int_equal(first->snapshot.records.count, second->snapshot.records.count);
    double farthest = 0.0;
    for (size_t i = 0; i < first->snapshot.records.count; i++) {
        const double distance =
            vector_length(vector_subtract(rig_position(first, i), rig_position(second, i)));
        assert_true(isfinite(distance));
        farthest = max_double(farthest, distance);
    }
    return farthest;
}

const char *rig_any_action(const Rig *rig, uint64_t bits)
{
    const Binding *bindings = rig->model->type->bindings;
    size_t count = 0;
    while (bindings[count].name) {
        count++;
    }
    const char *name = bindings[bits % (count + 1)].name;
    return name ? name : "unknown";
}

void rig_stop(Rig *rig)
{
    model_destroy(rig->model);
    snapshot_release(&rig->snapshot);
    pool_destroy(rig->pool);
}

uint64_t rig_hash_run(uint64_t hash, Scene *scene, Compute compute, size_t ticks)
{
    Rig rig = rig_start_with(scene, 5, compute);
    rig_apply(&rig, (Action){.name = "add", .ray = rig_ray_at(7.0f, 3.0f)});
    rig_run(&rig, ticks);
    const Snapshot *snapshot = &rig.snapshot;
    for (size_t i = 0; i < snapshot->records.count; i++) {
        const Vector motion[] = {rig_position(&rig, i), rig_velocity(&rig, i)};
        hash = unit_hash(hash, motion, sizeof motion);
    }
    hash = unit_hash(hash, snapshot->spheres.items, snapshot->spheres.count * sizeof(Sphere));
    hash = unit_hash(hash, &snapshot->energy, sizeof snapshot->energy);
    rig_stop(&rig);
    scene_destroy(scene);
    return hash;
}

void rig_expect_refusal(const Scene *scene, const char *words)
{
    Error error;
    const Compute compute = unit_compute(1);
    assert_null(model_create(&(ModelConfig){scene, compute, 1, 1.0f, false, false}, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    require(strstr(error.message, words) != NULL, &error);
    pool_destroy(compute.pool);
}

Vector rig_position(const Rig *rig, size_t body)
{
    const double *position = rig->snapshot.records.items[body].position;
    return (Vector){position[0], position[1], position[2]};
}

Vector rig_velocity(const Rig *rig, size_t body)
{
    const double *velocity = rig->snapshot.records.items[body].velocity;
    return (Vector){velocity[0], velocity[1], velocity[2]};
}

Vector rig_vector(vec3s point)
{
    return (Vector){point.x, point.y, point.z};
}

Ray rig_ray_at(float x, float y)
{
    return (Ray){{{x, y, 30.0f}}, {{0.0f, 0.0f, -1.0f}}};
}
