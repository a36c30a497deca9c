/* The state of a live show, which the files of this folder share. For the main thread only. */
#ifndef GRAVITTY_APP_LIVE_SHOW_H
#define GRAVITTY_APP_LIVE_SHOW_H

#include "app/live/quality.h"
#include "app/live/simulator.h"
#include "app/stats.h"
#include "base/random.h"
#include "render/renderer.h"
#include "term/terminal.h"

enum {
    NOTICE_BYTES = 160,
    SHOWN_WARNINGS = 4, /* At most, at a time. */
};

/* The picture begins at the top left, the help is to its right, and below are any alerts and
 * the status line. */
typedef struct ScreenLayout {
    Area area;        /* As the format counts it; empty when there is no room. */
    Area pixels;      /* The same in pixels. */
    int help_columns; /* 0 when it is closed. */
    int alert_rows;
    bool has_status;
} ScreenLayout;

/* fb_screen.c's */
typedef struct FbScreen FbScreen;

/* painter.c's */
typedef struct Painter {
    const OutputType *named; /* By -f or the v key; NULL for auto. */
    Area size_limit;         /* -s, in pixels. */
    QualityTable quality;
    size_t place;       /* In the table, of the picture that is shown. */
    QualityLevel level; /* What `output` was opened for. */
    Output *output;
    FbScreen *fb_screen; /* NULL unless that is the framebuffer. */
    Renderer *renderer;
    Encoded encoded;
    ScreenLayout layout;
    float aspect;
    float told_aspect; /* To the model. */
    bool may_reshape;
    bool redraw;
} Painter;

/* pointer.c's */
typedef struct Pointer {
    bool seen;
    float x; /* From 0 to 1 across and down the picture. */
    float y;
    Button held;
    bool dragging; /* It has moved since the press. */
    bool grabbing; /* The drag is the model's. */
    Ray start;
} Pointer;

/* Frames and bytes a second, for the status line. */
typedef struct Meter {
    double since;
    double frames;
    double bytes;
    double frame_rate; /* 0 until measured. */
    double byte_rate;
} Meter;

typedef struct Show {
    const Options *options;
    const Scene *own_scene;
    Compute compute;
    int fps;
    uint64_t seed;

    Terminal *terminal;
    Simulator *simulator;
    Stats *stats;
    Painter painter;
    Pointer pointer;
    Meter meter;
    Random random;

    const Moment *moment;
    uint64_t scene_changes; /* As of the camera and the look. */
    Camera camera;
    Look look;
    double speed;
    bool paused;
    bool status_hidden;
    bool help_open;
    char notice[NOTICE_BYTES];
    double notice_until;  /* INFINITY when there is none. */
    size_t first_warning; /* Those on the screen are from this one to before `warning_count`. */
    size_t warning_count;
    double warnings_until; /* INFINITY when there are none. */

    bool layout_stale; /* Each asks for a frame. */
    bool moment_stale;
    bool picture_stale;
    bool caption_stale;
    bool quitting;
    int fatal_signal;

    uint64_t pictures;
    double pictured_at;
    bool was_playing; /* At that time. */
    bool camera_moving;
    double played_seconds;
} Show;

/* Whether ticks are coming. */
bool show_is_playing(const Show *show);

/* Tells the simulator of `speed` and `paused`. */
void show_keep_pace(Show *show);

void show_command(Show *show, Command command);

/* Puts a message on the status line for a while. */
void show_notice(Show *show, const char *format, ...) PRINTF_LIKE(2);

/* Takes up new warnings, and drops a notice or warnings that have had their time. */
void show_review_messages(Show *show, double now);

/* A notice's time runs from the first frame that holds it, which a slow link may keep waiting. */
void show_notice_sent(Show *show, double now);

#endif
