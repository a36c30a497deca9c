/* The gravity model's scene keys. The defaults are those of a bare table of bodies. */
#include "base/bounds.h"
#include "config/scene_builder.h"
#include "models/gravity/auto.h"
#include "models/gravity/settings.h"
#include "models/gravity/system/sections.h"

#define FIELD(key_name, key_type, field, default_text)                                       \
    .name = (key_name), .type = (key_type), .offset = offsetof(GravityModelSettings, field), \
    .fallback = (default_text)
#define REAL(key_name, field, default_text, low, high) \
    FIELD(key_name, KEY_REAL, field, default_text), .minimum = (low), .maximum = (high)
#define CHOICE(key_name, field, default_text, words) \
    FIELD(key_name, KEY_CHOICE, field, default_text), .choices = (words)

static const char *const wall_laws[] = {"none", "inverse", "quadratic", "box", NULL};
static const char *const collision_methods[] = {"none",  "force", "reflect", "combined",
                                                "event", "merge", NULL};
static const char *const layouts[] = {"planets", "galaxies", "gas", "cluster", NULL};

static const Key keys[] = {
    {CHOICE("wall.law", wall.law, "none", wall_laws), .live = true,
     .help = "How a wall about the origin turns bodies back"},
    {REAL("wall.distance", wall.distance, "20", TINY, VAST), .live = true,
     .help = "A round wall's radius, or half a box's height"},
    {REAL("wall.strength", wall.strength, "1e-4", 0, VAST), .live = true,
     .help = "The quadratic wall's stiffness"},
    {REAL("wall.aspect", wall.aspect, "1", 0.01, 100), .live = true,
     .help = "A box's width over its height"},

    {CHOICE("collisions.method", collisions.method, "none", collision_methods), .live = true,
     .help = "What overlapping bodies do"},
    {REAL("collisions.power", collisions.power, "60", 2, 1000), .live = true,
     .help = "How steeply the repulsion grows with overlap"},
    {REAL("collisions.restitution", collisions.restitution, "1", 0, 1), .live = true,
     .help = "The share of the approach speed that a bounce gives back"},
    {REAL("collisions.static_push", collisions.static_push, "1", 0, 1e6), .live = true,
     .help = "How many times harder a fixed body repels"},
    {REAL("collisions.static_turn", collisions.static_turn, "0", -90, 90), .live = true,
     .help = "Degrees by which a fixed body's repulsion is turned, anticlockwise about z"},

    {CHOICE("system.layout", system.layout, "planets", layouts),
     .help = "The bodies that a scene with no table makes up"},
    {FIELD("system.units", KEY_TEXT, system.units, ""),
     .help = "The units of mass, length and time of the bodies listed, such as Msun, AU, yr"},
    {FIELD("system.orrery", KEY_SWITCH, system.orrery, "off"),
     .help = "Draw the planets' orbits evenly spaced, each true in shape and phase"},
    {FIELD("system.corotate", KEY_TEXT, system.corotate, ""),
     .help = "The name of a body with whose orbit the picture turns"},
    {REAL("system.star_mass", system.star_mass, "2000", 0, VAST),
     .help = "The mass of the fixed star in a scene with no table; 0 leaves it out"},
    {REAL("system.star_radius", system.star_radius, "1", 0, VAST), .help = "The star's radius"},
    {REAL("system.lightest", system.lightest, "20", 0, VAST),
     .help = "The mass of the lightest planet"},
    {REAL("system.heaviest", system.heaviest, "70", 0, VAST),
     .help = "The mass of the heaviest planet"},
    {REAL("system.smallest", system.smallest, "0.1", 0, VAST),
     .help = "The radius of the lightest planet"},
    {REAL("system.largest", system.largest, "0.3", 0, VAST),
     .help = "The radius of the heaviest planet"},
    {FIELD("system.crowd", KEY_COUNT, system.crowd, "200"), .minimum = 1, .maximum = MAX_BODIES,
     .help = "More planets than this share the mass and the area of this many"},
    {REAL("system.spread", system.spread, "17", TINY, VAST),
     .help = "The radius of the disc in which the planets start"},
    {REAL("system.thickness", system.thickness, "0", 0, VAST),
     .help = "The disc's depth, in three dimensions"},
    {REAL("system.tilt", system.tilt, "0", -180, 180),
     .help = "Degrees by which the disc leans, in three dimensions"},
    {REAL("system.swirl", system.swirl, "0", 0, VAST),
     .help = "A planet's starting speed times its distance; 0 gives circular orbits"},
    {REAL("system.stir", system.stir, "0", 0, 1),
     .help = "A planet's random speed along each axis, as a share of its speed"},

    {REAL("galaxies.mass", system.galaxies.mass, "1", TINY, VAST),
     .help = "The first galaxy's mass"},
    {REAL("galaxies.radius", system.galaxies.radius, "1", TINY, VAST),
     .help = "The radius of its disc"},
    {REAL("galaxies.ratio", system.galaxies.ratio, "1", 0.001, 1),
     .help = "The second galaxy's mass over the first's"},
    {REAL("galaxies.nucleus", system.galaxies.nucleus, "0.7", 0, 1),
     .help = "The share of a galaxy's mass that is in one body at its centre"},
    {REAL("galaxies.distance", system.galaxies.distance, "3", TINY, VAST),
     .help = "How far apart the galaxies start"},
    {REAL("galaxies.closest", system.galaxies.closest, "1.2", TINY, VAST),
     .help = "How close they would pass if they were points"},
    {REAL("galaxies.eccentricity", system.galaxies.eccentricity, "0.6", 0, 100),
     .help = "The shape of that orbit: 0 is a circle, and 1 a parabola"},
    {REAL("galaxies.first_tilt", system.galaxies.tilts[0], "0", -180, 180),
     .help = "Degrees by which the first disc leans from the orbit, in three dimensions"},
    {REAL("galaxies.second_tilt", system.galaxies.tilts[1], "0", -180, 180),
     .help = "The same for the second"},

    {REAL("gas.packing", system.gas.packing, "0.3", 1e-9, 0.78),
     .help = "The share of the box that the bodies fill"},
    {REAL("gas.speed", system.gas.speed, "1", 0, VAST), .help = "Their r.m.s. speed"},
    {REAL("gas.blast", system.gas.blast, "0", 0, 1),
     .help = "The share of the energy that starts in the middle of the box"},

    {REAL("cluster.mass", system.cluster.mass, "1", TINY, VAST),
     .help = "The mass of all the stars"},
    {REAL("cluster.radius", system.cluster.radius, "1", TINY, VAST),
     .help = "The radius within which most of them start"},
    {FIELD("cluster.clumps", KEY_COUNT, system.cluster.clumps, "1"), .minimum = 1, .maximum = 1000,
     .help = "How many Plummer spheres they start in"},
    {REAL("cluster.virial", system.cluster.virial, "0.5", 0, 100),
     .help = "Each clump's kinetic over its potential energy: 0.5 is steady, and 0 is at rest"},
    {REAL("cluster.mass_range", system.cluster.mass_range, "1", 1, 1e6),
     .help = "The heaviest star's mass over the lightest's"},
    {0},
};

