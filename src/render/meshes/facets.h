/* Polygon set-up: the front faces of a snapshot's meshes from one viewpoint, ready to rasterize. A
 * face stays one convex polygon, which takes a quarter of the set-up of its triangles. Its edges
 * are planes through the eye (Olano and Greer, 1997), so nothing needs clipping. All zeros is
 * empty, and memory is reused between frames. */
#ifndef GRAVITTY_RENDER_MESHES_FACETS_H
#define GRAVITTY_RENDER_MESHES_FACETS_H

#include "render/bins.h"

/* A quantity that is linear over the picture: per_x * x + per_y * y + at_origin. */
typedef struct Slope {
    float per_x, per_y, at_origin;
} Slope;

typedef struct Side {
    Slope inside; /* Times the depth, the distance from it within the face, in stage units. */
    bool smooth;
} Side;

typedef struct Facet {
    Box box;
    Slope nearness;
    vec3s normal; /* In eye space. */
    uint32_t piece;
    uint32_t first_side;
    uint16_t side_count;
    bool crust;
    uint8_t first_axis; /* Of the piece's axes, this and the next lie nearest its plane. */
} Facet;

/* A mesh in eye space. Its facets start at its mesh's first face. */
typedef struct Piece {
    const Mesh *mesh;
    vec3s center;
    vec3s axes[3];
    vec3s origin; /* Its globe's centre. */
    vec3s to_sun; /* In its own axes. */
    uint32_t facet_count;
    float nearness; /* Of its nearest point. */
} Piece;

typedef struct Facets {
    LIST_OF(Piece) pieces; /* Roughly from near to far. */
    Bins bins;             /* Of the pieces. */
    LIST_OF(Facet) facets;
    LIST_OF(Side) sides;
    const Frame *frame;
    vec3s to_sun; /* In eye space. */
} Facets;

/* False when memory is short. */
bool facets_prepare(Facets *facets, const Frame *frame, vec3s to_sun);

void facets_release(Facets *facets);

#endif
