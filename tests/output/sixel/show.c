#include "output/sixel/show.h"

#include "app/viewer.h"
#include "support/unit.h"

Show show_open(const char *scene_name, uint64_t seed)
{
    Error error;
    Show show = {unit_compute(2), scene_load(&(SceneRequest){.source = scene_name}, &error),
                 .model = NULL};
    assert_non_null(show.scene);
    show.model =
        model_create(&(ModelConfig){show.scene, show.compute, seed, .aspect = 16.0f / 9}, &error);
    show.renderer = renderer_create(show.compute, &error);
    assert_true(show.model && show.renderer);
    show_advance(&show, 0);
    return show;
}

void show_close(Show *show)
{
    snapshot_release(&show->snapshot);
    renderer_destroy(show->renderer);
    model_destroy(show->model);
    scene_destroy(show->scene);
    pool_destroy(show->compute.pool);
}

void show_advance(Show *show, int ticks)
{
    Error error;
    for (int i = 0; i < ticks; i++) {
        assert_true(model_tick(show->model, &error));
    }
    assert_true(model_fill(show->model, SNAPSHOT_PICTURE, &show->snapshot, &error));
}

const Image *show_draw(Show *show, ImageSpec spec)
{
    Error error;
    const Direction direction = {.camera = show->scene->camera,
                                 .look = show->scene->look,
                                 .camera_changes = 1,
                                 .look_changes = 1};
    Viewer viewer = {.aspect = image_spec_aspect(&spec)};
    viewer_direct(&viewer, &direction, &show->snapshot);
    const RenderRequest request = viewer_request(&viewer, &show->snapshot, spec);
    const Image *image = renderer_draw(show->renderer, &request, &error);
    assert_non_null(image);
    return image;
}
