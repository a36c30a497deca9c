#include "app/live/controls.h"

#include "app/live/choice.h"
#include "app/live/inspector.h"
#include "app/live/tuning.h"
#include "app/save.h"
#include "base/scalar.h"

static const double MAX_SPEED = 16.0;

/* How far from the middle of the picture, in its widths, things are put when there is no mouse. */
static const double SCATTER = 0.3;

static void set_paused(Player *player, bool paused)
{
    player->paused = paused;
    player_keep_pace(player);
}

/* The model's actions wait for the end of a tick. The others wait for nothing. */
static void perform(Player *player, const char *key, Action action, const View *view)
{
    const Snapshot *snapshot = &player->frame->snapshot;
    const Binding *claimed = inspector_claim(player, key);
    const Binding *binding = claimed ? claimed : binding_for_key(player->caption.bindings, key);
    if (!binding) {
        return;
    }
    action.name = binding->name;
    action.tick = snapshot->tick;
    action.amount += binding->amount;
    if (binding->scatters && !player->pointer.seen) {
        const double x = random_between(&player->random, 0.5 - SCATTER, 0.5 + SCATTER);
        const double y = random_between(&player->random, 0.5 - SCATTER, 0.5 + SCATTER);
        action.ray = view_ray(view, (float)x, (float)y);
    }
    if (binding->pauses) {
        set_paused(player, true);
    }
    if (binding->to_model) {
        if (action.phase == DRAG_BEGIN) {
            camera_hold_still(&player->viewer.camera);
        }
        simulator_request(player->simulator, (Request){REQUEST_ACTION, .action = action});
    } else if (binding->to_player) {
        binding->to_player(player, &action);
    } else if (binding->to_viewer) {
        const char *notice = binding->to_viewer(&player->viewer, snapshot, &action);
        if (notice) {
            caption_notice(&player->caption, "%s", notice);
        }
        if (player->viewer.setting.name) {
            simulator_request(player->simulator,
                              (Request){REQUEST_ACTION, .action = player->viewer.setting});
            player->viewer.setting.name = NULL;
        }
        player->painter.picture_stale = true;
    }
}

void controls_handle(Player *player, UserInput input)
{
    if (input.kind == INPUT_KEY && player->options->screensaver) {
        player->quitting = true;
        return;
    }
    if (player->options->tour > 0.0) {
        simulator_request(player->simulator, (Request){.kind = REQUEST_TOUCH});
    }
    if (input.kind == INPUT_KEY) {
        player_tell_of_camera(player);
    }
    if (tuning_handle(player, input) || inspector_handle(player, input)) {
        return;
    }
    const View view =
        camera_view(&player->viewer.camera, &player->frame->snapshot, player->painter.aspect);
    const Gestures gestures = gestures_of(&player->pointer, &view, input);
    for (size_t i = 0; i < gestures.count; i++) {
        perform(player, gestures.items[i].key, gestures.items[i].action, &view);
    }
    player->painter.picture_stale |= input.placed;
}

void controls_let_go(Player *player)
{
    controls_handle(player, (UserInput){.kind = INPUT_PRESS, .button = BUTTON_NONE});
}

/* At the end of a recording, it plays again. */
PLAYER_ACTION(toggle_pause)
{
    const bool replays = player->frame->ended && player->frame->run->model->type->recorded;
    set_paused(player, !player->paused && !replays);
    if (replays) {
        simulator_request(player->simulator, (Request){REQUEST_ACTION, .action.name = "seek"});
    }
}

PLAYER_ACTION(step)
{
    simulator_request(player->simulator, (Request){.kind = REQUEST_TICK});
}

PLAYER_ACTION(change_speed)
{
    player->speed = clamp_double(player->speed * action->amount, 1.0 / MAX_SPEED, MAX_SPEED);
    player_keep_pace(player);
}

PLAYER_ACTION(start_scene)
{
    controls_let_go(player);
    simulator_request(player->simulator, (Request){REQUEST_START, .move = (int)action->amount});
}

PLAYER_ACTION(next_format)
{
    Painter *painter = &player->painter;
    painter->named = choice_after(terminal_capabilities(player->terminal),
                                  painter->quality.levels[painter->place].format);
    painter_choose(painter);
}

PLAYER_ACTION(save_png)
{
    const Painter *painter = &player->painter;
    if (painter->output && painter->layout.pixels.width > 0 && painter->layout.pixels.height > 0) {
        const Rgb backdrop = output_wanted(painter->output, painter->layout.area).backdrop;
        Error outcome;
        save_picture(painter->renderer, &player->viewer, &player->frame->snapshot,
                     painter->layout.pixels, backdrop, painter->compute, &outcome);
        caption_notice(&player->caption, "%s", outcome.message);
    }
}

PLAYER_ACTION(save_bodies)
{
    simulator_request(player->simulator, (Request){.kind = REQUEST_WRITE});
}

PLAYER_ACTION(toggle_status)
{
    player->caption.status_hidden = !player->caption.status_hidden;
    player->painter.layout_stale = true;
}

/* It goes through the pages, and then closes. With an amount of 0, it only closes. */
PLAYER_ACTION(toggle_help)
{
    Caption *caption = &player->caption;
    const CaptionLayout *layout = &player->painter.layout.caption;
    const bool turns = player->painter.fb_screen
                           ? caption_help_goes_on(caption, WRITTEN_COLUMNS, WRITTEN_ROWS)
                           : caption_help_goes_on(caption, layout->columns, layout->top_rows);
    caption->help_page = turns ? caption->help_page + 1 : 0;
    caption->help_open = (turns || !caption->help_open) && action->amount > 0.0;
    player->caption.panel.open = false;
    player->painter.layout_stale = true;
}

PLAYER_ACTION(open_prompt)
{
    tuning_open_prompt(player, "");
}

PLAYER_ACTION(toggle_panel)
{
    Caption *caption = &player->caption;
    caption->panel.open = !caption->panel.open;
    caption->panel.dragging = caption->help_open = false;
    player->painter.layout_stale = true;
}

PLAYER_ACTION(redraw)
{
    player->painter.layout_stale = true;
}

PLAYER_ACTION(quit)
{
    player->quitting = true;
}

const Binding player_bindings[] = {
    {"pause", {"Space"}, "Pause, go on", .to_player = toggle_pause},
    {"tick", {"."}, "Step", .to_player = step, .pauses = true},
    {"speed", {"["}, "Slower", .to_player = change_speed, .amount = 0.5},
    {"speed", {"]"}, "Faster", .to_player = change_speed, .amount = 2},
    {"scene", {"r"}, "Restart", .to_player = start_scene},
    {"scene", {"Tab"}, "Next scene", .to_player = start_scene, .amount = 1},
    {"scene", {"Shift-Tab"}, "Previous scene", .to_player = start_scene, .amount = -1},
    {"prompt", {":"}, "Set any key", .to_player = open_prompt},
    {"panel", {"K"}, "Knobs", .to_player = toggle_panel},
    {"format", {"v"}, "Next format", .to_player = next_format},
    {"picture", {"p"}, "Save a PNG", .to_player = save_png},
    {"write", {"w"}, "Save the run", .to_player = save_bodies},
    {"status", {"h"}, "Status line", .to_player = toggle_status},
    {"help", {"?"}, "Help", .to_player = toggle_help, .amount = 1},
    {"help", {"Escape"}, "Close the help", .to_player = toggle_help},
    {"redraw", {"Ctrl-L"}, "Redraw", .to_player = redraw},
    {"quit", {"q", "Ctrl-C", "Q"}, "Quit", .to_player = quit},
    {0},
};
