/* The replay model's scene keys. */
#include "config/scene_builder.h"
#include "models/replay/settings.h"

#define LARGEST_VALUE 1e300

#define FIELD(member) .offset = offsetof(ReplaySettings, member)

static const char *const periodic_choices[] = {"as-is", "wrap", "unwrap", "whole", "auto", NULL};

static const Key keys[] = {
    {"replay.size_by", KEY_WORD, FIELD(size_by), .fallback = "auto", .live = true,
     .help = "What the size of a body shows"},
    {"replay.scale", KEY_REAL, FIELD(scale), .fallback = "1", .minimum = 1e-3, .maximum = 1e3,
     .live = true, .help = "How many times larger the bodies are drawn"},
    {"replay.color_min", KEY_REAL, FIELD(color_min), .fallback = "0", .minimum = -LARGEST_VALUE,
     .maximum = LARGEST_VALUE, .live = true, .help = "The value at the cool end of the colours"},
    {"replay.color_max", KEY_REAL, FIELD(color_max), .fallback = "0", .minimum = -LARGEST_VALUE,
     .maximum = LARGEST_VALUE, .live = true,
     .help = "The value at the hot end; if the same, each frame has its own range"},
    {"replay.box", KEY_SWITCH, FIELD(box), .fallback = "on", .live = true,
     .help = "The simulation's box"},
    {"replay.legend", KEY_SWITCH, FIELD(legend), .fallback = "on", .live = true,
     .help = "A key to the colours"},
    {"replay.periodic", KEY_CHOICE, FIELD(periodic), .fallback = "auto",
     .choices = periodic_choices, .live = true,
     .help = "Which image of a periodic box each body is shown in"},
    {"replay.loop", KEY_SWITCH, FIELD(loop), .fallback = "off", .live = true,
     .help = "The first frame follows the last"},
    {0},
};

static const Knob knobs[] = {
    {.key = "replay.scale"},    {.key = "replay.box"},  {.key = "replay.legend"},
    {.key = "replay.periodic"}, {.key = "replay.loop"}, {0},
};

static const char *const unread[] = {
    "scene.count", "scene.dimensions", "scene.edges", "scene.state", "time.", NULL,
};

static bool resolve(SceneBuilder *builder, Error *error)
{
    const ReplaySettings *replay = replay_settings(builder->scene);
    if (!builder->scene->data->recording) {
        error_input(error, "the replay model needs a trajectory in scene.bodies");
        return builder_blame_key(builder, "scene.model", error);
    }
    if (replay->color_min > replay->color_max) {
        error_input(error, "replay.color_min is above replay.color_max, which is %g",
                    replay->color_max);
        return builder_blame_key(builder, "replay.color_min", error);
    }
    return true;
}

const SceneModel replay_scene = {
    .tables = {{keys, .size = sizeof(ReplaySettings)}},
    .borrowed = (const char *const[]){"replay.format", "replay.topology", NULL},
    .unread = unread,
    .knobs = knobs,
    .resolve = resolve};
