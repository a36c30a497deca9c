/* The sections that furnish a tank: [obstacle], [water], [current] and [blob]. */
#ifndef GRAVITTY_MODELS_FLUID_SECTIONS_H
#define GRAVITTY_MODELS_FLUID_SECTIONS_H

#include "config/scene_builder.h"
#include "models/fluid/region.h"
#include "models/fluid/settings.h"

/* Of a wall that states none, and of one that is drawn. */
#define WALL_THICKNESS 0.4

enum {
    MAX_REGIONS = 1000,        /* Of each kind, */
    MAX_REGION_POINTS = 20000, /* and their points all told. */
};

/* What is auto is NaN. */
typedef struct RegionSettings {
    PlanePoint center;
    double radius;
    bool closed;        /* Of an obstacle. */
    double thickness;   /* The same. */
    double velocity[2]; /* Of a current. */
    Polyline points;
} RegionSettings;

typedef struct BlobSettings {
    PlanePoint center;
    double radius;
    double density;
    char color[SETTING_WORD_BYTES];
} BlobSettings;

extern const Key obstacle_keys[], water_keys[], current_keys[], blob_keys[];

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `section`. */
#define FOR_EACH_SECTION(section, scene, name)                                    \
    for (const Section *section = scene_next_section(scene, name, NULL); section; \
         (section) = scene_next_section(scene, name, section))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Refuses what cannot be built, and blames its line. */
bool sections_check(const SceneBuilder *builder, Error *error);

/* Of any checked section but a [blob]. It borrows from the scene. */
Region section_region(const Section *section);

/* The width that the scene holds its tank to, or 0 if that follows the window. */
double sections_tank_width(const Scene *scene);

/* These take NULL for a body that has no section. */
double blob_radius_of(const FluidSettings *fluid, const BlobSettings *blob);
double blob_density_of(const FluidSettings *fluid, const BlobSettings *blob);

#endif
