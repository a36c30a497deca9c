#include "models/impact/rigid/contact_solver.h"

#include <stdlib.h>
#include <string.h>

enum {
    ITERATIONS = 6,
    REBOUNDS = 3,
    SEPARATIONS = 2,
    BATCHES_PER_CHUNK = 48, /* A few microseconds of an iteration. */
    BODIES_PER_CHUNK = 512,
};

/* An overlap of this share of a chunk's size is left alone, so that resting contacts stay shut. */
#define SLACK 0.005

typedef struct Solving {
    ContactSolver *solver;
    Rigids *rigids;
    const ImpulseKernels *kernels;
    Pool *pool;
    ImpulseJob job;
} Solving;

static void read_bodies(void *context, Chunk chunk)
{
    const Solving *solving = context;
    const Bodies *bodies = &solving->rigids->bodies;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Rigid *rigid = &solving->rigids->list.items[i];
        Matrix inverse_inertia;
        for (size_t row = 0; row < 3; row++) {
            inverse_inertia.rows[row] =
                matrix_apply(&rigid->to_world, rigid->inverse_root_inertia.rows[row]);
            solving->solver->inverse_inertias.items[i].rows[row] =
                quad_of(inverse_inertia.rows[row], SLACK * rigid->size);
        }
        solving->solver->before.items[i] =
            (Motion){quad_of(vector_at(bodies->velocity, i), 1.0 / bodies->mass[i]),
                     quad_of(matrix_apply(&inverse_inertia, rigid->momentum), 0.0)};
    }
}

static Vector quad_change(Quad from, Quad to)
{
    return vector_subtract(quad_vector(to), quad_vector(from));
}

/* The angular momentum in a body's own axes that has this scaled spin. The inverse root inertia is
 * triangular. */
static Vector momentum_of(const Matrix *inverse_root_inertia, Vector scaled_spin)
{
    const Vector *rows = inverse_root_inertia->rows;
    const double x = scaled_spin.x / rows[0].x;
    const double y = (scaled_spin.y - rows[1].x * x) / rows[1].y;
    return (Vector){x, y, (scaled_spin.z - rows[2].x * x - rows[2].y * y) / rows[2].z};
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
        const Vector gained = momentum_of(&rigid->inverse_root_inertia,
                                          quad_change(before.scaled_spin, after.scaled_spin));
        rigid->momentum = vector_add(rigid->momentum, matrix_apply(&rigid->to_world, gained));
        rigid->spin = rigid_spin_at(rigid, &rigid->to_world);

        const double heat = (double)after.scaled_spin.w * after.velocity.w;
        rigid->heat += heat;
        rigid->fresh_heat += heat;
        const Vector spin = matrix_apply_back(&rigid->inverse_root_inertia,
                                              quad_change(after.scaled_spin, moving.scaled_spin));
        solver->pseudo_velocities.items[i] = (PseudoVelocity){
            quad_change(after.velocity, moving.velocity), matrix_apply(&rigid->to_world, spin)};
    }
}

/* A share s of some changes of motion changes the kinetic energy by s slope + s^2 curve / 2. */
typedef struct Parabola {
    double slope;
    double curve;
} Parabola;

static Parabola energy_change(const MotionList *from, const Motion *changes)
{
    Parabola parabola = {0};
    for (size_t i = 0; i < from->count; i++) {
        const Motion motion = from->items[i];
        const Vector velocity = quad_vector(changes[i].velocity);
        const Vector scaled_spin = quad_vector(changes[i].scaled_spin);
        const double mass = 1.0 / motion.velocity.w;
        parabola.slope += mass * vector_dot(quad_vector(motion.velocity), velocity) +
                          vector_dot(quad_vector(motion.scaled_spin), scaled_spin);
        parabola.curve +=
            mass * vector_dot(velocity, velocity) + vector_dot(scaled_spin, scaled_spin);
    }
    return parabola;
}

static double parabola_at(Parabola parabola, double share)
{
    return share * (parabola.slope + 0.5 * share * parabola.curve);
}

/* The largest share, up to `most`, that gains no more than `allowed`. */
static double largest_share(Parabola parabola, double allowed, double most)
{
    if (parabola_at(parabola, most) <= allowed) {
        return most;
    }
    const double root = sqrt(parabola.slope * parabola.slope + 2.0 * parabola.curve * allowed);
    return (root - parabola.slope) / parabola.curve;
}

static Quad quad_along(Quad from, Quad change, float share)
{
    return (Quad){from.x + share * change.x, from.y + share * change.y, from.z + share * change.z,
                  from.w};
}

/* Masses and heat are those of `from`. */
static void add_share(Motion *sums, const MotionList *from, const Motion *changes, double share)
{
    for (size_t i = 0; i < from->count; i++) {
        sums[i] =
            (Motion){quad_along(from->items[i].velocity, changes[i].velocity, (float)share),
                     quad_along(from->items[i].scaled_spin, changes[i].scaled_spin, (float)share)};
    }
}

