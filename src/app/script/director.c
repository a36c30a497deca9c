#include "app/script/director.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/portable_math.h"
#include "base/scalar.h"
#include "base/text.h"
#include "models/action_text.h"
#include "view/targets.h"

static const double NO_AUTO[MAX_KEY_PARTS] = {0};

/* In degrees: how far from square on a bared side is seen, and from where a bared bottom is. */
static const double FACE_SLANT = 28.6;
static const double FROM_BELOW = -60.0;

static double *field_of(void *values, const Key *key)
{
    return (double *)((char *)values + key->offset);
}

static Keyframe keyframe_of(Scene *scene, const Key *key, double seconds)
{
    Keyframe keyframe = {.seconds = seconds};
    memcpy(keyframe.value, field_of(scene, key), key_parts(key) * sizeof(double));
    return keyframe;
}

static Track *find_track(const Director *director, const char *name)
{
    for (size_t i = 0; i < director->tracks.count; i++) {
        if (strcmp(director->tracks.items[i].key->name, name) == 0) {
            return &director->tracks.items[i];
        }
    }
    return NULL;
}

static bool remember(Director *director, const Key *key)
{
    for (size_t i = 0; i < director->undos.count; i++) {
        if (director->undos.items[i].key == key) {
            return true;
        }
    }
    if (!LIST_APPEND(&director->undos, (Undo){.key = key})) {
        return false;
    }
    Buffer *value = &director->undos.items[director->undos.count - 1].value;
    scene_print_value(director->scene, key->name, value);
    buffer_append(value, "", 1);
    return !value->failed;
}

/* The scene's own field serves to read the value, and is put back. */
static bool add_keyframe(Director *director, const Cue *cue, Error *error)
{
    Scene *scene = director->scene;
    const Keyframe first = keyframe_of(scene, cue->key, 0.0);
    Track *track = find_track(director, cue->key->name);
    if (!track) {
        if (!LIST_APPEND(&director->tracks, (Track){cue->key, .shown = first})) {
            return false;
        }
        track = &director->tracks.items[director->tracks.count - 1];
    }
    key_parse(cue->key, cue->text, scene, error);
    const double seconds = round(cue->seconds * director->rate) / director->rate;
    const Keyframe keyframe = keyframe_of(scene, cue->key, seconds);
    memcpy(field_of(scene, cue->key), first.value, key_parts(cue->key) * sizeof(double));
    return (track->keyframes.count > 0 || LIST_APPEND(&track->keyframes, first)) &&
           LIST_APPEND(&track->keyframes, keyframe);
}

bool director_blame(const Director *director, const Cue *cue, Error *error)
{
    const Scene *scene = director->scene;
    return error_locate(error, scene->file[0] ? scene->file : scene->name, cue->line);
}

bool director_start(Director *director, Scene *scene, const Model *model, int fps, Error *error)
{
    const Script *script = &scene->script;
    director->scene = scene;
    director->rate = scene_clock_rate(scene, fps);
    director->direction.camera_changes++;
    director->direction.look_changes++;
    director->cut_to_face = model->type->recorded ? scene->select.cut : CUT_NONE;
    const KeyTable *table;
    if (script->cues.count > 0 && /* A model may change its step to suit another key. */
        !(remember(director, schema_find(scene->schema, "time.dt", &table)) &&
          remember(director, schema_find(scene->schema, "time.substeps", &table)))) {
        return error_no_memory(error);
    }
    for (size_t i = 0; i < script->cues.count; i++) {
        const Cue *cue = &script->cues.items[i];
        Action action;
        if (cue->kind == CUE_DO &&
            !action_parse(cue->text, model->type->bindings, &action, error)) {
            return director_blame(director, cue, error);
        }
        if (cue->kind == CUE_SET &&
            (!remember(director, cue->key) ||
             (key_eases(cue->key) && !add_keyframe(director, cue, error)))) {
            return error_no_memory(error);
        }
    }
    return true;
}

void director_rewind(const Director *director)
{
    for (size_t i = 0; i < director->undos.count; i++) {
        const Undo *undo = &director->undos.items[i];
        if (!undo->value.failed) {
            scene_restore_value(director->scene, undo->key->name, (const char *)undo->value.bytes);
        }
    }
}

