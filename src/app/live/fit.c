#include "app/live/fit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/scalar.h"

/* A scene fills a rectangle of its aspect, and each particle needs `area` of that, in squares of a
 * cell's width. The areas are judged from tools/contact_sheets.sh. */
static const struct {
    const char *scene;
    double aspect;
    double area;
} needs[] = {
    {"gas", 1.6, 6.0},  {"disc", 1.0, 16.0},    {"ball", 1.0, 9.0},  {"sphere", 1.0, 10.5},
    {"box", 1.0, 21.0}, {"thomson", 1.0, 16.0}, {"atom", 1.0, 50.0}, {"cluster", 1.0, 4.5},
};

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

size_t fit_count(const SceneRequest *request, Area cells)
{
    if (cells.width == 0 || cells.height == 0 || request->input_format || sets_scene_key(request)) {
        return SIZE_MAX;
    }
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (strcasecmp(request->source, needs[i].scene) == 0) {
            const double height =
                min_double(CELL_ASPECT * cells.height, cells.width / needs[i].aspect);
            const size_t count = (size_t)(needs[i].aspect * height * height / needs[i].area);
            return max_size(count - count % 2, MIN_COUNT); /* Even, so that spins can pair. */
        }
    }
    return SIZE_MAX;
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
