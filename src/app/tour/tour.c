#include "app/tour/tour.h"

#include "base/scalar.h"

enum {
    FADE_TICKS = 45,
    /* A scene may begin slowly, and one that soon settles is still worth a look. */
    LEAST_STAY_TICKS = 8 * TICKS_PER_SECOND,
    CALM_SECONDS = 3,
};

/* In radii of the scene a second: a few pixels in a picture 500 high. */
static const float CALM_SPEED = 0.01f;

/* Of its own top speed. Planets that have always been slow have not settled. */
static const float CALM_SHARE = 0.25f;

/* The camera circles at this many degrees a second. Over SWEEP_SECONDS it also comes down by TILT
 * radians and closer by APPROACH, the logarithm of the magnification; or it does the reverse. */
static const double CIRCLING = 3.0;
static const double SWEEP_SECONDS = 30.0;
static const float TILT = 0.4f;
static const float APPROACH = 0.25f;
static const float SHEET_APPROACH = 0.15f;

static uint64_t ticks_in(double seconds)
{
    return (uint64_t)ceil(seconds * TICKS_PER_SECOND);
}

Tour tour_make(double seconds)
{
    return (Tour){.stay = ticks_in(seconds)};
}

void tour_release(Tour *tour)
{
    snapshot_release(&tour->scratch);
}

/* A scene that directs its own camera is left to it. */
void tour_arrive(Tour *tour, const Scene *scene, uint64_t turn)
{
    const uint64_t length = scene->duration > 0.0 ? ticks_in(scene->duration) : tour->stay;
    tour->visit = (Visit){
        .leave_at = min_size(length, tour->stay),
        .moves_camera = scene->camera.view == VIEW_AUTO && scene->script.cues.count == 0,
        .closes_in = turn % 2 == 0,
    };
}

void tour_touch(Tour *tour, uint64_t clock)
{
    Visit *visit = &tour->visit;
    visit->touched_at = visit->held_until > 0 ? visit->touched_at : clock;
    visit->held_until = clock + ticks_in(TOUR_HOLD_SECONDS);
    visit->leave_at = max_size(visit->leave_at, visit->held_until);
    visit->fades_in = false;
    visit->calm_seconds = 0;
}

static bool is_calm(Visit *visit, const Snapshot *snapshot)
{
    const float speed = stillness_measure(&visit->stillness, snapshot);
    visit->top_speed = isfinite(speed) ? max_float(visit->top_speed, speed) : visit->top_speed;
    return speed <= min_float(CALM_SPEED, CALM_SHARE * visit->top_speed);
}

bool tour_watch(Tour *tour, uint64_t clock, Model *model, Error *error)
{
    Visit *visit = &tour->visit;
    if (clock % TICKS_PER_SECOND != 0) {
        return true;
    }
    if (!model->halted &&
        !model_fill(model, SNAPSHOT_PICTURE | SNAPSHOT_MOTIONS, &tour->scratch, error)) {
        return false;
    }
    const bool calm = model->halted || is_calm(visit, &tour->scratch);
    visit->calm_seconds = calm ? visit->calm_seconds + 1 : 0;
    if (visit->calm_seconds >= CALM_SECONDS) {
        const uint64_t earliest = max_size(visit->held_until, LEAST_STAY_TICKS);
        visit->leave_at = min_size(visit->leave_at, max_size(clock + FADE_TICKS, earliest));
    }
    return true;
}

static float fade_at(const Tour *tour, double moment)
{
    const Visit *visit = &tour->visit;
    const double length = min_double(FADE_TICKS, (double)tour->stay / 4.0);
    const double left = (double)visit->leave_at - moment;
    const double from_edge = visit->fades_in ? min_double(moment, left) : left;
    return 1.0f - smooth_step(0.0f, 1.0f, (float)min_double(from_edge / length, 1.0));
}

/* A tank fills the window and cannot turn. A sheet would only be seen askew, so there the camera
 * just draws back until all of it shows. */
void tour_direct(const Tour *tour, double moment, const Framing *framing, Direction *direction)
{
    const Visit *visit = &tour->visit;
    const double moved = visit->held_until > 0 ? (double)visit->touched_at : moment;
    const double seconds = moved / TICKS_PER_SECOND;
    const float done = (float)min_double(seconds / SWEEP_SECONDS, 1.0);
    const float sweep = done * (2.0f - done); /* It slows to a stop. */
    const float closeness = visit->closes_in ? sweep : 1.0f - sweep;
    CameraCourse *course = &direction->course;
    direction->fade = fade_at(tour, moment);
    direction->held = moment < (double)visit->held_until;
    if (visit->moves_camera && framing->shape == STAGE_SHEET) {
        course->approach = SHEET_APPROACH * (1.0f - sweep);
    } else if (visit->moves_camera && framing->shape != STAGE_TANK) {
        course->spun = fmod(course->spun + CIRCLING * seconds, 360.0);
        course->tilt = TILT * (0.5f - closeness);
        /* A ball already touches the window's edges, and a disc nearly does. */
        course->approach = APPROACH * (closeness - (framing->shape == STAGE_BALL ? 0.7f : 0.4f));
    }
}
