/* The impact model's scene keys. */
#include "base/scalar.h"
#include "config/scene_builder.h"
#include "models/impact/settings.h"

/* Contacts are solved in floats, which hold the squares of the speeds that these give. */
#define WEAKEST_GRAVITY 1e-12
#define STRONGEST_GRAVITY 1e12

/* In time units. A tick of the first shows the hit in slow motion, and the pile settles within a
 * minute. In a step longer than the second, a chunk falls too far for a pile to hold; and in one
 * shorter than the third, rounding in the gaps passes for speed. */
#define USUAL_TICK 0.008
#define LONGEST_STEP 0.04
#define SHORTEST_STEP 1e-5

#define FIELD(member) .offset = offsetof(ImpactSettings, member)

static const Key keys[] = {
    {"impact.planet_chunks", KEY_COUNT, FIELD(planet_chunks), .fallback = "488", .minimum = 1,
     .maximum = MAX_CHUNKS, .help = "How many chunks the planet breaks into"},
    {"impact.asteroid_chunks", KEY_COUNT, FIELD(asteroid_chunks), .fallback = "64", .minimum = 1,
     .maximum = MAX_CHUNKS, .help = "How many chunks the asteroid breaks into"},
    {"impact.speed", KEY_REAL, FIELD(speed), .fallback = "4", .maximum = 20,
     .help = "The speed at contact, in escape speeds"},
    {"impact.angle", KEY_REAL, FIELD(angle), .fallback = "20", .maximum = 180,
     .help = "Degrees off centre: 0 is head on, 90 grazes, and more misses"},
    {"impact.restitution", KEY_REAL, FIELD(restitution), .fallback = "0.8", .maximum = 1,
     .live = true, .help = "The share of the approach speed that a bounce gives back"},
    {"impact.friction", KEY_REAL, FIELD(friction), .fallback = "0.4", .maximum = 2, .live = true,
     .help = "Coulomb's coefficient of friction between chunks"},
    {0},
};

static const KeyDefault defaults[] = {
    {"scene.count", "2"},
    {"scene.dimensions", "3"},
    {"time.precision", "single"},
    {"gravity.G", "4"},
    {0},
};

static const Knob knobs[] = {
    {.key = "gravity.G"},
    {"impact.restitution", .high = 1, .step = 0.05},
    {"impact.friction", .high = 2, .step = 0.1},
    {"impact.speed", .high = 10, .step = 0.5},
    {"impact.angle", .high = 90, .step = 5},
    {0},
};

static bool check_range(const char *name, double value, double low, double high, Error *error)
{
    return (value >= low && value <= high) ||
           error_input(error, "%s must be from %g to %g in this impact scene", name, low, high);
}

static bool check_gravity(const Scene *scene, Error *error)
{
    return check_range("gravity.G", scene->gravity.constant, WEAKEST_GRAVITY, STRONGEST_GRAVITY,
                       error);
}

bool impact_check_step(const Scene *scene, Error *error)
{
    const double unit = impact_time_unit(scene->gravity.constant);
    return check_gravity(scene, error) &&
           check_range("time.dt", scene->time.dt, SHORTEST_STEP * unit, LONGEST_STEP * unit, error);
}

static bool resolve(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    TimeSettings *time = &scene->time;
    builder_fall_back(builder, "gravity.G");
    if (!check_gravity(scene, error)) {
        return builder_blame_key(builder, "gravity.G", error);
    }
    const double unit = impact_time_unit(scene->gravity.constant);
    if (builder_key(builder, "time.substeps")->automatic) {
        time->substeps = 1;
    }
    if (builder_key(builder, "time.dt")->automatic) {
        time->dt = max_double(USUAL_TICK / (double)time->substeps, SHORTEST_STEP) * unit;
    }
    return impact_check_step(scene, error) || builder_blame_key(builder, "time.dt", error);
}

const SceneModel impact_scene = {
    .tables = {{keys, .size = sizeof(ImpactSettings)}},
    .defaults = defaults,
    .borrowed = (const char *const[]){"gravity.G", "gravity.solver", "gravity.theta",
                                      "gravity.device", NULL},
    .unread =
        (const char *const[]){"scene.count", "scene.dimensions", "scene.bodies", "scene.columns",
                              "scene.edges", "time.integrator", "time.speed_limit", "look.grid",
                              "look.labels", "look.color_by", NULL},
    .knobs = knobs,
    .resolve = resolve,
};
