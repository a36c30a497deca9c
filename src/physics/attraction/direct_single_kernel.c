#define Real float
#include "physics/attraction/direct_tiles.h"

const DirectKernels SIMD_NAME(direct_single_kernels) = {sizeof(Group), pack, pull, potential};
