/* The words round the picture: the help or the panel to its right, and below it the alerts, which
 * are warnings and the reason for a halt, and the status line or the prompt. */
#ifndef GRAVITTY_APP_LIVE_CAPTION_H
#define GRAVITTY_APP_LIVE_CAPTION_H

#include "app/driver.h"
#include "app/live/knobs/panel.h"
#include "app/live/knobs/prompt.h"

enum {
    NOTICE_BYTES = 160,
    PIECE_BYTES = 64,
    WRITTEN_COLUMNS = 78, /* The room that a format has which draws the words itself. */
    WRITTEN_ROWS = 28,
};

typedef struct Caption {
    /* What the player has to say. */
    const PublishedFrame *frame;
    /* The model's, the viewer's, the player's, the inspector's, and NULL. */
    const Binding *bindings[5];
    char pace[PIECE_BYTES];
    char link[PIECE_BYTES];
    bool status_hidden;
    bool help_open;
    int help_page;
    Panel panel;
    Prompt prompt;
    bool plain; /* Only ASCII is safe to draw with. */
    bool stale;

    char notice[NOTICE_BYTES];
    double notice_until;  /* INFINITY when there is none. */
    size_t first_warning; /* Those on the screen are from this one to before `warning_count`. */
    size_t warning_count;
    double warnings_until;
} Caption;

typedef struct CaptionLayout {
    int columns;      /* Of the window. */
    int top_rows;     /* Above the alerts and the status line: for the picture and the help. */
    int help_columns; /* Or the panel's. 0 when both are closed. */
    int alert_rows;   /* With the prompt's hints, which come last. */
    bool has_status;
} CaptionLayout;

/* Puts a message on the status line for a while. */
void caption_notice(Caption *caption, const char *format, ...) PRINTF_LIKE(2);

/* Takes up new warnings, and drops what has had its time. Returns whether the layout changes. */
bool caption_review(Caption *caption, double now);

CaptionLayout caption_lay_out(const Caption *caption, int columns, int rows);

/* Whether the open help has another page, in so much room. */
bool caption_help_goes_on(const Caption *caption, int columns, int rows);

void caption_draw(Caption *caption, CaptionLayout layout, Display *display, double now);

/* The values of the keys, as of the frame. */
static inline const Scene *caption_scene(const Caption *caption)
{
    return &caption->frame->settings.scene;
}

/* The same words for a format that draws them itself. Appends text and a NUL to each. */
void caption_write(const Caption *caption, Buffer *status, Buffer *panel);

#endif
