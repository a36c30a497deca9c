/* Bodies under one integrator, with G = 1 and no model round them. */
#ifndef GRAVITTY_TESTS_PHYSICS_INTEGRATORS_FLIGHT_H
#define GRAVITTY_TESTS_PHYSICS_INTEGRATORS_FLIGHT_H

#include "base/random.h"
#include "physics/integrators/integrator.h"
#include "support/unit.h"

#define FLIGHT_TICK 0.01

typedef struct Flight {
    Bodies bodies;
    GravitySettings gravity;
    Dynamics dynamics;
    const IntegratorType *type;
    Integrator *integrator; /* Made by the first run, so bodies may be added until then. */
    Span span;
    size_t calls;
} Flight;

/* It borrows the pool. */
void flight_start(Flight *flight, const IntegratorType *type, Compute compute);
void flight_stop(Flight *flight);

void flight_add(Flight *flight, Body body);

/* A warm ball of radius 1, in which each has this mass. */
void flight_add_ball(Flight *flight, Random *random, size_t count, double mass);

/* Two halves of `center`'s mass, at the apocentre of an orbit about each other. */
void flight_add_binary(Flight *flight, Body center, double axis, double eccentricity);

/* Stops early at a halt. Returns the time covered. */
double flight_run(Flight *flight, size_t ticks);

double flight_energy(const Flight *flight);

/* The semi-major axis of one body's orbit about another. */
double flight_axis(const Flight *flight, size_t body, size_t about);

/* Of the first `count` bodies. */
uint64_t flight_hash(const Flight *flight, size_t count);

#endif
