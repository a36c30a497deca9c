#include "models/action.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"

Action action_set(const char *name, const char *value)
{
    Action action = {.name = "set"};
    snprintf(action.setting, sizeof action.setting, "%s=%s", name, value);
    return action;
}

const Binding *binding_named(const Binding *table, const char *name)
{
    while (table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table->name ? table : NULL;
}

const Binding *binding_for_key(const Binding *const *tables, const char *key)
{
    for (; *tables; tables++) {
        for (const Binding *row = *tables; row->name; row++) {
            for (size_t i = 0; i < COUNT_OF(row->keys) && row->keys[i]; i++) {
                if (strcmp(row->keys[i], key) == 0) {
                    return row;
                }
            }
        }
    }
    return NULL;
}
