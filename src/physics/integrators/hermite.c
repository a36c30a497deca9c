/* The fourth-order Hermite scheme with individual block steps (Makino and Aarseth, 1992). Steps
 * take no notice of frames: where a span ends, the bodies are read off their polynomials. */
#include <stdlib.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "physics/integrators/hermite_step.h"

static const BinaryLimits binary_limits = {.tide = 1e-6, .time = 0.25, .swing = 1e-4};

/* In a smaller crowd each encounter holds more of the energy, and a step costs less. So steps
 * shrink with the root of its number, down to this share. */
#define LARGE_CROWD 1000.0
#define SHORTEST_SHARE 0.35

enum {
    /* Less work than this in a chunk does not pay for waking a thread. */
    PAIRS_PER_CHUNK = 16384,
    /* What a body's step costs beside its pairs. */
    PAIRS_PER_STEP = 64,
    /* Looking for a partner costs several steps, so it is done at one step in 2^this. */
    PAIRING_LEVELS = 3,
};

typedef struct Hermite {
    Integrator base;
    Blocks blocks;
    size_t count;
    uint32_t *order; /* The slots by rising level, so that those which are due come first. */
    uint32_t *spare;
    double *since;  /* By source: the time since its last step. */
    uint64_t shown; /* The time of the bodies, which is not before the last block. */
    bool started;
    bool tracer_failed; /* A tracer has failed. */
    StepMonitor monitor;
} Hermite;

/* Sorts the first `count` of the order again, by the levels that their outcomes give. */
static void schedule(Hermite *hermite, size_t count)
{
    Blocks *blocks = &hermite->blocks;
    uint32_t starts[TOP_LEVEL + 2] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = hermite->spare[i] = hermite->order[i];
        blocks->level[slot] = blocks->outcomes[slot].level;
        starts[blocks->level[slot] + 1]++;
    }
    for (int level = 0; level < TOP_LEVEL; level++) {
        starts[level + 1] += starts[level];
    }
    for (size_t i = 0; i < count; i++) {
        hermite->order[starts[blocks->level[hermite->spare[i]]]++] = hermite->spare[i];
    }
}

static void put_source(Blocks *blocks, size_t slot, Body body)
{
    bodies_put(&blocks->sources, slot, body);
    blocks_restart(blocks, slot, body);
}

static void limit_step(Blocks *blocks, const Binary *binary)
{
    StepResult *outcome = &blocks->outcomes[binary->slot[0]];
    outcome->level =
        (uint8_t)min_int(outcome->level, blocks_level_for(blocks, binary->longest_step));
}

static void join(Blocks *blocks, const Binary *binary)
{
    Body center = bodies_at(&blocks->sources, binary->slot[0]);
    center.position =
        vector_add(center.position, vector_scale(binary->entry.position, binary->share));
    center.velocity =
        vector_add(center.velocity, vector_scale(binary->entry.velocity, binary->share));
    center.mass += binary->mass[1];
    put_source(blocks, binary->slot[1], parked_body());
    put_source(blocks, binary->slot[0], center);
    limit_step(blocks, binary);
}

static void split(Blocks *blocks, const Binary *binary)
{
    const Body center = bodies_at(&blocks->sources, binary->slot[0]);
    const BinaryOffsets offsets = binary_offsets(binary, 0.0);
    Body members[2];
    for (int i = 0; i < 2; i++) {
        members[i] = nbody_body(&blocks->nbody, binary->slot[i]);
        members[i].position = vector_add(center.position, offsets.position[i]);
        members[i].velocity = vector_add(center.velocity, offsets.velocity[i]);
    }
    bodies_put(&blocks->sources, binary->slot[1], members[1]);
    put_source(blocks, binary->slot[0], members[0]);
    put_source(blocks, binary->slot[1], members[1]);
}

/* Those whose centre has just taken a step. Returns whether any was split. */
static bool review_binaries(Blocks *blocks)
{
    BinaryList *binaries = &blocks->nbody.binaries;
    const size_t before = binaries->count;
    for (size_t i = before; i-- > 0;) {
        Binary *binary = &binaries->items[i];
        const uint8_t level = blocks->level[binary->slot[0]];
        if (level > blocks_due(blocks)) {
            continue;
        }
        binary->age += blocks->elapsed[level];
        if (binary_review(binary, &blocks->sources, blocks->nbody.limits)) {
            limit_step(blocks, binary);
        } else {
            split(blocks, binary);
            *binary = binaries->items[--binaries->count];
        }
    }
    return binaries->count < before;
}

