/* Puts images into a framebuffer's memory. That memory is slow, or stands for a slow wire, so it
 * is never read, and rows that have not changed are not written. */
#ifndef GRAVITTY_OUTPUT_FB_BLITTER_H
#define GRAVITTY_OUTPUT_FB_BLITTER_H

#include "base/compute.h"
#include "base/memory.h"
#include "output/fb/layout.h"
#include "render/image.h"

/* All zeros but `compute` is a blitter that has drawn nothing. */
typedef struct FbBlitter {
    Compute compute;
    /* The memory no longer holds the last image. The caller sets it, on a change of layout too. */
    bool stale;
    int width; /* Of the last image. */
    int height;
    LIST_OF(uint8_t) shown;  /* The last image as it was written. */
    LIST_OF(uint32_t) words; /* A row for each thread. */
} FbBlitter;

/* Draws the image, which must fit, in the middle of a black screen. False when memory is short. */
bool fb_blit(FbBlitter *blitter, const Image *image, const FbLayout *layout, uint8_t *memory);

void fb_blitter_release(FbBlitter *blitter);

#endif
