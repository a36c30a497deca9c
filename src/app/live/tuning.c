#include "app/live/tuning.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void tuning_open_prompt(Player *player, const char *text)
{
    prompt_open(&player->caption.prompt, text);
    player->caption.status_hidden = false;
    player->painter.layout_stale = true;
}

static void send_setting(const Player *player, const char *setting)
{
    Request request = {REQUEST_SETTING, .action.name = "set"};
    snprintf(request.action.setting, sizeof request.action.setting, "%s", setting);
    simulator_request(player->simulator, request);
}

/* A key with no value is a question. */
static void enter_line(Player *player, const char *text)
{
    const Scene *scene = caption_scene(&player->caption);
    const Key *key = completion_key(scene, text);
    const char *equals = text + strcspn(text, "=");
    char line[SETTING_BYTES];
    if (key && !*equals) {
        scene_value(scene, key, line, sizeof line);
        caption_notice(&player->caption, "%s is %s", key->name, *line ? line : "empty");
    } else if (!key) {
        snprintf(line, sizeof line, "%.254s%s", text, *equals ? "" : "=");
        send_setting(player, line);
    } else if (snprintf(line, sizeof line, "%s%s", key->name, equals) < (int)sizeof line) {
        send_setting(player, line);
    } else {
        caption_notice(&player->caption, "the line is past the limit of %d bytes",
                       SETTING_BYTES - 1);
    }
}

static bool handle_panel(Player *player, UserInput input)
{
    Panel *panel = &player->caption.panel;
    const Painter *painter = &player->painter;
    const Scene *scene = caption_scene(&player->caption);
    const Key *key = panel_selected_key(panel, scene);
    Setting setting = {""};
    if (input.kind == INPUT_KEY && input.button == BUTTON_ENTER && key) {
        snprintf(setting.text, sizeof setting.text, "%s=", key->name);
        tuning_open_prompt(player, setting.text);
        return true;
    }
    const int rows = painter->fb_screen ? WRITTEN_ROWS : painter->layout.caption.top_rows;
    const bool taken =
        input.kind == INPUT_KEY
            ? panel_press(panel, scene, input.button, &setting)
            : player->pointer.held == BUTTON_NONE && input.placed &&
                  panel_point(panel, scene, rows, painter_place_in_panel(painter, input), &setting);
    if (setting.text[0]) {
        send_setting(player, setting.text);
    }
    if (taken && input.placed) { /* The framebuffer draws the pointer. */
        player->pointer =
            (Pointer){.seen = true, .x = fminf(input.x, 1.0f), .y = fminf(input.y, 1.0f)};
    }
    return taken;
}

bool tuning_handle(Player *player, UserInput input)
{
    Caption *caption = &player->caption;
    if (caption->prompt.open && input.kind == INPUT_KEY && input.button != '\f') {
        if (prompt_press(&caption->prompt, caption_scene(caption), input.button)) {
            enter_line(player, caption->prompt.text);
        }
        player->painter.layout_stale |= !caption->prompt.open;
    } else if (!caption->panel.open || !handle_panel(player, input)) {
        return false;
    }
    caption->stale = true;
    return true;
}

/* How the terminal is drawn on is the user's choice, and outlasts a change of scene. */
void tuning_follow(Player *player, bool is_new)
{
    const Scene *scene = caption_scene(&player->caption);
    Painter *painter = &player->painter;
    panel_follow(&player->caption.panel, scene, is_new);
    if (!is_new && scene->symbols != player->symbols) {
        painter->symbols = scene->symbols;
        painter_put_away(painter);
    }
    if (!is_new && scene->sixel_encoder != player->sixel_encoder) {
        painter->use_libsixel = scene->sixel_encoder == SIXEL_ENCODER_LIBSIXEL;
        painter_put_away(painter);
    }
    player->symbols = scene->symbols;
    player->sixel_encoder = scene->sixel_encoder;
}
