/* Everhart's Gauss-Radau scheme of order 15, with the compensated sums of IAS15 (Rein and Spiegel,
 * 2015). All sources share a step. It follows from the fastest pair's distance and speed, which
 * rounding cannot disturb, so no step is ever taken twice. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "physics/integrators/radau_tracers.h"

/* Ordinary steps are exact, so Kepler's orbit is only a rescue. */
static const BinaryLimits binary_limits = {.tide = 1e-12, .time = 1e-3};

/* Pairs worked out between looks at the clock, in steps of one sweep. */
enum {
    PAIRS_PER_LOOK = 4096
};

typedef struct Radau {
    Integrator base;
    Roster roster;
    const RadauKernels *kernels;
    RadauScheme scheme;
    RadauSet set;
    RadauTracers *tracers;
    double previous; /* The last step's length, or 0 if it tells nothing of the next. */
    double solved;   /* The length of a step that the tracers are still crossing, or 0. */
    Pace pace;
} Radau;

static RadauSources own_sources(const Radau *radau)
{
    return (RadauSources){&radau->set.bodies, radau->set.shift, radau->set.stride, 0,
                          radau->roster.softening_square};
}

static Orbit orbit_of(const RadauSet *set, size_t a, size_t b)
{
    const Body from = bodies_at(&set->bodies, a), to = bodies_at(&set->bodies, b);
    return (Orbit){.position =
                       vector_add(vector_subtract(to.position, from.position),
                                  vector_subtract(radau_vector(set->position_low, set->stride, b),
                                                  radau_vector(set->position_low, set->stride, a))),
                   .velocity = vector_subtract(to.velocity, from.velocity)};
}

static void join(Radau *radau, const Binary *binary)
{
    RadauSet *set = &radau->set;
    radau_set_nudge(set, binary->slot[0], vector_scale(binary->entry.position, binary->share),
                    vector_scale(binary->entry.velocity, binary->share));
    set->bodies.mass[binary->slot[0]] += binary->mass[1];
    radau_set_put(set, binary->slot[1], parked_body());
    set->bodies.radius[binary->slot[1]] = roster_body(&radau->roster, binary->slot[1]).radius;
    radau->previous = 0.0;
}

static void split(Radau *radau, const Binary *binary)
{
    RadauSet *set = &radau->set;
    const size_t first = binary->slot[0], second = binary->slot[1];
    const BinaryOffsets offsets = binary_offsets(binary, 0.0);
    Body member = roster_body(&radau->roster, second);
    member.position = vector_at(set->bodies.position, first);
    member.velocity = vector_at(set->bodies.velocity, first);
    radau_set_put(set, second, member);
    radau_set_nudge(set, second, radau_vector(set->position_low, set->stride, first),
                    radau_vector(set->velocity_low, set->stride, first));
    radau_set_nudge(set, first, offsets.position[0], offsets.velocity[0]);
    radau_set_nudge(set, second, offsets.position[1], offsets.velocity[1]);
    set->bodies.mass[first] = binary->mass[0];
    radau->previous = 0.0;
}

/* Returns the longest step that those which stay allow. */
static double review_binaries(Radau *radau)
{
    BinaryList *binaries = &radau->roster.binaries;
    double longest = INFINITY;
    for (size_t i = binaries->count; i-- > 0;) {
        Binary *binary = &binaries->items[i];
        if (binary_review(binary, &radau->set.bodies, radau->roster.limits)) {
            longest = min_double(binary->longest_step, longest);
        } else {
            split(radau, binary);
            *binary = binaries->items[--binaries->count];
        }
    }
    return longest;
}

/* Joins a source to its partner, or halts the span if they meet. Fails when memory is short. */
static bool try_join(Radau *radau, size_t slot, Span *span)
{
    Roster *roster = &radau->roster;
    const Bodies *sources = &radau->set.bodies;
    const size_t partner = binary_partner(sources, slot, bodies_at(sources, slot));
    if (binary_of(&roster->binaries, slot) || binary_of(&roster->binaries, partner)) {
        return true;
    }
    Binary binary;
    switch (binary_join(&binary, sources, slot, partner, orbit_of(&radau->set, slot, partner),
                        roster->limits)) {
    case ENCOUNTER_MEETING:
        return roster_halt(roster, span, roster_touch(roster), slot, partner);
    case ENCOUNTER_TIGHT:
        join(radau, &binary);
        return LIST_APPEND(&roster->binaries, binary);
    default:
        return true;
    }
}

static bool find_contacts(Radau *radau, Span *span)
{
    const Roster *roster = &radau->roster;
    const Bodies *sources = &radau->set.bodies;
    for (size_t slot = 0; slot < sources->count && roster_minds_touch(roster); slot++) {
        const size_t other = radau->set.touches[slot] > 1.0
                                 ? binary_toucher(sources, slot, bodies_at(sources, slot))
                                 : sources->count;
        if (other < sources->count &&
            !roster_halt(roster, span, roster_touch(roster), slot, other)) {
            return false;
        }
    }
    return true;
}

