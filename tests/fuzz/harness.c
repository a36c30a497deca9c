#include "fuzz/harness.h"

#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "models/model.h"

enum {
    MAX_FRAMES = 8
};

static void require_safe(const char *text)
{
    char *copy = strdup(text);
    REQUIRE(copy);
    text_make_safe(copy);
    REQUIRE(strcmp(copy, text) == 0);
    free(copy);
}

void require_refusal(const Error *error)
{
    REQUIRE(error->kind == ERROR_INPUT && error->message[0]);
    require_safe(error->message);
}

static bool is_finite(vec3s point)
{
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

/* Returns a sum that tells one frame from another. */
static double check_frame(Model *model, Snapshot *snapshot)
{
    Error error;
    snapshot_clear(snapshot);
    REQUIRE(replay_model.fill(model, SNAPSHOT_PICTURE | SNAPSHOT_RECORDS, snapshot, &error));
    REQUIRE(is_finite(snapshot->framing.center) && isfinite(snapshot->framing.radius));
    REQUIRE(snapshot->records.count == snapshot->body_count && isfinite(snapshot->time));
    REQUIRE(snapshot->extras.count == snapshot->body_count * snapshot->extra_count);
    require_safe(snapshot->status);
    double sum = 0.0;
    for (size_t i = 0; i < snapshot->body_count; i++) {
        const Sphere *sphere = &snapshot->spheres.items[i];
        const BodyRecord *record = &snapshot->records.items[i];
        REQUIRE(is_finite(sphere->center) && sphere->radius > 0.0f && isfinite(sphere->radius));
        REQUIRE(isfinite(record->position[0]));
        REQUIRE(i == 0 || record[-1].id <= record->id);
        require_safe(record->name);
        sum += 1.0 + sphere->center.x + 3.0 * sphere->center.y;
    }
    for (size_t i = 0; i < snapshot->legend.count; i++) {
        require_safe(snapshot->legend.items[i].text);
    }
    return sum;
}

static bool settle(Model *model, bool done, Error *error)
{
    while (done && model->waiting) {
        done = replay_model.tick(model, error);
    }
    return done;
}

static bool apply(Model *model, const Action *action, Error *error)
{
    return binding_named(replay_model.bindings, action->name)->to_model(model, action, error);
}

/* A frame that is sought must be the one that was played. */
static bool play(Model *model, Snapshot *snapshot, Error *error)
{
    static const Action moves[] = {
        {"step", .amount = -1}, {"seek", .amount = 0.0}, {"step", .amount = 2},
        {"seek", .amount = 1},  {"seek", .amount = 0.5}, {"step", .amount = 9},
    };
    double sums[MAX_FRAMES] = {0};
    while (!model->ended && model->ticks < MAX_FRAMES) {
        sums[model->ticks] = check_frame(model, snapshot);
        if (!settle(model, replay_model.tick(model, error), error)) {
            return false;
        }
    }
    const uint64_t last = model->ended ? model->ticks : UINT64_MAX;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        for (size_t press = 0; press < 3; press++) {
            REQUIRE(apply(model, &(Action){.name = press < 2 ? "color" : "size"}, error));
        }
        if (!settle(model, apply(model, &moves[i], error), error)) {
            REQUIRE(last == UINT64_MAX);
            return false;
        }
        const double sum = check_frame(model, snapshot);
        REQUIRE(model->ticks <= last && (model->ticks >= MAX_FRAMES || sum == sums[model->ticks]));
    }
    return true;
}

void fuzz_bodies(const char *format, const uint8_t *bytes, size_t length)
{
    const int file = memfd_create("input", 0);
    REQUIRE(file >= 0 && write(file, bytes, length) == (ssize_t)length);
    char path[64];
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    Error error = {0};
    Scene *scene = scene_load(&(SceneRequest){.source = path, .input_format = format}, &error);
    bool accepted = scene != NULL;
    if (scene && scene->data->recording) {
        Snapshot snapshot = {0};
        Model *model = model_create(&(ModelConfig){.scene = scene}, &error);
        REQUIRE(model);
        accepted = play(model, &snapshot, &error);
        snapshot_release(&snapshot);
        model_destroy(model);
    }
    if (!accepted) {
        require_refusal(&error);
    }
    scene_destroy(scene);
    close(file);
}
