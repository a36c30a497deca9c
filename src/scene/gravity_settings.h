/* The values of the gravity model's scene keys, one struct per section. */
#ifndef GRAVITTY_SCENE_GRAVITY_SETTINGS_H
#define GRAVITTY_SCENE_GRAVITY_SETTINGS_H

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
} GravitySolver;

typedef struct GravitySettings {
    double constant; /* gravity.G */
    GravityLaw law;
    double shift;
    double softening;
    GravitySolver solver;
    double theta;
} GravitySettings;

/* From this many bodies, SOLVER_AUTO is the tree. */
enum {
    TREE_FROM_BODIES = 2500
};

static inline bool gravity_uses_tree(const GravitySettings *gravity, size_t bodies)
{
    return gravity->solver == SOLVER_TREE ||
           (gravity->solver == SOLVER_AUTO && bodies >= TREE_FROM_BODIES);
}

typedef enum WallLaw {
    WALL_NONE,
    WALL_INVERSE,
    WALL_QUADRATIC,
} WallLaw;

typedef struct WallSettings {
    WallLaw law;
    double distance;
    double strength;
} WallSettings;

typedef enum CollisionMethod {
    COLLISIONS_NONE,
    COLLISIONS_FORCE,
    COLLISIONS_REFLECT,
    COLLISIONS_COMBINED,
} CollisionMethod;

typedef struct CollisionSettings {
    CollisionMethod method;
    double power;
    double restitution;
    double static_push;
    double static_turn; /* Degrees. */
} CollisionSettings;

/* The star and planets that are made up when a scene has no body table. */
typedef struct SystemSettings {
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
} SystemSettings;

#endif
