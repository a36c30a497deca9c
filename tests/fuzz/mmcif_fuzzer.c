#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_bodies("mmcif", bytes, length);
    return 0;
}
