#include "models/impact/rigid/impulse_kernel.h"

#include "models/impact/rigid/quad_lanes.h"

/* The share of an overlap that one step takes away. */
static const float SEPARATION_RATE = 0.5f;

/* One direction in which a contact pushes, or twists. */
typedef struct Row {
    VectorLanes first; /* The change of each body's scaled spin for a unit impulse. */
    VectorLanes second;
    FloatLanes mass; /* The impulse that changes the speed by 1; 0 for a point that is not there. */
    FloatLanes impulse;
} Row;

/* Each point pushes along the normal. Friction acts at their middle: along two tangents, and as a
 * twist about the normal. */
typedef struct Constraint {
    VectorLanes normal;
    VectorLanes tangents[2];
    FloatLanes spread; /* The lever of the twist. */
    Row slides[2];
    Row twist;
    struct {
        Row row;
        FloatLanes least_speed;
        FloatLanes parting_speed; /* The least at which it does not sink in. */
        FloatLanes parting_impulse;
    } points[MAX_POINTS];
} __attribute__((may_alias)) Constraint;

_Static_assert(sizeof(Constraint) / LANES * BATCH_WIDTH <= sizeof(((Batch *)0)->work), "no room");

typedef struct Pair {
    QuadLanes velocities[2];
    QuadLanes scaled_spins[2];
} Pair;

/* As much of a batch as fits this build's lanes. */
typedef struct Slice {
    Constraint *constraint;
    const uint32_t *contacts;
    const uint32_t *firsts;
    const uint32_t *seconds;
    size_t points;
    bool *struck;
} Slice;

SPECIALIZED Pair load_pair(const Motion *motions, Slice slice)
{
    return (Pair){
        {QUADS_LOAD(motions, velocity, slice.firsts), QUADS_LOAD(motions, velocity, slice.seconds)},
        {QUADS_LOAD(motions, scaled_spin, slice.firsts),
         QUADS_LOAD(motions, scaled_spin, slice.seconds)}};
}

SPECIALIZED void store_pair(Motion *motions, Slice slice, const Pair *pair)
{
    QUADS_STORE(motions, velocity, slice.firsts, pair->velocities[0]);
    QUADS_STORE(motions, velocity, slice.seconds, pair->velocities[1]);
    QUADS_STORE(motions, scaled_spin, slice.firsts, pair->scaled_spins[0]);
    QUADS_STORE(motions, scaled_spin, slice.seconds, pair->scaled_spins[1]);
}

SPECIALIZED FloatLanes linear_speed(const Pair *pair, VectorLanes direction)
{
    return vector_lanes_dot(vector_lanes_subtract(pair->velocities[1].xyz, pair->velocities[0].xyz),
                            direction);
}

SPECIALIZED FloatLanes angular_speed(const Pair *pair, const Row *row)
{
    return vector_lanes_dot(pair->scaled_spins[1].xyz, row->second) -
           vector_lanes_dot(pair->scaled_spins[0].xyz, row->first);
}

SPECIALIZED FloatLanes row_speed(const Pair *pair, const Row *row, VectorLanes direction)
{
    return linear_speed(pair, direction) + angular_speed(pair, row);
}

SPECIALIZED void push(Pair *pair, VectorLanes direction, FloatLanes impulse)
{
    QuadLanes *bodies = pair->velocities;
    bodies[0].xyz =
        vector_lanes_subtract(bodies[0].xyz, vector_lanes_scale(direction, impulse * bodies[0].w));
    bodies[1].xyz = vector_lanes_along(bodies[1].xyz, direction, impulse * bodies[1].w);
}

SPECIALIZED void turn(Pair *pair, const Row *row, FloatLanes impulse)
{
    QuadLanes *bodies = pair->scaled_spins;
    bodies[0].xyz = vector_lanes_subtract(bodies[0].xyz, vector_lanes_scale(row->first, impulse));
    bodies[1].xyz = vector_lanes_along(bodies[1].xyz, row->second, impulse);
}

/* What a row needs to know of its two bodies. */
typedef struct Levers {
    VectorLanes first[3];
    VectorLanes second[3];
    VectorLanes offset;
    FloatLanes lightness; /* The sum of 1 / mass. */
    FloatLanes slack;
} Levers;

SPECIALIZED Levers load_levers(const ImpulseJob *job, Slice slice, const Pair *pair)
{
    Levers levers = {.offset = QUADS_LOAD(job->contacts, offset, slice.contacts).xyz,
                     .lightness = pair->velocities[0].w + pair->velocities[1].w};
    for (size_t i = 3; i-- > 0;) {
        const QuadLanes first = QUADS_LOAD(job->inverse_inertias, rows[i], slice.firsts);
        const QuadLanes second = QUADS_LOAD(job->inverse_inertias, rows[i], slice.seconds);
        levers.first[i] = first.xyz;
        levers.second[i] = second.xyz;
        levers.slack = lanes_min(first.w, second.w);
    }
    return levers;
}