static const KeyDefault defaults[] = {
    {"scene.count", "36"},
    {"scene.dimensions", "2"},
    {0},
};

static bool bounces(const Scene *scene)
{
    const CollisionMethod method = collision_settings(scene)->method;
    return method == COLLISIONS_REFLECT || method == COLLISIONS_COMBINED ||
           method == COLLISIONS_EVENT;
}

static bool is_newtonian(const Scene *scene)
{
    return scene->gravity.law == GRAVITY_NEWTON;
}

static bool is_shifted(const Scene *scene)
{
    return scene->gravity.law == GRAVITY_SHIFTED;
}

static bool has_wall(const Scene *scene)
{
    return wall_settings(scene)->law != WALL_NONE;
}

static const Knob knobs[] = {
    {.key = "gravity.G"},
    {"gravity.softening", .applies = is_newtonian},
    {"gravity.shift", .applies = is_shifted},
    {.key = "collisions.method"},
    {"collisions.restitution", .high = 1, .step = 0.05, .applies = bounces},
    {"wall.distance", .applies = has_wall},
    {.key = "time.dt"},
    {0},
};

static Footprint footprint(const Scene *scene)
{
    const SystemLayout layout = system_settings(scene)->layout;
    return layout == LAYOUT_GAS ? (Footprint){wall_settings(scene)->aspect, 6.0}
                                : (Footprint){1.0, layout == LAYOUT_CLUSTER ? 4.5 : 0.0};
}

const SceneModel gravity_scene = {
    .tables = {{keys, .size = sizeof(GravityModelSettings)},
               {body_keys, sizeof(BodySettings), .repeats = true, .once = true},
               {ring_keys, sizeof(RingSettings), .repeats = true, .once = true}},
    .defaults = defaults,
    .unread = (const char *const[]){"scene.edges", NULL},
    .borrowed = (const char *const[]){"gravity.", NULL},
    .knobs = knobs,
    .footprint = footprint,
    .sheds_table = true,
    .add_bodies = gravity_auto_add_bodies,
    .resolve = gravity_auto_resolve};
