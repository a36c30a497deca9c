#include "render/meshes/facets.h"

#include <stdlib.h>

enum {
    PIECES_PER_CHUNK = 64,
    DEPTH_SLICES = 128,
};

/* Radians by which sides are moved out, so that rounding opens no cracks between faces. */
static const float SIDE_OVERLAP = 2e-6f;

/* A face seen more nearly edge on than this is left out, and so is a side shorter than this share
 * of its globe's radius, whose direction is mostly rounding. */
static const float MIN_FACING = 1e-3f;
static const float SHORTEST_SIDE = 1e-5f;

typedef struct Extent {
    float left, top, right, bottom;
    float nearness; /* 0 while nothing is ahead of the eye. */
    bool behind;
} Extent;

#define NO_EXTENT ((Extent){INFINITY, INFINITY, -INFINITY, -INFINITY, 0.0f, false})

static void extend(Extent *extent, const Frame *frame, vec3s point)
{
    if (point.z < NEAREST_DEPTH) {
        extent->behind = true;
        return;
    }
    const vec3s seen = frame_project(frame, point);
    *extent = (Extent){min_float(extent->left, seen.x),     min_float(extent->top, seen.y),
                       max_float(extent->right, seen.x),    max_float(extent->bottom, seen.y),
                       max_float(extent->nearness, seen.z), extent->behind};
}

/* Samples lie all over a pixel, not only at its centre. */
static Box box_of(const Frame *frame, Extent extent)
{
    if (extent.behind && extent.nearness > 0.0f) {
        return frame_box(frame, -INFINITY, -INFINITY, INFINITY, INFINITY);
    }
    return frame_box(frame, extent.left - 0.4f, extent.top - 0.4f, extent.right + 0.4f,
                     extent.bottom + 0.4f);
}

static Box box_union(Box a, Box b)
{
    return box_is_empty(a)
               ? b
               : (Box){(int16_t)min_int(a.left, b.left), (int16_t)min_int(a.top, b.top),
                       (int16_t)max_int(a.right, b.right), (int16_t)max_int(a.bottom, b.bottom)};
}

/* The product of `plane` with the ray through each pixel, whose z is 1. */
static Slope slope_of(const Frame *frame, vec3s plane)
{
    const float per_x = plane.x * (1.0f / frame->focal_x);
    const float per_y = plane.y * (1.0f / frame->focal_y);
    return (Slope){per_x, per_y, plane.z - per_x * frame->center_x - per_y * frame->center_y};
}

static vec3s turn_to_eye(const Piece *piece, vec3s a)
{
    return vec3f_along(vec3f_along(vec3f_scale(piece->axes[0], a.x), piece->axes[1], a.y),
                       piece->axes[2], a.z);
}

/* Writes the sides of a facet, and returns where it lies. `offset` is its normal times any point
 * in it. */
static Extent trace_sides(Facets *facets, const Piece *piece, const MeshFace *face, float offset,
                          Facet *facet)
{
    const Frame *frame = facets->frame;
    const Meshes *meshes = &frame->snapshot->meshes;
    const vec3s *points = meshes->points.items + piece->mesh->first_point;
    const MeshCorner *corners = meshes->corners.items + facet->first_side;
    Extent extent = NO_EXTENT;
    vec3s from = turn_to_eye(piece, points[corners[0].point]);
    for (size_t i = 0; i < face->corner_count; i++) {
        const vec3s to =
            turn_to_eye(piece, points[corners[i + 1 < face->corner_count ? i + 1 : 0].point]);
        const vec3s p = vec3f_along(piece->center, from, piece->mesh->scale);
        const vec3s e = vec3f_subtract(to, from);
        const float length = vec3f_length(e);
        from = to;
        extend(&extent, frame, p);
        if (length > SHORTEST_SIDE) {
            vec3s plane = vec3f_scale(vec3f_cross(p, e), 1.0f / (offset * length));
            plane.z += SIDE_OVERLAP * (fabsf(plane.x) + fabsf(plane.y) + fabsf(plane.z));
            facets->sides.items[facet->first_side + facet->side_count++] =
                (Side){slope_of(frame, plane), corners[i].smooth};
        }
    }
    return extent;
}

static uint8_t first_axis_of(const MeshFace *face)
{
    const float x = fabsf(face->normal.x), y = fabsf(face->normal.y), z = fabsf(face->normal.z);
    return face->crust || z >= max_float(x, y) ? 0 : x >= y ? 1 : 2;
}