SPECIALIZED Row make_row(const Levers *levers, VectorLanes first_torque, VectorLanes second_torque,
                         FloatLanes lightness, FloatLanes impulse)
{
    const VectorLanes first = vector_lanes_apply(levers->first, first_torque);
    const VectorLanes second = vector_lanes_apply(levers->second, second_torque);
    return (Row){
        first, second,
        1.0f / (lightness + vector_lanes_dot(first, first) + vector_lanes_dot(second, second)),
        impulse};
}

SPECIALIZED Row push_row(const Levers *levers, VectorLanes arm, VectorLanes direction,
                         FloatLanes impulse)
{
    return make_row(levers, vector_lanes_cross(arm, direction),
                    vector_lanes_cross(vector_lanes_subtract(arm, levers->offset), direction),
                    levers->lightness, impulse);
}

/* Duff and others, "Building an orthonormal basis, revisited", 2017. */
SPECIALIZED void find_tangents(VectorLanes n, VectorLanes tangents[2])
{
    const FloatLanes sign = lanes_select(n.z < 0.0f, lanes_splat(-1.0f), lanes_splat(1.0f));
    const FloatLanes a = -1.0f / (sign + n.z);
    const FloatLanes b = n.x * n.y * a;
    tangents[0] = (VectorLanes){1.0f + sign * n.x * n.x * a, sign * b, -sign * n.x};
    tangents[1] = (VectorLanes){b, sign + n.y * n.y * a, -n.y};
}

/* A point that is still apart may close its gap and no more. One that would hit hard in this step
 * stops now, so that all of its speed is in one blow. */
SPECIALIZED void prepare_slice(const ImpulseJob *job, Slice slice)
{
    Constraint *constraint = slice.constraint;
    const Pair pair = load_pair(job->motions, slice);
    const Levers levers = load_levers(job, slice, &pair);
    const QuadLanes normal = QUADS_LOAD(job->contacts, normal, slice.contacts);
    const QuadLanes kept = QUADS_LOAD(job->contacts, loads, slice.contacts);
    const FloatLanes loads[MAX_POINTS] = {kept.xyz.x, kept.xyz.y, kept.xyz.z, kept.w};
    const FloatLanes zero = {0};
    const float rate = 1.0f / job->dt;
    *slice.struck = false;
    VectorLanes middle = {0};
    FloatLanes squares = {0};
    FloatLanes total = {0};
    for (size_t i = 0; i < slice.points; i++) {
        const QuadLanes arm = QUADS_LOAD(job->contacts, arms[i], slice.contacts);
        const IntLanes present = normal.w > (float)i;
        Row row = push_row(&levers, arm.xyz, normal.xyz, loads[i] * job->dt);
        row.mass = lanes_select(present, row.mass, zero);
        const FloatLanes speed = row_speed(&pair, &row, normal.xyz);
        const FloatLanes closing = -rate * lanes_max(arm.w, zero);
        const IntLanes hits = (speed < -job->rest_speed) & (speed < closing);
        const FloatLanes room = arm.w + levers.slack;
        constraint->points[i].row = row;
        constraint->points[i].least_speed = lanes_select(hits, zero, closing);
        constraint->points[i].parting_impulse = zero;
        constraint->points[i].parting_speed = -rate * lanes_max(room, SEPARATION_RATE * room);

        /* Friction acts among the points that touch, not those that hover within the margin. */
        const FloatLanes height = lanes_max(arm.w, zero) + levers.slack;
        const FloatLanes weight = lanes_select(present, 1.0f / (height * height), zero);
        middle = vector_lanes_along(middle, arm.xyz, weight);
        squares += weight * vector_lanes_dot(arm.xyz, arm.xyz);
        total += weight;
    }
    middle = vector_lanes_scale(middle, 1.0f / total);

    const QuadLanes grip = QUADS_LOAD(job->contacts, grip, slice.contacts);
    constraint->normal = normal.xyz;
    constraint->spread =
        lanes_sqrt(lanes_max(squares / total - vector_lanes_dot(middle, middle), zero));
    find_tangents(normal.xyz, constraint->tangents);
    for (size_t i = 0; i < 2; i++) {
        const VectorLanes tangent = constraint->tangents[i];
        constraint->slides[i] =
            push_row(&levers, middle, tangent, vector_lanes_dot(grip.xyz, tangent) * job->dt);
    }
    /* One mass for both, so that sliding friction comes to oppose the slip itself. */
    constraint->slides[0].mass = constraint->slides[1].mass =
        lanes_min(constraint->slides[0].mass, constraint->slides[1].mass);
    constraint->twist = make_row(&levers, normal.xyz, normal.xyz, zero, grip.w * job->dt);
}