static void sweep(const Solving *solving, ChunkFunction *kernel, Motion *motions, int times)
{
    const Colouring *colouring = &solving->solver->colouring;
    ImpulseJob job = solving->job;
    job.motions = motions;
    for (int time = 0; time < times; time++) {
        size_t begin = 0;
        for (size_t colour = 0; colour < colouring->ends.count; colour++) {
            const size_t end = colouring->ends.items[colour];
            job.batches = colouring->batches.items + begin;
            parallel_for(solving->pool, end - begin, BATCHES_PER_CHUNK, kernel, &job);
            begin = end;
        }
    }
}

/* Stops every approach, with no bounce, and returns the energy that this takes. Kept impulses and
 * a solve cut short could add some, so all the impulses are scaled down until they do not. */
static double compress(Solving *solving)
{
    ContactSolver *solver = solving->solver;
    const MotionList *before = &solver->before;
    Motion *after = solver->after.items;
    Motion *scratch = solver->scratch.items;
    memcpy(after, before->items, before->count * sizeof *after);
    sweep(solving, solving->kernels->warm, after, 1);
    sweep(solving, solving->kernels->iterate, after, ITERATIONS);

    add_share(scratch, &solver->after, before->items, -1.0);
    const Parabola energy = energy_change(before, scratch);
    const double share = largest_share(energy, 0.0, 1.0);
    add_share(after, before, scratch, share);
    add_share(scratch, before, scratch, 0.5 * share);
    solving->job.share = (float)share;
    sweep(solving, solving->kernels->record, scratch, 1);
    return max_double(-parabola_at(energy, share), 0.0);
}

static bool any_struck(const Colouring *colouring)
{
    bool struck = false;
    for (size_t i = 0; !struck && i < colouring->batches.count; i++) {
        struck = colouring->batches.items[i].struck;
    }
    return struck;
}

/* Gives back at most the square of the restitution times what was `taken`, which is Stronge's
 * energetic measure of it. The rest stays as heat. */
static void rebound(const Solving *solving, double restitution, double taken)
{
    ContactSolver *solver = solving->solver;
    Motion *after = solver->after.items;
    Motion *scratch = solver->scratch.items;
    for (size_t i = 0; i < solver->after.count; i++) {
        after[i].scaled_spin.w = solving->job.share * scratch[i].scaled_spin.w;
        scratch[i] = (Motion){.velocity.w = after[i].velocity.w};
    }
    if (!(restitution * taken > 0.0) || !any_struck(&solver->colouring)) {
        return;
    }
    sweep(solving, solving->kernels->warm, scratch, 1);
    sweep(solving, solving->kernels->rebound, scratch, REBOUNDS);
    const Parabola energy = energy_change(&solver->after, scratch);
    const double share = largest_share(energy, restitution * restitution * taken, restitution);
    add_share(after, &solver->after, scratch, share);
    for (size_t i = 0; i < solver->after.count; i++) {
        after[i].scaled_spin.w *=
            (float)(1.0 - max_double(parabola_at(energy, share), 0.0) / taken);
    }
}

bool contact_solver_run(ContactSolver *solver, Contacts *contacts, Rigids *rigids,
                        const Material *material, double dt, Compute compute)
{
    const size_t count = rigids->list.count;
    const Colouring *colouring = &solver->colouring;
    if (!LIST_RESIZE(&solver->before, count) || !LIST_RESIZE(&solver->after, count) ||
        !LIST_RESIZE(&solver->scratch, count) || !LIST_RESIZE(&solver->inverse_inertias, count) ||
        !LIST_RESIZE(&solver->pseudo_velocities, count) ||
        !colouring_sort(&solver->colouring, &contacts->list, count)) {
        return false;
    }
    const ImpulseKernels *kernels = SIMD_SELECT(impulse_kernels, compute.simd);
    const ImpulseJob job = {.batches = colouring->batches.items,
                            .contacts = contacts->list.items,
                            .motions = solver->before.items,
                            .inverse_inertias = solver->inverse_inertias.items,
                            .dt = (float)dt,
                            .friction = (float)material->friction,
                            .rest_speed = (float)material->rest_speed};
    Solving solving = {solver, rigids, kernels, compute.pool, job};

    parallel_for(compute.pool, count, BODIES_PER_CHUNK, read_bodies, &solving);
    parallel_for(compute.pool, colouring->batches.count, BATCHES_PER_CHUNK, kernels->prepare,
                 &solving.job);
    rebound(&solving, material->restitution, compress(&solving));
    memcpy(solver->scratch.items, solver->after.items, count * sizeof(Motion));
    sweep(&solving, kernels->separate, solver->scratch.items, SEPARATIONS);
    parallel_for(compute.pool, count, BODIES_PER_CHUNK, write_bodies, &solving);
    return true;
}

void contact_solver_release(ContactSolver *solver)
{
    colouring_release(&solver->colouring);
    free(solver->pseudo_velocities.items);
    free(solver->before.items);
    free(solver->after.items);
    free(solver->scratch.items);
    free(solver->inverse_inertias.items);
    *solver = (ContactSolver){0};
}
