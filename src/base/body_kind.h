/* What a body is: the `kind` column of a table. */
#ifndef GRAVITTY_BASE_BODY_KIND_H
#define GRAVITTY_BASE_BODY_KIND_H

typedef enum BodyKind {
    BODY_UNSTATED,
    BODY_STAR,
    BODY_PLANET,
    BODY_PARTICLE,
    BODY_CHUNK,
    BODY_FLUID,
    BODY_BLOB,
} BodyKind;

/* From BODY_STAR on, and then NULL. */
#define BODY_KIND_NAMES \
    ((const char *const[]){"star", "planet", "particle", "chunk", "fluid", "blob", 0})

static inline const char *body_kind_name(BodyKind kind)
{
    return BODY_KIND_NAMES[kind - BODY_STAR];
}

/* How a planet looks from near by: the `surface` column. */
typedef enum PlanetSurface {
    PLANET_AUTO,
    PLANET_PLAIN,
    PLANET_ROCKY,
    PLANET_DESERT,
    PLANET_OCEAN,
    PLANET_CLOUD,
    PLANET_BANDED,
    PLANET_HAZY,
} PlanetSurface;

static const char *const surface_names[] __attribute__((unused)) = {
    "auto", "plain", "rocky", "desert", "ocean", "cloud", "banded", "hazy", 0};

#endif
