#include "physics/integrators/radau_tracers.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

enum {
    GROUP_SIZE = 16,
    GROUPS_PER_CHUNK = 32,
    STEPS_PER_CALL = 64,
};

/* Between steps of the sources a tracer keeps its state and no terms, which would triple it. */
typedef struct Group {
    double position[3][GROUP_SIZE], position_low[3][GROUP_SIZE];
    double velocity[3][GROUP_SIZE], velocity_low[3][GROUP_SIZE];
    double time; /* Into the sources' step. */
    StepMonitor monitor;
    bool failed;
} Group;

/* One thread's. */
typedef struct Workspace {
    RadauSet group;
    RadauSet seen;  /* The sources as this group sees them: a near binary is two bodies. */
    double *shifts; /* Theirs, at each node. */
} Workspace;

struct RadauTracers {
    NBody *nbody;
    const RadauKernels *kernels;
    const RadauScheme *scheme;
    const RadauSet *sources;
    Group *groups;
    size_t group_count;
    Workspace *workspaces;
    size_t workspace_count;
    double step;
    bool failed;
};

static size_t size_of(const RadauTracers *tracers, size_t group)
{
    return min_size(GROUP_SIZE, tracers->nbody->tracers - group * GROUP_SIZE);
}

static void load(const RadauTracers *tracers, size_t index, RadauSet *set)
{
    const NBody *nbody = tracers->nbody;
    const Group *group = &tracers->groups[index];
    const Bodies *bodies = nbody->dynamics->bodies;
    set->bodies.count = size_of(tracers, index);
    memcpy(set->bodies.position[0], group->position, sizeof group->position);
    memcpy(set->bodies.velocity[0], group->velocity, sizeof group->velocity);
    memcpy(set->position_low, group->position_low, sizeof group->position_low);
    memcpy(set->velocity_low, group->velocity_low, sizeof group->velocity_low);
    for (size_t lane = 0; lane < set->bodies.count; lane++) {
        const size_t tracer = index * GROUP_SIZE + lane;
        const size_t body = nbody->body[nbody->sources + tracer];
        set->bodies.radius[lane] = nbody->dynamics->collides ? bodies->radius[body] : 0.0;
        set->mobile[lane] = !bodies->fixed[body] && nbody->halts[tracer].halt == HALT_NONE;
    }
}

static void store(Group *group, const RadauSet *set)
{
    memcpy(group->position, set->bodies.position[0], sizeof group->position);
    memcpy(group->velocity, set->bodies.velocity[0], sizeof group->velocity);
    memcpy(group->position_low, set->position_low, sizeof group->position_low);
    memcpy(group->velocity_low, set->velocity_low, sizeof group->velocity_low);
}

static bool is_near(const Binary *binary, const Workspace *work, Vector center)
{
    for (size_t lane = 0; lane < work->group.bodies.count; lane++) {
        const Vector position = vector_at(work->group.bodies.position, lane);
        if (work->group.mobile[lane] > 0.0 &&
            binary_is_near(binary, vector_subtract(position, center))) {
            return true;
        }
    }
    return false;
}

/* Puts a binary's members in place of its centre, in one node's shifts. */
static void resolve(const Binary *binary, double time, RadauSet *seen, double *shift, bool start)
{
    const BinaryOffsets offsets = binary_offsets(binary, time);
    const Body center = bodies_at(&seen->bodies, binary->slot[0]);
    const Vector moved = radau_vector(shift, seen->stride, binary->slot[0]);
    double *const axes[3] = {shift, shift + seen->stride, shift + 2 * seen->stride};
    for (int member = 0; member < 2; member++) {
        const size_t slot = binary->slot[member];
        vector_set_at(axes, slot, vector_add(moved, offsets.position[member]));
        if (start) {
            vector_set_at(seen->bodies.position, slot, center.position);
            vector_set_at(seen->bodies.velocity, slot,
                          vector_add(center.velocity, offsets.velocity[member]));
            seen->bodies.mass[slot] = binary->mass[member];
        }
    }
}

/* Sets out the sources at one node, `time` into their step. Node 0 comes first, and returns the
 * least that the square of the group's rate may be taken as. */
