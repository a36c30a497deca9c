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

#endif
