#include "models/impact/rigid/collide_kernel.h"

#include "base/scalar.h"
#include "base/simd/vector_lanes.h"
#include "models/impact/rigid/manifold_kernel.h"

/* A face is preferred to a pair of edges that is better by less than this share of the size, so
 * that the normal of a resting contact does not flicker. */
#define FACE_PREFERENCE 0.003

/* A corner within this share of the size of a face's plane is one of that face's. */
#define ON_FACE 1e-4

/* Edges are parallel when the square of the sine between them is less. */
static const float PARALLEL = 1e-6f;

/* One hull's corners in the other's frame, and the face of the other that best keeps them out. */
typedef struct Guest {
    float corners[3][MAX_CORNERS];
    size_t face;
    float gap;
} Guest;

typedef struct EdgeAxis {
    float gap;
    Vector normal;
    const HullEdge *first;
    const HullEdge *second;
} EdgeAxis;

/* Some of the second hull's edges, in the first's frame. */
typedef struct EdgeLanes {
    VectorLanes tail, along, left, right;
} EdgeLanes;

static inline VectorLanes load_columns(float *const columns[3], size_t first)
{
    return (VectorLanes){lanes_load(columns[0] + first), lanes_load(columns[1] + first),
                         lanes_load(columns[2] + first)};
}

static inline VectorLanes load_guest(const Guest *guest, size_t first)
{
    return (VectorLanes){lanes_load(guest->corners[0] + first),
                         lanes_load(guest->corners[1] + first),
                         lanes_load(guest->corners[2] + first)};
}

static inline float largest_lane(FloatLanes lanes)
{
#if LANES == 16
    return _mm512_reduce_max_ps(lanes);
#else
    float largest = lanes[0];
    for (int lane = 1; lane < LANES; lane++) {
        largest = max_float(lanes[lane], largest);
    }
    return largest;
#endif
}

/* The first of them. They are padded with copies of the first value, as a hull's columns are. */
static inline size_t index_of_largest(const float *values, size_t count)
{
    FloatLanes most = lanes_load(values);
    for (size_t i = LANES; i < count; i += LANES) {
        most = lanes_max(lanes_load(values + i), most);
    }
    const float largest = largest_lane(most);
    for (size_t i = 0; i < count; i += LANES) {
        const uint32_t found = lanes_bits(lanes_load(values + i) == largest);
        if (found) {
            return i + (size_t)__builtin_ctz(found);
        }
    }
    return 0;
}

static inline void test_faces(const Hull *host, const Hull *hull, const Matrix *turn, Vector shift,
                              Guest *guest)
{
    const VectorLanes rows[3] = {vector_lanes_splat(vec3f_of(turn->rows[0])),
                                 vector_lanes_splat(vec3f_of(turn->rows[1])),
                                 vector_lanes_splat(vec3f_of(turn->rows[2]))};
    for (size_t i = 0; i < hull->corner_count; i += LANES) {
        const VectorLanes moved =
            vector_lanes_add(vector_lanes_apply(rows, load_columns(hull->corners, i)),
                             vector_lanes_splat(vec3f_of(shift)));
        lanes_store(guest->corners[0] + i, moved.x);
        lanes_store(guest->corners[1] + i, moved.y);
        lanes_store(guest->corners[2] + i, moved.z);
    }
    float gaps[MAX_PLANES];
    lanes_store(gaps, (FloatLanes){0});
    for (size_t face = 0; face < host->face_count; face += LANES) {
        const VectorLanes normal = load_columns(host->normals, face);
        FloatLanes lowest = lanes_splat(INFINITY);
        for (size_t i = 0; i < hull->corner_count; i++) {
            lowest = lanes_min(lowest, normal.x * guest->corners[0][i] +
                                           normal.y * guest->corners[1][i] +
                                           normal.z * guest->corners[2][i]);
        }
        lanes_store(gaps + face, lowest - lanes_load(host->offsets + face));
    }
    guest->face = index_of_largest(gaps, host->face_count);
    guest->gap = gaps[guest->face];
}