void director_stop(Director *director)
{
    for (size_t i = 0; i < director->tracks.count; i++) {
        free(director->tracks.items[i].keyframes.items);
    }
    for (size_t i = 0; i < director->undos.count; i++) {
        buffer_release(&director->undos.items[i].value);
    }
    free(director->tracks.items);
    free(director->undos.items);
    *director = (Director){.direction = {.camera_changes = director->direction.camera_changes,
                                         .look_changes = director->direction.look_changes}};
}

uint64_t director_next_due(Director *director)
{
    const Script *script = &director->scene->script;
    for (; director->next_cue < script->cues.count; director->next_cue++) {
        const Cue *cue = &script->cues.items[director->next_cue];
        if (cue->kind != CUE_SET || !key_eases(cue->key)) {
            return (uint64_t)round(cue->seconds * director->rate);
        }
    }
    return UINT64_MAX;
}

const Cue *director_take_cue(Director *director)
{
    return &director->scene->script.cues.items[director->next_cue++];
}

void director_note_change(Director *director, const char *name)
{
    director->direction.camera_changes += strncasecmp(name, "camera.", strlen("camera.")) == 0;
    director->direction.look_changes += strncasecmp(name, "look.", strlen("look.")) == 0;
}

/* A track that holds still leaves its key to the user. */
static void ease(Director *director, Track *track, double moment, const double *automatic)
{
    const Keyframe now = track_at(track, moment / director->rate, automatic);
    bool moved = false;
    for (size_t part = 0; part < key_parts(track->key); part++) {
        const double before = track->shown.value[part];
        moved |= now.value[part] != before && !(isnan(now.value[part]) && isnan(before));
    }
    if (moved) {
        track->shown = now;
        memcpy(field_of(director->scene, track->key), now.value,
               key_parts(track->key) * sizeof(double));
        director_note_change(director, track->key->name);
    }
}

void director_ease_cut(Director *director, double moment, double middle)
{
    const double automatic[MAX_KEY_PARTS] = {middle};
    for (size_t i = 0; i < director->tracks.count; i++) {
        if (key_is_in(director->tracks.items[i].key, "select")) {
            ease(director, &director->tracks.items[i], moment, automatic);
        }
    }
}

/* Summed count by count, so that it does not depend on which frames were drawn. */
static double spin_angle(Director *director, double moment)
{
    const Track *track = find_track(director, "camera.spin");
    const double spin = director->scene->camera.spin;
    const bool scripted = track && track->shown.value[0] == spin;
    const uint64_t whole = (uint64_t)moment;
    for (; director->spun_to < whole && (scripted || spin != 0.0); director->spun_to++) {
        const double middle = ((double)director->spun_to + 0.5) / director->rate;
        director->spun += scripted ? track_at(track, middle, NO_AUTO).value[0] : spin;
    }
    director->spun_to = whole;
    return (director->spun + spin * (moment - (double)whole)) / director->rate;
}

static bool find_by_name(Model *model, const char *name, uint32_t *id, Error *error)
{
    Snapshot snapshot = {0};
    const bool filled = model_fill(model, SNAPSHOT_RECORDS, &snapshot, error);
    Suggestion suggestion = {.word = name};
    bool found = false;
    for (size_t i = 0; filled && !found && i < snapshot.records.count; i++) {
        const BodyRecord *record = &snapshot.records.items[i];
        *id = record->id;
        found = strcasecmp(record->name, name) == 0;
        if (record->name[0] && i < MAX_LABELS) {
            suggestion_offer(&suggestion, record->name);
        }
    }
    if (filled && !found) {
        error_input(error, "camera.follow: no body is named '%s'; %s%.60s%s", name,
                    suggestion.nearest ? "did you mean '" : "give an id",
                    suggestion.nearest ? suggestion.nearest : "", suggestion.nearest ? "'?" : "");
    }
    snapshot_release(&snapshot);
    return found;
}

