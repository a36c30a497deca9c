#include "models/fluid/hand.h"

#include "models/fluid/autoplay.h"

/* The hand closes its gap to the pointer at this rate, which hides a terminal's coarse cells. */
#define FOLLOWING_RATE 22.0f
#define FASTEST_HAND 45.0f

/* A held body hangs on a damped spring, too weak to force it through another. */
#define SPRING_STIFFNESS 260.0f
#define SPRING_DAMPING 20.0f
#define STRONGEST_PULL 260.0f

/* A body is caught from this many of its radii away: it may be moving, and cells are coarse. */
#define GRAB_RADII 1.3f

/* A faster or firmer paddle tears a hole in the water instead of swirling it. */
#define PADDLE_GRIP_RATE 14.0f
#define FASTEST_PADDLE 24.0f

#define STREAM_WIDTH 1.5f
#define STREAM_SPEED 12.0f

/* A stream takes this share of the hand's velocity, so that it can be swung. */
#define STREAM_SWING 0.5f

static void begin(Tank *tank, HandMode mode, vec2s point)
{
    tank->touched = true;
    tank->hand = (Hand){.mode = mode, .pointer = point, .position = point, .time_left = INFINITY};
}

void hand_grab(Tank *tank, vec2s point)
{
    begin(tank, HAND_STIRRING, point);
    float nearest = GRAB_RADII;
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        const vec2s offset = glms_vec2_sub(tank_blob_center(tank, blob), point);
        const float radii = glms_vec2_norm(offset) / tank_blob_radius(tank, blob);
        if (radii < nearest) {
            nearest = radii;
            tank->hand.mode = HAND_HOLDING;
            tank->hand.blob = blob;
            tank->hand.offset = offset;
        }
    }
}

void hand_pour(Tank *tank, vec2s point)
{
    begin(tank, HAND_POURING, point);
}

void hand_release(Hand *hand, float least_seconds)
{
    hand->time_left = least_seconds - hand->time_in_use;
}

/* The ring particle that faces `direction`. A pull there stretches the body and does not turn it.
 */
static size_t particle_facing(RingView ring, const RingState *state, vec2s direction)
{
    const vec2s unturned = {
        {glms_vec2_dot(state->facing, direction), glms_vec2_cross(state->facing, direction)}};
    size_t best = 0;
    for (size_t i = 1; i < ring.count; i++) {
        if (glms_vec2_dot(ring.circle[i], unturned) > glms_vec2_dot(ring.circle[best], unturned)) {
            best = i;
        }
    }
    return best;
}

static void hold(Tank *tank)
{
    const Hand *hand = &tank->hand;
    const vec2s goal = tank_confine(tank, glms_vec2_add(hand->position, hand->offset),
                                    0.8f * tank_blob_radius(tank, hand->blob));
    const vec2s stretch = glms_vec2_sub(goal, tank_blob_center(tank, hand->blob));
    const vec2s slip = glms_vec2_sub(hand->velocity, tank_blob_velocity(tank, hand->blob));
    const vec2s spring =
        glms_vec2_muladds(stretch, SPRING_STIFFNESS, glms_vec2_scale(slip, SPRING_DAMPING));
    const vec2s pull = glms_vec2_sub(limit_length(spring, STRONGEST_PULL), tank->gravity);

    Rings *rings = &tank->solver.rings;
    rings->blobs[hand->blob].pull = glms_vec2_divs(pull, tank->acceleration_unit);
    rings->blobs[hand->blob].pulled_at =
        particle_facing(rings_get(rings, hand->blob), &tank->states[hand->blob], pull);
}

static void stir(Tank *tank)
{
    const float radius = PADDLE_RADIUS / tank->length_unit;
    tank->solver.rules.paddle = (Paddle){
        .position = glms_vec2_divs(tank->hand.position, tank->length_unit),
        .velocity =
            glms_vec2_divs(limit_length(tank->hand.velocity, FASTEST_PADDLE), tank->speed_unit),
        .inverse_radius_squared = 1.0f / (radius * radius),
        .grip = PADDLE_GRIP_RATE * (float)tank->scene->time.dt,
    };
}

/* Whether a particle put at `place` would have a spacing to itself, or nearly, and be on the hand's
 * side of every wall. */
static bool is_vacant(const Tank *tank, vec2s place)
{
    const Solver *solver = &tank->solver;
    const vec2s point = glms_vec2_divs(place, tank->length_unit);
    const vec2s hand = glms_vec2_divs(tank->hand.position, tank->length_unit);
    return solver_is_vacant(solver, point, 0.3f * REST_VOLUME) &&
           !obstacles_hold(&tank->obstacles, tank_from_stage(tank, place),
                           0.5 * fluid_settings(tank->scene)->spacing) &&
           !barriers_block(&solver->barriers, &solver->strips, hand, point);
}

/* The stream leaves row by row. Where there is water already it adds less, and does not burst. */
static bool pour(Tank *tank, float seconds)
{
    Hand *hand = &tank->hand;
    const float spacing = (float)fluid_settings(tank->scene)->spacing;
    const size_t across = (size_t)(STREAM_WIDTH / spacing + 0.5f);
    const float fall = tank->gravity.y > 0.0f ? 1.0f : -1.0f;
    const vec2s spout = tank_confine(tank, hand->position, STREAM_WIDTH);
    const vec2s velocity = {{STREAM_SWING * hand->velocity.x, fall * STREAM_SPEED}};
    hand->outflow += STREAM_SPEED * seconds;
    while (hand->outflow >= spacing) {
        hand->outflow -= spacing;
        if (!tank_has_room(tank, across, 0)) {
            tank->full_until = tank->model.ticks + TICKS_PER_SECOND;
            continue;
        }
        const float wobble = (float)random_between(&tank->random, -0.2, 0.2);
        for (size_t i = 0; i < across; i++) {
            const float side = (float)i - 0.5f * (float)(across - 1) + wobble;
            const vec2s place = {{spout.x + side * spacing, spout.y + fall * hand->outflow}};
            if (is_vacant(tank, place) && !tank_add_water(tank, place, velocity)) {
                return false;
            }
        }
    }
    return true;
}

bool hand_steer(Tank *tank, float seconds)
{
    Hand *hand = &tank->hand;
    tank->solver.rules.paddle = (Paddle){0};
    const bool lost = hand->mode == HAND_HOLDING && hand->blob >= tank->solver.rings.count;
    if (hand->time_left <= 0.0f || lost) {
        hand->mode = HAND_IDLE;
    }
    if (hand->mode == HAND_IDLE) {
        return true;
    }
    autoplay_hush(&tank->play);
    hand->time_left -= seconds;
    hand->time_in_use += seconds;
    hand->velocity =
        limit_length(glms_vec2_scale(glms_vec2_sub(hand->pointer, hand->position), FOLLOWING_RATE),
                     FASTEST_HAND);
    if (hand->mode == HAND_HOLDING) {
        hold(tank);
    } else if (hand->mode == HAND_STIRRING) {
        stir(tank);
    }
    hand->position = glms_vec2_muladds(hand->velocity, seconds, hand->position);
    return hand->mode != HAND_POURING || pour(tank, seconds);
}