/* How far each corner of the guest lies beneath the host's best face. */
static inline void find_depths(const Hull *host, const Hull *hull, const Guest *guest,
                               float depths[MAX_CORNERS])
{
    const VectorLanes normal = vector_lanes_splat(vec3f_of(hull_normal(host, guest->face)));
    lanes_store(depths, (FloatLanes){0});
    for (size_t i = 0; i < hull->corner_count; i += LANES) {
        lanes_store(depths + i,
                    host->offsets[guest->face] - vector_lanes_dot(normal, load_guest(guest, i)));
    }
}

/* An edge that touches the other hull, once they are moved by up to `reach`, has an end within
 * that of every one of its planes. Few do. */
static inline size_t select_edges(const Hull *hull, const float *depths, float reach,
                                  uint16_t selected[MAX_HULL_EDGES + 1])
{
    size_t count = 0;
    for (size_t i = 0; i < hull->edge_count; i++) {
        const uint16_t *ends = hull->edges[i].ends;
        selected[count] = (uint16_t)i;
        count += max_float(depths[ends[0]], depths[ends[1]]) >= -reach ? 1 : 0;
    }
    return count;
}

static inline VectorLanes gather_columns(float *const columns[3], const int32_t indices[LANES])
{
    IntLanes index;
    memcpy(&index, indices, sizeof index);
    return (VectorLanes){lanes_gather(columns[0], index), lanes_gather(columns[1], index),
                         lanes_gather(columns[2], index)};
}

/* Lanes past `count` repeat the last edge. */
static inline EdgeLanes load_edges(const HullPair *pair, const uint16_t *selected, size_t count)
{
    const Hull *hull = pair->second;
    int32_t indices[4][LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        const HullEdge *edge = &hull->edges[selected[min_size(lane, count - 1)]];
        indices[0][lane] = edge->ends[0];
        indices[1][lane] = edge->ends[1];
        indices[2][lane] = edge->faces[0];
        indices[3][lane] = edge->faces[1];
    }
    const VectorLanes rows[3] = {vector_lanes_splat(vec3f_of(pair->turn.rows[0])),
                                 vector_lanes_splat(vec3f_of(pair->turn.rows[1])),
                                 vector_lanes_splat(vec3f_of(pair->turn.rows[2]))};
    const VectorLanes left = vector_lanes_apply(rows, gather_columns(hull->normals, indices[2]));
    const VectorLanes right = vector_lanes_apply(rows, gather_columns(hull->normals, indices[3]));
    const VectorLanes tail = vector_lanes_apply(rows, gather_columns(hull->corners, indices[0]));
    return (EdgeLanes){vector_lanes_add(tail, vector_lanes_splat(vec3f_of(pair->shift))),
                       vector_lanes_cross(left, right), left, right};
}

/* Two edges give an axis only if their arcs on the sphere of normals cross (Gregorius, "The
 * separating axis test between convex polyhedra", 2013). Of equals, the earliest pair is kept. */
static inline void test_edge(const HullPair *pair, const HullEdge *edge, const EdgeLanes *others,
                             const uint16_t *selected, size_t count, EdgeAxis *best)
{
    const Vector left_normal = hull_normal(pair->first, edge->faces[0]);
    const Vector right_normal = hull_normal(pair->first, edge->faces[1]);
    const VectorLanes left = vector_lanes_splat(vec3f_of(left_normal));
    const VectorLanes right = vector_lanes_splat(vec3f_of(right_normal));
    const VectorLanes along = vector_lanes_cross(left, right);
    const FloatLanes their_left = vector_lanes_dot(others->left, along);
    const FloatLanes our_right = vector_lanes_dot(right, others->along);
    const IntLanes crossing = (their_left * vector_lanes_dot(others->right, along) < 0.0f) &
                              (vector_lanes_dot(left, others->along) * our_right < 0.0f) &
                              (their_left * our_right < 0.0f);
    if (!lanes_bits(crossing)) {
        return;
    }
    const VectorLanes axis = vector_lanes_cross(along, others->along);
    const FloatLanes square = vector_lanes_dot(axis, axis);
    const IntLanes skew = square > PARALLEL * vector_lanes_dot(along, along) *
                                       vector_lanes_dot(others->along, others->along);
    const FloatLanes outward = vector_lanes_dot(axis, vector_lanes_add(left, right));
    const FloatLanes scale =
        lanes_select(outward < 0.0f, lanes_splat(-1.0f), lanes_splat(1.0f)) / lanes_sqrt(square);
    const VectorLanes tail = vector_lanes_splat(vec3f_of(hull_corner(pair->first, edge->ends[0])));
    const FloatLanes gap =
        scale * vector_lanes_dot(axis, vector_lanes_subtract(others->tail, tail));
    for (uint32_t found = lanes_bits(crossing & skew & (gap >= best->gap)); found;
         found &= found - 1) {
        const size_t lane = (size_t)__builtin_ctz(found);
        const HullEdge *other = &pair->second->edges[selected[min_size(lane, count - 1)]];
        if (gap[lane] > best->gap ||
            (gap[lane] == best->gap && best->first && edge < best->first)) {
            const Vector normal = {axis.x[lane], axis.y[lane], axis.z[lane]};
            *best = (EdgeAxis){gap[lane], vector_scale(normal, scale[lane]), edge, other};
        }
    }
}

