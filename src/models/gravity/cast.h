/* The part that each body plays in the picture: star or planet, how large, and what colour. */
#ifndef GRAVITTY_MODELS_GRAVITY_CAST_H
#define GRAVITTY_MODELS_GRAVITY_CAST_H

#include "models/gravity/settings.h"
#include "physics/bodies.h"
#include "view/palette.h"
#include "view/snapshot.h"

typedef enum ColorBy {
    COLOR_BY_AUTO,
    COLOR_BY_SPEED,
    COLOR_BY_MASS,
} ColorBy;

typedef struct CastRole {
    BodyKind kind;
    float radius; /* As drawn, in stage units. */
    LinearRgb color;
} CastRole;

typedef struct Cast {
    LIST_OF(CastRole) roles; /* By id. */
    Palette palette;
    ColorBy color_by;
    Surface particle_surface;
    BodyKind newcomer_kind;
    size_t first_hue;
    double true_scale;   /* Stage units in one of the scene's, if radii are drawn true; else 0. */
    double lightest_log; /* Logarithms of the planets' least and greatest masses. */
    double heaviest_log;
} Cast;

/* Before there are bodies. Refuses a look.color_by that it does not know. Release the cast with
 * free(cast->roles.items). */
bool cast_start(Cast *cast, const Scene *scene, uint64_t seed, Error *error);

/* Gives each body its role, on a stage of this scale. Both fail when memory is short. */
bool cast_assign(Cast *cast, const Scene *scene, const Bodies *bodies, double scale);
bool cast_add_planet(Cast *cast, Body planet);

/* A body's role, with the size and colour that merges have given it since. A size that is made up
 * grows by `widening`. */
CastRole cast_role(const Cast *cast, const Bodies *bodies, size_t body, float widening);

static inline bool cast_is_true_size(const Cast *cast, double radius)
{
    return radius * cast->true_scale > 0.0;
}

/* The role that cast_add_planet would give. */
CastRole cast_next_planet(const Cast *cast, Body planet);

#endif