/* Joins a source to its partner, if that is due too and they are tight. */
static bool try_join(Blocks *blocks, size_t slot, Span *span)
{
    const Body body = bodies_at(&blocks->sources, slot);
    const size_t partner = binary_partner(&blocks->sources, slot, body);
    const Body other = bodies_at(&blocks->sources, partner);
    const Orbit orbit = {.position = vector_subtract(other.position, body.position),
                         .velocity = vector_subtract(other.velocity, body.velocity)};
    const Binary *binary =
        blocks->level[partner] <= blocks_due(blocks) || other.fixed
            ? nbody_join(&blocks->nbody, span, &blocks->sources, slot, partner, orbit)
            : NULL;
    if (binary) {
        join(blocks, binary);
    }
    return binary != NULL;
}

/* What the threads could not do for the first `due` of the order. */
static void settle(Hermite *hermite, size_t due, Span *span)
{
    Blocks *blocks = &hermite->blocks;
    const NBody *nbody = &blocks->nbody;
    bool reorder = false; /* A level has changed that the first `due` places cannot hold. */
    for (size_t i = 0; i < due; i++) {
        const size_t slot = hermite->order[i];
        const bool touches = blocks->outcomes[slot].touches;
        if (slot >= nbody->sources) {
            hermite->tracer_failed |= touches;
            reorder |= blocks->outcomes[slot].level > blocks_due(blocks); /* It has stopped. */
        } else if (touches) {
            nbody_halt_on_contact(nbody, span, &blocks->sources, slot);
        }
    }
    for (size_t i = 0; i < due; i++) {
        const size_t slot = hermite->order[i];
        if (slot < nbody->sources) {
            bodies_put(&blocks->sources, slot, blocks_body(blocks, slot, 0.0));
        }
    }
    reorder |= review_binaries(blocks);
    for (size_t i = 0; i < due && span->halt == HALT_NONE; i++) {
        const size_t slot = hermite->order[i];
        const StepResult outcome = blocks->outcomes[slot];
        reorder |= slot < nbody->sources && outcome.tight &&
                   outcome.level + PAIRING_LEVELS <= blocks_due(blocks) &&
                   try_join(blocks, slot, span);
    }
    schedule(hermite, reorder ? hermite->count : due);
}

static void step_chunk(void *context, Chunk chunk)
{
    Hermite *hermite = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        blocks_step(&hermite->blocks, hermite->order[i]);
    }
}

static void start_chunk(void *context, Chunk chunk)
{
    Blocks *blocks = &((Hermite *)context)->blocks;
    for (size_t slot = chunk.begin; slot < chunk.end; slot++) {
        blocks_restart(blocks, slot, nbody_body(&blocks->nbody, slot));
    }
}

static void for_each_due(Hermite *hermite, size_t due, ChunkFunction *function)
{
    const NBody *nbody = &hermite->blocks.nbody;
    parallel_for(nbody->dynamics->compute.pool, due,
                 divide_up(PAIRS_PER_CHUNK, nbody->sources + PAIRS_PER_STEP), function, hermite);
}

static uint64_t step_mask(int level)
{
    return (UINT64_C(1) << level) - 1;
}

/* Moves the clock to `time`, and steps all that are due then. Returns how many. */
static size_t step_block(Hermite *hermite, uint64_t time)
{
    Blocks *blocks = &hermite->blocks;
    blocks->now = time;
    for (int level = blocks->level[hermite->order[0]]; level <= TOP_LEVEL; level++) {
        blocks->elapsed[level] =
            blocks->unit * (double)(int64_t)(((time - 1) & step_mask(level)) + 1);
    }
    for (size_t slot = 0; slot < blocks->nbody.sources; slot++) {
        hermite->since[slot] = blocks->elapsed[blocks->level[slot]];
    }
    blocks->kernels->predict(&blocks->state, hermite->since, &blocks->sources);
    size_t due = 0;
    while (due < hermite->count && blocks->level[hermite->order[due]] <= blocks_due(blocks)) {
        due++;
    }
    for_each_due(hermite, due, step_chunk);
    return due;
}

static double since_step(const Hermite *hermite, size_t slot)
{
    const Blocks *blocks = &hermite->blocks;
    return blocks->unit * (double)(int64_t)(hermite->shown & step_mask(blocks->level[slot]));
}

static void write_bodies(const Hermite *hermite)
{
    const NBody *nbody = &hermite->blocks.nbody;
    Bodies *bodies = nbody->dynamics->bodies;
    for (size_t slot = 0; slot < hermite->count; slot++) {
        const Body body = blocks_body(&hermite->blocks, slot, since_step(hermite, slot));
        vector_set_at(bodies->position, nbody->body[slot], body.position);
        vector_set_at(bodies->velocity, nbody->body[slot], body.velocity);
    }
    for (size_t i = 0; i < nbody->binaries.count; i++) {
        const Binary *binary = &nbody->binaries.items[i];
        nbody_write_binary(nbody, binary, since_step(hermite, binary->slot[0]));
    }
}

