/* The values of the gravity model's scene keys, one struct per section. */
#ifndef GRAVITTY_MODELS_GRAVITY_SETTINGS_H
#define GRAVITTY_MODELS_GRAVITY_SETTINGS_H

#include "models/scene_data.h"

typedef enum WallLaw {
    WALL_NONE,
    WALL_INVERSE,
    WALL_QUADRATIC,
    WALL_BOX,
} WallLaw;

typedef struct WallSettings {
    WallLaw law;
    double distance;
    double strength;
    double aspect; /* A box's width over its height and depth. */
} WallSettings;

typedef enum CollisionMethod {
    COLLISIONS_NONE,
    COLLISIONS_FORCE,
    COLLISIONS_REFLECT,
    COLLISIONS_COMBINED,
    COLLISIONS_EVENT,
    COLLISIONS_MERGE,
} CollisionMethod;

typedef struct CollisionSettings {
    CollisionMethod method;
    double power;
    double restitution;
    double static_push;
    double static_turn; /* Degrees. */
} CollisionSettings;

/* What is made up when a scene has no body table. */
typedef enum SystemLayout {
    LAYOUT_PLANETS,
    LAYOUT_GALAXIES,
    LAYOUT_GAS,
    LAYOUT_CLUSTER,
} SystemLayout;

typedef struct GalaxySettings {
    double mass; /* Of the first, as is the radius. */
    double radius;
    double ratio;   /* The second's mass over the first's. */
    double nucleus; /* Its share of a galaxy's mass. */
    double distance;
    double closest;
    double eccentricity;
    double tilts[2]; /* Degrees. */
} GalaxySettings;

typedef struct GasSettings {
    double packing;
    double speed;
    double blast;
} GasSettings;

typedef struct ClusterSettings {
    double mass;
    double radius;
    size_t clumps;
    double virial;     /* The kinetic energy over the size of the potential. */
    double mass_range; /* The heaviest star that there may be, over the lightest. */
} ClusterSettings;

typedef struct SystemSettings {
    SystemLayout layout;

    /* Of bodies that the scene lists. */
    char units[SETTING_TEXT_BYTES];
    bool orrery;
    char corotate[SETTING_TEXT_BYTES];

    /* LAYOUT_PLANETS */
    double star_mass;
    double star_radius;
    double lightest; /* Planets' masses and radii run between these, in step with each other. */
    double heaviest;
    double smallest;
    double largest;
    size_t crowd;
    double spread;
    double thickness;
    double tilt; /* Degrees. */
    double swirl;
    double stir; /* Random speeds, as a share of the orbital speed. */

    GalaxySettings galaxies;
    GasSettings gas;
    ClusterSettings cluster;
} SystemSettings;

typedef struct GravityModelSettings {
    WallSettings wall;
    CollisionSettings collisions;
    SystemSettings system;
} GravityModelSettings;

/* Whether it lists its bodies, in a file or in sections. */
static inline bool scene_has_table(const Scene *scene)
{
    return scene->bodies_path[0] != '\0' || scene->data->bodies.rows.count > 0;
}

static inline const WallSettings *wall_settings(const Scene *scene)
{
    return &((const GravityModelSettings *)scene->own)->wall;
}

static inline const CollisionSettings *collision_settings(const Scene *scene)
{
    return &((const GravityModelSettings *)scene->own)->collisions;
}

static inline const SystemSettings *system_settings(const Scene *scene)
{
    return &((const GravityModelSettings *)scene->own)->system;
}

#endif
