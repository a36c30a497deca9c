/* A planet that is large enough in the picture to show its surface. */
#ifndef GRAVITTY_RENDER_PLANETS_PLANET_H
#define GRAVITTY_RENDER_PLANETS_PLANET_H

#include "render/frame.h"

#define SMALLEST_TEXTURED 7.0f /* A radius in pixels. */

/* A disc on the unit sphere. */
typedef struct MapPatch {
    vec3s center;
    float cosine; /* Of its radius. */
    float per_sine;
} MapPatch;

typedef struct PatchList {
    const MapPatch *items;
    size_t count;
} PatchList;

/* In maps.c. The first is by GlobeMap: land on the Earth, and dark plains elsewhere. */
extern const PatchList planet_maps[];
extern const PatchList earth_deserts;

typedef struct Planet {
    Globe globe;
    vec3s axes[3];  /* In eye space: to longitude 0, to 90 degrees east, and to the pole. */
    float finest;   /* The least detail that is shown, in its radii. */
    float seed;     /* An offset into the noise. */
    float drift;    /* How far the clouds have changed. */
    float nearness; /* From 0, where it looks as a small planet does, to 1. */
} Planet;

/* False if the sphere, which is this many pixels in radius, is to be drawn as a small planet. */
bool planet_begin(Planet *planet, const Frame *frame, const Sphere *sphere, float pixels);

static inline bool globe_has_rings(const Globe *globe)
{
    return globe->ring_outer > globe->ring_inner;
}

static inline LinearRgb globe_sky(const Globe *globe)
{
    return whiten(color_hue(globe->color), 0.1f);
}

#endif
