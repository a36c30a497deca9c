#include "physics/clouds.h"

#include <stdlib.h>

#include "base/sort.h"
#include "models/rig.h"

static Vector place(CloudShape shape, Random *random, size_t index)
{
    if (shape == CLOUD_CUBE || shape == CLOUD_SQUARE) {
        return rig_random_vector(random, 2.0, shape == CLOUD_CUBE ? 3 : 2);
    }
    Vector normal;
    normal.x = random_normal(random);
    normal.y = random_normal(random);
    normal.z = random_normal(random);
    if (shape == CLOUD_TWO_DISCS) {
        return index % 2 ? (Vector){normal.x, normal.y, 0.03 * normal.z}
                         : (Vector){normal.x + 6.0, 0.03 * normal.y, normal.z};
    }
    const double radius = 1.0 / sqrt(pow(0.999 * random_unit(random), -2.0 / 3.0) - 1.0);
    return vector_scale(vector_direction(normal, normal), radius);
}

Bodies cloud_make(CloudShape shape, size_t count)
{
    Random random = {.state = count + shape};
    Bodies bodies = {0};
    for (size_t i = 0; i < count; i++) {
        Body body = {.position = place(shape, &random, i)};
        body.mass = random_between(&random, 0.0, 2.0) / (double)count;
        body.radius = 0.001 * pow(100.0, random_unit(&random));
        assert_true(bodies_append(&bodies, body));
    }
    return bodies;
}

double cloud_solve(const GravitySettings *gravity, Bodies *bodies, Compute compute)
{
    Error error;
    double energy = 0.0;
    Attraction *attraction = attraction_create(gravity, PRECISION_DOUBLE, compute, &error);
    assert_non_null(attraction);
    assert_true(attraction_accelerate(attraction, bodies, &error));
    assert_true(attraction_energy(attraction, bodies, &energy, &error));
    attraction_destroy(attraction);
    return energy;
}

CloudErrors cloud_errors(GravitySettings gravity, Bodies *bodies)
{
    const size_t count = bodies->count;
    Vector *held = NEW_ARRAY(Vector, count);
    double *errors = NEW_ARRAY(double, count);
    for (size_t i = 0; i < count; i++) {
        held[i] = vector_at(bodies->acceleration, i);
    }
    Error error;
    const Compute compute = unit_compute(1);
    gravity.solver = SOLVER_DIRECT;
    Attraction *direct = attraction_create(&gravity, PRECISION_DOUBLE, compute, &error);
    assert_true(attraction_accelerate(direct, bodies, &error));
    for (size_t i = 0; i < count; i++) {
        const Vector exact = vector_at(bodies->acceleration, i);
        const double miss = vector_length(vector_subtract(held[i], exact));
        errors[i] = miss == 0.0 ? 0.0 : miss / vector_length(exact);
        assert_true(errors[i] >= 0.0);
    }
    sort_doubles(errors, count);
    const CloudErrors result = {errors[count / 2], errors[count * 99 / 100], errors[count - 1]};
    attraction_destroy(direct);
    pool_destroy(compute.pool);
    free(held);
    free(errors);
    return result;
}
