#include "app/option_table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "app/tour/tour.h"
#include "base/bounds.h"
#include "base/scalar.h"
#include "base/text.h"
#include "io/reader.h"

enum {
    MAX_FPS = 1000,
    MAX_FORMATS = 31,
};

/* Far past any run, and small enough that ticks and frames never overflow. */
static const uint64_t max_frames = 1000000000000;
static const double max_duration = 1e9;

static const double min_stay = 0.1;
static const double max_stay = 86400.0;

/* After "auto", in the order of ColorDepth. */
static const char *const depth_names[] = {"auto", "none", "16", "256", "truecolor", NULL};

static bool read_count(const char *value, uint64_t low, uint64_t high, uint64_t *count,
                       Error *error)
{
    if (text_to_count(value, count) && *count >= low && *count <= high) {
        return true;
    }
    return error_input(error, "'%.60s' is not a whole number from %" PRIu64 " to %" PRIu64, value,
                       low, high);
}

static bool set_format(Options *options, const char *value, Error *error)
{
    const char *names[MAX_FORMATS + 1] = {"auto"};
    for (size_t i = 0; i + 1 < MAX_FORMATS && output_type_at(i); i++) {
        names[i + 1] = output_type_at(i)->name;
    }
    size_t index;
    options->format = output_type_named(value);
    options->format_given = true;
    return text_to_choice(value, names, "format", &index, error);
}

static bool read_path(const char *value, const char **path, Error *error)
{
    *path = value;
    return value[0] != '\0' || error_input(error, "the file's name is empty");
}

static bool set_output(Options *options, const char *value, Error *error)
{
    return read_path(value, &options->output_path, error);
}

static bool set_stats(Options *options, const char *value, Error *error)
{
    return read_path(value, &options->stats_path, error);
}

static bool set_record(Options *options, const char *value, Error *error)
{
    return read_path(value, &options->record_path, error) &&
           (strcmp(value, "-") != 0 ||
            error_input(error, "the picture is on standard output; name a file"));
}