static void monitor_steps(Hermite *hermite, uint64_t units, Span *span)
{
    const Blocks *blocks = &hermite->blocks;
    const NBody *nbody = &blocks->nbody;
    const size_t slot = hermite->order[0];
    const StepRate step_rate =
        step_monitor_add(&hermite->monitor, blocks->unit * (double)units, nbody->dynamics->tick);
    if (step_rate != STEPS_NORMAL) {
        nbody_report_rate(nbody, span, step_rate, &blocks->sources, slot,
                          blocks_body(blocks, slot, 0.0));
    }
}

static bool advance(Integrator *integrator, Span *span, Error *error)
{
    (void)error;
    Hermite *hermite = (Hermite *)integrator;
    Blocks *blocks = &hermite->blocks;
    const uint64_t end = hermite->shown + (uint64_t)llround(span->left / blocks->unit);
    if (!hermite->started) {
        hermite->started = true;
        for_each_due(hermite, hermite->count, start_chunk);
        settle(hermite, hermite->count, span);
    }
    size_t work = 0;
    while (hermite->count > 0 && span->halt == HALT_NONE && !hermite->tracer_failed) {
        const uint64_t mask = step_mask(blocks->level[hermite->order[0]]);
        const uint64_t next = (blocks->now | mask) + 1;
        if (next - blocks->now > end - blocks->now) {
            break;
        }
        const size_t due = step_block(hermite, next);
        settle(hermite, due, span);
        monitor_steps(hermite, mask + 1, span);
        work += (due + 1) * (blocks->nbody.sources + PAIRS_PER_STEP);
        if (work > PAIRS_PER_CHUNK && span->halt == HALT_NONE && !hermite->tracer_failed) {
            work = 0;
            if (clock_seconds() > span->deadline) {
                return true;
            }
        }
    }
    const bool halted = span->halt != HALT_NONE || hermite->tracer_failed;
    hermite->shown = halted ? blocks->now : end;
    span->left = blocks->unit * (double)(end - hermite->shown);
    write_bodies(hermite);
    nbody_report_stopped(&blocks->nbody, span);
    return true;
}

static void release(Integrator *integrator)
{
    Hermite *hermite = (Hermite *)integrator;
    Blocks *blocks = &hermite->blocks;
    nbody_release(&blocks->nbody);
    bodies_release(&blocks->sources);
    free(blocks->state.of[0][0]);
    free(blocks->level);
    free(blocks->outcomes);
    free(hermite->order);
    free(hermite->spare);
    free(hermite->since);
}

static bool allocate(Hermite *hermite)
{
    Blocks *blocks = &hermite->blocks;
    const size_t count = hermite->count, sources = blocks->nbody.sources;
    /* An odd number of cache lines, so that the arrays do not all compete for the same sets. */
    const size_t stride = (divide_up(count, HERMITE_PARTS) | 1) * HERMITE_PARTS;
    double *state = blocks->state.of[0][0] = NEW_ARRAY(double, stride * 3 * DERIVATIVES);
    blocks->level = NEW_ARRAY(uint8_t, count);
    blocks->outcomes = NEW_ARRAY(StepResult, count);
    hermite->order = NEW_ARRAY(uint32_t, count);
    hermite->spare = NEW_ARRAY(uint32_t, count);
    hermite->since = NEW_ARRAY(double, sources);
    if (!state || !blocks->level || !blocks->outcomes || !hermite->order || !hermite->spare ||
        !hermite->since || !bodies_reserve(&blocks->sources, round_up(sources, HERMITE_PARTS))) {
        return false;
    }
    for (size_t i = 0; i < (size_t)3 * DERIVATIVES; i++) {
        blocks->state.of[i / 3][i % 3] = state + i * stride;
    }
    return true;
}

static bool start(Integrator *integrator)
{
    Hermite *hermite = (Hermite *)integrator;
    Dynamics *dynamics = integrator->dynamics;
    Blocks *blocks = &hermite->blocks;
    hermite->count = dynamics->bodies->count;
    blocks->kernels = SIMD_SELECT(hermite_kernels, dynamics->compute.simd);
    blocks->unit = ldexp(dynamics->tick, -TICK_LEVEL);
    if (!nbody_start(&blocks->nbody, dynamics, binary_limits) || !allocate(hermite)) {
        return false;
    }
    const size_t sources = blocks->sources.count = blocks->nbody.sources;
    blocks->step_scale = clamp_double(sqrt((double)sources / LARGE_CROWD), SHORTEST_SHARE, 1.0);
    for (size_t slot = 0; slot < round_up(sources, HERMITE_PARTS); slot++) {
        bodies_put(&blocks->sources, slot,
                   slot < sources ? nbody_body(&blocks->nbody, slot) : parked_body());
    }
    for (size_t slot = 0; slot < hermite->count; slot++) {
        hermite->order[slot] = (uint32_t)slot;
    }
    return true;
}

const IntegratorType hermite_integrator = {
    .adaptive = true,
    .gravity_only = true,
    .bytes = sizeof(Hermite),
    .start = start,
    .advance = advance,
    .release = release,
};
