/* What the mouse and the keys do in the tank. */
#include "models/fluid/autoplay.h"
#include "models/fluid/hand.h"
#include "models/fluid/obstacles/clearing.h"
#include "models/fluid/obstacles/pen.h"

/* A flick may begin and end between two ticks, and must still be felt. */
#define SHORTEST_DRAG_SECONDS 0.12f
#define CUPFUL_SECONDS 0.6f

/* An arrow adds this share of the gravity, up to the strongest along each axis. */
#define NUDGE_SHARE 0.25f
#define STRONGEST_NUDGED 1.5f

/* A burst throws what is at its middle at this speed, and nothing beyond its radius. */
#define BURST_SPEED 34.0f
#define BURST_RADIUS 4.5f

#define DRAINED_AREA 12.0

/* Where a line of sight meets the tank's plane, brought inside the walls. */
static vec2s point_of(const Tank *tank, Ray ray)
{
    const float along = -ray.origin.z / ray.direction.z;
    const vec2s point = {
        {ray.origin.x + along * ray.direction.x, ray.origin.y + along * ray.direction.y}};
    return tank_confine(tank, isfinite(point.x + point.y) ? point : (vec2s){0}, 0.0f);
}

static bool settle(Tank *tank, Error *error)
{
    return tank_settle(tank) || error_no_memory(error);
}

static bool drag(Tank *tank, const Action *action, void (*begin)(Tank *tank, vec2s point))
{
    if (action->phase == DRAG_BEGIN) {
        begin(tank, point_of(tank, action->start));
    }
    tank->hand.pointer = point_of(tank, action->ray);
    if (action->phase == DRAG_END) {
        hand_release(&tank->hand, SHORTEST_DRAG_SECONDS);
    }
    return true;
}

MODEL_ACTION(draw_wall)
{
    Tank *tank = (Tank *)model;
    return pen_draw(tank, action->phase, point_of(tank, action->ray)) || error_no_memory(error);
}

MODEL_ACTION(erase)
{
    Tank *tank = (Tank *)model;
    return pen_erase(tank, action->phase, point_of(tank, action->ray)) || error_no_memory(error);
}

/* A drag that is under way goes no further with the old tool. */
MODEL_ACTION(toggle_pen)
{
    Tank *tank = (Tank *)model;
    tank->pen = (WallPen){.chosen = !tank->pen.chosen};
    hand_release(&tank->hand, 0.0f);
    return true;
}

MODEL_ACTION(grab)
{
    return ((Tank *)model)->pen.chosen ? draw_wall(model, action, error)
                                       : drag((Tank *)model, action, hand_grab);
}

MODEL_ACTION(pour)
{
    return ((Tank *)model)->pen.chosen ? erase(model, action, error)
                                       : drag((Tank *)model, action, hand_pour);
}

MODEL_ACTION(pour_cupful)
{
    Tank *tank = (Tank *)model;
    hand_pour(tank, point_of(tank, action->ray));
    hand_release(&tank->hand, CUPFUL_SECONDS);
    return true;
}

/* Among obstacles, a new body goes as near to the pointer as it can, and on its side of them. */
static bool find_room(const Tank *tank, vec2s pointer, vec2s *center)
{
    if (tank->obstacles.count == 0) {
        return true;
    }
    Berth berth = {glms_vec2_divs(pointer, tank->length_unit),
                   SMALLEST_BLOB_SIZE * tank_ring_radius(tank, NULL)};
    const bool found = clearing_find_berth(tank, &berth);
    *center = glms_vec2_scale(berth.center, tank->length_unit);
    return found;
}

/* A click on a body pokes it, where a new one would start inside it. */
MODEL_ACTION(add)
{
    Tank *tank = (Tank *)model;
    const vec2s point = point_of(tank, action->ray);
    if (tank->pen.chosen) {
        return draw_wall(model, action, error);
    }
    autoplay_hush(&tank->play);
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        if (glms_vec2_distance(tank_blob_center(tank, blob), point) <
            tank_blob_radius(tank, blob)) {
            autoplay_leap(tank, blob);
            return settle(tank, error);
        }
    }
    const float radius = (float)fluid_settings(tank->scene)->blob_radius;
    vec2s center = tank_confine(tank, point, radius);
    if (!tank_has_room(tank, 0, 1) || !find_room(tank, point, &center)) {
        tank->full_until = tank->model.ticks + TICKS_PER_SECOND;
        return true;
    }
    return tank_add_blob(tank, NULL, center, SMALLEST_BLOB_SIZE) ? settle(tank, error)
                                                                 : error_no_memory(error);
}

/* A scene with no gravity is given the standard one when the user asks for some. */
static float usual_gravity(const Tank *tank)
{
    const double gravity = fluid_settings(tank->scene)->gravity;
    return (float)(gravity > 0.0 ? gravity : STANDARD_GRAVITY);
}