/* Solves the next step, unless the span halts or a pair is joined first. Fails when memory is
 * short. */
static bool solve_step(Radau *radau, Span *span)
{
    const Roster *roster = &radau->roster;
    const RadauSources sources = own_sources(radau);
    const double longest = review_binaries(radau);
    const size_t binaries = roster->binaries.count;
    radau->kernels->survey(&radau->set, &sources);
    const size_t fastest = radau_set_fastest(&radau->set);
    const double rate_square = roster->sources > 0 ? radau->set.rate[fastest] : 0.0;
    if (!find_contacts(radau, span) ||
        (span->halt == HALT_NONE && roster_is_tight(roster, rate_square) &&
         !try_join(radau, fastest, span))) {
        return false;
    }
    const double step = radau_step_for(rate_square, longest, span->left);
    if (span->halt == HALT_NONE && step < span->left) {
        roster_pace(roster, span, pace_step(&radau->pace, step, roster->dynamics->tick),
                    &radau->set.bodies, fastest, bodies_at(&radau->set.bodies, fastest));
    }
    if (span->halt == HALT_NONE && roster->binaries.count == binaries) {
        radau_set_solve(radau->kernels, &radau->scheme, &radau->set, &sources, step,
                        radau->previous, rate_square);
        radau->solved = step;
    }
    return true;
}

static void finish_step(Radau *radau, Span *span)
{
    radau->kernels->finish(&radau->scheme, &radau->set, radau->solved);
    for (size_t i = 0; i < radau->roster.binaries.count; i++) {
        radau->roster.binaries.items[i].age += radau->solved;
    }
    span->left -= radau->solved;
    radau->previous = radau->solved;
    radau->solved = 0.0;
}

static void write_bodies(const Radau *radau)
{
    const Roster *roster = &radau->roster;
    Bodies *bodies = roster->dynamics->bodies;
    for (size_t slot = 0; slot < roster->sources; slot++) {
        const Body source = bodies_at(&radau->set.bodies, slot);
        vector_set_at(bodies->position, roster->body[slot], source.position);
        vector_set_at(bodies->velocity, roster->body[slot], source.velocity);
    }
    for (size_t i = 0; i < roster->binaries.count; i++) {
        roster_part(roster, &roster->binaries.items[i], 0.0);
    }
    radau_tracers_write(radau->tracers);
}

static bool advance(Integrator *integrator, Span *span, Error *error)
{
    Radau *radau = (Radau *)integrator;
    const Roster *roster = &radau->roster;
    const size_t pairs = roster->sources * (roster->sources + roster->tracers);
    const size_t steps_per_look = PAIRS_PER_LOOK / (pairs + 1) + 1;
    for (size_t round = 1; span->left > 0.0 && span->halt == HALT_NONE; round++) {
        if (radau->solved == 0.0 && !solve_step(radau, span)) {
            return error_no_memory(error);
        }
        if (radau->solved > 0.0 &&
            (roster->tracers == 0 || radau_tracers_cross(radau->tracers, radau->solved))) {
            finish_step(radau, span);
        }
        if (radau_tracers_failed(radau->tracers)) {
            break;
        }
        if (round % steps_per_look == 0 && span->left > 0.0 && span->halt == HALT_NONE &&
            clock_seconds() > span->deadline) {
            return true;
        }
    }
    write_bodies(radau);
    return roster_report_landings(roster, span) || error_no_memory(error);
}

static void destroy(Integrator *integrator)
{
    Radau *radau = (Radau *)integrator;
    radau_tracers_destroy(radau->tracers);
    radau_set_release(&radau->set);
    roster_release(&radau->roster);
    free(radau);
}

static Integrator *create(Dynamics *dynamics)
{
    Radau *radau = calloc(1, sizeof *radau);
    if (!radau) {
        return NULL;
    }
    radau->kernels = SIMD_SELECT(radau_kernels, dynamics->compute.simd);
    radau_scheme_start(&radau->scheme);
    if (roster_start(&radau->roster, dynamics, binary_limits) &&
        radau_set_start(&radau->set, radau->roster.sources)) {
        radau->tracers = radau_tracers_create(&radau->roster, &radau->scheme, &radau->set);
    }
    if (!radau->tracers) {
        destroy(&radau->base);
        return NULL;
    }
    for (size_t slot = 0; slot < radau->roster.sources; slot++) {
        radau_set_put(&radau->set, slot, roster_body(&radau->roster, slot));
    }
    return &radau->base;
}

const IntegratorType radau_integrator = {
    .adaptive = true,
    .gravity_only = true,
    .create = create,
    .advance = advance,
    .destroy = destroy,
};
