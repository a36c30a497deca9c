/* The picture: its format, its place on the screen, and drawing it. */
#ifndef GRAVITTY_APP_LIVE_PAINTER_H
#define GRAVITTY_APP_LIVE_PAINTER_H

#include "app/live/fb_screen.h"
#include "app/live/quality.h"
#include "app/stats.h"
#include "app/viewer.h"
#include "term/terminal.h"

/* The picture begins at the top left. */
typedef struct ScreenLayout {
    Area area;   /* As the format counts it; empty when there is no room. */
    Area pixels; /* The same in pixels. */
    CaptionLayout caption;
} ScreenLayout;

typedef struct Painter {
    /* Set at the start, and borrowed. */
    const Options *options;
    Terminal *terminal;
    Caption *caption;
    const Pointer *pointer; /* For the framebuffer to draw; or NULL. */
    Compute compute;
    int fps;
    bool use_libsixel;
    SymbolsChoice symbols;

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
    Hotspots hotspots; /* Of the last picture. */
    /* The window without the help, where each small body takes a glyph; else zeros. */
    Area glyph_cells;
    float aspect;
    float window_aspect; /* The same, when the picture last had the window to itself. */
    bool may_reshape;
    bool redraw;
    bool layout_stale; /* Each asks for a frame. */
    bool picture_stale;
    uint64_t pictures; /* The player counts and times them. */
    double pictured_at;
} Painter;

/* Chooses the format anew, after a probe or a change of `named`. */
void painter_choose(Painter *painter);

/* When to send a picture at rest again, at a better quality; INFINITY if there is no call to. */
double painter_polish_due(const Painter *painter, bool at_rest);

/* Call it before painter_prepare. Returns the fade to draw. */
float painter_follow_fade(Painter *painter, float fade, double now);

/* Before each frame: follows the link, and blanks and lays out the screen if that is needed. */
bool painter_prepare(Painter *painter, bool at_rest, double now, Error *error);

/* Draws into the display and `encoded`. */
bool painter_paint(Painter *painter, const Viewer *viewer, const Snapshot *snapshot,
                   FrameCost *cost, Error *error);

/* Turns the cell of a terminal's mouse event into a place in the picture. */
UserInput painter_place(const Painter *painter, UserInput input);

/* Turns that place into a column and a row of the panel. */
UserInput painter_place_in_panel(const Painter *painter, UserInput input);

/* Closes the output; the next frame opens it again. */
void painter_put_away(Painter *painter);
void painter_release(Painter *painter);

#endif
