/* The fluid model's scene keys, and the spacing and the step that follow from them. */
#include <math.h>

#include "base/scalar.h"
#include "models/fluid/lattice.h"
#include "models/fluid/sections.h"

#define SHOW_TICK (1.0 / 60.0)

/* The pool fills two fifths of the tank. */
#define POOL_AREA 180.0

/* Compression grows as the square of the step: this many times the usual one gives a quarter. */
#define LONGEST_STEP_RATIO 4.0

/* Velocities are floats, in lengths a step: in a far shorter one they would be lost. */
#define SHORTEST_LIVE_STEP 1e-9

#define MAX_AUTOMATIC_SUBSTEPS 10000.0

#define FIELD(member) .offset = offsetof(FluidSettings, member)

static const char *const layouts[] = {"pool", "dam", "drop", NULL};

static const Key keys[] = {
    {"fluid.width", KEY_REAL, FIELD(width), .fallback = "auto", .optional = true,
     .minimum = NARROWEST_TANK, .maximum = WIDEST_TANK,
     .help = "The tank's width; auto follows the window, or is 28.4 in a scene that places things"},
    {"fluid.layout", KEY_CHOICE, FIELD(layout), .fallback = "pool", .choices = layouts,
     .help = "Where the water starts"},
    {"fluid.particles", KEY_COUNT, FIELD(particles), .fallback = "3000",
     .maximum = MAX_FLUID_PARTICLES, .help = "How many particles the water is made of"},
    {"fluid.blobs", KEY_COUNT, FIELD(blobs), .fallback = "5", .maximum = MAX_BLOBS,
     .help = "How many soft bodies there are"},
    {"fluid.thin_out", KEY_SWITCH, FIELD(thin_out), .fallback = "auto", .automatic = true,
     .help = "A narrow tank gets fewer bodies; auto is on unless fluid.blobs is given"},
    {"fluid.blob_radius", KEY_REAL, FIELD(blob_radius), .fallback = "1.5", .minimum = 0.75,
     .maximum = 4, .help = "The radius of a soft body"},
    {"fluid.blob_density", KEY_REAL, FIELD(blob_density), .fallback = "0.5", .minimum = 0.1,
     .maximum = 10, .live = true, .help = "A soft body's density over the water's"},
    {"fluid.tension", KEY_REAL, FIELD(tension), .fallback = "1", .maximum = 10, .live = true,
     .help = "Surface tension, as a multiple of the usual"},
    {"fluid.viscosity", KEY_REAL, FIELD(viscosity), .fallback = "1", .maximum = 20, .live = true,
     .help = "Viscosity, as a multiple of the usual"},
    {"fluid.gravity", KEY_REAL, FIELD(gravity), .fallback = "30", .maximum = 300, .live = true,
     .help = "The downward acceleration"},
    {"fluid.play", KEY_SWITCH, FIELD(play), .live = true, .fallback = "on",
     .help = "Floating bodies that have company dive and leap"},
    {"fluid.waves", KEY_SWITCH, FIELD(waves), .fallback = "off", .live = true,
     .help = "The tank rocks"},
    {"fluid.dots", KEY_SWITCH, FIELD(dots), .fallback = "off", .live = true,
     .help = "Show the particles instead of the surface"},
    {0},
};

static const KeyDefault defaults[] = {
    {"scene.dimensions", "2"},
    {"time.speed_limit", "50"},
    {"look.bloom", "off"},
    {"look.trails", "off"},
    {0},
};

static const Knob knobs[] = {
    {"fluid.gravity", .high = 120, .step = 5},
    {"fluid.tension", .high = 10, .step = 0.5},
    {"fluid.viscosity", .high = 20, .step = 1},
    {"fluid.blob_density", .low = 0.1, .high = 2, .step = 0.1},
    {.key = "fluid.waves"},
    {.key = "fluid.play"},
    {0},
};

static const char *const unread[] = {
    "scene.bodies",   "scene.columns", "scene.edges",  "time.integrator",
    "time.precision", "look.grid",     "look.shadows", NULL};

static bool check_dimensions(const SceneBuilder *builder, Error *error)
{
    if (builder->scene->dimensions != 2) {
        error_input(error, "the fluid model has two dimensions");
        return builder_blame_key(builder, "scene.dimensions", error);
    }
    return true;
}

/* scene.count is another name for fluid.particles. --set outranks a file. */
static bool settle_particles(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    FluidSettings *fluid = scene->own;
    const KeyState *count = builder_key(builder, "scene.count");
    const Origin particles = builder_key(builder, "fluid.particles")->origin;
    if (!count->automatic && !particles.argument && (count->origin.argument || !particles.line)) {
        if (scene->count > MAX_FLUID_PARTICLES) {
            error_input(error, "the fluid takes at most %d particles", MAX_FLUID_PARTICLES);
            return builder_blame_key(builder, "scene.count", error);
        }
        fluid->particles = scene->count;
    }
    scene->count = fluid->particles;
    return true;
}

