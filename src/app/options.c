#include "app/options.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/option_table.h"
#include "base/scalar.h"
#include "base/text.h"

enum {
    FIRST_LONG_CODE = 256, /* Past every letter. */
    HELP_COLUMN = 29,
    HELP_WIDTH = 78,
};

/* The table as getopt_long wants it. */
typedef struct Grammar {
    struct option names[MAX_OPTIONS];
    char letters[2 * MAX_OPTIONS + 2];
} Grammar;

static int option_code(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - option_table);
}

static const Option *option_with_code(int code)
{
    for (const Option *option = option_table; option->name; option++) {
        if (option_code(option) == code) {
            return option;
        }
    }
    return NULL;
}

static Grammar make_grammar(void)
{
    Grammar grammar = {.letters = ":"};
    char *letter = grammar.letters + 1;
    for (const Option *option = option_table; option->name; option++) {
        const int takes = option->optional   ? optional_argument
                          : option->argument ? required_argument
                                             : no_argument;
        grammar.names[option - option_table] =
            (struct option){option->name, takes, NULL, option_code(option)};
        if (option->letter) {
            *letter++ = option->letter;
            if (option->argument) {
                *letter++ = ':';
            }
        }
    }
    return grammar;
}

/* Says what getopt_long did not like about `word`. */
static bool explain_misuse(const char *word, Error *error)
{
    const Option *known = option_with_code(optopt);
    if (known && known->argument) {
        return error_input(error, "--%s needs a value: --%s %s", known->name, known->name,
                           known->argument);
    }
    if (known) {
        return error_input(error, "--%s takes no value", known->name);
    }
    if (optopt != 0) {
        return error_input(error, "unknown option '-%c'; see gravitty --help", optopt);
    }
    char name[SETTING_WORD_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    Suggestion suggestion = {.word = name};
    for (const Option *option = option_table; option->name; option++) {
        suggestion_offer(&suggestion, option->name);
    }
    return error_input(error, "unknown option '--%s'; did you mean '--%s'?", name,
                       suggestion.nearest);
}

static bool apply(Options *options, const Option *option, const char *value, Error *error)
{
    if (option->mode != MODE_RUN) {
        options->mode = option->mode;
    }
    if (!option->set || option->set(options, value, error)) {
        return true;
    }
    char name[SETTING_WORD_BYTES];
    snprintf(name, sizeof name, "--%s", option->name);
    return error_locate(error, name, 0);
}

bool options_parse(Options *options, int argc, char **argv, Error *error)
{
    *options = (Options){.threads = pool_available_cpus(), .simd = simd_best_level()};
    const Grammar grammar = make_grammar();
    for (int code; (code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL)) != -1;) {
        const Option *option = option_with_code(code);
        if (!option) {
            return explain_misuse(argv[optind - 1], error);
        }
        if (!apply(options, option, option->argument ? optarg : NULL, error)) {
            return false;
        }
    }
    if (argc - optind > 1) {
        options->scene.more_sources = (const char *const *)argv + optind + 1;
        options->scene.more_source_count = (size_t)(argc - optind - 1);
    }
    options->scene.source = optind < argc ? argv[optind] : scene_builtin_name(0);
    double seconds;
    if (options->tour > 0.0 && text_to_real(options->scene.source, &seconds)) {
        return error_input(error, "--tour takes its seconds after an =, as in --tour=%g", seconds);
    }
    options->scene.overrides = options->overrides.items;
    options->scene.override_count = options->overrides.count;
    return true;
}

void options_release(Options *options)
{
    free(options->overrides.items);
}

uint64_t options_frame_limit(const Options *options, int fps)
{
    if (options->duration > 0.0) {
        return (uint64_t)max_double(round(options->duration * fps), 1.0);
    }
    return options->frames;
}

static void append_option_help(Buffer *text, const Option *option)
{
    const char short_form[] = {'-', option->letter, ',', '\0'};
    char usage[SETTING_WORD_BYTES];
    snprintf(usage, sizeof usage, "  %3s --%s%s%s%s", option->letter ? short_form : "",
             option->name, option->optional ? "[=" : " ", option->argument ? option->argument : "",
             option->optional ? "]" : "");
    buffer_printf(text, "%-*s  %s\n", HELP_COLUMN, usage, option->help);
}

static const char *format_name(size_t index)
{
    const OutputType *type = output_type_at(index);
    return type ? type->name : NULL;
}

static void append_names(Buffer *text, const char *title, const char *(*name_at)(size_t index))
{
    size_t line_start = text->length;
    buffer_append_text(text, title);
    for (size_t i = 0; name_at(i); i++) {
        if (text->length - line_start + strlen(name_at(i)) >= HELP_WIDTH) {
            line_start = text->length;
            buffer_append_text(text, "\n        ");
        }
        buffer_printf(text, " %s", name_at(i));
    }
    buffer_append_text(text, "\n");
}

void options_help(Buffer *text)
{
    buffer_append_text(text,
                       "Usage: gravitty [OPTION]... [SCENE | FILE... | -]\n"
                       "Particle physics to watch and touch in a terminal. While it plays,\n"
                       "? shows the controls and q quits. A FILE is a scene, a table of bodies,\n"
                       "an edge list, or a trajectory to play.\n\n");
    for (const Option *option = option_table; option->name; option++) {
        append_option_help(text, option);
    }
    buffer_append_text(text, "\n");
    append_names(text, "Scenes: ", scene_builtin_name);
    append_names(text, "Formats: auto", format_name);
    buffer_append_text(text, "\nExamples:\n"
                             "  gravitty splash -S scene.count=100\n"
                             "  gravitty eight --skip 300 -o eight.png\n"
                             "  gravitty impact --duration 10 -o impact.mp4\n"
                             "  gravitty bodies.csv -f csv -n 100 > orbits.csv\n"
                             "  gravitty --follow dump.lammpstrj\n\n"
                             "The manual: man gravitty, man gravitty-scene\n");
}
