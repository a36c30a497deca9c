#include "models/fluid/sections.h"

#include <math.h>
#include <strings.h>

#include "base/color.h"
#include "base/scalar.h"

/* A region may reach out of the tank, as far as floats still place its edges well. */
#define FARTHEST 200.0

#define PLACE(name, Type, member, what)                                 \
    {                                                                   \
        name, KEY_REAL, offsetof(Type, member), "auto", what,           \
            .minimum = -FARTHEST, .maximum = FARTHEST, .optional = true \
    }

#define FIELD(member) .offset = offsetof(RegionSettings, member)

/* clang-format off */
#define REGION_KEYS(section)                                                                       \
    {section ".points", KEY_POINTS, FIELD(points), .fallback = "", .maximum = FARTHEST,           \
     .help = "The corners of a polygon: x y, x y, ..."},                                          \
    PLACE(section ".x", RegionSettings, center.x, "A circle's centre, from the tank's left wall"), \
    PLACE(section ".y", RegionSettings, center.y, "A circle's centre, from the floor"),            \
    {section ".radius", KEY_REAL, FIELD(radius), .fallback = "auto", .optional = true,            \
     .minimum = 0.025, .maximum = FARTHEST, .help = "A circle's radius"}
/* clang-format on */

const Key obstacle_keys[] = {
    REGION_KEYS("obstacle"),
    {"obstacle.closed", KEY_SWITCH, FIELD(closed), .fallback = "on",
     .help = "The points make a solid polygon; off, a wall that runs through them"},
    {"obstacle.thickness", KEY_REAL, FIELD(thickness), .fallback = "auto", .optional = true,
     .minimum = 0.05, .maximum = 10, .help = "Of a wall, or of a rim round a polygon"},
    {0},
};

const Key water_keys[] = {REGION_KEYS("water"), {0}};

const Key current_keys[] = {
    REGION_KEYS("current"),
    {"current.velocity", KEY_REAL, FIELD(velocity), .fallback = "auto", .optional = true,
     .parts = 2, .minimum = -50, .maximum = 50, .help = "What is in it is dragged to this: x, y"},
    {0},
};

const Key blob_keys[] = {
    PLACE("blob.x", BlobSettings, center.x, "Its centre, from the tank's left wall"),
    PLACE("blob.y", BlobSettings, center.y, "Its centre, from the floor"),
    {"blob.radius", KEY_REAL, offsetof(BlobSettings, radius), .fallback = "auto", .optional = true,
     .minimum = 0.75, .maximum = 4, .help = "Its radius; auto is fluid.blob_radius"},
    {"blob.density", KEY_REAL, offsetof(BlobSettings, density), .fallback = "auto",
     .optional = true, .minimum = 0.1, .maximum = 10,
     .help = "Its density over the water's; auto is fluid.blob_density"},
    {"blob.color", KEY_WORD, offsetof(BlobSettings, color), .fallback = "auto",
     .help = "Its colour: #rrggbb, or a name such as orange"},
    {0},
};

double blob_radius_of(const FluidSettings *fluid, const BlobSettings *blob)
{
    return blob && !isnan(blob->radius) ? blob->radius : fluid->blob_radius;
}

double blob_density_of(const FluidSettings *fluid, const BlobSettings *blob)
{
    return blob && !isnan(blob->density) ? blob->density : fluid->blob_density;
}

Region section_region(const Section *section)
{
    const RegionSettings *region = section->values;
    const Polyline *points = &region->points;
    if (points->count == 0) {
        return region_make(&region->center, 1, false, region->radius);
    }
    if (section->table->keys != obstacle_keys) {
        return region_make(points->items, points->count, true, 0.0);
    }
    const bool filled = region->closed && points->count > 2;
    const double usual = filled ? 0.0 : WALL_THICKNESS;
    return region_make(points->items, points->count, filled,
                       0.5 * (isnan(region->thickness) ? usual : region->thickness));
}

double sections_tank_width(const Scene *scene)
{
    const double stated = fluid_settings(scene)->width;
    if (!isnan(stated)) {
        return stated;
    }
    bool furnished = false;
    for (const KeyTable *table = scene->schema->models[scene->model]->tables; table->keys;
         table++) {
        for (size_t i = 0; table->repeats && i < scene->sections.count; i++) {
            furnished |= scene->sections.items[i].table == table;
        }
    }
    return furnished ? STANDARD_WIDTH : 0.0;
}

/* Sets the error, and returns the key to blame: "" for the heading, and NULL if all is well. */
static const char *fault_of_form(const Section *section, Error *error)
{
    const RegionSettings *region = section->values;
    const bool obstacle = section->table->keys == obstacle_keys;
    const int of_circle =
        !isnan(region->center.x) + !isnan(region->center.y) + !isnan(region->radius);
    if (region->points.count > 0 && of_circle > 0) {
        error_input(error, "a shape takes either points, or x, y and radius, and not both");
        return "points";
    }
    if (region->points.count == 0 && of_circle < 3) {
        error_input(error, "a shape needs points, or all of x, y and radius");
        return "";
    }
    if (region->points.count > 0 && region->points.count < (obstacle ? 2 : 3)) {
        error_input(error, "a polygon needs three points%s", obstacle ? ", and a wall two" : "");
        return "points";
    }
    if (obstacle && of_circle > 0 && (!region->closed || !isnan(region->thickness))) {
        error_input(error, "a circle is solid: closed and thickness go with points");
        return region->closed ? "thickness" : "closed";
    }
    if (section->table->keys == current_keys && isnan(region->velocity[0])) {
        error_input(error, "a current needs a velocity, such as 0, 10");
        return "";
    }
    return NULL;
}

