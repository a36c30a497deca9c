/* Reads a config file. What it accepts must suit live play, and a scene of any model. */
#include <string.h>

#include "app/config/config_file.h"
#include "fuzz/harness.h"
#include "models/registry.h"

static void check_looks(const Preferences *looks, const char *model)
{
    Scene scene = {0};
    SceneBuilder builder = {&scene, .file = "scene"};
    Error error;
    REQUIRE(builder_start(&builder, &scene_schema, &error) &&
            builder_set(&builder, "scene.model", model, (Origin){0}, &error) &&
            builder_complete(&builder, &error));
    preferences_apply(looks, &builder);
    for (size_t i = 0; i < looks->count; i++) {
        char value[SETTING_WORD_BYTES];
        if (scene_reads(&scene, looks->items[i].key->name)) {
            scene_value(&scene, looks->items[i].key, value, sizeof value);
            REQUIRE(strcmp(value, looks->items[i].value) == 0);
        }
    }
    builder_release_scene(&scene);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ConfigFile config = {0};
    Error error = {0};
    LineReader *reader = line_reader_from_memory("config", bytes, length, &error);
    REQUIRE(reader);
    if (config_file_read(&config, reader, &error)) {
        Options options = {0};
        config_file_fill_options(&config, &options);
        REQUIRE(options.fps >= 0 && options.fps <= 1000);
        REQUIRE(!options.format || output_type_is_terminal(options.format) ||
                options.format->medium == MEDIUM_SCREEN);
        check_looks(&config.looks, scene_schema.model_names[length % (MODEL_REPLAY + 1)]);
    } else {
        require_refusal(&error);
        REQUIRE(strncmp(error.message, "config:", strlen("config:")) == 0);
    }
    line_reader_close(reader);
    return 0;
}
