#include "app/live/controls.h"

#include <ctype.h>

#include "app/live/choice.h"
#include "app/live/painter.h"
#include "app/live/pointer.h"
#include "app/save.h"
#include "base/scalar.h"

#define CONTROL(letter) ((letter)&0x1F)

/* An arrow key stands for a drag across this share of the window. */
static const float ARROW_DRAG = 0.04f;
static const double MAX_SPEED = 16.0;

enum {
    JUMP_FRAMES = 10
};

static const ControlHelp steering_help[] = {
    {"Pointer", "Steer the camera"},
    {"Drag, arrows", "Orbit"},
    {0},
};

static const ControlHelp framing_help[] = {
    {"Wheel, + -", "Zoom"},
    {"Middle-drag", "Pan; or Shift-arrows"},
    {0},
};

static const ControlHelp simulation_help[] = {
    {"Space .", "Pause, step"},
    {0},
};

static const ControlHelp recording_help[] = {
    {"Space , .", "Pause, step back, step on"},
    {"< >", "Ten frames back, on"},
    {"0 to 9, End", "Seek"},
    {0},
};

static const ControlHelp common_help[] = {
    {"[ ]", "Slower, faster"},
    {"r, Tab", "Restart, next scene"},
    {"v, c", "Next format, other camera"},
    {"b, g, t", "Bloom, grid, trails"},
    {"f", "Follow a body"},
    {"p, w", "Save a PNG, write a table"},
    {"h, ?", "Hide the status, the help"},
    {"Ctrl-L, q", "Redraw, quit"},
    {0},
};

static bool is_tank(const Show *show)
{
    return show->moment->snapshot.framing.shape == STAGE_TANK;
}

const ControlHelp *controls_help(const Show *show, size_t index)
{
    static const ControlHelp none[] = {{0}};
    const ModelType *type = show->moment->type;
    const ControlHelp *const lists[] = {
        type->controls ? type->controls : none,
        is_tank(show) ? none : steering_help,
        framing_help,
        type->recorded ? recording_help : simulation_help,
        common_help,
    };
    return index < COUNT_OF(lists) ? lists[index] : NULL;
}

static void press_arrow(Show *show, int right, int up)
{
    if (is_tank(show)) {
        show_command(show, (Command){.kind = COMMAND_NUDGE, .nudge = {right, up}});
    } else {
        camera_orbit(&show->camera, ARROW_DRAG * (float)right, -ARROW_DRAG * (float)up);
    }
}

