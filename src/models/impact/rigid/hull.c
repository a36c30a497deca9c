#include "models/impact/rigid/hull.h"

#include "base/memory.h"
#include "base/portable_math.h"
#include "base/scalar.h"
#include "base/simd.h"

/* Integrals of 1, x and the products x_i x_j over a solid, about some point. */
typedef struct Moments {
    double volume;
    Vector first;
    Matrix second;
} Moments;

/* One block holds the hull and its arrays. Three edges meet at each corner, which with Euler's
 * formula gives every count. */
static Hull *allocate(size_t corners)
{
    const size_t faces = corners / 2 + 2;
    const size_t edges = 3 * corners / 2;
    const size_t head = round_up(sizeof(Hull), MEMORY_ALIGNMENT);
    const size_t corner_column = round_up(corners, SIMD_MAX_LANES);
    const size_t face_column = round_up(faces, SIMD_MAX_LANES);
    Hull *hull = memory_array(
        1, head + (3 * corner_column + 4 * face_column) * sizeof(float) + faces * sizeof(HullFace) +
               edges * (sizeof(HullEdge) + 2 * (sizeof(uint16_t) + sizeof(bool))));
    if (!hull) {
        return NULL;
    }
    float *columns = (float *)hull + head / sizeof(float);
    for (size_t axis = 0; axis < 3; axis++) {
        hull->corners[axis] = columns + axis * corner_column;
        hull->normals[axis] = columns + 3 * corner_column + axis * face_column;
    }
    hull->offsets = hull->normals[2] + face_column;
    hull->faces = (void *)(hull->offsets + face_column);
    hull->edges = (void *)(hull->faces + faces);
    hull->loops = (void *)(hull->edges + edges);
    hull->smooth = (void *)(hull->loops + 2 * edges);
    hull->corner_count = corners;
    return hull;
}

/* Fills the faces, edges and loops, and says which plane each face lies in. */
static void connect(Hull *hull, const Polytope *polytope, uint16_t plane_of[MAX_PLANES])
{
    uint16_t face_of[MAX_PLANES];
    size_t used = 0;
    for (size_t plane = 0; plane < polytope->plane_count; plane++) {
        uint16_t corners[MAX_PLANES];
        uint16_t neighbours[MAX_PLANES];
        const size_t count = polytope_face(polytope, plane, corners, neighbours);
        const uint16_t face = (uint16_t)hull->face_count;
        face_of[plane] = face;
        if (count == 0) {
            continue;
        }
        plane_of[face] = (uint16_t)plane;
        hull->faces[hull->face_count++] =
            (HullFace){(uint16_t)used, (uint16_t)count, polytope->planes[plane].crust};
        for (size_t i = 0; i < count; i++) {
            hull->smooth[used] =
                polytope->planes[plane].crust && polytope->planes[neighbours[i]].crust;
            hull->loops[used++] = corners[i];
            if (neighbours[i] < plane) {
                hull->edges[hull->edge_count++] = (HullEdge){{corners[i], corners[(i + 1) % count]},
                                                             {face, face_of[neighbours[i]]}};
            }
        }
    }
}

static void add_outer_product(Matrix *matrix, Vector a, double weight)
{
    matrix->rows[0] = vector_along(matrix->rows[0], a, a.x * weight);
    matrix->rows[1] = vector_along(matrix->rows[1], a, a.y * weight);
    matrix->rows[2] = vector_along(matrix->rows[2], a, a.z * weight);
}

/* The tetrahedron from the origin to a triangle. */
static void add_tetrahedron(Moments *moments, Vector a, Vector b, Vector c)
{
    const double volume = vector_dot(a, vector_cross(b, c)) / 6.0;
    const Vector terms[] = {a, b, c, vector_add(vector_add(a, b), c)};
    moments->volume += volume;
    moments->first = vector_along(moments->first, terms[3], volume / 4.0);
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        add_outer_product(&moments->second, terms[i], volume / 20.0);
    }
}

static void weigh(Hull *hull, const Corner *corners)
{
    const Vector origin = corners[0].place;
    Moments moments = {0};
    for (const HullFace *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint16_t *loop = hull->loops + face->first;
        for (size_t i = 2; i < face->count; i++) {
            add_tetrahedron(&moments, vector_subtract(corners[loop[0]].place, origin),
                            vector_subtract(corners[loop[i - 1]].place, origin),
                            vector_subtract(corners[loop[i]].place, origin));
        }
    }
    const Vector center = vector_scale(moments.first, 1.0 / moments.volume);
    add_outer_product(&moments.second, center, -moments.volume);
    Vector *rows = hull->inertia.rows;
    for (size_t row = 0; row < 3; row++) {
        rows[row] = vector_scale(moments.second.rows[row], -1.0 / moments.volume);
    }
    const double trace = -(rows[0].x + rows[1].y + rows[2].z);
    rows[0].x += trace;
    rows[1].y += trace;
    rows[2].z += trace;
    hull->volume = moments.volume;
    hull->size = portable_pow(moments.volume, 1.0 / 3.0);
    hull->center = vector_add(origin, center);
}

static void set_column(float *const columns[3], size_t index, Vector value)
{
    columns[0][index] = (float)value.x;
    columns[1][index] = (float)value.y;
    columns[2][index] = (float)value.z;
}

Hull *hull_create(const Polytope *polytope)
{
    Hull *hull = allocate(polytope->corner_count);
    if (!hull) {
        return NULL;
    }
    uint16_t plane_of[MAX_PLANES] = {0};
    connect(hull, polytope, plane_of);
    weigh(hull, polytope->corners);
    hull->radius = polytope_reach(polytope, hull->center);
    for (size_t i = 0; i < round_up(hull->corner_count, SIMD_MAX_LANES); i++) {
        const Corner *corner = &polytope->corners[i < hull->corner_count ? i : 0];
        set_column(hull->corners, i, vector_subtract(corner->place, hull->center));
    }
    for (size_t i = 0; i < round_up(hull->face_count, SIMD_MAX_LANES); i++) {
        const Plane *plane = &polytope->planes[plane_of[i < hull->face_count ? i : 0]];
        set_column(hull->normals, i, plane->normal);
        hull->offsets[i] = (float)(plane->offset - vector_dot(plane->normal, hull->center));
    }
    return hull;
}
