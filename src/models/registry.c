/* The keys that several models read, and the schema that they make with each model's own. The
 * defaults are those of a bare body table; a model may state others. */
#include "models/registry.h"
#include "io/reader.h"

#include "base/bounds.h"
#include "config/scene_builder.h"
#include "view/theme.h"

#define MODEL_NAME(kind, name) #name,
static const char *const model_names[] = {FOR_EACH_MODEL(MODEL_NAME) NULL};

#define SCENE_MODEL(kind, name) &name##_scene,
static const SceneModel *const models[] = {FOR_EACH_MODEL(SCENE_MODEL)};

#define FASTEST_LIMIT 1e100

/* At some ten million steps a second, a tick or a warm-up this long takes minutes already. */
#define MAX_STEPS 1e9

static const char *const integrators[] = {"auto", FOR_EACH_INTEGRATOR(ROW_NAME) NULL};
static const char *const precisions[] = {"single", "double", NULL};
const char *const plot_columns[MAX_PLOT_COLUMNS] = {
    "none",          "bodies",          "energy",         "drift",
    "bounces",       "compressibility", "min_separation", "rms_speed",
    "contacts_made", "contacts_kept",   "contacts_ended", "bound_mass",
    "kinetic",       "compression",     "strays",         NULL};
static const char *const arrow_choices[] = {"none", "velocity", "force", NULL};
static const char *const bond_choices[] = {"auto", "on", "off", NULL};
static const char *const colorings[] = {"auto", "body", "speed", "mass", "radius", "type",
                                        "id",   "x",    "y",     "z",    NULL};
static const char *const colormaps[] = {"auto",  "viridis", "plasma",   "inferno",
                                        "magma", "cividis", "coolwarm", NULL};
static const char *const aid_choices[] = {"auto", "on", "off", NULL};
static const char *const cuts[] = {"none", "x", "y", "z", "-x", "-y", "-z", "sight", NULL};
static const char *const sixel_encoders[] = {"auto", "libsixel", "live", NULL};
static const char *const symbol_sets[] = {"auto", "quadrants", "sextants", "octants", NULL};
static const char *const camera_modes[] = {"pointer", "orbit", NULL};
static const char *const camera_views[] = {"auto", "x", "y", "z", "-x", "-y", "-z", NULL};
static const char *const projections[] = {"perspective", "orthographic", NULL};
static const char *const gravity_laws[] = {"shifted", "newton", NULL};
static const char *const solvers[] = {"auto", FOR_EACH_SOLVER(ROW_NAME) NULL};

#define FIELD(member) .offset = offsetof(Scene, member)
#define CAMERA_NUMBER(member, limit) \
    KEY_REAL, FIELD(camera.member), .live = true, .minimum = -(limit), .maximum = (limit)

