/* Everhart's Gauss-Radau scheme of order 15, with the compensated sums of IAS15 (Rein and Spiegel,
 * 2015). All sources share a step. It follows from the fastest pair's distance and speed, which
 * rounding cannot disturb, so no step is ever taken twice. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "physics/integrators/radau_tracers.h"

/* The deeper a plunge goes before it is joined, the more of its energy is lost to rounding. */
static const BinaryLimits binary_limits = {.tide = 1e-8, .time = 0.01, .swing = 1e-6};

/* Pairs worked out between looks at the clock, in steps of one sweep. */
enum {
    PAIRS_PER_LOOK = 4096
};

typedef struct Radau {
    Integrator base;
    NBody nbody;
    const RadauKernels *kernels;
    RadauScheme scheme;
    RadauSet set;
    RadauTracers *tracers;
    double previous; /* The last step's length, or 0 if it tells nothing of the next. */
    double solved;   /* The length of a step that the tracers are still crossing, or 0. */
    StepMonitor monitor;
} Radau;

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
    set->bodies.radius[binary->slot[1]] = nbody_body(&radau->nbody, binary->slot[1]).radius;
    radau->previous = 0.0;
}

static void split(Radau *radau, const Binary *binary)
{
    RadauSet *set = &radau->set;
    const size_t first = binary->slot[0], second = binary->slot[1];
    const BinaryOffsets offsets = binary_offsets(binary, 0.0);
    Body member = nbody_body(&radau->nbody, second);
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
    BinaryList *binaries = &radau->nbody.binaries;
    double longest = INFINITY;
    for (size_t i = binaries->count; i-- > 0;) {
        Binary *binary = &binaries->items[i];
        if (binary_review(binary, &radau->set.bodies, radau->nbody.limits)) {
            longest = min_double(binary->longest_step, longest);
        } else {
            split(radau, binary);
            *binary = binaries->items[--binaries->count];
        }
    }
    return longest;
}

/* Solves the next step, unless the span halts or a pair is joined first. */
static void solve_step(Radau *radau, Span *span)
{
    NBody *nbody = &radau->nbody;
    RadauSet *set = &radau->set;
    const RadauSources sources = {&set->bodies, set->shift, set->stride, 0,
                                  nbody->softening_square};
    const double longest = review_binaries(radau);
    radau->kernels->find_rates(set, &sources);
    for (size_t slot = 0; slot < nbody->sources && nbody_checks_contact(nbody); slot++) {
        if (set->touches[slot] > 1.0) {
            nbody_halt_on_contact(nbody, span, &set->bodies, slot);
        }
    }
    const size_t fastest = radau_set_fastest(set);
    const double rate_square = nbody->sources > 0 ? set->rate[fastest] : 0.0;
    if (span->halt == HALT_NONE && nbody_is_tight(nbody, rate_square)) {
        const size_t partner =
            binary_partner(&set->bodies, fastest, bodies_at(&set->bodies, fastest));
        const Binary *binary = nbody_join(nbody, span, &set->bodies, fastest, partner,
                                          orbit_of(set, fastest, partner));
        if (binary) {
            join(radau, binary);
            return;
        }
    }
    const double step = radau_step_for(rate_square, longest, span->left);
    if (span->halt == HALT_NONE && step < span->left) {
        nbody_report_rate(nbody, span,
                          step_monitor_add(&radau->monitor, step, nbody->dynamics->tick),
                          &set->bodies, fastest, bodies_at(&set->bodies, fastest));
    }
    if (span->halt == HALT_NONE) {
        radau_set_solve(radau->kernels, &radau->scheme, set, &sources, step, radau->previous,
                        rate_square);
        radau->solved = step;
    }
}

static void finish_step(Radau *radau, Span *span)
{
    radau->kernels->finish(&radau->scheme, &radau->set, radau->solved);
    for (size_t i = 0; i < radau->nbody.binaries.count; i++) {
        radau->nbody.binaries.items[i].age += radau->solved;
    }
    span->left -= radau->solved;
    radau->previous = radau->solved;
    radau->solved = 0.0;
}

static void write_bodies(const Radau *radau)
{
    const NBody *nbody = &radau->nbody;
    Bodies *bodies = nbody->dynamics->bodies;
    for (size_t slot = 0; slot < nbody->sources; slot++) {
        const Body source = bodies_at(&radau->set.bodies, slot);
        vector_set_at(bodies->position, nbody->body[slot], source.position);
        vector_set_at(bodies->velocity, nbody->body[slot], source.velocity);
    }
    for (size_t i = 0; i < nbody->binaries.count; i++) {
        nbody_write_binary(nbody, &nbody->binaries.items[i], 0.0);
    }
    radau_tracers_write(radau->tracers);
}

static bool advance(Integrator *integrator, Span *span, Error *error)
{
    (void)error;
    Radau *radau = (Radau *)integrator;
    const NBody *nbody = &radau->nbody;
    const size_t pairs = nbody->sources * (nbody->sources + nbody->tracers);
    const size_t steps_per_look = PAIRS_PER_LOOK / (pairs + 1) + 1;
    for (size_t round = 1; span->left > 0.0 && span->halt == HALT_NONE; round++) {
        if (radau->solved == 0.0) {
            solve_step(radau, span);
        }
        if (radau->solved > 0.0 &&
            (nbody->tracers == 0 || radau_tracers_cross(radau->tracers, radau->solved))) {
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
    nbody_report_stopped(nbody, span);
    return true;
}

static void release(Integrator *integrator)
{
    Radau *radau = (Radau *)integrator;
    radau_tracers_destroy(radau->tracers);
    radau_set_release(&radau->set);
    nbody_release(&radau->nbody);
}

static bool start(Integrator *integrator)
{
    Radau *radau = (Radau *)integrator;
    Dynamics *dynamics = integrator->dynamics;
    radau->kernels = SIMD_SELECT(radau_kernels, dynamics->compute.simd);
    radau_scheme_start(&radau->scheme);
    if (nbody_start(&radau->nbody, dynamics, binary_limits) &&
        radau_set_start(&radau->set, radau->nbody.sources)) {
        radau->tracers = radau_tracers_create(&radau->nbody, &radau->scheme, &radau->set);
    }
    if (!radau->tracers) {
        return false;
    }
    for (size_t slot = 0; slot < radau->nbody.sources; slot++) {
        radau_set_put(&radau->set, slot, nbody_body(&radau->nbody, slot));
    }
    return true;
}

const IntegratorType radau_integrator = {
    .adaptive = true,
    .gravity_only = true,
    .bytes = sizeof(Radau),
    .start = start,
    .advance = advance,
    .release = release,
};