static bool press_any_arrow(Show *show, Button button)
{
    static const struct {
        Button plain;
        Button shifted;
        int right;
        int up;
    } arrows[] = {
        {BUTTON_UP, BUTTON_SHIFT_UP, 0, 1},
        {BUTTON_DOWN, BUTTON_SHIFT_DOWN, 0, -1},
        {BUTTON_LEFT, BUTTON_SHIFT_LEFT, -1, 0},
        {BUTTON_RIGHT, BUTTON_SHIFT_RIGHT, 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        if (button == arrows[i].plain) {
            press_arrow(show, arrows[i].right, arrows[i].up);
            return true;
        }
        if (button == arrows[i].shifted) {
            camera_pan(&show->camera, ARROW_DRAG * (float)arrows[i].right,
                       -ARROW_DRAG * (float)arrows[i].up);
            return true;
        }
    }
    return false;
}

static void toggle(Show *show, bool *flag, const char *name)
{
    *flag = !*flag;
    show_notice(show, "%s %s", name, *flag ? "on" : "off");
}

static void switch_camera(Show *show)
{
    const bool orbits = show->camera.mode != CAMERA_ORBIT;
    camera_set_mode(&show->camera, orbits ? CAMERA_ORBIT : CAMERA_POINTER);
    show_notice(show, "%s camera", orbits ? "orbit" : "pointer");
}

static void toggle_follow(Show *show)
{
    const bool follows =
        camera_toggle_follow(&show->camera, &show->moment->snapshot, pointer_ray(show));
    show_notice(show, "following %s", follows ? "a body" : "nothing");
}

static bool change_view(Show *show, int key)
{
    switch (key) {
    case '+':
    case '=':
        camera_zoom(&show->camera, 1.0f);
        return true;
    case '-':
    case '_':
        camera_zoom(&show->camera, -1.0f);
        return true;
    case 'c':
        switch_camera(show);
        return true;
    case 'f':
        toggle_follow(show);
        return true;
    case 'b':
        toggle(show, &show->look.bloom, "bloom");
        return true;
    case 'g':
        toggle(show, &show->look.grid, "grid");
        return true;
    case 't':
        toggle(show, &show->look.trails, "trails");
        return true;
    default:
        return press_any_arrow(show, (Button)key);
    }
}

static void set_paused(Show *show, bool paused)
{
    show->paused = paused;
    show_keep_pace(show);
}

static void start_scene(Show *show, int move)
{
    pointer_let_go(show);
    simulator_order(show->simulator, (Order){.kind = ORDER_START, .move = move});
}

static bool change_time(Show *show, int key)
{
    switch (key) {
    case ' ':
        set_paused(show, !show->paused);
        return true;
    case '.':
        set_paused(show, true);
        simulator_order(show->simulator, (Order){.kind = ORDER_TICK});
        return true;
    case '[':
    case ']':
        show->speed =
            clamp_double(show->speed * (key == ']' ? 2.0 : 0.5), 1.0 / MAX_SPEED, MAX_SPEED);
        show_keep_pace(show);
        return true;
    case 'r':
        start_scene(show, 0);
        return true;
    case '\t':
    case BUTTON_SHIFT_TAB:
        start_scene(show, key == '\t' ? 1 : -1);
        return true;
    default:
        return false;
    }
}

static bool move_in_recording(Show *show, int key)
{
    Command command = {.kind = COMMAND_SEEK};
    if (key == '.' || key == ',') {
        set_paused(show, true);
        command = (Command){.kind = COMMAND_STEP, .frames = key == '.' ? 1 : -1};
    } else if (key == '>' || key == BUTTON_PAGE_DOWN) {
        command = (Command){.kind = COMMAND_STEP, .frames = JUMP_FRAMES};
    } else if (key == '<' || key == BUTTON_PAGE_UP) {
        command = (Command){.kind = COMMAND_STEP, .frames = -JUMP_FRAMES};
    } else if (key >= '0' && key <= '9') {
        command.fraction = (key - '0') / 10.0;
    } else if (key == BUTTON_END) {
        command.fraction = 1.0;
    } else if (key == ' ' && show->moment->ended) {
        set_paused(show, false);
    } else if (key != 'r' && key != BUTTON_HOME) {
        return false;
    }
    show_command(show, command);
    return true;
}

static void next_format(Show *show)
{
    Painter *painter = &show->painter;
    painter->named = choice_after(terminal_capabilities(show->terminal),
                                  painter->quality.levels[painter->place].format);
    painter_choose(show);
}

static bool change_screen(Show *show, int key)
{
    switch (key) {
    case 'v':
        next_format(show);
        break;
    case '?':
        show->help_open = !show->help_open;
        break;
    case BUTTON_ESCAPE:
        show->help_open = false;
        break;
    case 'h':
        show->status_hidden = !show->status_hidden;
        break;
    case CONTROL('L'):
        break;
    default:
        return false;
    }
    show->layout_stale = true;
    return true;
}

static void save_as_seen(Show *show)
{
    const Painter *painter = &show->painter;
    if (painter->layout.pixels.width > 0 && painter->layout.pixels.height > 0) {
        Error outcome;
        save_picture(painter->renderer, painter_request(show), painter->layout.pixels,
                     show->compute, &outcome);
        show_notice(show, "%s", outcome.message);
    }
}

static void press_key(Show *show, int key)
{
    if ((show->moment->type->recorded && move_in_recording(show, key)) || change_time(show, key) ||
        change_screen(show, key)) {
        return;
    }
    if (change_view(show, key)) {
        show->picture_stale = true;
    } else if (key == 'a') {
        show_command(show, (Command){.kind = COMMAND_ADD, .ray = pointer_ray_or_any(show)});
    } else if (key == 'p') {
        save_as_seen(show);
    } else if (key == 'w') {
        simulator_order(show->simulator, (Order){.kind = ORDER_WRITE});
    } else if (key < 0x80 && isprint(key)) {
        show_command(show,
                     (Command){.kind = COMMAND_KEY, .key = (char)key, .ray = pointer_ray(show)});
    }
}

void controls_handle(Show *show, const UserInput *input)
{
    const int key = (int)input->button;
    if (input->kind != INPUT_KEY) {
        pointer_handle(show, input);
        show->picture_stale = true;
    } else if (show->options->screensaver || key == 'q' || key == 'Q' || key == CONTROL('C')) {
        show->quitting = true;
    } else {
        press_key(show, key);
    }
}