static bool set_size(Options *options, const char *value, Error *error)
{
    char width_text[REAL_TEXT_BYTES];
    const size_t length = strcspn(value, "xX");
    snprintf(width_text, sizeof width_text, "%.*s", (int)length, value);
    uint64_t width;
    uint64_t height;
    if (value[length] == '\0' || !text_to_count(width_text, &width) ||
        !text_to_count(value + length + 1, &height)) {
        return error_input(error, "'%.60s' is not WIDTHxHEIGHT, such as 960x540", value);
    }
    if (width < 1 || height < 1 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
        return error_input(error, "%.60s is outside the limits, 1x1 to %dx%d", value,
                           MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
    }
    options->size = (Area){(int)width, (int)height};
    return true;
}

/* Of -n and --duration, the later one counts. */
static bool set_frames(Options *options, const char *value, Error *error)
{
    options->duration = 0.0;
    return read_count(value, 1, max_frames, &options->frames, error);
}

static bool set_duration(Options *options, const char *value, Error *error)
{
    options->frames = 0;
    if (text_to_real(value, &options->duration) && options->duration > 0.0 &&
        options->duration <= max_duration) {
        return true;
    }
    return error_input(error, "'%.60s' is not a number of seconds above 0 and up to %.0f", value,
                       max_duration);
}

static bool set_skip(Options *options, const char *value, Error *error)
{
    options->skip = 0;
    options->skip_last = strcasecmp(value, "last") == 0;
    return options->skip_last || read_count(value, 0, max_frames, &options->skip, error);
}

static bool set_fps(Options *options, const char *value, Error *error)
{
    uint64_t fps;
    const bool valid = read_count(value, 1, MAX_FPS, &fps, error);
    options->fps = (int)fps;
    return valid;
}

static bool set_seed(Options *options, const char *value, Error *error)
{
    options->seed_given = true;
    return read_count(value, 0, UINT64_MAX, &options->seed, error);
}

static bool set_threads(Options *options, const char *value, Error *error)
{
    uint64_t threads;
    const bool valid = read_count(value, 1, MAX_THREADS, &threads, error);
    options->threads = (size_t)threads;
    return valid;
}

static bool set_simd(Options *options, const char *value, Error *error)
{
    size_t index;
    if (!text_to_choice(value, simd_choices, "level", &index, error)) {
        return false;
    }
    const SimdLevel best = simd_best_level();
    options->simd = index == 0 ? best : (SimdLevel)(index - 1);
    return options->simd <= best || error_input(error, "this CPU lacks %s; its best is %s",
                                                simd_choices[index], simd_level_name(best));
}

static bool set_color(Options *options, const char *value, Error *error)
{
    size_t index;
    if (!text_to_choice(value, depth_names, "depth", &index, error)) {
        return false;
    }
    options->color_stated = true;
    options->color_given = index > 0;
    options->color_depth = index > 0 ? (ColorDepth)(index - 1) : COLOR_DEPTH_NONE;
    return true;
}

static bool set_tour(Options *options, const char *value, Error *error)
{
    options->tour = TOUR_SECONDS;
    if (!value || (text_to_real(value, &options->tour) && options->tour >= min_stay &&
                   options->tour <= max_stay)) {
        return true;
    }
    return error_input(error, "'%.60s' is not a number of seconds from %g to %g", value, min_stay,
                       max_stay);
}

/* Of --config and --no-config, the later one counts. */
static bool set_config(Options *options, const char *value, Error *error)
{
    options->config_path = NULL;
    options->no_config = !value;
    return !value || (read_path(value, &options->config_path, error) &&
                      (strcmp(value, "-") != 0 ||
                       error_input(error, "standard input is for data; name a file")));
}

static bool add_override(Options *options, const char *value, Error *error)
{
    return LIST_APPEND(&options->overrides, value) || error_no_memory(error);
}

/* For the options that cannot be wrong here. */
#define DEFINE_SETTER(name, field, stored)                              \
    static bool name(Options *options, const char *value, Error *error) \
    {                                                                   \
        (void)value;                                                    \
        (void)error;                                                    \
        options->field = (stored);                                      \
        return true;                                                    \
    }

DEFINE_SETTER(set_input_format, scene.input_format, value)
DEFINE_SETTER(set_columns, scene.columns, value)
DEFINE_SETTER(set_topology, scene.topology, value)
DEFINE_SETTER(set_follow, scene.follow, true)
DEFINE_SETTER(set_words, words_to_complete, value)
DEFINE_SETTER(set_realtime, realtime, true)
DEFINE_SETTER(set_screensaver, screensaver, true)

const Option option_table[] = {
    {"format", 'f', "NAME", "how to show it (see Formats)", .set = set_format},
    {"output", 'o', "FILE", "write here; %05d in the name numbers the frames", .set = set_output},
    {"size", 's', "WxH", "in pixels, or in cells for text", .set = set_size},
    {"color", 0, "DEPTH", "for text: auto, none, 16, 256 or truecolor", .set = set_color,
     .choices = depth_names},
    {"frames", 'n', "N", "stop after N frames", .set = set_frames},
    {"duration", 0, "SECONDS", "stop after so much of the show", .set = set_duration},
    {"skip", 0, "N", "begin at frame N, which may be 'last'", .set = set_skip},
    {"fps", 'r', "N", "frames a second (60; 30 on a terminal)", .set = set_fps},
    {"realtime", 0, NULL, "pace a pipe by the clock", .set = set_realtime},
    {"follow", 0, NULL, "wait for more frames of a growing file", .set = set_follow},
    {"set", 'S', "SECTION.KEY=VALUE", "override a scene key; repeatable", .set = add_override},
    {"seed", 0, "N", "the same seed gives the same bytes", .set = set_seed},
    {"input-format", 0, "NAME", "how to read FILE, whatever its extension", .set = set_input_format,
     .choices = input_format_names},
    {"columns", 0, "LIST", "name a table's columns; - skips one", .set = set_columns},
    {"topology", 0, "FILE", "take the atoms' names and bonds from FILE", .set = set_topology},
    {"stats", 0, "FILE", "write a row of CSV about each frame", .set = set_stats},
    {"record", 0, "FILE", "write what happens live as a scene file", .set = set_record},
    {"tour", 0, "SECONDS", "play the built-in scenes in turn", .set = set_tour, .optional = true},
    {"screensaver", 0, NULL, "no status line; any key quits", .set = set_screensaver},
    {"config", 0, "FILE", "in place of ~/.config/gravitty/config.ini", .set = set_config},
    {"no-config", 0, NULL, "read no config file", .set = set_config},
    {"threads", 'j', "N", "default: the CPUs this process may use", .set = set_threads},
    {"simd", 0, "LEVEL", "auto, baseline, avx2 or avx512", .set = set_simd,
     .choices = simd_choices},
    {"list", 0, NULL, "list the built-in scenes", .mode = MODE_LIST},
    {"print-scene", 0, NULL, "print the scene as a file that runs", .mode = MODE_PRINT_SCENE},
    {"probe", 0, NULL, "tell what this terminal can do", .mode = MODE_PROBE},
    {"complete", 0, "WORDS", "tell a shell what may be typed next", .set = set_words,
     .mode = MODE_COMPLETE},
    {"help", 'h', NULL, "print this", .mode = MODE_HELP},
    {"licenses", 0, NULL, "print the licences of what is built in", .mode = MODE_LICENSES},
    {"version", 'V', NULL, "print the version", .mode = MODE_VERSION},
    {0},
};

_Static_assert(COUNT_OF(option_table) <= MAX_OPTIONS, "raise MAX_OPTIONS");
