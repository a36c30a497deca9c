/* The values of the gravity model's scene keys, one struct per section. */
#ifndef GRAVITTY_MODELS_GRAVITY_SETTINGS_H
#define GRAVITTY_MODELS_GRAVITY_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum GravityLaw {
    GRAVITY_SHIFTED,
    GRAVITY_NEWTON,
} GravityLaw;

typedef enum GravitySolver {
    SOLVER_AUTO,
    SOLVER_DIRECT,
    SOLVER_TREE,
    SOLVER_GPU,
} GravitySolver;

/* What look.color_by may be; NULL-terminated. */
extern const char *const gravity_color_words[];

typedef struct GravitySettings {
    double constant; /* gravity.G */
    GravityLaw law;
    double shift;
    double softening;
    GravitySolver solver;
    double theta;
    bool softened; /* The softening is the program's own choice, and not 0. */
} GravitySettings;

/* time.integrator=auto takes each for up to this many bodies with mass. */
enum {
    RADAU_MAX_BODIES = 50,
    HERMITE_MAX_BODIES = 5000,
};

/* Whether `auto` leaves the forces to the tree or the GPU, and so to a shared step. */
static inline bool gravity_needs_tree(const GravitySettings *gravity, size_t massive)
{
    return gravity->solver == SOLVER_AUTO ? massive > HERMITE_MAX_BODIES
                                          : gravity->solver != SOLVER_DIRECT;
}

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

#endif
