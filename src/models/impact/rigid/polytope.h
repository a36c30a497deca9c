/* A convex solid while it is being cut to shape. Each corner is where three planes meet, and the
 * corners alone hold the topology (Ray, Sokolov, Lefebvre and Levy, "Meshless Voronoi on the
 * GPU", 2018), so a cut cannot leave a face open. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_POLYTOPE_H
#define GRAVITTY_MODELS_IMPACT_RIGID_POLYTOPE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/vector.h"

enum {
    MAX_PLANES = 768,
    MAX_CORNERS = 2 * MAX_PLANES, /* By Euler's formula. */
    MAX_HULL_EDGES = 3 * MAX_PLANES,
};

/* The solid lies where normal . x <= offset. */
typedef struct Plane {
    Vector normal; /* Of length 1. */
    double offset;
    bool crust; /* It is part of the parent's surface, not a break. */
} Plane;

typedef struct Corner {
    Vector place;
    uint16_t planes[3]; /* Anticlockwise, seen from outside. */
} Corner;

typedef struct Polytope {
    size_t plane_count; /* Later cuts may have taken all of a plane's face. */
    size_t corner_count;
    Plane planes[MAX_PLANES];
    Corner corners[MAX_CORNERS];
} Polytope;

/* A box about the origin, reaching `half` along each axis. */
void polytope_box(Polytope *polytope, Vector half);

/* Takes away what lies beyond the plane, which must leave something. At most MAX_PLANES planes
 * may take effect, counting the box's. */
void polytope_cut(Polytope *polytope, Plane plane);

/* The distance from `point` to the farthest corner. */
double polytope_reach(const Polytope *polytope, Vector point);

/* The corners of a plane's face, anticlockwise from outside, and the plane across the edge that
 * leaves each. Returns how many there are. */
size_t polytope_face(const Polytope *polytope, size_t plane, uint16_t corners[MAX_PLANES],
                     uint16_t neighbours[MAX_PLANES]);

#endif