static inline EdgeAxis test_edges(const HullPair *pair, const float *first_depths,
                                  const float *second_depths, float reach, float to_beat)
{
    uint16_t firsts[MAX_HULL_EDGES + 1];
    uint16_t seconds[MAX_HULL_EDGES + 1];
    const size_t first_count = select_edges(pair->first, first_depths, reach, firsts);
    const size_t second_count = select_edges(pair->second, second_depths, reach, seconds);
    EdgeAxis best = {.gap = to_beat};
    for (size_t j = 0; j < second_count; j += LANES) {
        const EdgeLanes others = load_edges(pair, seconds + j, second_count - j);
        for (size_t i = 0; i < first_count; i++) {
            test_edge(pair, &pair->first->edges[firsts[i]], &others, seconds + j, second_count - j,
                      &best);
        }
    }
    return best;
}

/* Of the faces at a corner, the one that looks most nearly along `direction`. */
static inline size_t face_at_corner(const Hull *hull, size_t corner, Vector direction)
{
    const VectorLanes place = vector_lanes_splat(vec3f_of(hull_corner(hull, corner)));
    const float tolerance = (float)(ON_FACE * hull->size);
    float scores[MAX_PLANES];
    lanes_store(scores, (FloatLanes){0});
    for (size_t face = 0; face < hull->face_count; face += LANES) {
        const VectorLanes normal = load_columns(hull->normals, face);
        const FloatLanes depth = lanes_load(hull->offsets + face) - vector_lanes_dot(normal, place);
        lanes_store(scores + face,
                    lanes_select(depth < tolerance,
                                 vector_lanes_dot(normal, vector_lanes_splat(vec3f_of(direction))),
                                 lanes_splat(-2.0f)));
    }
    return index_of_largest(scores, hull->face_count);
}

static inline size_t face_at_edge(const Hull *hull, const HullEdge *edge, Vector direction)
{
    return edge->faces[vector_dot(hull_normal(hull, edge->faces[1]), direction) >
                       vector_dot(hull_normal(hull, edge->faces[0]), direction)];
}

/* The faces that meet, and a point of the second hull to go by if they do not overlap. */
typedef struct Meeting {
    size_t first_face;
    size_t second_face;
    Vector nearest;
} Meeting;

static inline Vector second_direction(const HullPair *pair, Vector normal)
{
    return matrix_apply_back(&pair->turn, vector_scale(normal, -1.0));
}

static inline Meeting meet_at_edges(const HullPair *pair, const EdgeAxis *axis)
{
    const Vector start = hull_corner(pair->first, axis->first->ends[0]);
    const Vector across = vector_cross(
        vector_subtract(hull_corner(pair->first, axis->first->ends[1]), start), axis->normal);
    const Vector tail = pair_corner(pair, axis->second->ends[0]);
    const Vector along = vector_subtract(pair_corner(pair, axis->second->ends[1]), tail);
    const double share =
        vector_dot(across, vector_subtract(start, tail)) / vector_dot(across, along);
    return (Meeting){face_at_edge(pair->first, axis->first, axis->normal),
                     face_at_edge(pair->second, axis->second, second_direction(pair, axis->normal)),
                     vector_along(tail, along, clamp_double(share, 0.0, 1.0))};
}

