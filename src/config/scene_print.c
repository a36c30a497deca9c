#include <string.h>

#include "config/key_value.h"
#include "models/registry.h"

static void print_keys(const Scene *scene, Buffer *text)
{
    const char *previous = "";
    const Key *key;
    for (size_t i = 0; (key = key_at(i)); i++) {
        if (!scene_model_reads(scene->model, key)) {
            continue;
        }
        const size_t section_length = key_section_length(key->name);
        if (strncmp(previous, key->name, section_length + 1) != 0) {
            buffer_printf(text, "\n[%.*s]\n", (int)section_length, key->name);
        }
        buffer_printf(text, "; %s\n%s = ", key->help, key->name + section_length + 1);
        key_print(key, scene, text);
        buffer_append_text(text, "\n");
        previous = key->name;
    }
}

void scene_print(const Scene *scene, Buffer *text)
{
    buffer_append_text(text, "; A gravitty scene with every key stated. See gravitty-scene(5).\n");
    if (strcmp(scene->bodies_path, "-") == 0 || strcmp(scene->edges_path, "-") == 0) {
        buffer_append_text(text, "; The data came down a pipe and is not in this file:\n"
                                 "; give the same on standard input when you run it.\n");
    }
    if (scene->gravity.softened) {
        buffer_printf(text, "; For so many bodies, gravity was softened within %g.\n",
                      scene->gravity.softening);
    }
    print_keys(scene, text);
}
