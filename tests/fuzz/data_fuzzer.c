#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    fuzz_bodies("lammps_data", bytes, length);
    return 0;
}
