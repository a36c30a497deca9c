#include "models/fluid/currents.h"

/* The share of the difference closed in a second. Water that is lifted against the usual gravity
 * lags its current by 3 units a second. */
#define GRIP_RATE 10.0f

#define CHEVRON_PITCH 2.4
#define CHEVRON_SIZE 0.45

/* Chevrons drift at this share of the current's speed: at the whole of it they would flicker. */
#define CHEVRON_PACE 0.15

static void drag_within(Tank *tank, const Region *region, vec2s velocity, float grip)
{
    const Strips *strips = &tank->solver.strips;
    const Particles *particles = &tank->solver.particles;
    const vec2s low = glms_vec2_subs(tank_to_solver(tank, region->low), STALE_DISTANCE);
    const vec2s high = glms_vec2_adds(tank_to_solver(tank, region->high), STALE_DISTANCE);
    const uint32_t last = strips_column(strips, high.x);
    for (uint32_t column = strips_column(strips, low.x); column <= last; column++) {
        const CellRun run = strips_run(strips, column, low.y, high.y);
        for (size_t slot = run.begin; slot < run.end; slot++) {
            if (region_holds(region, tank_from_solver(tank, particles_position(particles, slot)),
                             0.0)) {
                particles->vx[slot] = mix_float(particles->vx[slot], velocity.x, grip);
                particles->vy[slot] = mix_float(particles->vy[slot], velocity.y, grip);
            }
        }
    }
}

void currents_drag(Tank *tank, float seconds)
{
    FOR_EACH_SECTION (section, tank->scene, "current") {
        const Region region = section_region(section);
        const double *stated = ((const RegionSettings *)section->values)->velocity;
        const vec2s velocity = {{(float)stated[0], (float)stated[1]}};
        drag_within(tank, &region, glms_vec2_divs(velocity, tank->speed_unit),
                    min_float(GRIP_RATE * seconds, 1.0f));
    }
}

static bool holds_step(const Region *region, PlanePoint point, PlanePoint heading, double length)
{
    return region_holds(
        region, (PlanePoint){point.x + length * heading.x, point.y + length * heading.y}, 0.0);
}

/* A chevron grows as it enters its current, and shrinks as it leaves. */
static double chevron_size(const Region *region, PlanePoint tip, PlanePoint heading)
{
    double size = 0.0;
    for (int eighth = 0; eighth < 8; eighth++) {
        const double reach = 2.0 * CHEVRON_SIZE * eighth / 8.0;
        if (!holds_step(region, tip, heading, reach) || !holds_step(region, tip, heading, -reach)) {
            break;
        }
        size += CHEVRON_SIZE / 8.0;
    }
    return size;
}

/* They lie on a lattice that is square to the current, about the middle of its part of the tank. */
static bool show_current(const Tank *tank, const Region *region, PlanePoint velocity,
                         Liquid *liquid)
{
    const double speed = plane_distance(velocity, (PlanePoint){0});
    const PlanePoint heading = {velocity.x / speed, velocity.y / speed};
    const PlanePoint low = {max_double(region->low.x, 0.0), max_double(region->low.y, 0.0)};
    const PlanePoint high = {min_double(region->high.x, 2.0 * tank->half_size.x),
                             min_double(region->high.y, 2.0 * tank->half_size.y)};
    const PlanePoint middle = plane_mix(low, high, 0.5);
    const int reach = (int)(plane_distance(middle, high) / CHEVRON_PITCH) + 1;
    const double drift = fmod(CHEVRON_PACE * speed * tank_time(tank), CHEVRON_PITCH);
    for (int row = -reach; row <= reach; row++) {
        for (int lane = -reach; lane <= reach; lane++) {
            const double along = row * CHEVRON_PITCH + drift;
            const double across = lane * CHEVRON_PITCH;
            const PlanePoint tip = {middle.x + along * heading.x - across * heading.y,
                                    middle.y + along * heading.y + across * heading.x};
            const vec2s place = tank_to_stage(tank, tip);
            const bool in_tank = glms_vec2_eqv(place, tank_confine(tank, place, 0.0f));
            const double size = in_tank ? chevron_size(region, tip, heading) : 0.0;
            const Chevron chevron = {place,
                                     {{(float)(size * heading.x), (float)(size * heading.y)}}};
            if (size > 0.0 && !LIST_APPEND(&liquid->chevrons, chevron)) {
                return false;
            }
        }
    }
    return true;
}

bool currents_show(const Tank *tank, Liquid *liquid)
{
    FOR_EACH_SECTION (section, tank->scene, "current") {
        const Region region = section_region(section);
        const double *stated = ((const RegionSettings *)section->values)->velocity;
        if (fabs(stated[0]) + fabs(stated[1]) > 1e-3 &&
            !show_current(tank, &region, (PlanePoint){stated[0], stated[1]}, liquid)) {
            return false;
        }
    }
    return true;
}