bool director_find_followed(Director *director, Model *model, Error *error)
{
    const char *name = director->scene->camera.follow;
    if (strcmp(name, director->found) == 0) {
        return true;
    }
    uint64_t number = SELECTION_ID;
    const bool following = strcasecmp(name, "none") != 0;
    const bool numbered = strcasecmp(name, "selection") == 0 ||
                          (text_to_count(name, &number) && number <= UINT32_MAX);
    uint32_t id = numbered ? (uint32_t)number : 0;
    if (following && !numbered && !find_by_name(model, name, &id, error)) {
        return false;
    }
    director->direction.course.following = following;
    director->direction.course.followed_id = id;
    snprintf(director->found, sizeof director->found, "%s", name);
    return true;
}

/* A take or a saved run may name a body that has since been destroyed. */
bool director_check_followed(const Director *director, Model *model, Error *error)
{
    const Scene *scene = director->scene;
    uint64_t id = 0;
    if (!text_to_count(scene->camera.follow, &id) || id > UINT32_MAX ||
        scene->script.take.version > 0 || scene->state_path[0]) {
        return true;
    }
    Snapshot snapshot = {0};
    Target target;
    const bool found =
        model_fill(model, SNAPSHOT_PICTURE, &snapshot, error) &&
        (snapshot.body_count == 0 || snapshot.framing.shape == STAGE_TANK ||
         target_find(&snapshot, (uint32_t)id, &target) ||
         error_input(error,
                     "camera.follow: none of the %zu bodies has the id %s; -f csv lists them",
                     snapshot.body_count, scene->camera.follow));
    snapshot_release(&snapshot);
    return found;
}

static void warn_of_tank(Director *director)
{
    const CameraSettings *camera = &director->scene->camera;
    if (!director->warned_of_tank &&
        ((camera->view != VIEW_AUTO && camera->view != VIEW_Z) || camera->azimuth != 0.0 ||
         fabs(camera->elevation) > 0.0 || camera->roll != 0.0 || camera->spin != 0.0 ||
         director->direction.course.following)) {
        director->warned_of_tank = true;
        warnings_add(director->scene->warnings,
                     "a tank is always seen square on, so the camera neither turns nor follows");
    }
}

/* Turns a camera that nobody has aimed to the face that the cut bares. */
static void face_cut(Director *director, const Snapshot *snapshot)
{
    CameraSettings *camera = &director->scene->camera;
    const CutChoice cut = director->cut_to_face;
    director->cut_to_face = CUT_NONE;
    if (cut == CUT_NONE || cut == CUT_SIGHT || snapshot->framing.shape != STAGE_BALL ||
        camera->view != VIEW_AUTO || camera->azimuth != 0.0 || !isnan(camera->elevation) ||
        find_track(director, "camera.azimuth") || find_track(director, "camera.elevation")) {
        return;
    }
    double outward[3] = {0};
    outward[(cut - CUT_X) % 3] = cut >= CUT_MINUS_X ? -1.0 : 1.0;
    const vec3s face = placement_turn(&snapshot->placement, vector_of(outward));
    if (face.z * face.z < 0.5f) {
        const double turn = portable_atan2(face.x, -face.y) - snapshot->framing.turn;
        camera->azimuth = round(turn * 180.0 / PI + FACE_SLANT) + 0.0;
    } else if (face.z < 0.0f) {
        camera->elevation = FROM_BELOW;
    }
    director->direction.camera_changes++;
}

/* The target comes last, since what auto stands for there depends on the other keys. */
void director_aim_camera(Director *director, double moment, const Snapshot *snapshot)
{
    const CameraSettings *camera = &director->scene->camera;
    Track *target = find_track(director, "camera.target");
    if (snapshot->body_count > 0) {
        face_cut(director, snapshot);
    }
    for (size_t i = 0; i < director->tracks.count; i++) {
        Track *track = &director->tracks.items[i];
        if (key_is_in(track->key, "camera") && track != target) {
            const double elevation[MAX_KEY_PARTS] = {camera_at_rest(camera, snapshot).elevation};
            ease(director, track, moment, elevation);
        }
    }
    if (target) {
        const CameraSettings rest = camera_at_rest(camera, snapshot);
        ease(director, target, moment, rest.target);
    }
    if (snapshot->framing.shape == STAGE_TANK) {
        warn_of_tank(director);
    }
    director->direction.seconds = moment / director->rate;
    director->direction.camera = *camera;
    director->direction.course.spun = fmod(spin_angle(director, moment), 360.0);
}