static const Key common_keys[] = {
    {"scene.model", KEY_CHOICE, FIELD(model), .fallback = "gravity", .choices = model_names,
     .help = "The physics that moves the bodies"},
    {"scene.count", KEY_COUNT, FIELD(count), .fallback = "auto", .automatic = true,
     .maximum = MAX_BODIES, .help = "How many bodies move"},
    {"scene.dimensions", KEY_COUNT, FIELD(dimensions), .fallback = "auto", .automatic = true,
     .minimum = 2, .maximum = 3, .help = "2 for a plane, 3 for space"},
    {"scene.bodies", KEY_PATH, FIELD(bodies_path), .fallback = "",
     .help = "A table of bodies to simulate, or a trajectory to play"},
    {"scene.columns", KEY_TEXT, FIELD(columns), .fallback = "",
     .help = "Names for the table's columns, as --columns gives them"},
    {"scene.edges", KEY_PATH, FIELD(edges_path), .fallback = "",
     .help = "An edge list, for the repel model to lay out"},
    {"scene.duration", KEY_REAL, FIELD(duration), .once = true, .fallback = "0",
     .maximum = MAX_SHOW_SECONDS, .help = "Seconds of the show, the default for -n; 0 for no end"},
    {"scene.state", KEY_PATH, FIELD(state_path), .fallback = "",
     .help = "A state that the w key saved, to go on from"},

    {"time.dt", KEY_REAL, FIELD(time.dt), .fallback = "auto", .automatic = true,
     .minimum = SMALLEST_STEP, .maximum = LARGEST_STEP, .live = true,
     .help = "The length of a fixed step"},
    {"time.substeps", KEY_COUNT, FIELD(time.substeps), .fallback = "auto", .automatic = true,
     .minimum = 1, .maximum = MAX_STEPS, .live = true,
     .help = "Steps in a tick, which is 1/60 s of the show"},
    {"time.warmup", KEY_COUNT, FIELD(time.warmup), .once = true, .fallback = "0",
     .maximum = MAX_STEPS, .help = "Steps taken before the first frame"},
    {"time.integrator", KEY_CHOICE, FIELD(time.integrator), .fallback = "auto",
     .choices = integrators, .live = true,
     .help = "How bodies are moved; auto picks steps that keep orbits right"},
    {"time.speed_limit", KEY_REAL, FIELD(time.speed_limit), .fallback = "0",
     .maximum = FASTEST_LIMIT, .live = true, .help = "The top speed of a body; 0 for none"},
    {"time.precision", KEY_CHOICE, FIELD(time.precision), .fallback = "double",
     .choices = precisions, .live = true,
     .help = "The floating-point type in which a fixed step sums forces"},

    {"look.bloom", KEY_SWITCH, FIELD(look.bloom), .live = true, .fallback = "on",
     .help = "A halo round what glows"},
    {"look.grid", KEY_SWITCH, FIELD(look.grid), .live = true, .fallback = "off",
     .help = "A sheet that sinks under the masses"},
    {"look.shadows", KEY_SWITCH, FIELD(look.shadows), .live = true, .fallback = "on",
     .help = "Bodies shadow each other"},
    {"look.stars", KEY_SWITCH, FIELD(look.stars), .live = true, .fallback = "off",
     .help = "A field of stars behind the scene"},
    {"look.trails", KEY_SWITCH, FIELD(look.trails), .live = true, .fallback = "on",
     .help = "A fading line behind each body"},
    {"look.labels", KEY_SWITCH, FIELD(look.labels), .live = true, .fallback = "on",
     .help = "Names beside the bodies that have them"},
    {"look.theme", KEY_CHOICE, FIELD(look.theme), .live = true, .fallback = "default",
     .choices = theme_names, .help = "The colours of the whole picture"},
    {"look.background", KEY_BACKGROUND, FIELD(look.background), .live = true, .fallback = "auto",
     .help = "A colour, or clear; auto is the theme's"},
    {"look.color_by", KEY_WORD, FIELD(look.color_by), .suggestions = colorings, .fallback = "auto",
     .live = true, .help = "What the colour of a body shows"},
    {"look.title", KEY_TEXT, FIELD(look.title), .fallback = "", .live = true,
     .help = "A line of text at the top of the picture"},
    {"look.clock", KEY_SWITCH, FIELD(look.clock), .fallback = "off", .live = true,
     .help = "The scene's time, at the top right"},
    {"look.plot", KEY_CHOICE, FIELD(look.plot), .fallback = "none", .choices = plot_columns,
     .live = true, .help = "A running graph of this column of --stats"},
    {"look.arrows", KEY_CHOICE, FIELD(look.arrows), .fallback = "none", .choices = arrow_choices,
     .live = true, .help = "An arrow from each body"},
    {"look.bonds", KEY_CHOICE, FIELD(look.bonds), .fallback = "auto", .choices = bond_choices,
     .live = true, .help = "A trajectory's atoms as balls and sticks; auto is for molecules"},
    {"look.colormap", KEY_CHOICE, FIELD(look.colormap), .fallback = "auto", .choices = colormaps,
     .live = true, .help = "The colours along which numbers are shown"},
    {"look.axes", KEY_CHOICE, FIELD(look.axes), .fallback = "auto", .choices = aid_choices,
     .live = true, .help = "A triad of x, y and z; auto is on for a recording that plays live"},
    {"look.timeline", KEY_CHOICE, FIELD(look.timeline), .fallback = "auto", .choices = aid_choices,
     .live = true, .help = "A recording's position bar and time; auto is on when it plays live"},

    {"select.where", KEY_TEXT, FIELD(select.where), .fallback = "", .live = true,
     .help = "Show only the bodies for which all of these hold, such as type=2, z<10.5"},
    {"select.cut", KEY_CHOICE, FIELD(select.cut), .fallback = "none", .choices = cuts, .live = true,
     .help = "The side that a plane cuts away; sight is the camera's"},
    {"select.position", KEY_REAL, FIELD(select.position), .fallback = "auto", .optional = true,
     .minimum = -VAST, .maximum = VAST, .live = true,
     .help = "Where the plane is along its axis; auto is the middle"},
    {"select.thickness", KEY_REAL, FIELD(select.thickness), .fallback = "0", .maximum = VAST,
     .live = true, .help = "Of a slab about the plane; 0 keeps all of one side"},
    {"select.pick", KEY_WORD, FIELD(select.pick), .fallback = "none", .live = true,
     .help = "Up to three ids or names to mark, with their distances and angle"},

    {"sixel.encoder", KEY_CHOICE, FIELD(sixel_encoder), .fallback = "auto",
     .choices = sixel_encoders, .live = true, .help = "What turns pictures into sixel"},

    {"text.symbols", KEY_CHOICE, FIELD(symbols), .fallback = "auto", .choices = symbol_sets,
     .live = true, .help = "The block mosaics of the symbols format"},

    {"camera.mode", KEY_CHOICE, FIELD(camera.mode), .live = true, .fallback = "orbit",
     .choices = camera_modes, .help = "How the mouse moves the view"},
    {"camera.view", KEY_CHOICE, FIELD(camera.view), .live = true, .fallback = "auto",
     .choices = camera_views, .help = "The axis from which the scene is seen"},
    {"camera.projection", KEY_CHOICE, FIELD(camera.projection), .live = true,
     .fallback = "perspective", .choices = projections, .help = "Whether far things look smaller"},
    {"camera.azimuth", CAMERA_NUMBER(azimuth, 1e9), .fallback = "0",
     .help = "Degrees to the right round the scene, from the view"},
    {"camera.elevation", CAMERA_NUMBER(elevation, 90), .optional = true, .fallback = "auto",
     .help = "Degrees up over the scene"},
    {"camera.roll", CAMERA_NUMBER(roll, 1e9), .fallback = "0",
     .help = "Degrees by which the picture is turned anticlockwise"},
    {"camera.zoom", KEY_REAL, FIELD(camera.zoom), .live = true, .fallback = "1", .minimum = 0.01,
     .maximum = 1e4, .help = "The magnification; 1 fits the scene"},
    {"camera.spin", CAMERA_NUMBER(spin, 3600), .fallback = "0",
     .help = "Degrees a second that are added to the azimuth"},
    {"camera.target", CAMERA_NUMBER(target, VAST), .parts = 3, .optional = true, .fallback = "auto",
     .help = "The point that the camera looks at and turns about"},
    {"camera.follow", KEY_WORD, FIELD(camera.follow), .live = true, .fallback = "none",
     .help = "The name or id of a body to look at instead, or selection"},
    {"camera.pan", CAMERA_NUMBER(pan, 1e4), .parts = 2, .fallback = "0, 0",
     .help = "How far right and up the camera has slid, in radii of the scene"},
    {"camera.pointer", CAMERA_NUMBER(pointer, 1), .parts = 2, .fallback = "0, 0",
     .help = "Where the pointer camera is steered to, right and down from the middle"},

    {0},
};