SPECIALIZED void warm_slice(const ImpulseJob *job, Slice slice)
{
    const Constraint *constraint = slice.constraint;
    Pair pair = load_pair(job->motions, slice);
    FloatLanes load = {0};
    for (size_t i = 0; i < slice.points; i++) {
        const Row *row = &constraint->points[i].row;
        turn(&pair, row, row->impulse);
        load += row->impulse;
    }
    push(&pair, constraint->normal, load);
    for (size_t i = 0; i < 2; i++) {
        push(&pair, constraint->tangents[i], constraint->slides[i].impulse);
        turn(&pair, &constraint->slides[i], constraint->slides[i].impulse);
    }
    turn(&pair, &constraint->twist, constraint->twist.impulse);
    store_pair(job->motions, slice, &pair);
}

/* Pushes, and never pulls, until each point parts at its speed. Returns their whole impulse. */
SPECIALIZED FloatLanes solve_points(Pair *pair, Slice slice, bool separating)
{
    Constraint *constraint = slice.constraint;
    const FloatLanes lightness = pair->velocities[0].w + pair->velocities[1].w;
    const FloatLanes speed = linear_speed(pair, constraint->normal);
    FloatLanes added = {0};
    FloatLanes load = {0};
    for (size_t i = 0; i < slice.points; i++) {
        Row *row = &constraint->points[i].row;
        const FloatLanes wanted =
            separating ? constraint->points[i].parting_speed : constraint->points[i].least_speed;
        FloatLanes *impulse = separating ? &constraint->points[i].parting_impulse : &row->impulse;
        const FloatLanes lack = wanted - speed - added * lightness - angular_speed(pair, row);
        const FloatLanes change = lanes_max(lack * row->mass, -*impulse);
        turn(pair, row, change);
        *impulse += change;
        added += change;
        load += *impulse;
    }
    push(pair, constraint->normal, added);
    return load;
}

SPECIALIZED void solve_friction(Pair *pair, Constraint *constraint, FloatLanes limit)
{
    Row *twist = &constraint->twist;
    const FloatLanes most = limit * constraint->spread;
    const FloatLanes torque = twist->impulse - twist->mass * angular_speed(pair, twist);
    const FloatLanes allowed = lanes_min(lanes_max(torque, -most), most);
    turn(pair, twist, allowed - twist->impulse);
    twist->impulse = allowed;

    FloatLanes wanted[2];
    for (size_t i = 0; i < 2; i++) {
        const Row *row = &constraint->slides[i];
        wanted[i] = row->impulse - row->mass * row_speed(pair, row, constraint->tangents[i]);
    }
    const FloatLanes length = lanes_sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]);
    const FloatLanes share = lanes_min(limit / length, lanes_splat(1.0f));
    for (size_t i = 0; i < 2; i++) {
        Row *row = &constraint->slides[i];
        const FloatLanes change = wanted[i] * share - row->impulse;
        push(pair, constraint->tangents[i], change);
        turn(pair, row, change);
        row->impulse = wanted[i] * share;
    }
}

SPECIALIZED void iterate_slice(const ImpulseJob *job, Slice slice)
{
    Pair pair = load_pair(job->motions, slice);
    const FloatLanes load = solve_points(&pair, slice, false);
    solve_friction(&pair, slice.constraint, job->friction * load);
    store_pair(job->motions, slice, &pair);
}

SPECIALIZED void rebound_slice(const ImpulseJob *job, Slice slice)
{
    Pair pair = load_pair(job->motions, slice);
    solve_points(&pair, slice, false);
    store_pair(job->motions, slice, &pair);
}

SPECIALIZED void separate_slice(const ImpulseJob *job, Slice slice)
{
    Pair pair = load_pair(job->motions, slice);
    solve_points(&pair, slice, true);
    store_pair(job->motions, slice, &pair);
}

/* An impulse's work is itself times the mean of the speeds before and after. Bearing a weight
 * takes back what gravity gave within the step, and that is no heat. */
SPECIALIZED FloatLanes heat_made(const ImpulseJob *job, Slice slice, const Pair *mean)
{
    const Constraint *constraint = slice.constraint;
    FloatLanes work = constraint->twist.impulse * angular_speed(mean, &constraint->twist);
    for (size_t i = 0; i < 2; i++) {
        const Row *row = &constraint->slides[i];
        work += row->impulse * row_speed(mean, row, constraint->tangents[i]);
    }
    for (size_t i = 0; i < slice.points; i++) {
        const Row *row = &constraint->points[i].row;
        work += row->impulse * (row_speed(mean, row, constraint->normal) + 0.5f * job->rest_speed);
    }
    return lanes_max(-work, (FloatLanes){0});
}

