#include "app/plan.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/scalar.h"
#include "io/trajectory/trajectory.h"
#include "output/formats.h"
#include "output/ycbcr.h"
#include "term/capabilities.h"
#include "view/snapshot.h"

enum {
    BATCH_FPS = 60,
    FILE_SECONDS = 10,     /* At the format's usual rate. */
    SIXEL_BAND_PIXELS = 6, /* A terminal may take room for the whole of the last band. */
};

static const Area default_pixels = {960, 540};
static const Area default_cells = {80, 24};
/* For a tty that does not give its size in pixels: xterm's default, which few go below. */
static const PixelSize small_cell = {6, 13};
static const PixelSize usual_cell = {10, 20};

typedef enum Destination {
    TO_TERMINAL,
    TO_PIPE,
    TO_FILE,
} Destination;

static Destination find_destination(const char *path)
{
    if (!path && isatty(STDOUT_FILENO)) {
        return TO_TERMINAL;
    }
    struct stat status;
    const bool known = (path ? stat(path, &status) : fstat(STDOUT_FILENO, &status)) == 0;
    return known && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)) ? TO_PIPE : TO_FILE;
}

/* `ssh host gravitty` without -t would otherwise pour video into the user's terminal. */
static bool is_ssh_without_terminal(const Options *options)
{
    const bool asked_for_frames = options->format_given || options->output_path ||
                                  options->frames > 0 || options->duration > 0.0;
    return getenv("SSH_CONNECTION") && !asked_for_frames && !isatty(STDIN_FILENO) &&
           !isatty(STDOUT_FILENO) && !isatty(STDERR_FILENO);
}

static const char *remedy_for(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (input_format_of_path(path)) {
        return "such files are only read: write the bodies as .csv, or the scene with "
               "--print-scene";
    }
    if (extension && strcasecmp(extension, ".gz") == 0) {
        return "to compress, use a pipe: gravitty -f csv -n 600 | gzip > out.csv.gz";
    }
    return "a film may be .mp4, .webm, .gif or .cast; for other video pipe to ffmpeg, or name a "
           "format with -f";
}

static bool choose_format(Plan *plan, const Options *options, Destination destination, Error *error)
{
    if (options->format_given || destination == TO_TERMINAL) {
        /* With no terminal to ask, text is the one form that surely works. */
        plan->format = options->format ? options->format : &ascii_format;
        if (plan->format->medium == MEDIUM_TERMINAL_CELLS && plan->path &&
            output_type_for_path(plan->path) == &cast_format) {
            plan->cast_format = plan->format;
            plan->format = &cast_format;
        }
        return true;
    }
    plan->format = plan->path ? output_type_for_path(plan->path) : NULL;
    if (!plan->format && plan->path && destination != TO_PIPE) {
        return error_input(error, "%s: no format has this extension; %s", plan->path,
                           remedy_for(plan->path));
    }
    /* At such a size players would misread the colours of y4m. */
    const bool needs_tag =
        destination == TO_PIPE && ycbcr_usual_colorimetry(options->size) != COLORIMETRY_BT601;
    plan->format = plan->format ? plan->format : needs_tag ? &mkv_format : &y4m_format;
    return true;
}

static bool choose_frames(Plan *plan, const Options *options, Destination destination, Error *error)
{
    const bool one_file = destination == TO_FILE && !plan->sequence.pattern;
    const int usual_fps = plan->format->usual_fps > 0 ? plan->format->usual_fps : BATCH_FPS;
    plan->fps = options->fps > 0 ? options->fps : usual_fps;
    if (plan->format->max_fps > 0 && plan->fps > plan->format->max_fps) {
        return error_input(error, "--fps: a %s plays at most %d frames a second",
                           plan->format->name, plan->format->max_fps);
    }
    plan->frames = options_frame_limit(options, plan->fps);
    if (plan->frames == 0 && destination == TO_FILE) {
        plan->frames = one_file && plan->format->medium == MEDIUM_STILL
                           ? 1
                           : (uint64_t)(FILE_SECONDS * usual_fps);
        plan->length_assumed = plan->frames > 1;
    }
    if (one_file && plan->path && plan->format->one_per_file && plan->frames > 1 &&
        strcmp(plan->path, "/dev/null") != 0) {
        return error_input(error, "%s: a %s file holds one frame; put %%05d in the name for more",
                           plan->path, plan->format->name);
    }
    return true;
}

