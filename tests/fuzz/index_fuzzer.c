/* The walks over XTC, TRR and DCD files. What chemfiles does next, tests/io/binary/damage.py tries.
 */
#include <string.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "fuzz/harness.h"
#include "io/binary/frame_index.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    FrameIndexer *const indexers[] = {frame_index_xtc, frame_index_trr, frame_index_dcd};
    void *copy = malloc(length + 1);
    REQUIRE(copy);
    memcpy(copy, bytes, length);
    for (size_t i = 0; length > 0 && i < COUNT_OF(indexers); i++) {
        FILE *file = fmemopen(copy, length, "rb");
        FrameIndex index = {0};
        Error error;
        REQUIRE(file);
        if (indexers[i](file, length, &index, &error)) {
            REQUIRE(index.atom_count <= MAX_BODIES && index.frame_count <= length);
            REQUIRE(index.frame_count == 0 || index.atom_count <= 4 * length);
            REQUIRE(frame_index_step(&index, index.frame_count) ==
                    index.frame_count + index.placeless.count);
        } else {
            require_refusal(&error);
        }
        free(index.placeless.items);
        fclose(file);
    }
    free(copy);
    return 0;
}
