/* The few colours that tell kinds of body apart. They count from 1, and 0 is no species. */
#ifndef GRAVITTY_RENDER_SPECIES_H
#define GRAVITTY_RENDER_SPECIES_H

#include "render/image.h"
#include "view/snapshot.h"

typedef struct Species {
    Rgb colors[MAX_SPECIES];
    int count; /* 0 when there are fewer than two. */
} Species;

/* The legend's swatches, in order. With no legend, the particles' colours, if they are few. */
Species species_find(const Snapshot *snapshot);

/* The species nearest in colour. */
uint8_t species_of(const Species *species, Rgb color);

#endif
