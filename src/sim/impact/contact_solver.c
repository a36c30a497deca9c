#include "sim/impact/contact_solver.h"

#include <stdlib.h>
#include <string.h>

enum {
    ITERATIONS = 8,
    SEPARATIONS = 3,
    BATCHES_PER_CHUNK = 48, /* A few microseconds of an iteration. */
    BODIES_PER_CHUNK = 512,
};

/* An overlap of this share of a chunk's size is left alone, so that resting contacts stay shut. */
#define SLACK 0.005

typedef struct Solving {
    ContactSolver *solver;
    Rigids *rigids;
} Solving;

static void read_bodies(void *context, Chunk chunk)
{
    const Solving *solving = context;
    const Bodies *bodies = &solving->rigids->bodies;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Rigid *rigid = &solving->rigids->list.items[i];
        Matrix leverage;
        for (size_t row = 0; row < 3; row++) {
            leverage.rows[row] = matrix_apply(&rigid->to_world, rigid->agility.rows[row]);
            solving->solver->leverages.items[i].rows[row] =
                quad_of(leverage.rows[row], SLACK * rigid->size);
        }
        solving->solver->before.items[i] =
            (Motion){quad_of(vector_at(bodies->velocity, i), 1.0 / bodies->mass[i]),
                     quad_of(matrix_apply(&leverage, rigid->momentum), 0.0)};
    }
}

static Vector quad_change(Quad from, Quad to)
{
    return vector_subtract(quad_vector(to), quad_vector(from));
}

/* The angular momentum in a body's own axes that has this whirl. The agility is triangular. */
static Vector momentum_of(const Matrix *agility, Vector whirl)
{
    const Vector *rows = agility->rows;
    const double x = whirl.x / rows[0].x;
    const double y = (whirl.y - rows[1].x * x) / rows[1].y;
    return (Vector){x, y, (whirl.z - rows[2].x * x - rows[2].y * y) / rows[2].z};
}

/* Only changes are written back, so a body in free flight keeps all its digits. */
static void write_bodies(void *context, Chunk chunk)
{
    const Solving *solving = context;
    const ContactSolver *solver = solving->solver;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        Rigid *rigid = &solving->rigids->list.items[i];
        const Motion before = solver->before.items[i];
        const Motion after = solver->after.items[i];
        const Motion moving = solver->scratch.items[i];
        vector_add_at(solving->rigids->bodies.velocity, i,
                      quad_change(before.velocity, after.velocity), 1.0);
        const Vector gained = momentum_of(&rigid->agility, quad_change(before.whirl, after.whirl));
        rigid->momentum = vector_add(rigid->momentum, matrix_apply(&rigid->to_world, gained));
        rigid->spin = rigid_spin_at(rigid, &rigid->to_world);

        const double heat = (double)after.whirl.w * after.velocity.w;
        rigid->heat += heat;
        rigid->fresh_heat += heat;
        const Vector spin =
            matrix_apply_back(&rigid->agility, quad_change(after.whirl, moving.whirl));
        solver->nudges.items[i] = (Nudge){quad_change(after.velocity, moving.velocity),
                                          matrix_apply(&rigid->to_world, spin)};
    }
}

/* Kept impulses, bounces at many points at once and a solve cut short can each add energy. With a
 * share s of all the impulses it changes by s * slope + s^2 * curve / 2: this is the largest
 * share, up to 1, for which that is no gain. */
static double harmless_share(const ContactSolver *solver)
{
    double slope = 0.0;
    double curve = 0.0;
    for (size_t i = 0; i < solver->before.count; i++) {
        const Motion before = solver->before.items[i];
        const Vector velocity = quad_change(before.velocity, solver->after.items[i].velocity);
        const Vector whirl = quad_change(before.whirl, solver->after.items[i].whirl);
        const double mass = 1.0 / before.velocity.w;
        slope += mass * vector_dot(quad_vector(before.velocity), velocity) +
                 vector_dot(quad_vector(before.whirl), whirl);
        curve += mass * vector_dot(velocity, velocity) + vector_dot(whirl, whirl);
    }
    return slope + 0.5 * curve <= 0.0 ? 1.0 : max_double(-2.0 * slope / curve, 0.0);
}