/* A blow is over when the step is, so only the share `trusted` of the new impulses is kept. A load
 * that lasts is still learnt, in a few steps. */
SPECIALIZED void keep_impulses(const ImpulseJob *job, Slice slice, QuadLanes old_loads,
                               FloatLanes trusted)
{
    const Constraint *constraint = slice.constraint;
    const FloatLanes rate = trusted * (job->share / job->dt);
    FloatLanes loads[MAX_POINTS] = {old_loads.xyz.x, old_loads.xyz.y, old_loads.xyz.z, old_loads.w};
    for (size_t i = 0; i < slice.points; i++) {
        loads[i] = loads[i] * (1.0f - trusted) + constraint->points[i].row.impulse * rate;
    }
    QUADS_STORE(job->contacts, loads, slice.contacts,
                (QuadLanes){{loads[0], loads[1], loads[2]}, loads[3]});
    const QuadLanes grip = {
        vector_lanes_along(
            vector_lanes_scale(constraint->tangents[0], constraint->slides[0].impulse * rate),
            constraint->tangents[1], constraint->slides[1].impulse * rate),
        constraint->twist.impulse * rate};
    QUADS_STORE(job->contacts, grip, slice.contacts, grip);
}

/* A contact that took a blow is to part as fast as that blow would drive its two bodies apart if
 * they were alone. For two that are alone, that is the blow over again. In a packed pile it is the
 * release of a shock, which throws the whole outwards. */
SPECIALIZED void aim_rebound(Slice slice, const Pair *bodies, IntLanes struck)
{
    Constraint *constraint = slice.constraint;
    const FloatLanes zero = {0};
    Pair alone = {.velocities = {{.w = bodies->velocities[0].w}, {.w = bodies->velocities[1].w}}};
    for (size_t i = 0; i < slice.points; i++) {
        Row *row = &constraint->points[i].row;
        row->impulse = lanes_select(struck, row->impulse, zero);
        push(&alone, constraint->normal, row->impulse);
        turn(&alone, row, row->impulse);
    }
    for (size_t i = 0; i < slice.points; i++) {
        const Row *row = &constraint->points[i].row;
        constraint->points[i].least_speed =
            lanes_select(row->impulse > 0.0f, row_speed(&alone, row, constraint->normal),
                         constraint->points[i].least_speed);
    }
    constraint->slides[0].impulse = constraint->slides[1].impulse = zero;
    constraint->twist.impulse = zero;
}

SPECIALIZED void record_slice(const ImpulseJob *job, Slice slice)
{
    Pair pair = load_pair(job->motions, slice);
    const FloatLanes heat = 0.5f * heat_made(job, slice, &pair);
    pair.scaled_spins[0].w += heat;
    pair.scaled_spins[1].w += heat;
    QUADS_STORE(job->motions, scaled_spin, slice.firsts, pair.scaled_spins[0]);
    QUADS_STORE(job->motions, scaled_spin, slice.seconds, pair.scaled_spins[1]);

    const QuadLanes loads = QUADS_LOAD(job->contacts, loads, slice.contacts);
    FloatLanes blow = -job->dt * (loads.xyz.x + loads.xyz.y + loads.xyz.z + loads.w);
    for (size_t i = 0; i < slice.points; i++) {
        blow += slice.constraint->points[i].row.impulse;
    }
    const FloatLanes jolt = blow * (pair.velocities[0].w + pair.velocities[1].w);
    const IntLanes struck = jolt > job->rest_speed;
    *slice.struck |= lanes_bits(struck) != 0;
    keep_impulses(job, slice, loads,
                  lanes_select(struck, job->rest_speed / jolt, lanes_splat(1.0f)));
    aim_rebound(slice, &pair, struck);
}

/* Slices of padding alone are skipped: they would apply the last contact again. */
#define OVER_SLICES(name)                                                                          \
    static void name(void *context, Chunk chunk)                                                   \
    {                                                                                              \
        const ImpulseJob job = *(const ImpulseJob *)context;                                       \
        for (Batch *batch = job.batches + chunk.begin; batch < job.batches + chunk.end; batch++) { \
            for (size_t lane = 0; lane < batch->count; lane += LANES) {                            \
                name##_slice(&job, (Slice){(Constraint *)(void *)batch->work + lane / LANES,       \
                                           batch->contacts + lane, batch->firsts + lane,           \
                                           batch->seconds + lane, batch->points, &batch->struck}); \
            }                                                                                      \
        }                                                                                          \
    }

OVER_SLICES(prepare)
OVER_SLICES(warm)
OVER_SLICES(iterate)
OVER_SLICES(record)
OVER_SLICES(rebound)
OVER_SLICES(separate)

const ImpulseKernels SIMD_NAME(impulse_kernels) = {prepare, warm,    iterate,
                                                   record,  rebound, separate};
