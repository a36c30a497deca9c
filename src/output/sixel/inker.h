/* Turns images into pictures of inks, and keeps the last one, to tell what has changed. */
#ifndef GRAVITTY_OUTPUT_SIXEL_INKER_H
#define GRAVITTY_OUTPUT_SIXEL_INKER_H

#include "base/compute.h"
#include "output/sixel/picture.h"
#include "render/image.h"

typedef struct InkRequest {
    const Image *image;
    int colors; /* From 2 to MAX_INKS. */
    int enlargement;
    bool alone;        /* The result must not depend on earlier frames. */
    bool want_changes; /* Fill Picture.changes, if the last picture had this shape. */
} InkRequest;

typedef struct Inked {
    Picture picture; /* Lasts until the next call. */
    bool repeated;   /* It is the last picture again. Never so for a frame that stands alone. */
} Inked;

typedef struct Inker Inker;

/* NULL when memory is short. */
Inker *inker_create(Compute compute);
void inker_destroy(Inker *inker);

/* False when memory is short. */
bool inker_ink(Inker *inker, const InkRequest *request, Inked *inked);

#endif
