/* The values of the repel model's scene keys, and the measures of its shapes. */
#ifndef GRAVITTY_MODELS_REPEL_SETTINGS_H
#define GRAVITTY_MODELS_REPEL_SETTINGS_H

#include "models/scene_data.h"

typedef enum RepelShape {
    REPEL_DISC,
    REPEL_BALL,
    REPEL_SPHERE,
    REPEL_BOX,
} RepelShape;

typedef enum RepelLaw {
    REPEL_LINEAR,
    REPEL_COULOMB,
} RepelLaw;

typedef struct RepelSettings {
    RepelShape shape;
    RepelLaw law;
    double range;
    double strength;
    double radius; /* Of a box, half its side. */
    double pull;
    double drag;
    double heat;
    bool spin;
} RepelSettings;

static inline const RepelSettings *repel_settings(const Scene *scene)
{
    return scene->own;
}

/* The columns that the model adds to its particles, ending with NULL. */
static inline const char *const *repel_columns(const Scene *scene)
{
    static const char *const names[] = {"spin", "partner", "neighbours", NULL};
    return repel_settings(scene)->spin ? names : names + 2;
}

/* The linear law's range that suits a shape, in spacings: one at which the triangular lattice is
 * the state of rest. Between these two, square lattices form. The longer makes fewer defects, but
 * presses too many particles against a wall. */
static inline double repel_reach(RepelShape shape)
{
    return shape == REPEL_SPHERE ? 2.0 : 1.25;
}

/* The distance between neighbours when `count` particles are packed as evenly as can be: in
 * triangles on a surface, and as oranges are stacked in a volume. */
double repel_spacing(const RepelSettings *repel, size_t dimensions, size_t count);

#endif
