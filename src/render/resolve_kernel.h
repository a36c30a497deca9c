/* From tiles to the bytes of the image. */
#ifndef GRAVITTY_RENDER_RESOLVE_KERNEL_H
#define GRAVITTY_RENDER_RESOLVE_KERNEL_H

#include "render/blur.h"
#include "render/tile.h"

typedef struct ResolveKernels {
    /* Writes the tile's pixels, and its layers if they are wanted, to the frame's image. */
    void (*write_tile)(const Frame *frame, const Tile *tile);

    /* Lays a halo over the pixels of one tile, already written. */
    void (*add_halo)(const Frame *frame, Box box, const Blur *bloom);
    /* Takes the finished pixels towards the background, by the look's fade. */
    void (*fade)(const Frame *frame, Box box);
} ResolveKernels;

SIMD_DECLARE(ResolveKernels, resolve_kernels);

#endif
