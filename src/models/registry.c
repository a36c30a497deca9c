/* The keys that several models read, and the schema that they make with each model's own. The
 * defaults are those of a bare body table; a model may state others. */
#include "models/registry.h"
#include "io/reader.h"

#include "base/bounds.h"
#include "config/scene_builder.h"

#define MODEL_NAME(kind, name) #name,
static const char *const model_names[] = {FOR_EACH_MODEL(MODEL_NAME) NULL};

#define SCENE_MODEL(kind, name) &name##_scene,
static const SceneModel *const models[] = {FOR_EACH_MODEL(SCENE_MODEL)};

#define FASTEST_LIMIT 1e100

/* At some ten million steps a second, a tick or a warm-up this long takes minutes already. */
#define MAX_STEPS 1e9

static const char *const integrators[] = {"auto", FOR_EACH_INTEGRATOR(ROW_NAME) NULL};
static const char *const precisions[] = {"single", "double", NULL};
static const char *const sixel_encoders[] = {"auto", "libsixel", "live", NULL};
static const char *const symbol_sets[] = {"auto", "quadrants", "sextants", "octants", NULL};
static const char *const camera_modes[] = {"pointer", "orbit", NULL};
static const char *const gravity_laws[] = {"shifted", "newton", NULL};
static const char *const solvers[] = {"auto", FOR_EACH_SOLVER(ROW_NAME) NULL};

#define FIELD(member) .offset = offsetof(Scene, member)

static const Key common_keys[] = {
    {"scene.model", KEY_CHOICE, FIELD(model), .fallback = "gravity", .choices = model_names,
     .help = "The physics that moves the bodies"},
    {"scene.count", KEY_COUNT, FIELD(count), .fallback = "auto", .automatic = true,
     .maximum = MAX_BODIES, .help = "How many bodies move"},
    {"scene.dimensions", KEY_COUNT, FIELD(dimensions), .fallback = "auto", .automatic = true,
     .minimum = 2, .maximum = 3, .help = "2 for a plane, 3 for space"},
    {"scene.bodies", KEY_PATH, FIELD(bodies_path), .fallback = "",
     .help = "A body table; with none, the model makes up the bodies"},
    {"scene.columns", KEY_TEXT, FIELD(columns), .fallback = "",
     .help = "Names for the table's columns, as --columns gives them"},
    {"scene.edges", KEY_PATH, FIELD(edges_path), .fallback = "",
     .help = "An edge list, for the repel model to lay out"},

    {"time.dt", KEY_REAL, FIELD(time.dt), .fallback = "auto", .automatic = true,
     .minimum = SMALLEST_STEP, .maximum = LARGEST_STEP, .help = "The length of a fixed step"},
    {"time.substeps", KEY_COUNT, FIELD(time.substeps), .fallback = "auto", .automatic = true,
     .minimum = 1, .maximum = MAX_STEPS, .help = "Steps in a tick, which is 1/60 s of the show"},
    {"time.warmup", KEY_COUNT, FIELD(time.warmup), .once = true, .fallback = "0",
     .maximum = MAX_STEPS, .help = "Steps taken before the first frame"},
    {"time.integrator", KEY_CHOICE, FIELD(time.integrator), .fallback = "auto",
     .choices = integrators,
     .help = "How bodies are moved; auto picks steps that keep orbits right"},
    {"time.speed_limit", KEY_REAL, FIELD(time.speed_limit), .fallback = "0",
     .maximum = FASTEST_LIMIT, .help = "The top speed of a body; 0 for none"},
    {"time.precision", KEY_CHOICE, FIELD(time.precision), .fallback = "double",
     .choices = precisions, .help = "The floating-point type in which a fixed step sums forces"},

    {"look.bloom", KEY_SWITCH, FIELD(look.bloom), .fallback = "on",
     .help = "A halo round what glows"},
    {"look.grid", KEY_SWITCH, FIELD(look.grid), .fallback = "off",
     .help = "A sheet that sinks under the masses"},
    {"look.shadows", KEY_SWITCH, FIELD(look.shadows), .fallback = "on",
     .help = "Bodies shadow each other"},
    {"look.trails", KEY_SWITCH, FIELD(look.trails), .fallback = "on",
     .help = "A fading line behind each body"},
    {"look.labels", KEY_SWITCH, FIELD(look.labels), .fallback = "on",
     .help = "Names beside the bodies that have them"},
    {"look.background", KEY_BACKGROUND, FIELD(look.background), .fallback = "clear",
     .help = "A colour, or clear"},
    {"look.color_by", KEY_WORD, FIELD(look.color_by), .fallback = "auto",
     .help = "What the colour of a body shows"},

    {"sixel.encoder", KEY_CHOICE, FIELD(sixel_encoder), .fallback = "auto",
     .choices = sixel_encoders, .help = "What turns pictures into sixel"},

    {"text.symbols", KEY_CHOICE, FIELD(symbols), .fallback = "auto", .choices = symbol_sets,
     .help = "The block mosaics of the symbols format"},

    {"camera.mode", KEY_CHOICE, FIELD(camera), .fallback = "orbit", .choices = camera_modes,
     .help = "How the mouse moves the view"},

    {0},
};

/* Only the models that borrow these read them. */
static const Key shared_keys[] = {
    {"gravity.G", KEY_REAL, FIELD(gravity.constant), .fallback = "auto", .maximum = VAST,
     .automatic = true,
     .help = "The constant of gravity; auto is 1, or the SI value for a table in kg and m"},
    {"gravity.law", KEY_CHOICE, FIELD(gravity.law), .fallback = "newton", .choices = gravity_laws,
     .help = "How attraction falls off with distance"},
    {"gravity.shift", KEY_REAL, FIELD(gravity.shift), .fallback = "6.5", .minimum = TINY,
     .maximum = VAST,
     .help = "Added to the gap between surfaces in the shifted law; also sets the repulsion"},
    {"gravity.softening", KEY_REAL, FIELD(gravity.softening), .fallback = "auto", .maximum = VAST,
     .automatic = true,
     .help = "The distance within which Newton's law is smoothed; auto is 0 but for the tree"},
    {"gravity.solver", KEY_CHOICE, FIELD(gravity.solver), .fallback = "auto", .choices = solvers,
     .help = "How the attractions are summed"},
    {"gravity.theta", KEY_REAL, FIELD(gravity.theta), .fallback = "0.5", .minimum = 0.01,
     .maximum = 1, .help = "The tree's opening angle: smaller is slower and more exact"},

    {"replay.format", KEY_CHOICE, FIELD(format), .fallback = "auto", .choices = reader_names,
     .help = "How to read scene.bodies; auto goes by its extension"},
    {0},
};

const Schema scene_schema = {{.keys = common_keys}, {.keys = shared_keys}, model_names, models};
