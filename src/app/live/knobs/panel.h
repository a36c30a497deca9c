/* The panel of a scene's knobs: lines of text, and the settings that keys and clicks on them ask
 * for. It draws nothing and changes no scene. */
#ifndef GRAVITTY_APP_LIVE_PANEL_H
#define GRAVITTY_APP_LIVE_PANEL_H

#include "app/live/knobs/completion.h"
#include "term/display.h"

enum {
    PANEL_COLUMNS = 28,
    MAX_PANEL_ROWS = 40,
    MAX_KNOBS = 12,
};

typedef struct Panel {
    bool open;
    size_t selected; /* These go by row of the model's table of knobs. */
    double first_values[MAX_KNOBS];
    bool dragging;
    /* The selected knob's notch, until the scene has had time to show it. */
    int asked;
    double asked_until;
} Panel;

typedef struct PanelLine {
    char text[4 * PANEL_COLUMNS];
    TextStyle style;
    size_t knob; /* MAX_KNOBS for none. */
    bool is_slider;
} PanelLine;

typedef struct PanelLines {
    PanelLine items[MAX_PANEL_ROWS];
    int count;
} PanelLines;

/* The "section.key=value" that the user asks for, or "". */
typedef struct Setting {
    char text[SETTING_BYTES];
} Setting;

/* Call it for each frame. `is_new` says that the scene is another. */
void panel_follow(Panel *panel, const Scene *scene, bool is_new);

/* At most `rows` lines, in ASCII if `plain`. */
void panel_compose(const Panel *panel, const Scene *scene, int rows, bool plain, PanelLines *lines);

/* NULL if the scene has no knob. */
const Key *panel_selected_key(const Panel *panel, const Scene *scene);

/* These return whether the input was the panel's. The mouse's x and y are in the panel's cells. */
bool panel_press(Panel *panel, const Scene *scene, Button key, Setting *setting);
bool panel_point(Panel *panel, const Scene *scene, int rows, UserInput mouse, Setting *setting);

#endif
