/* What the options mean here: live or batch, and for a batch run every default filled in.
 * Nothing is opened or changed. */
#ifndef GRAVITTY_APP_PLAN_H
#define GRAVITTY_APP_PLAN_H

#include "app/files/sequence.h"
#include "app/options.h"
#include "term/terminal.h"

#define STANDARD_OUTPUT "/dev/stdout"

enum {
    LIVE_FPS = 30
};

typedef struct Plan {
    bool live; /* Then the live loop reads the options itself, and the rest is unset. */

    const OutputType *format;
    const OutputType *cast_format; /* As in OutputConfig. */
    const char *path;              /* NULL for standard output. */
    NumberedName sequence;
    Area area;
    TerminalTraits traits;
    int fps;
    uint64_t frames;     /* 0: endless. */
    bool length_assumed; /* A file has to end somewhere, and the user has not said where. */

    bool still;         /* One picture for a terminal, which is worth probing; see still.h. */
    Terminal *terminal; /* Once it has been: the picture goes there, not to `path`. */
} Plan;

bool plan_make(Plan *plan, const Options *options, Error *error);

/* The default size of a picture that is printed in a window. The last row is left for the prompt.
 * `exact_cell` is NULL unless the terminal has told it. */
Area plan_area_in_window(const OutputType *format, WindowSize window, const PixelSize *exact_cell);

/* Once the scene is loaded: its duration gives the length, that or its trajectory --skip last, and
 * a take its seed. */
bool plan_fit_scene(Plan *plan, Options *options, const Scene *scene, Error *error);

#endif
