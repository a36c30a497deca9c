#include "models/impact/rigid/integration.h"

enum {
    BODIES_PER_CHUNK = 256
};

typedef struct Move {
    Rigids *rigids;
    const PseudoVelocity *pseudo_velocities;
    double dt;
} Move;

void integration_kick(Rigids *rigids, double dt)
{
    Bodies *bodies = &rigids->bodies;
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < bodies->count; i++) {
            bodies->velocity[axis][i] += bodies->acceleration[axis][i] * dt;
        }
    }
}

/* The spin is that of the middle of the step: with that of its start, tumbling gains energy. */
void integration_turn(Rigid *rigid, Vector extra_spin, double dt)
{
    const Matrix midway =
        quaternion_matrix(quaternion_turn(rigid->orientation, vector_scale(rigid->spin, 0.5 * dt)));
    const Vector spin = vector_add(rigid_spin_at(rigid, &midway), extra_spin);
    rigid->orientation = quaternion_turn(rigid->orientation, vector_scale(spin, dt));
    rigid_refresh(rigid);
}

static void move_bodies(void *context, Chunk chunk)
{
    const Move *move = context;
    Bodies *bodies = &move->rigids->bodies;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const PseudoVelocity *nudge = &move->pseudo_velocities[i];
        vector_add_at(bodies->position, i,
                      vector_add(vector_at(bodies->velocity, i), nudge->velocity), move->dt);
        integration_turn(&move->rigids->list.items[i], nudge->spin, move->dt);
    }
}

void integration_move(Rigids *rigids, const PseudoVelocity *pseudo_velocities, double dt,
                      Pool *pool)
{
    Move move = {rigids, pseudo_velocities, dt};
    parallel_for(pool, rigids->list.count, BODIES_PER_CHUNK, move_bodies, &move);
}
