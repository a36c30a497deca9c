/* A live show: its parts, and the path of one frame through them. For the main thread only. */
#ifndef GRAVITTY_APP_LIVE_PLAYER_H
#define GRAVITTY_APP_LIVE_PLAYER_H

#include "app/live/painter.h"
#include "app/live/simulator.h"
#include "base/random.h"

/* Frames and bytes a second, for the status line. */
typedef struct Meter {
    double since;
    double frames;
    double bytes;
    double frame_rate; /* 0 until measured. */
    double byte_rate;
} Meter;

/* See inspector.h. */
typedef struct Inspector {
    bool has_cursor; /* The arrows go from body to body, and a click picks in any scene. */
    bool seeking;    /* The timeline is being dragged. */
    bool pointer_moved;
    OptionalId pointed;
    const Run *run; /* The one whose body that is. */
} Inspector;

struct Player {
    const Options *options;
    Scene *own_scene;
    Terminal *terminal;
    Simulator *simulator;
    Stats *stats;
    Viewer viewer;
    Painter painter;
    Caption caption;
    Pointer pointer;
    Inspector inspector;
    Meter meter;
    Random random;

    const PublishedFrame *frame;
    bool frame_stale;                 /* A newer one is waiting. */
    bool frame_undrawn;               /* It had to be taken before its time. */
    uint64_t scene_changes;           /* As of the viewer. */
    SixelEncoderChoice sixel_encoder; /* These two are the scene's, as of the last frame. */
    SymbolsChoice symbols;
    float told_aspect; /* To the model. */
    double speed;
    bool paused;
    bool quitting;
    int fatal_signal;
    bool was_playing; /* At the last picture. */
    bool camera_moving;
    double played_seconds;
};

/* Tells the simulator of `speed` and `paused`. */
void player_keep_pace(Player *player);

/* Tells it where the viewer has moved the camera: with each picture, and before each key,
 * which may save the view before a slow link's next picture. */
void player_tell_of_camera(Player *player);

/* Takes the newest frame, and the camera and look of its scene if that is another. */
void player_take_frame(Player *player);

/* The frame may be used only between these two. The first is false if the model has failed. */
bool player_look(Player *player);
void player_look_away(Player *player);

/* When there will be something to draw: 0 if there is now, and INFINITY if only news can tell. */
double player_draw_due(const Player *player);

/* Draws what is stale, and sends it. */
bool player_draw(Player *player, double now, Error *error);

#endif