MODEL_ACTION(tilt)
{
    Tank *tank = (Tank *)model;
    const int direction[] = {(action->x > 0) - (action->x < 0), (action->y < 0) - (action->y > 0)};
    const float usual = usual_gravity(tank);
    for (size_t axis = 0; axis < 2; axis++) {
        const float notches = roundf(tank->wanted_gravity.raw[axis] / (NUDGE_SHARE * usual));
        const float share = NUDGE_SHARE * (notches + (float)direction[axis]);
        tank->wanted_gravity.raw[axis] =
            usual * clamp_float(share, -STRONGEST_NUDGED, STRONGEST_NUDGED);
    }
    return true;
}

MODEL_ACTION(toggle_gravity)
{
    Tank *tank = (Tank *)model;
    const vec2s level = {{0.0f, -usual_gravity(tank)}};
    const bool is_level = tank->wanted_gravity.x == 0.0f && tank->wanted_gravity.y == level.y;
    tank->wanted_gravity = is_level ? (vec2s){0} : level;
    return true;
}

/* Water will not be squeezed, so a burst throws it upwards as well as outwards. */
MODEL_ACTION(burst)
{
    Tank *tank = (Tank *)model;
    const vec2s point = point_of(tank, action->ray);
    const Particles *particles = &tank->solver.particles;
    for (size_t slot = 0; slot < particles->count; slot++) {
        const vec2s place = glms_vec2_scale(particles_position(particles, slot), tank->length_unit);
        const vec2s arm = glms_vec2_divs(glms_vec2_sub(place, point), BURST_RADIUS);
        const float speed =
            BURST_SPEED / tank->speed_unit * max_float(1.0f - glms_vec2_norm2(arm), 0.0f);
        particles->vx[slot] += speed * arm.x;
        particles->vy[slot] += speed;
    }
    return settle(tank, error);
}

MODEL_ACTION(drain)
{
    Tank *tank = (Tank *)model;
    Solver *solver = &tank->solver;
    const double spacing = fluid_settings(tank->scene)->spacing;
    const size_t lost = min_size((size_t)(DRAINED_AREA / (spacing * spacing)), solver->water_count);
    solver_remove(solver, solver->water_count - lost, solver->rings.count);
    return settle(tank, error);
}

MODEL_ACTION(remove_blob)
{
    Solver *solver = &((Tank *)model)->solver;
    solver_remove(solver, solver->water_count, max_size(solver->rings.count, 1) - 1);
    return settle((Tank *)model, error);
}

MODEL_ACTION(jump)
{
    Tank *tank = (Tank *)model;
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        autoplay_leap(tank, blob);
    }
    return settle(tank, error);
}

MODEL_ACTION(toggle_waves)
{
    ((Tank *)model)->waves ^= true;
    return true;
}

MODEL_ACTION(toggle_dots)
{
    ((Tank *)model)->dots ^= true;
    return true;
}

MODEL_ACTION(resize)
{
    tank_reshape((Tank *)model, (float)action->amount);
    return true;
}

/* In a take, the tank keeps its recorded shape whatever the picture's. */
MODEL_ACTION(frame_tank)
{
    ((Tank *)model)->picture_aspect = (float)action->amount;
    return true;
}

const Binding fluid_bindings[] = {
    {"grab", {"Drag"}, "Throw a body, or stir", .to_model = grab},
    {"add", {"Click", "a"}, "Add a body", .to_model = add, .scatters = true},
    {"remove", {"x"}, "Take a body out", .to_model = remove_blob},
    {"throw", {"Right-drag"}, "Pour water", .to_model = pour},
    {"pour", {"o"}, "Pour a cupful", .to_model = pour_cupful},
    {"drain", {"e"}, "Drain some water", .to_model = drain},
    {"tilt", {"Arrows"}, "Tilt gravity", .to_model = tilt},
    {"gravity", {"z"}, "Gravity off, or level", .to_model = toggle_gravity},
    {"splash", {"s"}, "Splash", .to_model = burst},
    {"jump", {"j"}, "Make the bodies jump", .to_model = jump},
    {"waves", {"m"}, "Waves", .to_model = toggle_waves},
    {"dots", {"d"}, "Show the particles", .to_model = toggle_dots},
    {"pen", {"W"}, "Draw walls, or stop", .to_model = toggle_pen},
    {"erase", {"E"}, "Erase at the pointer", .to_model = erase},
    {"wall", .to_model = draw_wall},
    {"resize", .to_model = resize},
    {"window", .to_model = frame_tank},
    {"hover", .keys = {"Pointer"}}, /* It does not steer the camera here. */
    {0},
};