static double look(const RadauTracers *tracers, Workspace *work, int node, double time)
{
    const RadauSet *sources = tracers->sources;
    const BinaryList *binaries = &tracers->nbody->binaries;
    RadauSet *seen = &work->seen;
    double *shift = work->shifts + (size_t)node * 3 * seen->stride;
    const RadauWeights weights = time == tracers->scheme->at[node].fraction * tracers->step
                                     ? tracers->scheme->at[node]
                                     : radau_weights(tracers->scheme, time / tracers->step);
    tracers->kernels->interpolate(&weights, sources, tracers->step, shift,
                                  node == 0 ? seen->bodies.velocity[0] : NULL);
    if (node == 0) {
        const size_t bytes = seen->stride * sizeof(double);
        memcpy(seen->bodies.position[0], sources->bodies.position[0], 3 * bytes);
        memcpy(seen->bodies.mass, sources->bodies.mass, bytes);
        memcpy(seen->bodies.radius, sources->bodies.radius, bytes);
    }
    double rate_square = 0.0;
    for (const Binary *binary = binaries->items; binary < binaries->items + binaries->count;
         binary++) {
        const Vector center = vector_add(vector_at(seen->bodies.position, binary->slot[0]),
                                         radau_vector(shift, seen->stride, binary->slot[0]));
        if (node == 0 ? is_near(binary, work, center) : seen->bodies.mass[binary->slot[1]] > 0.0) {
            resolve(binary, time, seen, shift, node == 0);
            rate_square = max_double(binary_rate_square(binary), rate_square);
        }
    }
    return rate_square;
}

/* The source that a tracer touches, or else its partner, and its orbit about that. */
static size_t find_host(const Workspace *work, size_t lane, Orbit *orbit)
{
    const RadauSet *set = &work->group, *seen = &work->seen;
    const Body tracer = bodies_at(&set->bodies, lane);
    const Vector low = radau_vector(set->position_low, set->stride, lane);
    size_t host = 0;
    double nearest = INFINITY;
    for (size_t slot = 0; slot < seen->bodies.count; slot++) {
        const Body source = bodies_at(&seen->bodies, slot);
        const Orbit about = {
            source.mass,
            vector_add(vector_subtract(tracer.position, source.position),
                       vector_subtract(low, radau_vector(work->shifts, seen->stride, slot))),
            vector_subtract(tracer.velocity, source.velocity)};
        const double gap = vector_length(about.position) - source.radius;
        if (gap < nearest) {
            nearest = gap;
            host = slot;
            *orbit = about;
        }
    }
    return host;
}

static void stop_tracer(RadauTracers *tracers, size_t index, Workspace *work, size_t lane,
                        Halt halt)
{
    Orbit orbit;
    const size_t host = find_host(work, lane, &orbit);
    tracers->nbody->halts[index * GROUP_SIZE + lane] = (TracerHalt){halt, (uint32_t)host};
    tracers->groups[index].failed |= halt != HALT_CONTACT;
    work->group.mobile[lane] = 0.0;
    vector_set_at(work->group.bodies.velocity, lane, (Vector){0});
}

/* After find_rates: deals with a tracer that touches a source or plunges at one, if there is one.
 */
static bool mend_close_pass(RadauTracers *tracers, size_t index, Workspace *work)
{
    const NBody *nbody = tracers->nbody;
    RadauSet *set = &work->group;
    for (size_t lane = 0; lane < set->bodies.count; lane++) {
        if (set->touches[lane] > 0.0 && nbody_checks_contact(nbody)) {
            stop_tracer(tracers, index, work, lane, nbody_contact_halt(nbody));
            return true;
        }
        if (!nbody_is_tight(nbody, set->rate[lane])) {
            continue;
        }
        Orbit before;
        const Body host = bodies_at(&work->seen.bodies, find_host(work, lane, &before));
        Orbit after = before;
        const Encounter encounter = binary_swing(
            &after, host.position, host.radius + set->bodies.radius[lane], nbody->limits);
        if (encounter == ENCOUNTER_MEETING) {
            stop_tracer(tracers, index, work, lane, nbody_contact_halt(nbody));
        } else if (encounter == ENCOUNTER_TIGHT) {
            radau_set_nudge(set, lane, vector_subtract(after.position, before.position),
                            vector_subtract(after.velocity, before.velocity));
        }
        if (encounter != ENCOUNTER_LOOSE) {
            return true;
        }
    }
    return false;
}

/* Returns the step's length, or 0 if something else had to be done first. */
static double step_group(RadauTracers *tracers, size_t index, Workspace *work, double previous)
{
    Group *group = &tracers->groups[index];
    RadauSet *set = &work->group;
    const RadauSources sources = {&work->seen.bodies, work->shifts, work->seen.stride,
                                  3 * work->seen.stride, tracers->nbody->softening_square};
    const double least = look(tracers, work, 0, group->time);
    tracers->kernels->find_rates(set, &sources);
    if (mend_close_pass(tracers, index, work)) {
        return 0.0;
    }
    const size_t fastest = radau_set_fastest(set);
    const double rate_square = max_double(set->rate[fastest], least);
    const double left = tracers->step - group->time;
    const double wanted = radau_step_for(rate_square, INFINITY, left);
    const double end = wanted == left ? tracers->step : group->time + wanted;
    const double step = end - group->time;
    if (wanted < left &&
        step_monitor_add(&group->monitor, step, tracers->nbody->dynamics->tick) == STEPS_STALLED) {
        stop_tracer(tracers, index, work, fastest, HALT_STALL);
        return 0.0;
    }
    for (int node = 1; node < RADAU_NODES; node++) {
        look(tracers, work, node, group->time + tracers->scheme->at[node].fraction * step);
    }
    radau_set_solve(tracers->kernels, tracers->scheme, set, &sources, step, previous, rate_square);
    tracers->kernels->finish(tracers->scheme, set, step);
    group->time = end;
    return step;
}

