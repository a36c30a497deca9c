#include "app/complete.h"

#include <stdio.h>
#include <string.h>

#include "app/option_table.h"
#include "models/registry.h"

typedef struct Offers {
    const char *word; /* As typed so far. */
    const char *tail; /* The part of it that is being completed. */
    Buffer *text;
} Offers;

static void offer(const Offers *offers, const char *ending, const char *help)
{
    if (strncmp(ending, offers->tail, strlen(offers->tail)) == 0) {
        buffer_printf(offers->text, "%.*s%s\t%s\n", (int)(offers->tail - offers->word),
                      offers->word, ending, help);
    }
}

static void offer_each(const Offers *offers, const char *const *endings)
{
    for (; endings && *endings; endings++) {
        offer(offers, *endings, "");
    }
}

static void offer_files(const Offers *offers)
{
    buffer_append_text(offers->text, "/\n");
}

static void offer_values_of_key(const Offers *offers, const Key *key)
{
    static const char *const switches[] = {"on", "off", NULL};
    if (key->type == KEY_PATH) {
        offer_files(offers);
    } else if (key->type == KEY_SWITCH || key->type == KEY_CHOICE) {
        offer_each(offers, key->type == KEY_SWITCH ? switches : key->choices);
    } else {
        offer(offers, key->automatic ? "auto" : key->fallback, "");
    }
}

static void offer_settings(const Offers *offers)
{
    const Key *key;
    for (size_t i = 0; (key = schema_key(&scene_schema, i)); i++) {
        char assignment[SETTING_WORD_BYTES];
        const size_t length = (size_t)snprintf(assignment, sizeof assignment, "%s=", key->name);
        if (strncmp(offers->tail, assignment, length) == 0) {
            offer_values_of_key(&(Offers){offers->word, offers->tail + length, offers->text}, key);
        } else {
            offer(offers, assignment, key->help);
        }
    }
}

static void offer_values(const Offers *offers, const Option *option)
{
    if (option->letter == 'S') {
        offer_settings(offers);
    } else if (option->letter == 'f') {
        offer(offers, "auto", "");
        for (size_t i = 0; output_type_at(i); i++) {
            offer(offers, output_type_at(i)->name, "");
        }
    } else if (strcmp(option->argument, "FILE") == 0) {
        offer_files(offers);
    } else {
        offer_each(offers, option->choices);
    }
}

static void offer_options(const Offers *offers)
{
    for (const Option *option = option_table; option->name; option++) {
        char name[SETTING_WORD_BYTES];
        snprintf(name, sizeof name, "--%s", option->name);
        offer(offers, name, option->help);
    }
}

/* The option that these bytes name, if it takes a value. */
static const Option *option_wanting_value(const char *word, size_t length)
{
    for (const Option *option = option_table; option->name; option++) {
        const bool by_letter = length == 2 && word[0] == '-' && word[1] == option->letter;
        const bool by_name = length == 2 + strlen(option->name) && strncmp(word, "--", 2) == 0 &&
                             strncmp(word + 2, option->name, length - 2) == 0;
        if (option->argument && (by_letter || by_name)) {
            return option;
        }
    }
    return NULL;
}

void complete_words(const char *words, Buffer *text)
{
    const size_t previous_length = strcspn(words, " ");
    const char *word = words + previous_length + (words[previous_length] == ' ');
    const Offers whole = {word, word, text};
    const size_t name_length = strcspn(word, "=");
    const Option *before = option_wanting_value(words, previous_length);
    const Option *joined = option_wanting_value(word, name_length);
    if (before && !before->optional) {
        offer_values(&whole, before);
    } else if (joined && word[name_length] == '=') {
        offer_values(&(Offers){word, word + name_length + 1, text}, joined);
    } else if (word[0] == '-') {
        offer_options(&whole);
    } else {
        offer_files(&whole);
        for (size_t i = 0; scene_builtin_name(i); i++) {
            offer(&whole, scene_builtin_name(i), "built-in scene");
        }
    }
}
