#include "app/script/take.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/script/keyframes.h"
#include "base/scalar.h"
#include "models/action_text.h"

static const double SAMPLE_SECONDS = 0.1;

/* A shorter stop is only the wait for a slow terminal's next frame, and is eased over. */
static const double REST_SECONDS = 0.3;

static const double HASH_SECONDS =
    2.0; /* A take that is killed loses at most so much of its end. */

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

bool take_hash(Model *model, char text[HASH_TEXT_BYTES], Error *error)
{
    Snapshot snapshot = {0};
    const bool filled = model_fill(model, SNAPSHOT_RECORDS, &snapshot, error);
    uint64_t hash = snapshot.records.count;
    for (size_t i = 0; i < snapshot.records.count; i++) {
        const BodyRecord *body = &snapshot.records.items[i];
        hash = mix(mix(mix(hash, body->id), body->mass), body->radius);
        for (size_t axis = 0; axis < 3; axis++) {
            hash = mix(mix(hash, body->position[axis]), body->velocity[axis]);
        }
    }
    snapshot_release(&snapshot);
    snprintf(text, HASH_TEXT_BYTES, "%016" PRIx64, hash);
    return filled;
}

static void let_go(Take *take)
{
    if (take->file) {
        fclose(take->file);
        if (take->is_new && !take->begun) {
            unlink(take->path);
        }
    }
    take->file = NULL;
    free(take->stated);
    take->stated = NULL;
    buffer_release(&take->text);
}

static bool send(Take *take)
{
    const size_t length = take->text.length;
    const bool sent = !take->text.failed &&
                      (length == 0 || (fwrite(take->text.bytes, length, 1, take->file) == 1 &&
                                       fflush(take->file) == 0));
    buffer_clear(&take->text);
    return sent;
}

static void send_or_give_up(Take *take)
{
    if (take->begun && !send(take)) {
        warnings_add(take->scene->warnings, "%s: %s; the take ends here", take->path,
                     strerror(errno));
        let_go(take);
    }
}

/* Enough decimals to tell the counts apart. */
static void begin_line(Take *take, uint64_t count, const char *name)
{
    if (count != take->heading) {
        const double steps = take->rate <= TICKS_PER_SECOND ? 1e2 : 1e4;
        buffer_printf(&take->text, "[at %.14g]\n",
                      round((double)count / take->rate * steps) / steps);
        take->heading = count;
    }
    buffer_printf(&take->text, "%s = ", name);
}

static FILE *open_next(Take *take, const char *path)
{
    if (!take->path[0]) {
        snprintf(take->path, sizeof take->path, "%s", path);
    }
    if (!take->worth_keeping) {
        FILE *file = fopen(take->path, "wxe");
        take->is_new = file != NULL;
        return file ? file : fopen(take->path, "ae");
    }
    const char *dot = strrchr(path, '.');
    const int stem = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
    FILE *file = NULL;
    take->is_new = true;
    errno = EEXIST;
    for (unsigned number = 2; !file && errno == EEXIST; number++) {
        snprintf(take->path, sizeof take->path, "%.*s-%u%s", stem, path, number, path + stem);
        file = fopen(take->path, "wxe");
    }
    if (file) {
        warnings_add(take->scene->warnings, "this run is recorded in %s", take->path);
    }
    return file;
}

bool take_open(Take *take, const char *path, const Scene *scene, TakeHeader header, double rate,
               Error *error)
{
    take->scene = scene;
    if (!(take->stated = malloc(sizeof *take->stated))) {
        return error_no_memory(error);
    }
    *take->stated = *scene;
    take->stated->duration = 0.0;
    take->stated->script = (Script){.take = header};
    take->file = open_next(take, path);
    take->begun = take->worth_keeping = false;
    if (!take->file) {
        error_input(error, "%s: cannot write: %s", take->path, strerror(errno));
        let_go(take);
        return false;
    }
    take->rate = rate;
    memset(take->stated_at, 0, sizeof take->stated_at);
    take->heading = take->hashed = take->sampled = 0;
    char whole[PATH_MAX];
    scene_print_in(take->stated, false, realpath(take->path, whole) ? dirname(whole) : NULL,
                   &take->text);
    buffer_append_text(&take->text, "\n; What happened, by seconds of the show.\n[at 0]\n"
                                    "hash = unknown\n");
    return true;
}