static double spacing_for(const FluidSettings *fluid)
{
    const double areas[] = {[FLUID_POOL] = POOL_AREA,
                            [FLUID_DAM] = 2.0 * DAM_WIDTH * DAM_WIDTH,
                            [FLUID_DROP] = DROP_WIDTH * DROP_WIDTH};
    return fluid->particles == 0 ? STANDARD_SPACING
                                 : min_double(sqrt(areas[fluid->layout] / (double)fluid->particles),
                                              COARSEST_SPACING);
}

/* Pressure travels a fixed share of a spacing in a step, and must outrun the falling water. */
static double usual_step(const FluidSettings *fluid)
{
    return STANDARD_STEP * min_double(fluid->spacing / STANDARD_SPACING, 1.0) /
           sqrt(max_double(fluid->gravity / STANDARD_GRAVITY, 1.0));
}

static bool check_step(const Scene *scene, Error *error)
{
    const FluidSettings *fluid = fluid_settings(scene);
    const double longest = LONGEST_STEP_RATIO * usual_step(fluid);
    return scene->time.dt <= longest ||
           error_input(error, "time.dt is too long for %zu particles: at most %.3g, or auto",
                       fluid->particles, longest);
}

bool fluid_review_step(Scene *scene, const Scene *before, Error *error)
{
    TimeSettings *time = &scene->time;
    const double tick = time->dt * (double)time->substeps;
    const double was = round(tick / usual_step(fluid_settings(before)));
    const double needed = round(tick / usual_step(fluid_settings(scene)));
    if (needed != was && needed >= 1.0 && was == (double)time->substeps) {
        time->dt = tick / needed;
        time->substeps = (size_t)needed;
    }
    return check_step(scene, error) &&
           (time->dt >= min_double(before->time.dt, SHORTEST_LIVE_STEP) ||
            error_input(error, "time.dt can fall to %g while the fluid runs", SHORTEST_LIVE_STEP));
}

static bool settle_step(SceneBuilder *builder, Error *error)
{
    TimeSettings *time = &builder->scene->time;
    const double usual = usual_step(fluid_settings(builder->scene));
    const bool free_substeps = builder_key(builder, "time.substeps")->automatic;
    if (builder_key(builder, "time.dt")->automatic) {
        const double needed = round(SHOW_TICK / usual);
        time->dt =
            SHOW_TICK / (free_substeps ? needed : max_double(needed, (double)time->substeps));
    } else if (!check_step(builder->scene, error)) {
        return builder_blame_key(builder, "time.dt", error);
    }
    if (free_substeps) {
        time->substeps =
            (size_t)clamp_double(round(SHOW_TICK / time->dt), 1.0, MAX_AUTOMATIC_SUBSTEPS);
    }
    return true;
}

/* [water] sections that are given no count get water as fine as usual. */
static bool settle_spacing(SceneBuilder *builder, Error *error)
{
    Scene *scene = builder->scene;
    FluidSettings *fluid = scene->own;
    if (!scene_next_section(scene, "water", NULL)) {
        fluid->spacing = spacing_for(fluid);
        return true;
    }
    const Origin particles = builder_key(builder, "fluid.particles")->origin;
    const bool given =
        particles.argument || particles.line || !builder_key(builder, "scene.count")->automatic;
    const bool fits = lattice_fit(builder, given, error);
    scene->count = fluid->particles;
    return fits;
}

static bool resolve(SceneBuilder *builder, Error *error)
{
    if (!check_dimensions(builder, error) || !settle_particles(builder, error) ||
        !sections_check(builder, error)) {
        return false;
    }
    FluidSettings *fluid = builder->scene->own;
    if (builder_key(builder, "fluid.thin_out")->automatic) {
        const Origin blobs = builder_key(builder, "fluid.blobs")->origin;
        fluid->thin_out = !blobs.argument && !blobs.line;
    }
    return settle_spacing(builder, error) && settle_step(builder, error);
}

const SceneModel fluid_scene = {
    .tables = {{keys, .size = sizeof(FluidSettings)},
               {obstacle_keys, sizeof(RegionSettings), .repeats = true, .once = true},
               {water_keys, sizeof(RegionSettings), .repeats = true},
               {current_keys, sizeof(RegionSettings), .repeats = true},
               {blob_keys, sizeof(BlobSettings), .repeats = true}},
    .defaults = defaults,
    .unread = unread,
    .knobs = knobs,
    .resolve = resolve};
