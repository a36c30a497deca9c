#include "app/config/config_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/option_table.h"
#include "base/text.h"
#include "config/ini_file.h"
#include "models/registry.h"

#define CONFIG_NAME "gravitty/config.ini"
#define LIVE_SECTION "live."

typedef enum LiveKey {
    LIVE_FORMAT,
    LIVE_COLOR,
    LIVE_RATE,
} LiveKey;

/* Each takes the values of the option of its name. */
static const char *const live_keys[LIVE_KEY_COUNT] = {[LIVE_FORMAT] = LIVE_SECTION "format",
                                                      [LIVE_COLOR] = LIVE_SECTION "color",
                                                      [LIVE_RATE] = LIVE_SECTION "fps"};

typedef struct Reading {
    ConfigFile *config;
    const char *file;
    size_t look_lines[MAX_PREFERENCES]; /* Where each key was given. */
    size_t live_lines[LIVE_KEY_COUNT];
} Reading;

static bool set_option(Options *options, LiveKey key, const char *value, Error *error)
{
    const Option *option = option_table;
    while (strcmp(option->name, live_keys[key] + strlen(LIVE_SECTION)) != 0) {
        option++;
    }
    return option->set(options, value, error);
}

static bool note_line(size_t *line, const char *name, const IniEntry *entry, Error *error)
{
    const size_t earlier = *line;
    *line = entry->line;
    return earlier == 0 || error_input(error, "%s is given twice: also on line %zu", name, earlier);
}

static bool take_live_key(Reading *reading, LiveKey key, const IniEntry *entry, Error *error)
{
    Options tried = {0};
    if (strlen(entry->value) >= SETTING_WORD_BYTES) {
        return error_input(error, "%s is past the limit of %d bytes", live_keys[key],
                           SETTING_WORD_BYTES - 1);
    }
    if (!set_option(&tried, key, entry->value, error)) {
        return error_locate(error, live_keys[key], 0);
    }
    if (tried.format && !output_type_is_terminal(tried.format) &&
        tried.format->medium != MEDIUM_SCREEN) {
        return error_input(error, "%s: %s does not play live, and this file sets nothing else",
                           live_keys[key], tried.format->name);
    }
    snprintf(reading->config->live[key], SETTING_WORD_BYTES, "%s", entry->value);
    return note_line(&reading->live_lines[key], live_keys[key], entry, error);
}

static bool take_look(Reading *reading, const Key *key, const IniEntry *entry, Error *error)
{
    Preferences *looks = &reading->config->looks;
    if (!preferences_admit(key)) {
        return error_input(error, "%s does not suit every scene; put it in a scene file, or use -S",
                           key->name);
    }
    if (!preferences_set(looks, key, entry->value, error)) {
        return false;
    }
    size_t place = 0;
    while (looks->items[place].key != key) {
        place++;
    }
    return note_line(&reading->look_lines[place], key->name, entry, error);
}

/* A right key in a wrong section is a likelier slip than any spelling mistake. */
static bool refuse_unknown(const IniEntry *entry, Error *error)
{
    Suggestion suggestion = {.word = entry->name};
    const char *namesake = NULL;
    const Key *key = NULL;
    for (size_t i = 0; i < LIVE_KEY_COUNT || (key = schema_key(&scene_schema, i - LIVE_KEY_COUNT));
         i++) {
        if (!key || preferences_admit(key)) {
            const char *name = key ? key->name : live_keys[i];
            suggestion_offer(&suggestion, name);
            namesake = strcasecmp(strchr(name, '.') + 1, entry->key) == 0 ? name : namesake;
        }
    }
    return error_input(error, "unknown key '%.60s'; did you mean '%s'?", entry->name,
                       namesake ? namesake : suggestion.nearest);
}

static bool take_key(Reading *reading, const IniEntry *entry, Error *error)
{
    for (int key = 0; key < LIVE_KEY_COUNT; key++) {
        if (strcasecmp(entry->name, live_keys[key]) == 0) {
            return take_live_key(reading, (LiveKey)key, entry, error);
        }
    }
    const KeyTable *table;
    const Key *key = schema_find(&scene_schema, entry->name, &table);
    return key ? take_look(reading, key, entry, error) : refuse_unknown(entry, error);
}

static bool take_entry(void *context, const IniEntry *entry, Error *error)
{
    Reading *reading = context;
    return take_key(reading, entry, error) || error_locate(error, reading->file, entry->line);
}

bool config_file_read(ConfigFile *config, LineReader *reader, Error *error)
{
    Reading reading = {.config = config, .file = reader->name};
    return ini_file_read(reader, (IniHandler){.context = &reading, .take = take_entry}, error);
}

/* The rules ignore a folder that is not absolute. */
static bool look_in(ConfigFile *config, const char *folder, size_t length, const char *name)
{
    char path[PATH_MAX];
    if (length == 0 || folder[0] != '/' ||
        snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name) >= (int)sizeof path) {
        return false;
    }
    const bool found = access(path, F_OK) == 0;
    if (found || !config->path[0]) {
        memcpy(config->path, path, sizeof path);
    }
    return found;
}

/* By the XDG Base Directory Specification. */
static bool search(ConfigFile *config)
{
    const char *own = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (own && own[0] == '/'
            ? look_in(config, own, strlen(own), CONFIG_NAME)
            : home && look_in(config, home, strlen(home), ".config/" CONFIG_NAME)) {
        return true;
    }
    const char *folders = getenv("XDG_CONFIG_DIRS");
    for (folders = folders && folders[0] ? folders : "/etc/xdg"; folders[0];) {
        const size_t length = strcspn(folders, ":");
        if (look_in(config, folders, length, CONFIG_NAME)) {
            return true;
        }
        folders += length + (folders[length] == ':');
    }
    return false;
}

bool config_file_load(ConfigFile *config, const Options *options, Error *error)
{
    *config = (ConfigFile){0};
    if (options->config_path) {
        snprintf(config->path, sizeof config->path, "%s", options->config_path);
    } else if (options->no_config || !search(config)) {
        return true;
    }
    config->found = true;
    LineReader *reader = line_reader_open(config->path, error);
    if (!reader) {
        return false;
    }
    const bool read = config_file_read(config, reader, error);
    line_reader_close(reader);
    return read;
}

void config_file_fill_options(const ConfigFile *config, Options *options)
{
    const bool given[LIVE_KEY_COUNT] = {[LIVE_FORMAT] = options->format_given,
                                        [LIVE_COLOR] = options->color_stated,
                                        [LIVE_RATE] = options->fps > 0};
    for (int key = 0; key < LIVE_KEY_COUNT; key++) {
        if (!given[key] && config->live[key][0]) {
            set_option(options, (LiveKey)key, config->live[key], &(Error){0});
        }
    }
}

void config_file_report(const ConfigFile *config, Buffer *text)
{
    char path[PATH_MAX];
    memcpy(path, config->path, sizeof path);
    text_make_safe(path);
    if (!config->found) {
        buffer_printf(text, "\n%-12snone%s%s\n", "config", path[0] ? "; there is no " : "", path);
        return;
    }
    buffer_printf(text, "\n%-12s%s\n", "config", path);
    for (int key = 0; key < LIVE_KEY_COUNT; key++) {
        if (config->live[key][0]) {
            buffer_printf(text, "%12s%s = %s\n", "", live_keys[key], config->live[key]);
        }
    }
    for (size_t i = 0; i < config->looks.count; i++) {
        const Preference *look = &config->looks.items[i];
        buffer_printf(text, "%12s%s = %s\n", "", look->key->name, look->value);
    }
}