static Box trace_piece(Facets *facets, size_t index)
{
    const Frame *frame = facets->frame;
    const Meshes *meshes = &frame->snapshot->meshes;
    Piece *piece = &facets->pieces.items[index];
    const Mesh *mesh = piece->mesh;
    const float least_offset = MIN_FACING * vec3f_length(piece->center);
    Box box = {0};
    uint32_t corner = mesh->first_corner;
    const MeshFace *faces = meshes->faces.items + mesh->first_face;
    for (const MeshFace *face = faces; face < faces + mesh->face_count;
         corner += face->corner_count, face++) {
        const vec3s point =
            meshes->points.items[mesh->first_point + meshes->corners.items[corner].point];
        Facet facet = {.normal = turn_to_eye(piece, face->normal),
                       .piece = (uint32_t)index,
                       .first_side = corner,
                       .crust = face->crust,
                       .first_axis = first_axis_of(face)};
        const float offset =
            vec3f_dot(facet.normal, piece->center) + mesh->scale * vec3f_dot(face->normal, point);
        if (offset >= -least_offset) {
            continue;
        }
        const Extent extent = trace_sides(facets, piece, face, offset, &facet);
        facet.box = box_of(frame, extent);
        if (facet.side_count >= 3 && !box_is_empty(facet.box)) {
            facet.nearness = slope_of(frame, vec3f_scale(facet.normal, 1.0f / offset));
            facets->facets.items[mesh->first_face + piece->facet_count++] = facet;
            piece->nearness =
                max_float(piece->nearness, extent.behind ? INFINITY : extent.nearness);
            box = box_union(box, facet.box);
        }
    }
    return box;
}

static bool is_out_of_view(const View *view, vec3s center, float radius)
{
    const float depth = center.z + radius;
    return fabsf(center.x) - radius > view->half_width * depth ||
           fabsf(center.y) - radius > view->half_height * depth;
}

static void trace_pieces(void *context, Chunk chunk)
{
    Facets *facets = context;
    const Frame *frame = facets->frame;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        Piece *piece = &facets->pieces.items[i];
        const Mesh *mesh = piece->mesh;
        *piece = (Piece){.mesh = mesh, .center = frame_to_eye(frame, mesh->center)};
        for (size_t axis = 0; axis < 3; axis++) {
            piece->axes[axis] = frame_turn_to_eye(frame, mesh->axes[axis]);
            piece->to_sun.raw[axis] = vec3f_dot(piece->axes[axis], facets->to_sun);
        }
        piece->origin = vec3f_along(piece->center, turn_to_eye(piece, mesh->home), -mesh->scale);
        facets->bins.boxes.items[i] = is_out_of_view(&frame->view, piece->center, mesh->radius)
                                          ? (Box){0}
                                          : trace_piece(facets, i);
    }
}

static size_t depth_slice(const Frame *frame, const Mesh *mesh)
{
    const Framing *framing = &frame->snapshot->framing;
    const float beyond =
        vec3f_dot(vec3f_subtract(mesh->center, framing->center), frame->view.forward);
    return (size_t)clamp_float(DEPTH_SLICES * 0.5f * (1.0f + beyond / framing_radius(framing)),
                               0.0f, DEPTH_SLICES - 1);
}

/* Drawn from near to far, most of a pile is found to be hidden before it is rasterized. */
static void sort_by_depth(Facets *facets)
{
    const Mesh *meshes = facets->frame->snapshot->meshes.list.items;
    size_t starts[DEPTH_SLICES + 1] = {0};
    for (size_t i = 0; i < facets->pieces.count; i++) {
        starts[depth_slice(facets->frame, &meshes[i]) + 1]++;
    }
    for (size_t slice = 0; slice < DEPTH_SLICES; slice++) {
        starts[slice + 1] += starts[slice];
    }
    for (size_t i = 0; i < facets->pieces.count; i++) {
        facets->pieces.items[starts[depth_slice(facets->frame, &meshes[i])]++].mesh = &meshes[i];
    }
}

bool facets_prepare(Facets *facets, const Frame *frame, vec3s to_sun)
{
    const Meshes *meshes = &frame->snapshot->meshes;
    if (!LIST_RESIZE(&facets->pieces, meshes->list.count) ||
        !LIST_RESIZE(&facets->bins.boxes, meshes->list.count) ||
        !LIST_RESERVE(&facets->facets, meshes->faces.count) ||
        !LIST_RESERVE(&facets->sides, meshes->corners.count)) {
        return false;
    }
    facets->frame = frame;
    facets->to_sun = to_sun;
    sort_by_depth(facets);
    parallel_for(frame->compute.pool, meshes->list.count, PIECES_PER_CHUNK, trace_pieces, facets);
    return bins_sort(&facets->bins, frame);
}

void facets_release(Facets *facets)
{
    free(facets->pieces.items);
    free(facets->facets.items);
    free(facets->sides.items);
    bins_release(&facets->bins);
}
