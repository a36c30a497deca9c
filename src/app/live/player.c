#include "app/live/player.h"

#include <math.h>
#include <stdio.h>

#include "app/live/inspector.h"
#include "app/live/tuning.h"
#include "base/scalar.h"
#include "output/formats.h"

static const double METER_SECONDS = 1.0;

/* Whether ticks are coming. */
static bool is_playing(const Player *player)
{
    return !player->paused && !player->frame->ended && !player->frame->skipping;
}

static bool is_at_rest(const Player *player)
{
    return !is_playing(player) && !player->frame->skipping;
}

void player_keep_pace(Player *player)
{
    /* The first frame shows the starting state, however long the terminal takes to be ready. */
    const bool runs = !player->paused && player->painter.pictures > 0;
    simulator_request(player->simulator,
                      (Request){REQUEST_PACE, .speed = runs ? player->speed : 0.0});
    player->caption.stale = true;
}

void player_take_frame(Player *player)
{
    const bool is_first = !player->frame;
    const bool was_halted = !is_first && player->frame->halt;
    const PublishedFrame *frame = exchange_take(simulator_exchange(player->simulator));
    player->frame = player->caption.frame = frame;
    player->caption.bindings[0] = frame->run->model->type->bindings;
    player->painter.layout_stale |= was_halted != (frame->halt != NULL);
    player->painter.picture_stale = true;
    player->viewer.aspect = player->painter.aspect;
    viewer_direct(&player->viewer, &frame->direction, &frame->snapshot);
    if (player->viewer.look.theme == THEME_TERMINAL) {
        terminal_want_palette(player->terminal);
    }
    tuning_follow(player, is_first || frame->scene_changes != player->scene_changes);
    if (is_first || frame->scene_changes != player->scene_changes) {
        player->scene_changes = frame->scene_changes;
        player->painter.layout_stale |= player->caption.help_open;
    }
}

bool player_look(Player *player)
{
    const Sight sight = exchange_look(simulator_exchange(player->simulator));
    if (sight == SIGHT_REPLACED) {
        player_take_frame(player);
        player->frame_stale = player->frame_undrawn = true;
    }
    return sight != SIGHT_LOST;
}

void player_tell_of_camera(Player *player)
{
    Request moved = {REQUEST_CAMERA, .camera_changes = player->viewer.camera_changes};
    if (viewer_has_moved(&player->viewer, &player->frame->snapshot, &moved.camera)) {
        simulator_request(player->simulator, moved);
    }
}

void player_look_away(Player *player)
{
    exchange_look_away(simulator_exchange(player->simulator));
}

double player_draw_due(const Player *player)
{
    const Painter *painter = &player->painter;
    const bool stale = player->frame_stale || painter->layout_stale || painter->picture_stale ||
                       player->caption.stale;
    return stale ? 0.0 : painter_polish_due(painter, is_at_rest(player));
}

static void describe_pace(const Player *player, char text[PIECE_BYTES])
{
    const PublishedFrame *frame = player->frame;
    text[0] = '\0';
    if (!is_playing(player)) {
        const char *rest = frame->ended && !frame->halt ? "end" : "paused";
        snprintf(text, PIECE_BYTES, "%s", frame->skipping ? "skipping" : rest);
    } else if (player->speed != 1.0) {
        snprintf(text, PIECE_BYTES, player->speed > 1.0 ? "x%g" : "x1/%g",
                 max_double(player->speed, 1.0 / player->speed));
    } else if (player->options->tour > 0.0) {
        snprintf(text, PIECE_BYTES, "%s", frame->direction.held ? "tour held" : "tour");
    }
}

static void describe_link(const Player *player, char text[PIECE_BYTES])
{
    const Meter *meter = &player->meter;
    const char *format = player->painter.level.format->name;
    const char *reduced = player->painter.level.mark;
    if (!is_playing(player) || meter->frame_rate == 0.0) {
        snprintf(text, PIECE_BYTES, "%s%s", format, reduced);
        return;
    }
    const bool mega = meter->byte_rate >= 999.5e3;
    snprintf(text, PIECE_BYTES, "%s%s %.*f fps %.*f %cB/s", format, reduced,
             meter->frame_rate < 3.0, meter->frame_rate, mega,
             meter->byte_rate / (mega ? 1e6 : 1e3), mega ? 'M' : 'k');
}

