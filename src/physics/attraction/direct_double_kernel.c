#define Real double
#include "physics/attraction/direct_tiles.h"

const DirectKernels SIMD_NAME(direct_double_kernels) = {sizeof(Group), pack, pull, potential};
