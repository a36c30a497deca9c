#include "physics/integrators/hermite_step.h"

#include "base/scalar.h"

/* A step times the fastest rate. Errors add up lap after lap of an orbit, but not from one flyby to
 * the next. */
#define FLYBY_ANGLE 0.3
#define ORBIT_ANGLE 0.05

/* Aarseth's eta. His criterion sees what no single pair shows, such as a binary's wobble. Rounding
 * can fool it, so it may shorten the pairs' step only this much. */
#define AARSETH_ETA 0.02
#define AARSETH_FLOOR 0.0625

/* An orbit's rate above this, in radians a tick, means many laps or a deep plunge. Either adds up
 * more error, so the angle of a step shrinks by the 3/16 power of the excess. */
#define USUAL_RATE 0.05

uint8_t blocks_level_for(const Blocks *blocks, double step)
{
    const double units = clamp_double(step / blocks->unit, 1.0, 0x1p62);
    return (uint8_t)min_int(63 - __builtin_clzll((uint64_t)units), blocks_due(blocks));
}

static Vector derivative(const Blocks *blocks, Derivative which, size_t slot)
{
    return vector_at(blocks->state.of[which], slot);
}

static Vector taylor(const Blocks *blocks, Derivative first, size_t slot, double time)
{
    Vector sum = derivative(blocks, CRACKLE, slot);
    for (int n = CRACKLE - 1; n >= (int)first; n--) {
        sum = vector_add(derivative(blocks, (Derivative)n, slot),
                         vector_scale(sum, time / (n + 1 - (int)first)));
    }
    return sum;
}

Body blocks_body(const Blocks *blocks, size_t slot, double elapsed)
{
    Body body = slot < blocks->nbody.sources ? bodies_at(&blocks->sources, slot)
                                             : nbody_body(&blocks->nbody, slot);
    body.position = taylor(blocks, POSITION, slot, elapsed);
    body.velocity = taylor(blocks, VELOCITY, slot, elapsed);
    return body;
}

static Body member_of(const Blocks *blocks, const Binary *binary, size_t which)
{
    Body member = bodies_at(&blocks->sources, binary->slot[0]);
    const BinaryOffsets offsets =
        binary_offsets(binary, blocks->elapsed[blocks->level[binary->slot[0]]]);
    member.position = vector_add(member.position, offsets.position[which]);
    member.velocity = vector_add(member.velocity, offsets.velocity[which]);
    member.mass = binary->mass[which];
    member.fixed = member.fixed && which == 0;
    return member;
}

/* The members in place of the centre: their pull, and that of minus their mass there. */
static void resolve_binary(const Blocks *blocks, const Binary *binary, const Body *tracer,
                           Pull *pull)
{
    double columns[8][HERMITE_PARTS] = {{0}};
    bool fixed[HERMITE_PARTS];
    Bodies three = {.count = 3,
                    .position = {columns[0], columns[1], columns[2]},
                    .velocity = {columns[3], columns[4], columns[5]},
                    .mass = columns[6],
                    .radius = columns[7],
                    .fixed = fixed};
    for (size_t i = 0; i < HERMITE_PARTS; i++) {
        bodies_put(&three, i,
                   i < 2    ? member_of(blocks, binary, i)
                   : i == 2 ? bodies_at(&blocks->sources, binary->slot[0])
                            : parked_body());
    }
    three.mass[2] = -three.mass[2];
    const Pull rest = blocks->kernels->pull(&three, tracer, 0.0);
    pull->acceleration = vector_add(pull->acceleration, rest.acceleration);
    pull->jerk = vector_add(pull->jerk, rest.jerk);
    pull->flyby = max_double(rest.flyby, pull->flyby);
    pull->orbit = max_double(max_double(rest.orbit, binary_rate_square(binary)), pull->orbit);
}

