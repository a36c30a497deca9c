#include "config/script.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/quoting.h"
#include "config/scene.h"

enum {
    MAX_CUES = 10000000, /* Days of dragging without a break. */
    MAX_TAKE_FPS = 1000,
    HASH_DIGITS = 16,
};

static bool is_at(const char *heading)
{
    return strncasecmp(heading, "at", 2) == 0 && !isalpha((unsigned char)heading[2]);
}

bool script_has_section(const char *heading)
{
    return is_at(heading) || strcasecmp(heading, "take") == 0;
}

static bool read_version(TakeHeader *take, const char *value, Error *error)
{
    if (!text_to_count(value, &take->version) || take->version == 0) {
        return error_input(error, "take.version takes a whole number from 1, not '%.60s'", value);
    }
    return take->version <= TAKE_VERSION ||
           error_input(error, "this take is of version %.60s, and needs a newer gravitty", value);
}

static bool add_to_header(TakeHeader *take, const char *name, const char *value, Error *error)
{
    static const char *const names[] = {"version", "seed", "aspect", "fps", NULL};
    size_t index;
    if (!text_to_choice(name, names, "key of [take]", &index, error)) {
        return false;
    }
    double aspect;
    switch (index) {
    case 0:
        return read_version(take, value, error);
    case 1:
        return (take->has_seed = text_to_count(value, &take->seed)) ||
               error_input(error, "take.seed takes a whole number, not '%.60s'", value);
    case 2:
        if (!text_to_real(value, &aspect) || aspect < 1e-6 || aspect > 1e6) {
            return error_input(error, "take.aspect takes a width over a height, not '%.60s'",
                               value);
        }
        take->aspect = (float)aspect;
        return true;
    default:
        return (text_to_count(value, &take->fps) && take->fps <= MAX_TAKE_FPS) ||
               error_input(error, "take.fps takes a whole number up to %d, not '%.60s'",
                           MAX_TAKE_FPS, value);
    }
}

static bool read_setting(Cue *cue, const Schema *schema, const char *name, const char *value,
                         Error *error)
{
    const KeyTable *table;
    if (!(cue->key = schema_find(schema, name, &table))) {
        return schema_refuse(schema, name, error);
    }
    if (!cue->key->live || table->repeats) {
        return error_input(error, "%s cannot change while a scene runs", cue->key->name);
    }
    void *scratch = malloc(table->size ? table->size : sizeof(Scene));
    const bool valid =
        scratch ? key_parse(cue->key, value, scratch, error) : error_no_memory(error);
    free(scratch);
    return valid;
}

static bool read_hash(const char *value, Error *error)
{
    const bool valid =
        strlen(value) == HASH_DIGITS && strspn(value, "0123456789abcdef") == HASH_DIGITS;
    return valid || strcmp(value, "unknown") == 0 ||
           error_input(error, "hash takes %d hexadecimal digits or unknown, not '%.60s'",
                       HASH_DIGITS, value);
}

bool script_add(Script *script, const Schema *schema, const char *heading, const char *name,
                const char *value, size_t line, Error *error)
{
    if (!is_at(heading)) {
        return add_to_header(&script->take, name, value, error);
    }
    Cue cue = {.line = line,
               .kind = strcasecmp(name, "do") == 0     ? CUE_DO
                       : strcasecmp(name, "hash") == 0 ? CUE_HASH
                                                       : CUE_SET};
    const char *time = heading + 2 + strspn(heading + 2, " \t");
    if (!text_to_real(time, &cue.seconds) || cue.seconds < 0.0 || cue.seconds > MAX_SHOW_SECONDS) {
        return error_input(error, "[%.60s]: expected seconds from 0 to %.0f, as in [at 4.5]",
                           heading, MAX_SHOW_SECONDS);
    }
    if ((cue.kind == CUE_SET && !read_setting(&cue, schema, name, value, error)) ||
        (cue.kind == CUE_HASH && !read_hash(value, error))) {
        return false;
    }
    if (strlen(value) >= SETTING_TEXT_BYTES) {
        return error_input(error, "the value is past the limit of %d bytes",
                           SETTING_TEXT_BYTES - 1);
    }
    if (script->cues.count == MAX_CUES) {
        return error_input(error, "the scene is past the limit of %d lines in [at]", MAX_CUES);
    }
    const uint32_t number = string_table_add(&script->texts, value, strlen(value), error);
    if (number == NO_STRING) {
        return false;
    }
    cue.text = script->texts.strings.items[number];
    return LIST_APPEND(&script->cues, cue) || error_no_memory(error);
}

static int compare_cues(const void *first, const void *second)
{
    const Cue *a = first;
    const Cue *b = second;
    if (a->seconds != b->seconds) {
        return a->seconds < b->seconds ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

void script_sort(Script *script)
{
    if (script->cues.count > 0) {
        qsort(script->cues.items, script->cues.count, sizeof(Cue), compare_cues);
    }
}

void script_release(Script *script)
{
    free(script->cues.items);
    string_table_release(&script->texts);
}

double script_end(const Script *script)
{
    return script->cues.count > 0 ? script->cues.items[script->cues.count - 1].seconds : 0.0;
}

void script_print_header(const TakeHeader *take, Buffer *text)
{
    if (take->version > 0 || take->has_seed || take->aspect > 0.0f || take->fps > 0) {
        buffer_append_text(text, "\n[take]\n");
    }
    if (take->version > 0) {
        buffer_printf(text, "version = %" PRIu64 "\n", take->version);
    }
    if (take->has_seed) {
        buffer_printf(text, "seed = %" PRIu64 "\n", take->seed);
    }
    if (take->aspect > 0.0f) {
        buffer_printf(text, "aspect = %.9g\n", (double)take->aspect);
    }
    if (take->fps > 0) {
        buffer_printf(text, "fps = %" PRIu64 "\n", take->fps);
    }
}

void script_print_cues(const Script *script, Buffer *text)
{
    for (size_t i = 0; i < script->cues.count; i++) {
        const Cue *cue = &script->cues.items[i];
        if (i == 0 || cue->seconds != cue[-1].seconds) {
            char seconds[REAL_TEXT_BYTES];
            text_from_real(cue->seconds, seconds);
            buffer_printf(text, "\n[at %s]\n", seconds);
        }
        buffer_printf(text, "%s = ",
                      cue->kind == CUE_SET  ? cue->key->name
                      : cue->kind == CUE_DO ? "do"
                                            : "hash");
        quoting_write(cue->text, text);
        buffer_append_text(text, "\n");
    }
}
