/* A change of the selection or of the cut in a recording, beside the drawing of one whole frame. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "measure.h"
#include "models/model.h"
#include "render/renderer.h"

enum {
    ROUNDS = 7
};

typedef struct Show {
    Scene *scene;
    Model *model;
    Renderer *renderer;
    Snapshot snapshot;
} Show;

/* It goes back and forth between two values. */
typedef struct Change {
    const char *name;
    const char *cut;
    const char *key;
    const char *values[2];
} Change;

static void set(const Show *show, const char *key, const char *value)
{
    Error error;
    measure_require(model_change(show->model, show->scene, key, value, &error), &error);
}

static void fill_and_draw(Show *show, SnapshotParts parts)
{
    Error error;
    measure_require(model_fill(show->model, parts, &show->snapshot, &error), &error);
    RenderRequest seen = {.snapshot = &show->snapshot, .spec = {.width = 1280, .height = 720}};
    Camera camera = {0};
    camera_set(&camera, &show->scene->camera, (CameraCourse){.spun = 0.0}, &show->snapshot, 1.78f);
    seen.view = camera_view(&camera, &show->snapshot, 1.78f);
    measure_require(renderer_draw(show->renderer, &seen, &error) != NULL, &error);
}

static void go_to_other_frame(const Show *show)
{
    Error error;
    const Action step = {"step", .amount = show->model->ticks == 0 ? 1.0 : -1.0};
    measure_require(model_apply(show->model, &step, &error), &error);
    while (show->model->waiting) {
        measure_require(model_tick(show->model, &error), &error);
    }
}

/* The least CPU time of several rounds, by turns. The whole frame is a new one, as in play, but its
 * reading is not counted. The change's time includes its picture. */
static void measure_change(Show *show, const Change *change)
{
    double whole = INFINITY;
    double changed = INFINITY;
    set(show, "select.where", "");
    set(show, "select.cut", change->cut);
    for (size_t turn = 0; turn < ROUNDS; turn++) {
        go_to_other_frame(show);
        const double start = measure_cpu_ms();
        fill_and_draw(show, SNAPSHOT_PICTURE);
        const double middle = measure_cpu_ms();
        set(show, change->key, change->values[turn % 2]);
        fill_and_draw(show, SNAPSHOT_PICTURE | SNAPSHOT_SELECTED);
        whole = min_double(whole, middle - start);
        changed = min_double(changed, measure_cpu_ms() - middle);
    }
    measure_print_row(change->name, "whole-frame", changed, whole);
}

static double peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * (double)usage.ru_maxrss;
}

int main(int argc, char **argv)
{
    Error error;
    const Compute compute = {.pool = pool_create(1, &error), .simd = simd_best_level()};
    Show show = {.scene = scene_load(&(SceneRequest){.source = argv[argc - 1]}, &error)};
    measure_require(compute.pool && show.scene, &error);
    show.model = model_create(&(ModelConfig){show.scene, compute, .aspect = 1.78f}, &error);
    show.renderer = renderer_create(compute, &error);
    measure_require(show.model && show.renderer, &error);
    go_to_other_frame(&show);
    fill_and_draw(&show, SNAPSHOT_PICTURE);
    const double before = peak_bytes();

    static const Change changes[] = {
        {"select-where", "none", "select.where", {"type=1, z<90", "type=2, z<90"}},
        {"select-names", "none", "select.where", {"element!=Cu", "element!=Fe"}},
        {"select-cut", "z", "select.position", {"125", "126"}},
        {"select-cut-skin", "z", "select.position", {"243", "246"}}, /* Hides 1 or 2%. */
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        measure_change(&show, &changes[i]);
    }
    const double atoms = (double)show.snapshot.body_count;
    fprintf(stderr, "%.0f atoms: %.0f bytes an atom, of which selecting added %.1f\n", atoms,
            peak_bytes() / atoms, (peak_bytes() - before) / atoms);
    return EXIT_SUCCESS;
}