static Pull pull_on(const Blocks *blocks, size_t slot, const Body *body)
{
    const NBody *nbody = &blocks->nbody;
    if (body->fixed) {
        return (Pull){0};
    }
    Pull pull = blocks->kernels->pull(&blocks->sources, body, nbody->softening_square);
    for (size_t i = 0; slot >= nbody->sources && i < nbody->binaries.count; i++) {
        const Binary *binary = &nbody->binaries.items[i];
        const Vector center = vector_at(blocks->sources.position, binary->slot[0]);
        if (binary_is_near(binary, vector_subtract(body->position, center))) {
            resolve_binary(blocks, binary, body, &pull);
        }
    }
    return pull;
}

static double step_for_pairs(const Blocks *blocks, Pull pull)
{
    double rate = sqrt(pull.orbit);
    const double excess = rate * blocks->nbody.dynamics->tick / USUAL_RATE;
    if (excess > 1.0) {
        const double eighth = sqrt(sqrt(sqrt(excess)));
        rate *= eighth * sqrt(eighth);
    }
    return blocks->step_scale * min_double(FLYBY_ANGLE / sqrt(pull.flyby), ORBIT_ANGLE / rate);
}

/* In the units of the step just taken, so that no product leaves the range of a double. */
static double step_by_aarseth(const Blocks *blocks, size_t slot, double step)
{
    double size[DERIVATIVES], scale = 1.0;
    for (int n = ACCELERATION; n <= CRACKLE; n++) {
        size[n] = vector_length(vector_scale(derivative(blocks, (Derivative)n, slot), scale));
        scale *= step;
    }
    return step * sqrt(AARSETH_ETA * (size[ACCELERATION] * size[SNAP] + size[JERK] * size[JERK]) /
                       (size[JERK] * size[CRACKLE] + size[SNAP] * size[SNAP]));
}

static void store(Blocks *blocks, size_t slot, const Vector values[DERIVATIVES])
{
    for (int n = 0; n < DERIVATIVES; n++) {
        vector_set_at(blocks->state.of[n], slot, values[n]);
    }
}

static StepResult result_of(const Blocks *blocks, size_t slot, const Body *body, Pull pull,
                            double step, bool look)
{
    const size_t itself = slot < blocks->nbody.sources;
    return (StepResult){.level = blocks_level_for(blocks, step),
                        .touches = look && !body->fixed &&
                                   blocks->kernels->touches(&blocks->sources, body) > itself,
                        .tight = nbody_is_tight(&blocks->nbody, pull.orbit)};
}

static void stop_tracer(Blocks *blocks, size_t slot, Halt halt, size_t source)
{
    blocks->nbody.halts[slot - blocks->nbody.sources] = (TracerHalt){halt, (uint32_t)source};
    store(blocks, slot, (Vector[DERIVATIVES]){derivative(blocks, POSITION, slot)});
    blocks->outcomes[slot] = (StepResult){.level = TOP_LEVEL, .touches = halt != HALT_CONTACT};
}

static void stop_on_contact(Blocks *blocks, size_t slot, Body body)
{
    if (slot >= blocks->nbody.sources && blocks->outcomes[slot].touches) {
        stop_tracer(blocks, slot, nbody_contact_halt(&blocks->nbody),
                    binary_toucher(&blocks->sources, blocks->sources.count, body));
    }
}

/* With no snap yet, the first step is a short one. */
void blocks_restart(Blocks *blocks, size_t slot, Body body)
{
    const Pull pull = pull_on(blocks, slot, &body);
    store(blocks, slot,
          (Vector[DERIVATIVES]){body.position, body.velocity, pull.acceleration, pull.jerk});
    blocks->outcomes[slot] =
        result_of(blocks, slot, &body, pull, 0.25 * step_for_pairs(blocks, pull),
                  nbody_checks_contact(&blocks->nbody));
    stop_on_contact(blocks, slot, body);
}

