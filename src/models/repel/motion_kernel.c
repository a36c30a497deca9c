#include "models/repel/motion_kernel.h"

#include "models/repel/shape.h"

static inline Vector tangent_part(Vector velocity, Vector at, double per_square)
{
    return vector_subtract(velocity, vector_scale(at, vector_dot(velocity, at) * per_square));
}

SPECIALIZED void move_in(RepelShape shape, ParticleMotion motion, Chunk chunk)
{
    const Bodies bodies = *motion.bodies;
    const uint8_t *fixed = (const uint8_t *)bodies.fixed;
    const double per_square = 1.0 / (motion.radius * motion.radius);
    INDEPENDENT_ITERATIONS
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const Vector start = vector_at(bodies.position, i);
        Vector force = vector_at(bodies.acceleration, i);
        if (shape != REPEL_SPHERE) {
            force = vector_subtract(
                force, vector_scale(shape_excursion(shape, start, motion.radius), motion.pull));
        }
        Vector velocity = vector_along(vector_scale(vector_at(bodies.velocity, i), motion.drag),
                                       force, motion.dt);
        if (shape == REPEL_SPHERE) {
            velocity = tangent_part(velocity, start, per_square);
        }
        const double allowed = fixed[i] ? 0.0 : motion.top_speed;
        velocity =
            vector_scale(velocity, allowed / max_double(vector_length(velocity), motion.top_speed));
        Vector end = vector_along(start, velocity, motion.dt);
        if (shape == REPEL_SPHERE) {
            const double back = motion.radius / vector_length(end);
            end = vector_scale(end, fixed[i] ? 1.0 : back);
            velocity = tangent_part(velocity, end, per_square);
        }
        vector_set_at(bodies.position, i, end);
        vector_set_at(bodies.velocity, i, velocity);
    }
}

static void move(void *context, Chunk chunk)
{
    const ParticleMotion *motion = context;
    if (motion->shape == REPEL_SPHERE) {
        move_in(REPEL_SPHERE, *motion, chunk);
    } else if (motion->shape == REPEL_BOX) {
        move_in(REPEL_BOX, *motion, chunk);
    } else {
        move_in(REPEL_BALL, *motion, chunk);
    }
}

const MotionKernels SIMD_NAME(motion_kernels) = {move};
