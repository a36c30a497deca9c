#include "models/fluid/autoplay.h"

#define HUSH_SECONDS 3.0f
#define SHORTEST_PAUSE 0.5
#define LONGEST_PAUSE 1.7

/* Thrusts are in gravities, and times are those at the standard gravity. */
#define DIVE_SHARE 0.6
#define DIVE_SECONDS 0.75f
#define DIVE_THRUST 1.9f
#define LEAP_SECONDS 0.3f
#define LEAP_THRUST 3.1f
#define SIDEWAYS_THRUST 0.45f /* As a share of the other two. */

/* A body this fast is still in the air, or in the last splash. */
#define READY_SPEED 4.0f

void autoplay_hush(Autoplay *play)
{
    play->pause = HUSH_SECONDS;
}

/* A body near a wall heads away from it. */
static void perform(Tank *tank, size_t blob, Stunt stunt)
{
    const float place = tank_blob_center(tank, blob).x / tank->half_size.x;
    const float heading = (float)random_between(&tank->random, -1.0, 1.0) - place;
    tank->play.performers[blob] =
        (Performer){stunt, stunt == STUNT_DIVE ? DIVE_SECONDS : LEAP_SECONDS,
                    clamp_float(heading, -1.0f, 1.0f)};
    tank->play.star = blob;
}

void autoplay_leap(Tank *tank, size_t blob)
{
    perform(tank, blob, STUNT_LEAP);
}

static void choose_performer(Tank *tank)
{
    const size_t blob = (size_t)(random_bits(&tank->random) % tank->solver.rings.count);
    if (blob == tank->play.star || tank->play.performers[blob].stunt != STUNT_NONE ||
        glms_vec2_norm(tank_blob_velocity(tank, blob)) > READY_SPEED ||
        blob_density_of(fluid_settings(tank->scene), tank->blob_sections[blob]) >= 1.0) {
        return;
    }
    perform(tank, blob, random_unit(&tank->random) < DIVE_SHARE ? STUNT_DIVE : STUNT_LEAP);
    tank->play.pause = (float)random_between(&tank->random, SHORTEST_PAUSE, LONGEST_PAUSE);
}

void autoplay_steer(Tank *tank, float seconds)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    Rings *rings = &tank->solver.rings;
    Autoplay *play = &tank->play;
    const float weight = glms_vec2_norm(tank->gravity);
    play->pause = max_float(play->pause - seconds, 0.0f);
    if (play->pause == 0.0f && fluid->play && rings->count > 1 && tank->solver.water_count > 0 &&
        weight > 0.0f) {
        choose_performer(tank);
    }

    const vec2s down = glms_vec2_divs(tank->gravity, tank->acceleration_unit);
    const float pace = weight > 0.0f ? sqrtf(weight / (float)STANDARD_GRAVITY) : 1.0f;
    for (size_t blob = 0; blob < rings->count; blob++) {
        Performer *performer = &play->performers[blob];
        if (performer->stunt == STUNT_NONE) {
            continue;
        }
        const bool diving = performer->stunt == STUNT_DIVE;
        const float side = SIDEWAYS_THRUST * performer->heading;
        const vec2s way = glms_vec2_muladds(down, diving ? 1.0f : -1.0f,
                                            (vec2s){{-side * down.y, side * down.x}});
        rings->blobs[blob].thrust = glms_vec2_scale(way, diving ? DIVE_THRUST : LEAP_THRUST);
        performer->time_left -= pace * seconds;
        if (performer->time_left <= 0.0f) {
            *performer =
                diving ? (Performer){STUNT_LEAP, LEAP_SECONDS, performer->heading} : (Performer){0};
        }
    }
}
