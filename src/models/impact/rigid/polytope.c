#include "models/impact/rigid/polytope.h"

#include <assert.h>
#include <string.h>

#include "base/scalar.h"
#include "models/impact/rigid/rotation.h"

void polytope_box(Polytope *polytope, Vector half)
{
    const Plane sides[] = {
        {{-1, 0, 0}, half.x, false}, {{1, 0, 0}, half.x, false},  {{0, -1, 0}, half.y, false},
        {{0, 1, 0}, half.y, false},  {{0, 0, -1}, half.z, false}, {{0, 0, 1}, half.z, false},
    };
    memcpy(polytope->planes, sides, sizeof sides);
    polytope->plane_count = COUNT_OF(sides);
    polytope->corner_count = 8;
    for (unsigned i = 0; i < 8; i++) {
        const uint16_t x = i & 1;
        const uint16_t y = 2 + (i >> 1 & 1);
        const uint16_t z = 4 + (i >> 2 & 1);
        const bool right_handed = (x + y + z) & 1;
        polytope->corners[i] = (Corner){
            {sides[x].normal.x * half.x, sides[y].normal.y * half.y, sides[z].normal.z * half.z},
            {x, right_handed ? y : z, right_handed ? z : y}};
    }
}

/* The plane that follows `plane` round the corner, or MAX_PLANES if it is not one of the three. */
static uint16_t plane_after(const Corner *corner, size_t plane)
{
    const uint16_t *planes = corner->planes;
    return planes[0] == plane   ? planes[1]
           : planes[1] == plane ? planes[2]
           : planes[2] == plane ? planes[0]
                                : MAX_PLANES;
}

static double height_over(Plane plane, const Corner *corner)
{
    return vector_dot(plane.normal, corner->place) - plane.offset;
}

/* Moves the corners that the plane spares to the front, and counts them. */
static size_t gather_spared(Polytope *polytope, Plane plane)
{
    Corner *corners = polytope->corners;
    size_t spared = polytope->corner_count;
    for (size_t i = spared; i-- > 0;) {
        if (height_over(plane, &corners[i]) > 0.0) {
            const Corner lost = corners[i];
            corners[i] = corners[--spared];
            corners[spared] = lost;
        }
    }
    return spared;
}

void polytope_cut(Polytope *polytope, Plane plane)
{
    const size_t spared = gather_spared(polytope, plane);
    if (spared == polytope->corner_count) {
        return;
    }
    assert(spared > 0 && polytope->plane_count < MAX_PLANES);
    const uint16_t added = (uint16_t)polytope->plane_count++;
    polytope->planes[added] = plane;

    /* Each edge from a lost corner to a spared one gives a new corner. */
    Corner *corners = polytope->corners;
    Corner made[MAX_PLANES];
    size_t count = 0;
    for (const Corner *lost = corners + spared; lost < corners + polytope->corner_count; lost++) {
        for (size_t side = 0; side < 3; side++) {
            const uint16_t left = lost->planes[side];
            const uint16_t right = lost->planes[(side + 1) % 3];
            for (const Corner *kept = corners; kept < corners + spared; kept++) {
                if (plane_after(kept, right) == left) {
                    const double below = -height_over(plane, kept);
                    const double share = below / (below + height_over(plane, lost));
                    const Vector edge = vector_subtract(lost->place, kept->place);
                    made[count++] =
                        (Corner){vector_along(kept->place, edge, share), {left, right, added}};
                    break;
                }
            }
        }
    }
    memcpy(corners + spared, made, count * sizeof *made);
    polytope->corner_count = spared + count;
}

double polytope_reach(const Polytope *polytope, Vector point)
{
    double farthest = 0.0;
    for (size_t i = 0; i < polytope->corner_count; i++) {
        const Vector offset = vector_subtract(polytope->corners[i].place, point);
        farthest = max_double(farthest, vector_dot(offset, offset));
    }
    return sqrt(farthest);
}

size_t polytope_face(const Polytope *polytope, size_t plane, uint16_t corners[MAX_PLANES],
                     uint16_t neighbours[MAX_PLANES])
{
    size_t count = 0;
    for (size_t i = 0; i < polytope->corner_count; i++) {
        if (plane_after(&polytope->corners[i], plane) != MAX_PLANES) {
            corners[count++] = (uint16_t)i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const Corner *corner = &polytope->corners[corners[i]];
        neighbours[i] = plane_after(corner, plane_after(corner, plane));
        for (size_t j = i + 1; j < count; j++) {
            const uint16_t next = corners[j];
            if (plane_after(&polytope->corners[next], plane) == neighbours[i]) {
                corners[j] = corners[i + 1];
                corners[i + 1] = next;
                break;
            }
        }
    }
    return count;
}
