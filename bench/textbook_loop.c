#include "textbook_loop.h"

#include <math.h>

void textbook_accelerate(LoopBodies *bodies)
{
    const float softening_square = bodies->softening * bodies->softening;
    for (int i = 0; i < LOOP_BODIES; i++) {
        float sum_x = 0.0f, sum_y = 0.0f, sum_z = 0.0f;
        for (int j = 0; j < LOOP_BODIES; j++) {
            const float x = bodies->position[0][j] - bodies->position[0][i];
            const float y = bodies->position[1][j] - bodies->position[1][i];
            const float z = bodies->position[2][j] - bodies->position[2][i];
            const float inverse = 1.0f / sqrtf(x * x + y * y + z * z + softening_square);
            const float pull = bodies->mass[j] * inverse * inverse * inverse;
            sum_x += pull * x;
            sum_y += pull * y;
            sum_z += pull * z;
        }
        bodies->acceleration[0][i] = sum_x;
        bodies->acceleration[1][i] = sum_y;
        bodies->acceleration[2][i] = sum_z;
    }
}
