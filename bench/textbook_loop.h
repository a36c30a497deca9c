/* The all-pairs loop that anyone would write, in floats. Its script builds it for this very CPU,
 * with -O3 -march=native -ffast-math. */
#ifndef GRAVITTY_BENCH_TEXTBOOK_LOOP_H
#define GRAVITTY_BENCH_TEXTBOOK_LOOP_H

enum {
    LOOP_BODIES = 4000
};

typedef struct LoopBodies {
    _Alignas(64) float position[3][LOOP_BODIES];
    float mass[LOOP_BODIES];
    float acceleration[3][LOOP_BODIES];
    float softening;
} LoopBodies;

void textbook_accelerate(LoopBodies *bodies);

#endif
