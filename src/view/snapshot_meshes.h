/* The meshes of a snapshot: convex pieces of globes. A piece is measured in its globe's own axes
 * and radii, in which the globe's surface is painted too, so it keeps its look wherever it goes. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_MESHES_H
#define GRAVITTY_VIEW_SNAPSHOT_MESHES_H

#include <stdint.h>

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"

typedef enum Terrain {
    TERRAIN_EARTH, /* Oceans, land, ice and clouds, with its poles along z. */
    TERRAIN_ROCK,
} Terrain;

/* A convex polygon. Its corners follow those of the face before, anticlockwise from outside. */
typedef struct MeshFace {
    vec3s normal;
    uint16_t corner_count;
    bool crust; /* Part of the globe's surface. The rest are broken rock. */
} MeshFace;

typedef struct MeshCorner {
    uint16_t point; /* Counted from its mesh's first. */
    bool smooth;    /* The crust goes on across the edge from here to the next corner. */
} MeshCorner;

typedef struct Mesh {
    vec3s center;
    float radius;  /* To its farthest point. */
    vec3s axes[3]; /* Its globe's, each of length 1. */
    float scale;   /* Its globe's radius. */
    vec3s home;    /* Where its centre was in its globe. Its points are measured from there. */

    uint32_t first_point;
    uint32_t first_corner;
    uint32_t first_face;
    uint32_t face_count;

    Terrain terrain;
    float pattern; /* From 0 to 1: which of that terrain's maps. */
    float heat;    /* 0 is cold, 0.3 a dull red, 1 yellow, and 1.5 white. */
    uint32_t id;   /* Its body's, the same from tick to tick. A whole globe's pieces share one. */
} Mesh;

/* The air round a globe. */
typedef struct Air {
    vec3s center;
    float radius;  /* Of the ground. */
    float density; /* From 0, for none, to 1. */
} Air;

/* The light that all the heat together throws on what is near. */
typedef struct Firelight {
    vec3s center;
    float radius; /* Where it has half its strength. */
    float strength;
} Firelight;

typedef struct Meshes {
    LIST_OF(Mesh) list;
    LIST_OF(vec3s) points;
    LIST_OF(MeshCorner) corners;
    LIST_OF(MeshFace) faces;
    Air air;
    Firelight fire;
} Meshes;

/* The lists in it, whose room a snapshot keeps. */
#define FOR_EACH_MESHES_LIST(apply) \
    apply(meshes.list);             \
    apply(meshes.points);           \
    apply(meshes.corners);          \
    apply(meshes.faces)

#endif