/* The source in `slot`, or the nearer member if it is a binary's centre. */
static Body host_in(const Blocks *blocks, size_t slot, Vector position)
{
    const Binary *binary = binary_of(&blocks->nbody.binaries, slot);
    if (!binary) {
        return bodies_at(&blocks->sources, slot);
    }
    const Body first = member_of(blocks, binary, 0), second = member_of(blocks, binary, 1);
    return vector_length(vector_subtract(first.position, position)) <
                   vector_length(vector_subtract(second.position, position))
               ? first
               : second;
}

static void swing(Blocks *blocks, size_t slot)
{
    Body tracer = blocks_body(blocks, slot, 0.0);
    const size_t partner = binary_partner(&blocks->sources, blocks->sources.count, tracer);
    const Body host = host_in(blocks, partner, tracer.position);
    Orbit orbit = {host.mass, vector_subtract(tracer.position, host.position),
                   vector_subtract(tracer.velocity, host.velocity)};
    const Encounter encounter =
        binary_swing(&orbit, host.position, host.radius + tracer.radius, blocks->nbody.limits);
    if (encounter == ENCOUNTER_MEETING) {
        stop_tracer(blocks, slot, nbody_contact_halt(&blocks->nbody), partner);
    } else if (encounter == ENCOUNTER_TIGHT) {
        tracer.position = vector_add(host.position, orbit.position);
        tracer.velocity = vector_add(host.velocity, orbit.velocity);
        blocks_restart(blocks, slot, tracer);
    }
}

/* Makino and Aarseth's corrector (1992), in the form that is symmetric in time. The cubic through
 * both ends' acceleration and jerk gives the snap and the crackle. */
static void correct(Blocks *blocks, size_t slot, Pull end, double h)
{
    const Vector v0 = derivative(blocks, VELOCITY, slot);
    const Vector a0 = derivative(blocks, ACCELERATION, slot), j0 = derivative(blocks, JERK, slot);
    const Vector fall = vector_subtract(a0, end.acceleration);
    const Vector ease = vector_subtract(j0, end.jerk);
    const Vector kick = vector_add(vector_add(a0, end.acceleration), vector_scale(ease, h / 6.0));
    const Vector v1 = vector_add(v0, vector_scale(kick, 0.5 * h));
    const Vector move = vector_add(vector_add(v0, v1), vector_scale(fall, h / 6.0));
    const Vector bend = vector_add(vector_scale(fall, 2.0 / h), vector_add(j0, end.jerk));
    store(blocks, slot,
          (Vector[DERIVATIVES]){
              vector_add(derivative(blocks, POSITION, slot), vector_scale(move, 0.5 * h)), v1,
              end.acceleration, end.jerk,
              vector_scale(vector_subtract(vector_scale(bend, 3.0), ease), 1.0 / h),
              vector_scale(bend, 6.0 / h / h)});
}

void blocks_step(Blocks *blocks, size_t slot)
{
    const NBody *nbody = &blocks->nbody;
    const bool tracer = slot >= nbody->sources;
    if (tracer && nbody->halts[slot - nbody->sources].halt != HALT_NONE) {
        return;
    }
    const double step = blocks->elapsed[blocks->level[slot]];
    const Body body = tracer ? blocks_body(blocks, slot, step) : bodies_at(&blocks->sources, slot);
    const Pull pull = pull_on(blocks, slot, &body);
    correct(blocks, slot, pull, step);
    const double by_pairs = step_for_pairs(blocks, pull);
    const double by_aarseth = blocks->step_scale * step_by_aarseth(blocks, slot, step);
    const double next =
        by_aarseth < by_pairs ? max_double(by_aarseth, AARSETH_FLOOR * by_pairs) : by_pairs;
    blocks->outcomes[slot] = result_of(blocks, slot, &body, pull, min_double(next, 2.0 * step),
                                       nbody->dynamics->collides);
    stop_on_contact(blocks, slot, body);
    if (tracer && blocks->outcomes[slot].tight) {
        swing(blocks, slot);
    }
}
