#include "app/driver/acting.h"

#include <string.h>
#include <strings.h>

#include "io/line_reader.h"
#include "models/action_text.h"

static bool is_named(const Action *action, const char *name)
{
    return strcmp(action->name, name) == 0;
}

/* The count after which an action given now takes effect. */
static uint64_t next_boundary(const Driver *driver)
{
    return driver->clock + (driver->run->model->type->recorded ? driver->stride : 0);
}

static bool set_key(Driver *driver, const char *name, const char *value, Error *error)
{
    Director *director = &driver->director;
    const CameraSettings camera = director->scene->camera;
    const PlotColumn plot = director->scene->look.plot;
    if (!model_change(driver->run->model, director->scene, name, value, error)) {
        return false;
    }
    if (strcasecmp(name, "camera.follow") == 0 &&
        !(director_check_followed(director, driver->run->model, error) &&
          director_find_followed(director, driver->run->model, error))) {
        director->scene->camera = camera;
        return false;
    }
    if (director->scene->look.plot != plot &&
        !annotator_check(&driver->run->annotator, driver->run->model, &director->scene->look,
                         error)) {
        director->scene->look.plot = plot;
        return false;
    }
    director_note_change(director, name);
    take_setting(&driver->take, next_boundary(driver), name);
    return true;
}

/* A take's model lives in the recorded window, and is only told of the real one. */
bool driver_tell_of_window(Driver *driver, Error *error)
{
    const Action window = {"window", .amount = driver->playlist.config.aspect};
    return driver->run->scene->script.take.aspect == 0.0f ||
           model_apply(driver->run->model, &window, error);
}

static bool act_on_model(Driver *driver, Action action, Error *error)
{
    Model *model = driver->run->model;
    take_action(&driver->take, next_boundary(driver), model->type->bindings, &action);
    if (action.phase == DRAG_BEGIN) {
        driver->drag_start = action.start;
    } else if (action.phase != DRAG_NONE && vec3f_length(driver->drag_start.direction) > 0.0f) {
        action.start = driver->drag_start;
    }
    return model_apply(model, &action, error) &&
           (!is_named(&action, "resize") || driver_tell_of_window(driver, error));
}

static bool check_hash(Driver *driver, const Cue *cue, Error *error)
{
    char hash[HASH_TEXT_BYTES];
    if (driver->departed || strcmp(cue->text, "unknown") == 0) {
        return true;
    }
    if (!take_hash(driver->run->model, hash, error)) {
        return false;
    }
    if (strcmp(hash, cue->text) != 0) {
        driver->departed = true;
        warnings_add(driver->run->scene->warnings,
                     "%s:%zu: by %g s the physics has taken another path than when it was recorded",
                     driver->run->scene->file, cue->line, cue->seconds);
    }
    return true;
}

static bool follow_cue(Driver *driver, const Cue *cue, Error *error)
{
    Action action;
    switch (cue->kind) {
    case CUE_SET:
        return set_key(driver, cue->key->name, cue->text, error) ||
               director_blame(&driver->director, cue, error);
    case CUE_DO:
        return action_parse(cue->text, driver->run->model->type->bindings, &action, error) &&
               act_on_model(driver, action, error);
    case CUE_HASH:
        break;
    }
    return check_hash(driver, cue, error);
}

bool driver_follow_cues(Driver *driver, Error *error)
{
    while (!driver->run->model->waiting && director_next_due(&driver->director) <= driver->clock) {
        if (!follow_cue(driver, director_take_cue(&driver->director), error)) {
            return false;
        }
    }
    return true;
}

bool action_sets_view(const Action *action)
{
    return is_named(action, "set") &&
           (strncasecmp(action->setting, "camera.", strlen("camera.")) == 0 ||
            strncasecmp(action->setting, "look.", strlen("look.")) == 0 ||
            strncasecmp(action->setting, "select.", strlen("select.")) == 0);
}

static void set_for_user(Driver *driver, Action action)
{
    char *value = action.setting;
    const char *name = line_trim(strsep(&value, "="));
    Error error;
    if (!value) {
        error_input(&driver->refusal, "expected section.key=value");
        return;
    }
    value = line_trim(value);
    if (!set_key(driver, name, value, &error)) {
        driver->refusal = error;
        return;
    }
    if (strcasecmp(name, "camera.follow") != 0) { /* The body may not be there at the next start. */
        changes_keep(&driver->playlist.changes, name, value);
    }
    driver->theme_chosen |= strcasecmp(name, "look.theme") == 0;
    if (strcasecmp(name, "camera.view") == 0) {
        camera_square_up(&driver->director.scene->camera, driver->director.direction.course);
    } else {
        driver->departed |= !action_sets_view(&action);
    }
}

bool driver_act_for_user(Driver *driver, Action action, Error *error)
{
    if (is_named(&action, "set")) {
        set_for_user(driver, action);
        return true;
    }
    if (!is_named(&action, "resize")) {
        driver->departed = true;
        return act_on_model(driver, action, error);
    }
    driver->playlist.config.aspect = (float)action.amount; /* The next scene's too. */
    return driver->run->scene->script.take.aspect > 0.0f ? driver_tell_of_window(driver, error)
                                                         : act_on_model(driver, action, error);
}
