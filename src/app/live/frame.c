#include "app/live/frame.h"

#include "app/live/caption.h"
#include "app/live/painter.h"
#include "app/scene_look.h"

static const double METER_SECONDS = 1.0;

void frame_take_moment(Show *show)
{
    const bool is_first = !show->moment;
    const bool was_halted = !is_first && show->moment->halt;
    const Moment *moment = show->moment = simulator_take(show->simulator);
    show->layout_stale |= was_halted != (moment->halt != NULL);
    show->picture_stale = true;
    if (is_first || moment->scene_changes != show->scene_changes) {
        show->scene_changes = moment->scene_changes;
        camera_reset(&show->camera, scene_camera_mode(moment->scene));
        show->look = scene_look(moment->scene);
        show->layout_stale |= show->help_open;
    }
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

/* The columns are those of the user's scene, so another model's measures are left out. */
static bool write_stats(const Show *show, FrameCost cost, Error *error)
{
    Snapshot measured = show->moment->snapshot;
    if (show->moment->scene != show->own_scene) {
        measured.measure_count = 0;
    }
    return stats_write(show->stats, show->options->skip + show->pictures, &measured, cost, error);
}

static bool count_picture(Show *show, double now, FrameCost cost, Error *error)
{
    if (show->was_playing) {
        show->played_seconds += now - show->pictured_at;
        measure(&show->meter, now, cost.bytes);
    } else {
        show->meter = (Meter){.since = now};
    }
    show->pictured_at = now;
    show->was_playing = show_is_playing(show);
    if (show->moment->waiting || show->moment->halt) {
        return true;
    }
    const bool written = write_stats(show, cost, error);
    if (++show->pictures == 1) {
        show_keep_pace(show);
    }
    return written;
}

/* A camera at rest has only just been pushed, however long ago the last picture was. */
static void advance_camera(Show *show, double now)
{
    const double seconds = show->camera_moving ? now - show->pictured_at : 1.0 / show->fps;
    show->camera_moving = camera_advance(&show->camera, &show->moment->snapshot, seconds);
}

bool frame_play(Show *show, double now, Error *error)
{
    FrameCost cost = {0};
    if (show->moment_stale) {
        frame_take_moment(show);
        cost.sim_seconds = show->moment->sim_seconds;
    }
    if (!painter_prepare(show, now, error)) {
        return false;
    }
    Buffer *picture = &show->painter.encoded.bytes;
    buffer_clear(picture);
    const bool pictures = show->picture_stale && !show->moment->skipping;
    if (pictures) {
        advance_camera(show, now);
        if (!painter_paint(show, &cost, error)) {
            return false;
        }
    }
    caption_draw(show);
    cost.bytes = terminal_send_frame(show->terminal, picture, now);
    if (terminal_lost_output(show->terminal)) {
        return error_no_memory(error);
    }
    show_notice_sent(show, now);
    show->picture_stale = show->camera_moving;
    show->moment_stale = show->caption_stale = false;
    return !pictures || count_picture(show, now, cost, error);
}
