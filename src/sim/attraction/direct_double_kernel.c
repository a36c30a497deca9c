#define Real double
#define CLOSEST 0x1p-200
#include "sim/attraction/direct_tiles.h"

const DirectKernels SIMD_NAME(direct_double_kernels) = {sizeof(Group), pack, pull, deepen};
