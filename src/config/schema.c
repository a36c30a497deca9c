#include "config/schema.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

const KeyTable *schema_table(const Schema *schema, size_t index)
{
    if (index < 2) {
        return index == 0 ? &schema->common : &schema->shared;
    }
    for (size_t model = 0; schema->model_names[model]; model++) {
        const KeyTable *tables = schema->models[model]->tables;
        for (size_t i = 0; i < MAX_KEY_TABLES && tables[i].keys; i++) {
            if (index-- == 2) {
                return &tables[i];
            }
        }
    }
    return NULL;
}

const Key *schema_key(const Schema *schema, size_t index)
{
    const KeyTable *table;
    for (size_t i = 0; (table = schema_table(schema, i)); i++) {
        for (const Key *key = table->keys; key->name; key++) {
            if (index-- == 0) {
                return key;
            }
        }
    }
    return NULL;
}

const Key *schema_find(const Schema *schema, const char *name, const KeyTable **table)
{
    for (size_t i = 0; (*table = schema_table(schema, i)); i++) {
        for (const Key *key = (*table)->keys; key->name; key++) {
            if (strcasecmp(key->name, name) == 0) {
                return key;
            }
        }
    }
    return NULL;
}

/* What follows the dot, or all of a name that has none. */
static const char *short_name(const char *name)
{
    const char *dot = strchr(name, '.');
    return dot ? dot + 1 : name;
}

static bool refuse_labelled(const Schema *schema, const char *heading, size_t length, Error *error)
{
    char all[ERROR_MESSAGE_BYTES / 2] = "";
    const KeyTable *table;
    for (size_t i = 0; (table = schema_table(schema, i)); i++) {
        const size_t used = strlen(all);
        if (table->repeats) {
            snprintf(all + used, sizeof all - used, "%s%.*s", used > 0 ? ", " : "",
                     (int)key_section_length(table->keys->name), table->keys->name);
        }
    }
    return error_input(error, "unknown section '%.*s'; those that take a name are %s",
                       (int)min_size(length, 60), heading, all);
}

bool schema_refuse(const Schema *schema, const char *name, Error *error)
{
    const size_t length = key_section_length(name);
    if (name[length] != '\0' && strcspn(name, " ") < length) {
        return refuse_labelled(schema, name, length, error);
    }
    bool section_known = name[length] == '\0';
    Suggestion any = {.word = name};
    Suggestion namesake = {.word = name};
    const Key *key;
    for (size_t i = 0; (key = schema_key(schema, i)); i++) {
        section_known |= strncasecmp(key->name, name, length + 1) == 0;
        suggestion_offer(&any, key->name);
        if (strcasecmp(short_name(key->name), short_name(name)) == 0) {
            suggestion_offer(&namesake, key->name);
        }
    }
    /* A right key in a wrong section is a likelier slip than any spelling mistake. */
    const char *nearest = namesake.nearest ? namesake.nearest : any.nearest;
    if (section_known) {
        return error_input(error, "unknown key '%.60s'; did you mean '%s'?", name, nearest);
    }
    return error_input(error, "unknown section '%.*s'; did you mean '%.*s', as in '%s'?",
                       (int)min_size(length, 60), name, (int)key_section_length(nearest), nearest,
                       nearest);
}

static bool is_listed(const char *const *names, const Key *key)
{
    for (; names && *names; names++) {
        const bool is_section = short_name(*names)[0] == '\0';
        if (strncmp(*names, key->name, strlen(*names) + !is_section) == 0) {
            return true;
        }
    }
    return false;
}

bool schema_reads(const Schema *schema, size_t model, const KeyTable *table, const Key *key)
{
    const SceneModel *reader = schema->models[model];
    for (size_t i = 0; i < MAX_KEY_TABLES; i++) {
        if (table == &reader->tables[i]) {
            return true;
        }
    }
    return is_listed(reader->borrowed, key) ||
           (table == &schema->common && !is_listed(reader->unread, key));
}
