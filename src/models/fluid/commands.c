#include "models/fluid/commands.h"

#include "models/fluid/autoplay.h"
#include "models/fluid/hand.h"

/* A flick may begin and end between two ticks, and must still be felt. */
#define SHORTEST_DRAG_SECONDS 0.12f
#define CUPFUL_SECONDS 0.6f

#define NEW_BLOB_SIZE 0.3f

/* An arrow adds this share of the gravity, up to the strongest along each axis. */
#define NUDGE_SHARE 0.25f
#define STRONGEST_NUDGED 1.5f

/* A burst throws what is at its middle at this speed, and nothing beyond its radius. */
#define BURST_SPEED 34.0f
#define BURST_RADIUS 4.5f

#define DRAINED_AREA 12.0

const ControlHelp fluid_controls[] = {
    {"Drag", "Throw a body, or stir"},
    {"Click, a, x", "Add a body; take one out"},
    {"Right-drag, o, e", "Pour water; drain some"},
    {"Arrows, z", "Tilt gravity; switch it off"},
    {"s j m d", "Splash, jump, waves, dots"},
    {NULL, NULL},
};

/* Where a line of sight meets the tank's plane, brought inside the walls. */
static vec2s point_of(const Tank *tank, Ray ray)
{
    const float along = -ray.origin.z / ray.direction.z;
    const vec2s point = {
        {ray.origin.x + along * ray.direction.x, ray.origin.y + along * ray.direction.y}};
    return tank_confine(tank, isfinite(point.x + point.y) ? point : (vec2s){0}, 0.0f);
}

static void drag(Tank *tank, const Command *command)
{
    if (command->phase == DRAG_BEGIN) {
        (command->kind == COMMAND_GRAB ? hand_grab : hand_pour)(tank,
                                                                point_of(tank, command->start));
    }
    tank->hand.pointer = point_of(tank, command->ray);
    if (command->phase == DRAG_END) {
        hand_release(&tank->hand, SHORTEST_DRAG_SECONDS);
    }
}

/* A click on a body pokes it, where a new one would start inside it. */
static bool click(Tank *tank, vec2s point)
{
    const float radius = (float)fluid_settings(tank->scene)->blob_radius;
    autoplay_hush(&tank->play);
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        if (glms_vec2_distance(tank_blob_center(tank, blob), point) < radius) {
            autoplay_leap(tank, blob);
            return true;
        }
    }
    if (!tank_has_room(tank, 0, 1)) {
        tank->full_until = tank->model.ticks + TICKS_PER_SECOND;
        return true;
    }
    return tank_add_blob(tank, tank_confine(tank, point, radius), NEW_BLOB_SIZE);
}

/* A scene with no gravity is given the standard one when the user asks for some. */
static float usual_gravity(const Tank *tank)
{
    const double gravity = fluid_settings(tank->scene)->gravity;
    return (float)(gravity > 0.0 ? gravity : STANDARD_GRAVITY);
}

static void nudge(Tank *tank, const int direction[2])
{
    const float usual = usual_gravity(tank);
    for (size_t axis = 0; axis < 2; axis++) {
        const float notches = roundf(tank->wanted_gravity.raw[axis] / (NUDGE_SHARE * usual));
        const float share = NUDGE_SHARE * (notches + (float)direction[axis]);
        tank->wanted_gravity.raw[axis] =
            usual * clamp_float(share, -STRONGEST_NUDGED, STRONGEST_NUDGED);
    }
}

static void toggle_gravity(Tank *tank)
{
    const vec2s level = {{0.0f, -usual_gravity(tank)}};
    const bool is_level = tank->wanted_gravity.x == 0.0f && tank->wanted_gravity.y == level.y;
    tank->wanted_gravity = is_level ? (vec2s){0} : level;
}

/* Water will not be squeezed, so a burst throws it upwards as well as outwards. */
static void burst(Tank *tank, vec2s point)
{
    const Particles *particles = &tank->solver.particles;
    for (size_t slot = 0; slot < particles->count; slot++) {
        const vec2s place = glms_vec2_scale(particles_position(particles, slot), tank->length_unit);
        const vec2s arm = glms_vec2_divs(glms_vec2_sub(place, point), BURST_RADIUS);
        const float speed =
            BURST_SPEED / tank->speed_unit * max_float(1.0f - glms_vec2_norm2(arm), 0.0f);
        particles->vx[slot] += speed * arm.x;
        particles->vy[slot] += speed;
    }
}

static void drain(Tank *tank)
{
    Solver *solver = &tank->solver;
    const double spacing = fluid_settings(tank->scene)->spacing;
    const size_t lost = min_size((size_t)(DRAINED_AREA / (spacing * spacing)), solver->water_count);
    solver_remove(solver, solver->water_count - lost, solver->rings.count);
}

static void press_key(Tank *tank, char key, vec2s point)
{
    Solver *solver = &tank->solver;
    switch (key) {
    case 'd':
        tank->dots = !tank->dots;
        break;
    case 'e':
        drain(tank);
        break;
    case 'j':
        for (size_t blob = 0; blob < solver->rings.count; blob++) {
            autoplay_leap(tank, blob);
        }
        break;
    case 'm':
        tank->waves = !tank->waves;
        break;
    case 'o':
        hand_pour(tank, point);
        hand_release(&tank->hand, CUPFUL_SECONDS);
        break;
    case 's':
        burst(tank, point);
        break;
    case 'x':
        solver_remove(solver, solver->water_count, max_size(solver->rings.count, 1) - 1);
        break;
    case 'z':
        toggle_gravity(tank);
        break;
    default:
        break;
    }
}

bool fluid_obey(Tank *tank, const Command *command)
{
    switch (command->kind) {
    case COMMAND_ADD:
        return click(tank, point_of(tank, command->ray)) && tank_settle(tank);
    case COMMAND_KEY:
        press_key(tank, command->key, point_of(tank, command->ray));
        return tank_settle(tank);
    case COMMAND_GRAB:
    case COMMAND_THROW:
        drag(tank, command);
        return true;
    case COMMAND_NUDGE:
        nudge(tank, command->nudge);
        return true;
    case COMMAND_RESHAPE:
        tank_reshape(tank, command->aspect);
        return true;
    default:
        return true;
    }
}