Area plan_area_in_window(const OutputType *format, WindowSize window, const PixelSize *exact_cell)
{
    if (format->medium == MEDIUM_TERMINAL_CELLS) {
        return (Area){window.columns, max_int(window.rows - 1, 1)};
    }
    PixelSize cell = small_cell;
    window_cell(window, &cell);
    cell = exact_cell ? *exact_cell : cell;
    const int bands = max_int(cell.height * (window.rows - 1) / SIXEL_BAND_PIXELS, 1);
    return (Area){min_int(cell.width * window.columns, default_pixels.width),
                  min_int(bands * SIXEL_BAND_PIXELS, default_pixels.height)};
}

/* The window that the frames are printed in, if there is one. */
static bool find_window(const Plan *plan, Destination destination, WindowSize *window)
{
    struct winsize size;
    if (destination != TO_TERMINAL || !output_type_is_terminal(plan->format) ||
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row < 2) {
        return false;
    }
    *window = (WindowSize){size.ws_col, size.ws_row, {size.ws_xpixel, size.ws_ypixel}};
    return true;
}

static Area choose_area(const Plan *plan, const Options *options, Destination destination)
{
    if (options->size.width > 0) {
        return options->size;
    }
    const bool in_cells =
        plan->format->medium == MEDIUM_TERMINAL_CELLS || plan->format == &cast_format;
    WindowSize window;
    if (find_window(plan, destination, &window)) {
        return plan_area_in_window(plan->format, window, NULL);
    }
    return in_cells ? default_cells : default_pixels;
}

/* What we assume of a terminal that we may not ask. */
static TerminalTraits assumed_traits(const Plan *plan, const Options *options,
                                     Destination destination)
{
    PixelSize cell = usual_cell;
    WindowSize window;
    if (find_window(plan, destination, &window)) {
        window_cell(window, &cell);
    }
    const char *no_color = getenv("NO_COLOR");
    const bool colored = destination == TO_TERMINAL && !(no_color && no_color[0]);
    const ColorDepth usual = plan->format == &cast_format ? COLOR_DEPTH_TRUE
                             : colored                    ? COLOR_DEPTH_256
                                                          : COLOR_DEPTH_NONE;
    return (TerminalTraits){.color_depth = options->color_given ? options->color_depth : usual,
                            .unicode = true,
                            .cell_width = cell.width,
                            .cell_height = cell.height,
                            .sixel = true,
                            .sixel_registers = 256};
}

/* One frame is left on the screen as a picture, which live play would wipe. */
static bool plays_live(const Options *options, Destination destination)
{
    if (options->format == &fb_format) {
        return true;
    }
    return destination == TO_TERMINAL && options->frames != 1 &&
           (!options->format || output_type_is_terminal(options->format));
}

bool plan_make(Plan *plan, const Options *options, Error *error)
{
    *plan = (Plan){0};
    if (is_ssh_without_terminal(options)) {
        return error_input(error, "this SSH login has no terminal; use 'ssh -t' to watch, or "
                                  "'-f y4m' to send frames");
    }
    const char *path = options->output_path;
    if (path && strcmp(path, "-") != 0 && strcmp(path, STANDARD_OUTPUT) != 0) {
        plan->path = path;
    }
    if (plan->path && options->format == &fb_format) {
        return error_input(error,
                           "fb draws on the screen, not into -o; $FRAMEBUFFER names the device");
    }
    const Destination destination = find_destination(plan->path);
    plan->live = plays_live(options, destination);
    if (plan->live) {
        return true;
    }
    if ((plan->path && !sequence_parse(&plan->sequence, plan->path, error)) ||
        !choose_format(plan, options, destination, error) ||
        !choose_frames(plan, options, destination, error)) {
        return false;
    }
    const Medium medium = plan->format->medium;
    if (destination == TO_TERMINAL &&
        (medium == MEDIUM_STREAM || medium == MEDIUM_STILL || medium == MEDIUM_STREAM_OF_CELLS)) {
        return error_input(error, "%s is not for a terminal; use -o FILE or a pipe",
                           plan->format->name);
    }
    plan->still = destination == TO_TERMINAL && output_type_is_terminal(plan->format);
    plan->area = choose_area(plan, options, destination);
    plan->traits = assumed_traits(plan, options, destination);
    return true;
}