static void cross_groups(void *context, Chunk chunk)
{
    RadauTracers *tracers = context;
    Workspace *work = &tracers->workspaces[chunk.worker];
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        Group *group = &tracers->groups[index];
        if (group->time == tracers->step) {
            continue;
        }
        load(tracers, index, &work->group);
        double previous = 0.0;
        for (int i = 0; i < STEPS_PER_CALL && group->time < tracers->step; i++) {
            previous = step_group(tracers, index, work, previous);
        }
        store(group, &work->group);
    }
}

bool radau_tracers_cross(RadauTracers *tracers, double step)
{
    tracers->step = step;
    parallel_for(tracers->nbody->dynamics->compute.pool, tracers->group_count, GROUPS_PER_CHUNK,
                 cross_groups, tracers);
    for (size_t index = 0; index < tracers->group_count; index++) {
        if (tracers->groups[index].time < step) {
            return false;
        }
    }
    for (size_t index = 0; index < tracers->group_count; index++) {
        tracers->groups[index].time = 0.0;
        tracers->failed |= tracers->groups[index].failed;
    }
    return true;
}

bool radau_tracers_failed(const RadauTracers *tracers)
{
    return tracers->failed;
}

void radau_tracers_write(const RadauTracers *tracers)
{
    const NBody *nbody = tracers->nbody;
    Bodies *bodies = nbody->dynamics->bodies;
    for (size_t i = 0; i < nbody->tracers; i++) {
        const Group *group = &tracers->groups[i / GROUP_SIZE];
        const size_t body = nbody->body[nbody->sources + i];
        for (size_t axis = 0; axis < 3; axis++) {
            bodies->position[axis][body] = group->position[axis][i % GROUP_SIZE];
            bodies->velocity[axis][body] = group->velocity[axis][i % GROUP_SIZE];
        }
    }
}

static bool start(RadauTracers *tracers)
{
    const NBody *nbody = tracers->nbody;
    const Bodies *bodies = nbody->dynamics->bodies;
    const size_t threads = pool_threads(nbody->dynamics->compute.pool);
    tracers->groups = NEW_ARRAY(Group, tracers->group_count);
    tracers->workspaces = NEW_ARRAY(Workspace, threads);
    if (!tracers->groups || !tracers->workspaces) {
        return false;
    }
    tracers->workspace_count = nbody->tracers > 0 ? threads : 0;
    for (size_t i = 0; i < tracers->workspace_count; i++) {
        Workspace *work = &tracers->workspaces[i];
        work->shifts = NEW_ARRAY(double, RADAU_NODES * 3 * tracers->sources->stride);
        if (!work->shifts || !radau_set_start(&work->group, GROUP_SIZE) ||
            !radau_set_start(&work->seen, nbody->sources)) {
            return false;
        }
    }
    for (size_t i = 0; i < nbody->tracers; i++) {
        Group *group = &tracers->groups[i / GROUP_SIZE];
        const size_t body = nbody->body[nbody->sources + i];
        for (size_t axis = 0; axis < 3; axis++) {
            group->position[axis][i % GROUP_SIZE] = bodies->position[axis][body];
            group->velocity[axis][i % GROUP_SIZE] = bodies->velocity[axis][body];
        }
    }
    return true;
}

RadauTracers *radau_tracers_create(NBody *nbody, const RadauScheme *scheme, const RadauSet *sources)
{
    RadauTracers *tracers = malloc(sizeof *tracers);
    if (!tracers) {
        return NULL;
    }
    *tracers = (RadauTracers){.nbody = nbody,
                              .kernels = SIMD_SELECT(radau_kernels, nbody->dynamics->compute.simd),
                              .scheme = scheme,
                              .sources = sources,
                              .group_count = divide_up(nbody->tracers, GROUP_SIZE)};
    if (!start(tracers)) {
        radau_tracers_destroy(tracers);
        return NULL;
    }
    return tracers;
}

void radau_tracers_destroy(RadauTracers *tracers)
{
    if (!tracers) {
        return;
    }
    for (size_t i = 0; i < tracers->workspace_count; i++) {
        radau_set_release(&tracers->workspaces[i].group);
        radau_set_release(&tracers->workspaces[i].seen);
        free(tracers->workspaces[i].shifts);
    }
    free(tracers->workspaces);
    free(tracers->groups);
    free(tracers);
}
