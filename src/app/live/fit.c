#include "app/live/fit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/scalar.h"

static const double CELL_ASPECT = 2.0;

enum {
    MIN_COUNT = 12
};

static bool sets_scene_key(const SceneRequest *request)
{
    static const char section[] = "scene.";
    for (size_t i = 0; i < request->override_count; i++) {
        const char *key = request->overrides[i] + strspn(request->overrides[i], " \t");
        if (strncasecmp(key, section, strlen(section)) == 0) {
            return true;
        }
    }
    return false;
}

size_t fit_count(const SceneRequest *request, const Scene *scene, Area cells)
{
    const SceneModel *model = scene->schema->models[scene->model];
    const Footprint need = model->footprint ? model->footprint(scene) : (Footprint){0};
    if (cells.width == 0 || cells.height == 0 || need.area == 0.0 || scene->file[0] ||
        sets_scene_key(request)) {
        return SIZE_MAX;
    }
    const double height = min_double(CELL_ASPECT * cells.height, cells.width / need.aspect);
    const size_t count = (size_t)(need.aspect * height * height / need.area);
    return max_size(count - count % 2, MIN_COUNT); /* Even, so that spins can pair. */
}

Scene *fit_load(const SceneRequest *request, size_t count, Error *error)
{
    const char **overrides = NEW_ARRAY(const char *, request->override_count + 1);
    if (!overrides) {
        error_no_memory(error);
        return NULL;
    }
    char setting[SETTING_WORD_BYTES];
    snprintf(setting, sizeof setting, "scene.count=%zu", count);
    SceneRequest fitted = *request;
    for (size_t i = 0; i < request->override_count; i++) {
        overrides[i] = request->overrides[i];
    }
    overrides[fitted.override_count++] = setting;
    fitted.overrides = overrides;
    Scene *scene = scene_load(&fitted, error);
    free((void *)overrides);
    return scene;
}
