#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "app/batch.h"
#include "app/complete.h"
#include "app/config/config_file.h"
#include "app/files/clobber.h"
#include "app/files/sink.h"
#include "app/live/live.h"
#include "app/still.h"

extern const unsigned char license_text[]; /* Written by tools/embed_bytes.sh. */

static bool play(const Options *options, const Plan *plan, Scene *scene, Error *error)
{
    const Compute compute = {pool_create(options->threads, error), options->simd};
    if (!compute.pool) {
        return false;
    }
    const bool played = plan->live ? live_run(options, scene, compute, error)
                                   : batch_run(options, plan, scene, compute, error);
    pool_destroy(compute.pool);
    return played;
}

/* A batch run is the same on any account. It only checks a file that is named. */
static bool load_config(ConfigFile *config, const Options *options, bool live, Error *error)
{
    if ((live || options->config_path) && !config_file_load(config, options, error)) {
        return false;
    }
    if (!live && config->found) {
        warnings_add(options->scene.warnings,
                     "%s is for live play, so it is not used; -S sets the looks here",
                     config->path);
        *config = (ConfigFile){0};
    }
    return true;
}

static bool probe(const Options *options, Buffer *text, Error *error)
{
    ConfigFile config;
    Options filled = *options;
    if (!config_file_load(&config, options, error)) {
        return false;
    }
    config_file_fill_options(&config, &filled);
    const bool probed = live_probe(&filled, text, error);
    config_file_report(&config, text);
    return probed;
}

static bool run_scene(const Options *options, Error *error)
{
    Plan plan;
    ConfigFile config = {0};
    if (!plan_make(&plan, options, error) || !load_config(&config, options, plan.live, error)) {
        return false;
    }
    if (!plan.live) {
        warnings_print_to(options->scene.warnings, stderr);
    }
    if (strcmp(options->scene.source, "-") == 0 && isatty(STDIN_FILENO)) {
        fputs("gravitty: reading what you type; end it with Ctrl-D\n", stderr);
    }
    Options fitted = *options;
    fitted.scene.preferences = &config.looks;
    Scene *scene = scene_load(&fitted.scene, error);
    if (scene && scene->data->recording && plan.length_assumed) {
        plan.frames = 0;
    }
    if (scene && fitted.fps == 0) { /* A take's own rate comes before the config file's. */
        fitted.fps = plan.live ? (int)scene->script.take.fps : 0;
    }
    config_file_fill_options(&config, &fitted);
    const bool played = scene && plan_fit_scene(&plan, &fitted, scene, error) &&
                        plan_spares_inputs(&plan, &fitted, scene, error) &&
                        still_fit_plan(&plan, &fitted, scene, error) &&
                        play(&fitted, &plan, scene, error);
    terminal_close(plan.terminal);
    scene_destroy(scene);
    return played;
}

/* NULL for standard output. --help is often added to a whole command line, so it ignores -o. */
static const char *answer_path(const Options *options)
{
    const char *path = options->output_path;
    const bool heeds = options->mode == MODE_PRINT_SCENE || options->mode == MODE_LIST ||
                       options->mode == MODE_PROBE;
    return heeds && path && strcmp(path, "-") != 0 ? path : NULL;
}

static bool describe_scene(const Options *options, Buffer *text, Error *error)
{
    Scene *scene = scene_load(&options->scene, error);
    if (!scene) {
        return false;
    }
    const char *path = answer_path(options);
    const bool spares = !path || path_spares_inputs(path, scene, error);
    scene_print(scene, false, text);
    scene_destroy(scene);
    return spares;
}

/* Every mode but a run answers with some text. */
static bool act(const Options *options, Buffer *answer, Error *error)
{
    const char *path = answer_path(options);
    if (path && output_type_for_path(path)) {
        return error_input(
            error,
            "%s: this is a name for frames, and none are made; name a text file, or leave out -o",
            path);
    }
    switch (options->mode) {
    case MODE_RUN:
        return run_scene(options, error);
    case MODE_PRINT_SCENE:
        return describe_scene(options, answer, error);
    case MODE_PROBE:
        return probe(options, answer, error);
    case MODE_LIST:
        scene_list(answer);
        break;
    case MODE_COMPLETE:
        complete_words(options->words_to_complete, answer);
        break;
    case MODE_HELP:
        options_help(answer);
        break;
    case MODE_LICENSES:
        buffer_append_text(answer, (const char *)license_text);
        break;
    case MODE_VERSION:
        buffer_append_text(answer, "gravitty " PACKAGE_VERSION "\n");
        break;
    }
    return true;
}

static bool print_answer(const Options *options, const Buffer *answer, Error *error)
{
    Sink sink;
    const bool printed =
        options->mode == MODE_RUN ||
        (sink_open(&sink, answer_path(options), error) && sink_write(&sink, answer, error) &&
         sink_close(&sink, error) && sink_checkpoint(&sink, error));
    return sinks_settle(printed, error);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit then comes back from write() like any other trouble. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    staged_files_catch_signals();

    Options options;
    Buffer answer = {0};
    Error error = {0};
    const bool succeeded = options_parse(&options, argc, argv, &error) &&
                           (options.scene.warnings = warnings_create(&error)) &&
                           act(&options, &answer, &error) &&
                           print_answer(&options, &answer, &error);
    if (options.scene.warnings) {
        warnings_print_to(options.scene.warnings, stderr);
    }
    warnings_destroy(options.scene.warnings);
    buffer_release(&answer);
    options_release(&options);
    if (!succeeded) {
        fprintf(stderr, "gravitty: %s\n", error.message);
        return (int)error.kind;
    }
    return 0;
}