/* Only the models that borrow these read them. */
static const Key shared_keys[] = {
    {"gravity.G", KEY_REAL, FIELD(gravity.constant), .fallback = "auto", .maximum = VAST,
     .automatic = true, .live = true,
     .help = "The constant of gravity; auto is 1, or the SI value for a table in kg and m"},
    {"gravity.law", KEY_CHOICE, FIELD(gravity.law), .fallback = "newton", .choices = gravity_laws,
     .live = true, .help = "How attraction falls off with distance"},
    {"gravity.shift", KEY_REAL, FIELD(gravity.shift), .fallback = "6.5", .minimum = TINY,
     .maximum = VAST, .live = true,
     .help = "Added to the gap between surfaces in the shifted law; also sets the repulsion"},
    {"gravity.softening", KEY_REAL, FIELD(gravity.softening), .fallback = "auto", .maximum = VAST,
     .automatic = true, .live = true,
     .help = "The distance within which Newton's law is smoothed; auto is 0, except in a crowd"},
    {"gravity.solver", KEY_CHOICE, FIELD(gravity.solver), .fallback = "auto", .choices = solvers,
     .live = true, .help = "How the attractions are summed"},
    {"gravity.theta", KEY_REAL, FIELD(gravity.theta), .fallback = "0.5", .minimum = 0.01,
     .maximum = 1, .live = true,
     .help = "The tree's opening angle: smaller is slower and more exact"},
    {"gravity.device", KEY_TEXT, FIELD(gravity.device), .fallback = "",
     .help = "Part of the name of the OpenCL device for the gpu solver; empty takes the best"},

    {"replay.format", KEY_CHOICE, FIELD(format), .fallback = "auto", .choices = reader_names,
     .help = "How to read scene.bodies; auto goes by its extension"},
    {"replay.topology", KEY_PATH, FIELD(topology_path), .fallback = "",
     .help = "A file with the atoms' names and bonds, as --topology gives it"},
    {0},
};

const Schema scene_schema = {{.keys = common_keys}, {.keys = shared_keys}, model_names, models};
