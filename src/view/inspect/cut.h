/* The plane or the slab that select.cut, select.position and select.thickness state. */
#ifndef GRAVITTY_VIEW_INSPECT_CUT_H
#define GRAVITTY_VIEW_INSPECT_CUT_H

#include "view/camera.h"
#include "view/channel.h"

/* What a cut may take from the picture, in the user's coordinates. */
typedef struct CutBasis {
    Vector middle; /* Of what is framed, */
    double radius; /* and its size. */
    Vector sight;  /* Towards the camera; of length 1. */
} CutBasis;

/* It keeps the points whose product with `normal` is in `kept`. */
typedef struct Cut {
    Vector normal;
    Range kept;
} Cut;

/* Whether the cut depends on its basis. */
static inline bool cut_needs_picture(const SelectSettings *select)
{
    return select->cut == CUT_SIGHT || (select->cut != CUT_NONE && isnan(select->position));
}

CutBasis cut_basis(const Snapshot *snapshot, const View *view);
Cut cut_of(const SelectSettings *select, const CutBasis *basis);
bool cuts_equal(const Cut *a, const Cut *b);

/* select.position, with what auto stands for. */
double cut_position(const SelectSettings *select, const CutBasis *basis);

/* The positions between which the cut passes through the framed particles. */
Range cut_travel(const SelectSettings *select, const CutBasis *basis, const ParticleData *data);

/* Such as "z <= 12.5". */
void cut_describe(const SelectSettings *select, const CutBasis *basis, char *text, size_t room);

#endif