/* The manifold comes with the best axis among the faces. */
static inline void find_points(const HullPair *pair, const Guest *in_first, const Guest *in_second,
                               bool second_leads, double margin, Manifold *manifold)
{
    const Hull *first = pair->first;
    const Hull *second = pair->second;
    const double preference = FACE_PREFERENCE * min_double(first->size, second->size);
    float first_depths[MAX_CORNERS];
    float second_depths[MAX_CORNERS];
    find_depths(second, first, in_second, first_depths);
    find_depths(first, second, in_first, second_depths);
    const EdgeAxis axis =
        test_edges(pair, first_depths, second_depths, (float)max_double(margin, -manifold->gap),
                   (float)(manifold->gap + preference));
    Meeting meeting;
    if (axis.first) {
        manifold->gap = axis.gap;
        manifold->normal = axis.normal;
        if (manifold->gap > margin) {
            return;
        }
        meeting = meet_at_edges(pair, &axis);
    } else if (second_leads) {
        const size_t corner = index_of_largest(first_depths, first->corner_count);
        meeting =
            (Meeting){face_at_corner(first, corner, manifold->normal), in_second->face,
                      vector_along(hull_corner(first, corner), manifold->normal, manifold->gap)};
    } else {
        const size_t corner = index_of_largest(second_depths, second->corner_count);
        meeting =
            (Meeting){in_first->face,
                      face_at_corner(second, corner, second_direction(pair, manifold->normal)),
                      pair_corner(pair, corner)};
    }
    SIMD_NAME(manifold_kernels)
        .clip(manifold, pair, meeting.first_face, meeting.second_face, margin);
    /* The patch may miss the place where the two are closest. */
    if (manifold->count == 0 || manifold->points[0].gap > manifold->gap + 2.0 * preference) {
        manifold->count = min_size(manifold->count + 1, MAX_POINTS);
        manifold->points[manifold->count - 1] = (ManifoldPoint){meeting.nearest, manifold->gap};
    }
}

static void collide(const HullPair *pair, double margin, Manifold *manifold)
{
    const Hull *first = pair->first;
    const Hull *second = pair->second;
    manifold->count = 0;

    Guest in_first;
    test_faces(first, second, &pair->turn, pair->shift, &in_first);
    manifold->gap = in_first.gap;
    manifold->normal = hull_normal(first, in_first.face);
    if (manifold->gap > margin) {
        return;
    }

    const Vector *rows = pair->turn.rows;
    const Matrix back = {{{rows[0].x, rows[1].x, rows[2].x},
                          {rows[0].y, rows[1].y, rows[2].y},
                          {rows[0].z, rows[1].z, rows[2].z}}};
    Guest in_second;
    test_faces(second, first, &back, second_direction(pair, pair->shift), &in_second);
    const double preference = FACE_PREFERENCE * min_double(first->size, second->size);
    const bool second_leads = in_second.gap > in_first.gap + preference;
    if (second_leads) {
        manifold->gap = in_second.gap;
        manifold->normal =
            vector_scale(matrix_apply(&pair->turn, hull_normal(second, in_second.face)), -1.0);
    }
    if (manifold->gap > margin) {
        return;
    }

    find_points(pair, &in_first, &in_second, second_leads, margin, manifold);
}

static inline float reach_along(const Hull *hull, Vector direction)
{
    FloatLanes reach = {0};
    for (size_t i = 0; i < hull->corner_count; i += LANES) {
        reach = lanes_max(vector_lanes_dot(load_columns(hull->corners, i),
                                           vector_lanes_splat(vec3f_of(direction))),
                          reach);
    }
    return largest_lane(reach);
}

static double gap_along(const HullPair *pair, Vector normal)
{
    return vector_dot(pair->shift, normal) - reach_along(pair->first, normal) -
           reach_along(pair->second, second_direction(pair, normal));
}

const CollideKernels SIMD_NAME(collide_kernels) = {collide, gap_along};
