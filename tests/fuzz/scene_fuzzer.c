/* Reads a scene file, but none that it names. What is printed of it must read back the same. */
#include <string.h>

#include "base/text.h"
#include "config/key_value.h"
#include "config/scene_file.h"
#include "fuzz/harness.h"

static bool read_and_print(const uint8_t *bytes, size_t length, Buffer *printed, Error *error)
{
    SceneBuilder builder;
    LineReader *reader = line_reader_from_memory("scene", bytes, length, error);
    REQUIRE(builder_init(&builder, "scene", error) && reader);
    const bool read = scene_file_read(&builder, reader, error);
    if (read) {
        builder_fill_defaults(&builder);
        /* No model is asked to resolve what is automatic. */
        for (size_t i = 0; key_at(i); i++) {
            char least[REAL_TEXT_BYTES];
            text_from_real(key_at(i)->minimum, least);
            builder.keys[i].automatic &=
                key_at(i)->type == KEY_REAL || key_at(i)->type == KEY_COUNT;
            REQUIRE(!builder.keys[i].automatic ||
                    key_parse(key_at(i), least, builder.scene, error));
        }
        scene_print(builder.scene, printed);
    }
    builder_release(&builder);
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