static void measure(Meter *meter, double now, size_t bytes)
{
    meter->frames++;
    meter->bytes += (double)bytes;
    const double seconds = now - meter->since;
    if (seconds >= METER_SECONDS) {
        *meter = (Meter){.since = now,
                         .frame_rate = meter->frames / seconds,
                         .byte_rate = meter->bytes / seconds};
    }
}

static bool count_picture(Player *player, double now, FrameCost cost, Error *error)
{
    Painter *painter = &player->painter;
    if (player->was_playing) {
        player->played_seconds += now - painter->pictured_at;
        measure(&player->meter, now, cost.bytes);
    } else {
        player->meter = (Meter){.since = now};
    }
    painter->pictured_at = now;
    player->was_playing = is_playing(player);
    if (player->frame->waiting || player->frame->halt) {
        return true;
    }
    if (++painter->pictures == 1) {
        player_keep_pace(player);
    }
    const Snapshot measured = published_frame_measured(player->frame);
    return stats_write(player->stats, player->options->skip + painter->pictures - 1, &measured,
                       cost, error);
}

static bool paint(Player *player, double now, FrameCost *cost, Error *error)
{
    Painter *painter = &player->painter;
    const Snapshot *snapshot = &player->frame->snapshot;
    /* A camera at rest has only just been pushed, however long ago the last picture was. */
    const double seconds = player->camera_moving ? now - painter->pictured_at : 1.0 / painter->fps;
    player->camera_moving = camera_advance(&player->viewer.camera, snapshot, seconds);
    inspector_follow_pointer(player);
    if (!painter_paint(painter, &player->viewer, snapshot, cost, error)) {
        return false;
    }
    player->viewer.aspect = painter->aspect;
    player_tell_of_camera(player);
    if (painter->window_aspect != player->told_aspect) {
        player->told_aspect = painter->window_aspect;
        const Action resize = {"resize", snapshot->tick, .amount = player->told_aspect};
        simulator_request(player->simulator, (Request){REQUEST_ACTION, .action = resize});
    }
    return true;
}

bool player_draw(Player *player, double now, Error *error)
{
    Painter *painter = &player->painter;
    FrameCost cost = {0};
    if (player->frame_stale) {
        player_take_frame(player);
        cost.sim_seconds = player->frame->sim_seconds;
    }
    player->viewer.fade = painter_follow_fade(painter, player->frame->direction.fade, now);
    const Area cells = painter->glyph_cells;
    if (!painter_prepare(painter, is_at_rest(player), now, error)) {
        return false;
    }
    if (painter->glyph_cells.width != cells.width || painter->glyph_cells.height != cells.height) {
        simulator_request(player->simulator, (Request){REQUEST_FIT, .cells = painter->glyph_cells});
    }
    player->caption.plain = !terminal_capabilities(player->terminal)->traits.unicode ||
                            painter->level.format == &ascii_format;
    describe_pace(player, player->caption.pace);
    describe_link(player, player->caption.link);
    buffer_clear(&painter->encoded.bytes);
    const bool pictures = painter->picture_stale && !player->frame->skipping;
    if (pictures && !paint(player, now, &cost, error)) {
        return false;
    }
    caption_draw(&player->caption, painter->layout.caption, terminal_display(player->terminal),
                 now);
    cost.bytes = terminal_send_frame(player->terminal, &painter->encoded.bytes, now);
    if (terminal_lost_output(player->terminal)) {
        return error_no_memory(error);
    }
    painter->picture_stale = player->camera_moving;
    player->frame_stale = player->frame_undrawn = false;
    return !pictures || count_picture(player, now, cost, error);
}