/* A saved run keeps the size that its window gave it, which is not known yet. */
static PlanePoint tank_size(const Scene *scene)
{
    const double width = sections_tank_width(scene);
    return scene->state_path[0] && isnan(fluid_settings(scene)->width)
               ? (PlanePoint){WIDEST_TANK, TANK_AREA / NARROWEST_TANK}
               : (PlanePoint){width, TANK_AREA / width};
}

static bool check_region(const SceneBuilder *builder, const Section *section, Error *error)
{
    const char *key = fault_of_form(section, error);
    if (key) {
        return builder_blame_section(builder, section, key[0] ? key : NULL, error);
    }
    const Region region = section_region(section);
    const PlanePoint size = tank_size(builder->scene);
    if (region.filled && !region_check_polygon(&region, error)) {
        return builder_blame_section(builder, section, "points", error);
    }
    /* In a saved run, the eraser may have left only the part of a wall that stuck out. */
    if (!builder->scene->state_path[0] && (region.high.x < 0.0 || region.high.y < 0.0 ||
                                           region.low.x > size.x || region.low.y > size.y)) {
        error_input(error, "the shape is outside the tank, which runs from 0 0 to %.4g %.4g",
                    size.x, size.y);
        return builder_blame_section(builder, section, region.count > 1 ? "points" : NULL, error);
    }
    return true;
}

static bool check_regions(const SceneBuilder *builder, const char *name, Error *error)
{
    size_t regions = 0;
    size_t points = 0;
    FOR_EACH_SECTION (section, builder->scene, name) {
        points += max_size(((const RegionSettings *)section->values)->points.count, 1);
        if (++regions > MAX_REGIONS || points > MAX_REGION_POINTS) {
            error_input(error, "a tank takes at most %d [%s] sections, of %d points in all",
                        MAX_REGIONS, name, MAX_REGION_POINTS);
            return builder_blame_section(builder, section, NULL, error);
        }
        if (!check_region(builder, section, error)) {
            return false;
        }
    }
    return true;
}

/* A body may just touch things, whatever the rounding. */
static bool check_blob_place(const Scene *scene, const Section *section, Error *error)
{
    const FluidSettings *fluid = fluid_settings(scene);
    const BlobSettings *blob = section->values;
    const PlanePoint center = blob->center;
    const PlanePoint size = tank_size(scene);
    const double radius = blob_radius_of(fluid, blob) - 1e-6;
    if (min_double(center.x, center.y) < radius ||
        min_double(size.x - center.x, size.y - center.y) < radius) {
        return error_input(error,
                           "a blob of radius %.4g at %g %g is not all in the tank, which runs "
                           "from 0 0 to %.4g %.4g",
                           radius, center.x, center.y, size.x, size.y);
    }
    FOR_EACH_SECTION (obstacle, scene, "obstacle") {
        const Region region = section_region(obstacle);
        if (region_holds(&region, center, radius)) {
            return error_input(error, "the blob overlaps [obstacle %s]", obstacle->label);
        }
    }
    for (const Section *earlier = scene_next_section(scene, "blob", NULL); earlier != section;
         earlier = scene_next_section(scene, "blob", earlier)) {
        const BlobSettings *other = earlier->values;
        if (plane_distance(center, other->center) < radius + blob_radius_of(fluid, other)) {
            return error_input(error, "the blob overlaps [blob %s]", earlier->label);
        }
    }
    return true;
}

/* In a saved run, the bodies have left the places where they began. */
static bool check_blobs(const SceneBuilder *builder, Error *error)
{
    const Scene *scene = builder->scene;
    size_t count = 0;
    FOR_EACH_SECTION (section, scene, "blob") {
        const BlobSettings *blob = section->values;
        Rgb color;
        if (strcasecmp(blob->color, "auto") != 0 && !color_parse(blob->color, &color)) {
            error_input(error, "blob.color takes #rrggbb or a name such as orange, not '%s'",
                        blob->color);
            return builder_blame_section(builder, section, "color", error);
        }
        const bool valid =
            (++count <= MAX_BLOBS ||
             error_input(error, "a tank takes at most %d [blob] sections", MAX_BLOBS)) &&
            (!isnan(blob->center.x + blob->center.y) ||
             error_input(error, "a blob needs x and y")) &&
            (scene->state_path[0] || check_blob_place(scene, section, error));
        if (!valid) {
            return builder_blame_section(builder, section, NULL, error);
        }
    }
    return true;
}

bool sections_check(const SceneBuilder *builder, Error *error)
{
    return check_regions(builder, "obstacle", error) && check_regions(builder, "water", error) &&
           check_regions(builder, "current", error) && check_blobs(builder, error);
}
