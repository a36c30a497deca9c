#include "models/repel/checks.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"

Scene *scene_with_count(const char *name, size_t count)
{
    char setting[48];
    snprintf(setting, sizeof setting, "scene.count=%zu", count);
    return LOAD_SCENE(name, setting);
}

double distance_between(const Rig *rig, size_t one, size_t other)
{
    return vector_length(vector_subtract(rig_position(rig, one), rig_position(rig, other)));
}

size_t nearest_to(const Rig *rig, size_t particle)
{
    size_t nearest = particle;
    double least = INFINITY;
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const double distance = distance_between(rig, particle, i);
        if (i != particle && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

double measure_named(const Rig *rig, const char *column)
{
    for (size_t i = 0; i < rig->snapshot.measure_count; i++) {
        if (strcmp(rig->snapshot.measures[i].column, column) == 0) {
            return rig->snapshot.measures[i].value;
        }
    }
    return NAN;
}

static void assert_on_unit_sphere(const Rig *rig)
{
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        assert_near(vector_length(rig_position(rig, i)), 1.0, 1e-14);
        assert_near(vector_dot(rig_position(rig, i), rig_velocity(rig, i)), 0.0, 1e-14);
    }
}

double thomson_energy(size_t count, uint64_t seed)
{
    Scene *scene = scene_with_count("thomson", count);
    Rig rig = rig_start(scene, seed);
    /* Every tick of the violent start is looked at. */
    while (rig.snapshot.tick < A_MINUTE) {
        assert_on_unit_sphere(&rig);
        rig_run(&rig, rig.snapshot.tick < 20 ? 1 : 179);
    }
    assert_int_equal(rig.snapshot.tick, A_MINUTE);
    assert_on_unit_sphere(&rig);
    double energy = 0.0;
    double separation = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            energy += 1.0 / distance_between(&rig, i, j);
            separation = min_double(separation, distance_between(&rig, i, j));
        }
    }
    assert_near(rig.snapshot.energy, energy, 1e-11 * energy);
    assert_near(measure_named(&rig, "min_separation"), separation, 1e-14);
    rig_stop(&rig);
    scene_destroy(scene);
    return energy;
}

void assert_settles(const char *name, size_t count, uint64_t seed)
{
    Scene *scene = scene_with_count(name, count);
    Rig rig = rig_start(scene, seed);
    rig_run(&rig, A_MINUTE);
    double mean = 0.0;
    double mean_square = 0.0;
    double speed_square = 0.0;
    for (size_t i = 0; i < count; i++) {
        const double gap = distance_between(&rig, i, nearest_to(&rig, i));
        mean += gap / (double)count;
        mean_square += gap * gap / (double)count;
        speed_square += vector_dot(rig_velocity(&rig, i), rig_velocity(&rig, i)) / (double)count;
    }
    assert_between(sqrt(speed_square) * scene->time.dt / mean, 0.0, 1e-3);
    assert_between(sqrt(mean_square - mean * mean) / mean, 0.0, 0.15);
    /* They fill the shape, and have not frozen into an even clump. */
    assert_between(mean / repel_spacing(rig_repel(scene), scene->dimensions, count), 0.85, 1.15);
    assert_near(measure_named(&rig, "rms_speed"), sqrt(speed_square), 1e-12);
    rig_stop(&rig);
    scene_destroy(scene);
}
