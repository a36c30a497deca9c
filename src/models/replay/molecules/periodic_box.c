#include "models/replay/molecules/periodic_box.h"

/* So that an image FARTHEST_IMAGE away still has a finite place. */
#define LONGEST_EDGE 1e150

/* A sheet or a wire has edges of no length. Each is given a direction square to the others. */
static void complete_directions(Vector directions[3])
{
    for (int edge = 0; edge < 3; edge++) {
        const Vector next = directions[(edge + 1) % 3];
        const Vector last = directions[(edge + 2) % 3];
        const Vector known = vector_length(next) > 0.0 ? next : last;
        const Vector other = fabs(known.z) < 0.5 ? (Vector){0, 0, 1} : (Vector){1, 0, 0};
        if (vector_length(directions[edge]) == 0.0) {
            directions[edge] = vector_direction(
                vector_cross(next, last), vector_direction(vector_cross(known, other), other));
        }
    }
}

PeriodicBox periodic_box_of(const SimulationBox *box, double narrowest)
{
    PeriodicBox lattice = {.widths = {1.0, 1.0, 1.0}};
    if (!box->present) {
        return lattice;
    }
    Vector directions[3];
    for (int edge = 0; edge < 3; edge++) {
        directions[edge] = vector_direction(vector_of(box->edges[edge]), (Vector){0});
    }
    complete_directions(directions);
    lattice.origin = vector_of(box->origin);
    for (int edge = 0; edge < 3; edge++) {
        const Vector along = vector_of(box->edges[edge]);
        const Vector normal = vector_direction(
            vector_cross(directions[(edge + 1) % 3], directions[(edge + 2) % 3]), (Vector){0});
        const double width = vector_dot(along, normal);
        if (!box->walled[edge] && fabs(width) > narrowest && vector_length(along) < LONGEST_EDGE) {
            lattice.periodic = true;
            lattice.edges[edge] = along;
            lattice.normals[edge] = vector_scale(normal, copysign(1.0, width));
            lattice.widths[edge] = fabs(width);
        }
    }
    return lattice;
}
