/* Reads a scene file, but none that it names. What is printed of it must read back the same. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/scene_file.h"
#include "fuzz/harness.h"
#include "models/action_text.h"
#include "models/fluid/sections.h"
#include "models/gravity/system/sections.h"
#include "models/model.h"

/* An action that reads is finite, and so is what a take would make of it. */
static void check_script(const Scene *scene)
{
    for (size_t i = 0; i < scene->script.cues.count; i++) {
        const Cue *cue = &scene->script.cues.items[i];
        REQUIRE(i == 0 || cue[-1].seconds <= cue->seconds);
        Action action;
        Error error = {0};
        if (cue->kind != CUE_DO) {
            continue;
        }
        if (!action_parse(cue->text, fluid_model.bindings, &action, &error)) {
            require_refusal(&error);
            continue;
        }
        char text[ACTION_TEXT_BYTES];
        action_print(&action, text);
        REQUIRE(action_parse(text, fluid_model.bindings, &action, &error));
        REQUIRE(fabsf(vec3f_length(action.ray.direction) - 1.0f) < 1e-3f);
    }
}

/* Bodies and rings are given finite states, or are refused. Large rings are cut down, for speed. */
static void check_system(SceneBuilder *builder)
{
    Scene *scene = builder->scene;
    SceneData data = {0};
    Error error = {0};
    for (const Section *ring = NULL; (ring = scene_next_section(scene, "ring", ring));) {
        ((RingSettings *)ring->values)->count %= 16;
    }
    scene->data = &data;
    scene->gravity.constant = scene->gravity.constant > 0.0 ? scene->gravity.constant : 1.0;
    if (!gravity_scene.add_bodies(builder, &error)) {
        require_refusal(&error);
    }
    for (size_t i = 0; error.kind == ERROR_NONE && i < data.bodies.rows.count; i++) {
        const TableBody *body = &data.bodies.rows.items[i];
        REQUIRE(isfinite(vector_distance(vector_of(body->position), vector_of(body->velocity))));
    }
    body_table_release(&data.bodies);
    free(data.rings.items);
    scene->data = NULL;
}

static bool read_and_print(const uint8_t *bytes, size_t length, Buffer *printed, Error *error)
{
    Scene scene = {0};
    SceneBuilder builder = {&scene, .file = "scene"};
    LineReader *reader = line_reader_from_memory("scene", bytes, length, error);
    REQUIRE(builder_start(&builder, &scene_schema, error) && reader);
    const bool read = scene_file_read(&builder, reader, error) && builder_complete(&builder, error);
    /* No model is asked to resolve what is automatic. */
    const Key *key;
    for (size_t i = 0; read && (key = schema_key(&scene_schema, i)); i++) {
        if (key->automatic && builder_key(&builder, key->name)->automatic &&
            (key->type == KEY_REAL || key->type == KEY_COUNT)) {
            char least[REAL_TEXT_BYTES];
            text_from_real(key->minimum, least);
            REQUIRE(builder_set(&builder, key->name, least, (Origin){0}, error));
        }
    }
    if (read) {
        check_script(&scene);
        Error refusal = {0};
        if (scene.model == MODEL_FLUID && !sections_check(&builder, &refusal)) {
            require_refusal(&refusal);
        }
        scene_print(&scene, false, printed);
    }
    if (read && scene.model == MODEL_GRAVITY) {
        check_system(&builder);
    }
    builder_release_scene(&scene);
    line_reader_close(reader);
    return read;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Buffer first = {0};
    Buffer second = {0};
    Error error = {0};
    if (read_and_print(bytes, length, &first, &error)) {
        REQUIRE(read_and_print(first.bytes, first.length, &second, &error));
        REQUIRE(first.length == second.length &&
                memcmp(first.bytes, second.bytes, first.length) == 0);
    } else {
        require_refusal(&error);
    }
    buffer_release(&first);
    buffer_release(&second);
    return 0;
}
