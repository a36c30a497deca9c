/* The repel model's scene keys. */
#include "config/scene_builder.h"
#include "models/repel/auto.h"
#include "models/repel/settings.h"

#define FIELD(member) .offset = offsetof(RepelSettings, member)

static const char *const shapes[] = {"disc", "ball", "sphere", "box", NULL};
static const char *const laws[] = {"linear", "coulomb", NULL};

static const Key keys[] = {
    {"repel.shape", KEY_CHOICE, FIELD(shape), .fallback = "auto", .automatic = true,
     .choices = shapes, .help = "What holds the particles"},
    {"repel.law", KEY_CHOICE, FIELD(law), .fallback = "linear", .choices = laws,
     .help = "How the push between two particles falls off with distance"},
    {"repel.range", KEY_REAL, FIELD(range), .fallback = "auto", .automatic = true,
     .minimum = 1e-4 * REPEL_SHORTEST, .maximum = 10 * REPEL_LONGEST, .live = true,
     .help = "How far the linear law reaches; in a graph, the natural length of an edge"},
    {"repel.strength", KEY_REAL, FIELD(strength), .fallback = "auto", .automatic = true,
     .maximum = 1e30, .live = true, .help = "The constant of the law"},
    {"repel.radius", KEY_REAL, FIELD(radius), .fallback = "200", .automatic = true,
     .minimum = REPEL_SHORTEST, .maximum = REPEL_LONGEST, .live = true,
     .help = "The shape's radius, or half a box's side; auto fits it to the range and the count"},
    {"repel.pull", KEY_REAL, FIELD(pull), .live = true, .fallback = "0.1", .maximum = 1,
     .help = "The stiffness of the wall"},
    {"repel.drag", KEY_REAL, FIELD(drag), .live = true, .fallback = "auto", .automatic = true,
     .maximum = 1, .help = "The share of its velocity that a particle keeps at each step"},
    {"repel.heat", KEY_REAL, FIELD(heat), .once = true, .fallback = "auto", .automatic = true,
     .maximum = 1,
     .help = "Random kicks at the start, in spacings a step; they die away in 2400 steps"},
    {"repel.spin", KEY_SWITCH, FIELD(spin), .fallback = "off",
     .help = "Opposite spins pair up, and gather in shells round the centre"},
    {0},
};

static const KeyDefault defaults[] = {
    {"scene.count", "400"}, {"scene.dimensions", "2"},    {"time.dt", "1"},
    {"time.substeps", "1"}, {"time.integrator", "euler"}, {0},
};

static bool is_linear(const Scene *scene)
{
    return repel_settings(scene)->law == REPEL_LINEAR;
}

static bool has_wall(const Scene *scene)
{
    return !scene->edges_path[0] && repel_settings(scene)->shape != REPEL_SPHERE;
}

static const Knob knobs[] = {
    {.key = "repel.strength"},
    {"repel.range", .applies = is_linear},
    {"repel.drag", .low = 0.8, .high = 1, .step = 0.01},
    {"repel.radius", .applies = has_wall},
    {"repel.pull", .high = 1, .step = 0.05, .applies = has_wall},
    {0},
};

/* Pairs of spins need room to be seen as pairs, and Coulomb's charges for their few defects. */
static Footprint footprint(const Scene *scene)
{
    static const double areas[] = {
        [REPEL_DISC] = 16.0, [REPEL_BALL] = 9.0, [REPEL_SPHERE] = 10.5, [REPEL_BOX] = 21.0};
    const RepelSettings *repel = repel_settings(scene);
    return (Footprint){1.0, repel->spin ? 50.0 : is_linear(scene) ? areas[repel->shape] : 16.0};
}

static const char *const unread[] = {"look.grid", "look.shadows", "look.trails", NULL};

const SceneModel repel_scene = {.tables = {{keys, .size = sizeof(RepelSettings)}},
                                .defaults = defaults,
                                .unread = unread,
                                .knobs = knobs,
                                .footprint = footprint,
                                .resolve = repel_auto_resolve};
