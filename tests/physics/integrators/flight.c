#include "physics/integrators/flight.h"

#include <stdlib.h>

void flight_start(Flight *flight, const IntegratorType *type, Compute compute)
{
    *flight = (Flight){
        .gravity = {.constant = 1.0, .law = GRAVITY_NEWTON},
        .dynamics = {&flight->bodies, &flight->gravity, compute, .dt = FLIGHT_TICK,
                     .tick = FLIGHT_TICK},
        .type = type,
        .span.deadline = INFINITY,
    };
}

void flight_stop(Flight *flight)
{
    flight->type->release(flight->integrator);
    free(flight->integrator);
    bodies_release(&flight->bodies);
    free(flight->span.contacts.items);
}

void flight_add(Flight *flight, Body body)
{
    assert_true(bodies_append(&flight->bodies, body));
}

static Vector in_ball(Random *random)
{
    Vector point;
    do {
        point.x = random_between(random, -1.0, 1.0);
        point.y = random_between(random, -1.0, 1.0);
        point.z = random_between(random, -1.0, 1.0);
    } while (vector_length(point) > 1.0);
    return point;
}

void flight_add_ball(Flight *flight, Random *random, size_t count, double mass)
{
    for (size_t i = 0; i < count; i++) {
        const Vector position = in_ball(random);
        flight_add(flight, (Body){.position = position, .velocity = in_ball(random), .mass = mass});
    }
}

void flight_add_binary(Flight *flight, Body center, double axis, double eccentricity)
{
    const double distance = axis * (1.0 + eccentricity);
    const double speed = sqrt(center.mass * (1.0 - eccentricity) / distance);
    for (int side = -1; side <= 1; side += 2) {
        Body member = center;
        member.position.x += 0.5 * side * distance;
        member.velocity.y += 0.5 * side * speed;
        member.mass *= 0.5;
        flight_add(flight, member);
    }
}

double flight_run(Flight *flight, size_t ticks)
{
    Error error;
    Span *span = &flight->span;
    if (!flight->integrator) {
        flight->integrator = calloc(1, flight->type->bytes);
        assert_non_null(flight->integrator);
        flight->integrator->dynamics = &flight->dynamics;
        assert_true(flight->type->start(flight->integrator));
    }
    size_t tick = 0;
    for (; tick < ticks && span->halt == HALT_NONE; tick++) {
        for (span->left = FLIGHT_TICK; span->left > 0.0 && span->halt == HALT_NONE;) {
            assert_true(flight->type->advance(flight->integrator, span, &error));
            flight->calls++;
        }
    }
    return (double)tick * FLIGHT_TICK - span->left;
}

double flight_energy(const Flight *flight)
{
    double energy = 0.0;
    for (size_t i = 0; i < flight->bodies.count; i++) {
        const Body a = bodies_at(&flight->bodies, i);
        energy += 0.5 * a.mass * vector_dot(a.velocity, a.velocity);
        for (size_t j = 0; j < i; j++) {
            const Body b = bodies_at(&flight->bodies, j);
            energy -= a.mass * b.mass / vector_length(vector_subtract(a.position, b.position));
        }
    }
    return energy;
}

double flight_axis(const Flight *flight, size_t body, size_t about)
{
    const Body a = bodies_at(&flight->bodies, body), b = bodies_at(&flight->bodies, about);
    const Vector velocity = vector_subtract(a.velocity, b.velocity);
    const double mu = b.mass + (b.fixed ? 0.0 : a.mass);
    return 1.0 / (2.0 / vector_length(vector_subtract(a.position, b.position)) -
                  vector_dot(velocity, velocity) / mu);
}

uint64_t flight_hash(const Flight *flight, size_t count)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = unit_hash(hash, flight->bodies.position[axis], count * sizeof(double));
        hash = unit_hash(hash, flight->bodies.velocity[axis], count * sizeof(double));
    }
    return hash;
}