/* In frames; 0 if it has no end. A take lasts through its last cue. */
static uint64_t scene_length(const Scene *scene, int fps)
{
    const double rate = scene_clock_rate(scene, fps);
    const double frame_rate = scene->data->recording ? rate : fps;
    if (scene->duration > 0.0) {
        return (uint64_t)max_double(round(scene->duration * frame_rate), 1.0);
    }
    const double last = round(script_end(&scene->script) * rate);
    return scene->script.take.version > 0 ? (uint64_t)ceil(last * frame_rate / rate) + 1 : 0;
}

static bool can_record(const Plan *plan, const char *path, const Scene *scene, Error *error)
{
    if (!plan->live) {
        return error_input(error, "--record keeps what happens live, and this run is not on a "
                                  "terminal; --print-scene writes its scene");
    }
    if (output_type_for_path(path)) {
        return error_input(error,
                           "--record %s: a take is a scene file, such as take.ini; render it "
                           "afterwards with -o",
                           path);
    }
    return (strcmp(scene->bodies_path, "-") != 0 && strcmp(scene->edges_path, "-") != 0) ||
           error_input(error, "--record: a take cannot hold data from a pipe; save it in a file");
}

/* A pipe's last frame is known only when it has come, so that is left to the driver. */
static bool find_last_frame(Options *options, const Scene *scene, Error *error)
{
    Trajectory *recording = scene->data->recording;
    if (!recording) {
        return error_input(error,
                           "--skip last needs a scene with a scene.duration, or a trajectory");
    }
    if (!trajectory_state(recording).seekable) {
        return !options->scene.follow ||
               error_input(error, "--skip last: under --follow a pipe has no last frame");
    }
    options->skip_last = false;
    return trajectory_find_last(recording, &options->skip, error);
}

/* A film that is given no length is one round. */
static bool fit_tour(Plan *plan, Options *options, const Scene *scene, Error *error)
{
    if (scene->data->recording) {
        return error_input(error, "--tour plays simulations, and %s is a recording", scene->name);
    }
    if (!plan->live && plan->format->medium == MEDIUM_RECORDS) {
        return error_input(error, "--tour makes pictures; for %s, name one scene and leave it out",
                           plan->format->name);
    }
    if (options->skip_last) {
        return error_input(error, "--skip last: a tour has no last frame; give a frame's number");
    }
    options->ends_with_scene = plan->length_assumed;
    plan->frames = plan->length_assumed ? 0 : plan->frames;
    return !options->record_path || can_record(plan, options->record_path, scene, error);
}

bool plan_fit_scene(Plan *plan, Options *options, const Scene *scene, Error *error)
{
    const TakeHeader *take = &scene->script.take;
    if (take->has_seed && !options->seed_given) {
        options->seed_given = true;
        options->seed = take->seed;
    }
    if (!plan->live && take->fps > 0 && options->fps == 0) {
        const int most = plan->format->max_fps;
        options->fps = plan->fps = most > 0 ? min_int((int)take->fps, most) : (int)take->fps;
        if (options->duration > 0.0 && plan->frames > 1) {
            plan->frames = options_frame_limit(options, plan->fps);
        }
    }
    if (options->tour > 0.0) {
        return fit_tour(plan, options, scene, error);
    }
    const int live_fps = options->fps > 0 ? options->fps : LIVE_FPS;
    const uint64_t length = scene_length(scene, plan->live ? live_fps : plan->fps);
    if (options->skip_last && length == 0 && !find_last_frame(options, scene, error)) {
        return false;
    }
    /* Someone who skips to the end live has come to look at it. */
    const bool has_length =
        options->frames > 0 || options->duration > 0.0 ||
        (plan->live ? options->skip_last : plan->frames > 0 && !plan->length_assumed);
    if (options->skip_last && length > 0) {
        options->skip = length - 1;
        options->skip_last = false;
    }
    if (length > 0 && !has_length) {
        if (options->skip >= length) {
            return error_input(error, "--skip %" PRIu64 ": the scene's last frame is %" PRIu64,
                               options->skip, length - 1);
        }
        plan->frames = length - options->skip;
        options->ends_with_scene = true;
    }
    return !options->record_path || can_record(plan, options->record_path, scene, error);
}
