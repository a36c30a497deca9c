/* The command line. One table drives parsing and --help, and a test holds gravitty(1) against
 * it. Strings point into argv. */
#ifndef GRAVITTY_APP_OPTIONS_H
#define GRAVITTY_APP_OPTIONS_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/simd.h"
#include "models/scene_load.h"
#include "output/output.h"

typedef enum Mode {
    MODE_RUN,
    MODE_LIST,
    MODE_PRINT_SCENE,
    MODE_PROBE,
    MODE_COMPLETE,
    MODE_HELP,
    MODE_LICENSES,
    MODE_VERSION,
} Mode;

typedef LIST_OF(const char *) OverrideList;

/* What was not given is zero or NULL, but for `threads`, `simd` and the scene's source. */
typedef struct Options {
    Mode mode;
    const char *words_to_complete;
    SceneRequest scene;
    OverrideList overrides; /* What scene.overrides points to. */

    bool format_given;
    const OutputType *format; /* NULL for auto. */
    const char *output_path;
    const char *stats_path;
    const char *record_path;
    Area size;
    bool color_stated; /* Even as auto. */
    bool color_given;
    ColorDepth color_depth;

    uint64_t frames;
    double duration;
    bool
        ends_with_scene; /* Neither was given, and the scene, or a round of the tour, has an end. */
    uint64_t skip;
    bool skip_last; /* --skip last, until it has been turned into `skip`. For a pipe it stays. */
    int fps;
    bool realtime;
    bool screensaver;
    double tour; /* The longest stay in a scene, in seconds. */
    const char *config_path;
    bool no_config;

    bool seed_given;
    uint64_t seed;
    size_t threads;
    SimdLevel simd;
} Options;

/* Release the options whether or not this succeeds. */
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_release(Options *options);

void options_help(Buffer *text);

/* How many frames -n or --duration asks for at this rate; 0 when neither was given. */
uint64_t options_frame_limit(const Options *options, int fps);

#endif