void take_begin(Take *take)
{
    if (take->file && !take->begun) {
        take->begun = true;
        (void)!ftruncate(fileno(take->file), 0); /* A pipe has nothing to lose. */
        send_or_give_up(take);
    }
}

void take_action(Take *take, uint64_t count, const Binding *bindings, Action *action)
{
    if (!take->file) {
        return;
    }
    char text[ACTION_TEXT_BYTES];
    action_print(action, text);
    Action rounded;
    Error unbound;
    if (action_parse(text, bindings, &rounded, &unbound)) {
        *action = rounded;
        take->worth_keeping |= strcmp(action->name, "resize") != 0;
        begin_line(take, count, "do");
        buffer_printf(&take->text, "%s\n", text);
        send_or_give_up(take);
    }
}

static bool is_sampled(const Key *key)
{
    return key_eases(key) || key_is_in(key, "camera");
}

static void state(Take *take, uint64_t count, const Scene *scene, const Key *key)
{
    begin_line(take, count, key->name);
    scene_print_value(scene, key->name, &take->text);
    buffer_append_text(&take->text, "\n");
}

void take_setting(Take *take, uint64_t count, const char *name)
{
    const KeyTable *table;
    const Key *key = take->file ? schema_find(take->scene->schema, name, &table) : NULL;
    if (key && !is_sampled(key)) {
        take->worth_keeping = true;
        state(take, count, take->scene, key);
        send_or_give_up(take);
    }
}

static bool differs(const Take *take, const Key *key)
{
    const char *now = (const char *)take->scene + key->offset;
    const char *stated = (const char *)take->stated + key->offset;
    if (key->type == KEY_WORD) {
        return strcmp(now, stated) != 0;
    }
    return memcmp(now, stated, key_eases(key) ? key_parts(key) * sizeof(double) : sizeof(int)) != 0;
}

/* A number eases from where it was last stated, so one that has been at rest is stated again at the
 * sample before. The scene's own values count as stated at 0. */
void take_sample(Take *take, uint64_t count)
{
    if (!take->file) {
        return;
    }
    const Key *keys = take->scene->schema->common.keys;
    uint64_t *stated_at = take->stated_at;
    for (const Key *key = keys; key->name; key++) {
        if (key_eases(key) && differs(take, key)) {
            assert(stated_at < take->stated_at + COUNT_OF(take->stated_at));
            if ((double)(take->sampled - *stated_at) > REST_SECONDS * take->rate) {
                state(take, take->sampled, take->stated, key);
            }
            *stated_at = count;
        }
        stated_at += key_eases(key);
    }
    for (const Key *key = keys; key->name; key++) {
        if (is_sampled(key) && differs(take, key)) {
            state(take, count, take->scene, key);
        }
    }
    take->stated->camera = take->scene->camera;
    take->stated->select = take->scene->select;
    take->sampled = count;
}

static void state_hash(Take *take, uint64_t count, Model *model)
{
    char hash[HASH_TEXT_BYTES];
    Error error;
    const bool known = !model->waiting && !model->halted && take_hash(model, hash, &error);
    begin_line(take, count, "hash");
    buffer_printf(&take->text, "%s\n", known ? hash : "unknown");
    take->hashed = count;
}

void take_keep_up(Take *take, uint64_t count, Model *model)
{
    if (!take->file) {
        return;
    }
    if ((double)(count - take->sampled) >= SAMPLE_SECONDS * take->rate - 1e-6) {
        take_sample(take, count);
    }
    if ((double)(count - take->hashed) >= HASH_SECONDS * take->rate && !model->waiting) {
        take->worth_keeping = true;
        state_hash(take, count, model);
    }
    send_or_give_up(take);
}

void take_close(Take *take, uint64_t count, Model *model)
{
    if (take->file) {
        state_hash(take, count, model);
        send_or_give_up(take);
    }
    let_go(take);
}
