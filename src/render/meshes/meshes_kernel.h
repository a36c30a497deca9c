/* Drawing meshes: from the sun, for their shadows, and then from the eye. */
#ifndef GRAVITTY_RENDER_MESHES_MESHES_KERNEL_H
#define GRAVITTY_RENDER_MESHES_MESHES_KERNEL_H

#include "render/lighting.h"
#include "render/meshes/facets.h"

/* The shadow map, which holds 1 / depth as seen from the sun. */
typedef struct ShadowMap {
    Frame frame; /* A square of whole tiles, or empty when there are no shadows. */
    LIST_OF(float) nearness;
    vec3s axes[3]; /* A point p in eye space is at axes p + origin in the sun's. */
    vec3s origin;
    float texel; /* Its width at the stage. */
} ShadowMap;

typedef struct MeshScene {
    Facets facets;
    ShadowMap shadows;
    Lighting lighting;
    vec3s to_sun; /* In eye space, as the next two are. */
    vec3s air_center;
    vec3s fire_center;
    float pixel; /* Its width at the stage. */
} MeshScene;

typedef struct MeshKernels {
    /* Over the shadow map's tiles, with the MeshScene as its context and the sun's facets in it. */
    ChunkFunction *cast_shadows;
    void (*draw)(const MeshScene *scene, const Frame *frame, Tile *tile);
} MeshKernels;

SIMD_DECLARE(MeshKernels, mesh_kernels);

#endif