static void blend(Motion *blended, const Motion *from, const Motion *to, size_t count, float share)
{
    for (size_t i = 0; i < count; i++) {
        const Quad velocity = from[i].velocity;
        const Quad whirl = from[i].whirl;
        blended[i] = (Motion){
            quad_of(
                vector_along(quad_vector(velocity), quad_change(velocity, to[i].velocity), share),
                velocity.w),
            quad_of(vector_along(quad_vector(whirl), quad_change(whirl, to[i].whirl), share), 0.0)};
    }
}

static void sweep(const Colouring *colouring, Pool *pool, ChunkFunction *kernel, ImpulseJob job,
                  int times)
{
    for (int time = 0; time < times; time++) {
        size_t begin = 0;
        for (size_t colour = 0; colour < colouring->ends.count; colour++) {
            const size_t end = colouring->ends.items[colour];
            job.batches = colouring->batches.items + begin;
            parallel_for(pool, end - begin, BATCHES_PER_CHUNK, kernel, &job);
            begin = end;
        }
    }
}

bool contact_solver_run(ContactSolver *solver, Contacts *contacts, Rigids *rigids,
                        const Material *material, double dt, Compute compute)
{
    const size_t count = rigids->list.count;
    const Colouring *colouring = &solver->colouring;
    if (!LIST_RESIZE(&solver->before, count) || !LIST_RESIZE(&solver->after, count) ||
        !LIST_RESIZE(&solver->scratch, count) || !LIST_RESIZE(&solver->leverages, count) ||
        !LIST_RESIZE(&solver->nudges, count) ||
        !colouring_sort(&solver->colouring, &contacts->list, count)) {
        return false;
    }
    const ImpulseKernels *kernels = SIMD_SELECT(impulse_kernels, compute.simd);
    const Motion *before = solver->before.items;
    Motion *after = solver->after.items;
    Motion *scratch = solver->scratch.items;
    Solving solving = {solver, rigids};
    ImpulseJob job = {.batches = colouring->batches.items,
                      .contacts = contacts->list.items,
                      .motions = after,
                      .leverages = solver->leverages.items,
                      .dt = (float)dt,
                      .restitution = (float)material->restitution,
                      .friction = (float)material->friction,
                      .rest_speed = (float)material->rest_speed};

    parallel_for(compute.pool, count, BODIES_PER_CHUNK, read_bodies, &solving);
    memcpy(after, before, count * sizeof *after);
    parallel_for(compute.pool, colouring->batches.count, BATCHES_PER_CHUNK, kernels->prepare, &job);
    sweep(colouring, compute.pool, kernels->warm, job, 1);
    sweep(colouring, compute.pool, kernels->iterate, job, ITERATIONS);
    job.share = (float)harmless_share(solver);
    blend(after, before, after, count, job.share);

    job.motions = scratch;
    blend(scratch, before, after, count, 0.5f);
    sweep(colouring, compute.pool, kernels->record, job, 1);
    for (size_t i = 0; i < count; i++) {
        after[i].whirl.w = scratch[i].whirl.w;
        scratch[i] = after[i];
    }
    sweep(colouring, compute.pool, kernels->separate, job, SEPARATIONS);
    parallel_for(compute.pool, count, BODIES_PER_CHUNK, write_bodies, &solving);
    return true;
}

void contact_solver_release(ContactSolver *solver)
{
    colouring_release(&solver->colouring);
    free(solver->nudges.items);
    free(solver->before.items);
    free(solver->after.items);
    free(solver->scratch.items);
    free(solver->leverages.items);
    *solver = (ContactSolver){0};
}
