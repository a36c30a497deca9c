#define Real float
#define CLOSEST 0x1p-30f
#include "sim/attraction/direct_tiles.h"

const DirectKernels SIMD_NAME(direct_single_kernels) = {sizeof(Group), pack, pull, deepen};
