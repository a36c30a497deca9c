#include "models/fluid/maze.h"

#include <stdlib.h>

#include "base/scalar.h"

#define PARTITION_X 19.0

typedef struct Figure {
    Vector points[8];
    size_t count;
} Figure;

static const Figure solids[] = {
    {{{2, 7, 0}, {3, 4, 0}, {7, 4, 0}, {8, 7, 0}, {7, 5, 0}, {3, 5, 0}}, 6},
    {{{10, 0, 0}, {10.02, 0, 0}, {10.01, 4, 0}}, 3},
    {{{22, 0, 0}, {26, 0, 0}, {24.6, 5, 0}, {24, 0.5, 0}, {23.4, 5, 0}}, 5},
};
static const Figure wet_box = {{{13, 1, 0}, {16, 1, 0}, {16, 3, 0}, {13, 3, 0}}, 4};
static const Figure dry_box = {{{12, 8, 0}, {14, 7, 0}, {15, 9, 0}}, 3};
static const Vector loose_wall[] = {{22, 9, 0}, {25.5, 9, 0}};
static const Vector circle = {5, 1.5, 0};

Scene *maze_load(const char *setting)
{
    return LOAD_SCENE(
        "floaty", "fluid.particles=1500", "obstacle partition.points=19 0, 19 16",
        "obstacle partition.thickness=0.05", "obstacle bowl.points=2 7, 3 4, 7 4, 8 7, 7 5, 3 5",
        "obstacle needle.points=10 0, 10.02 0, 10.01 4",
        "obstacle notch.points=22 0, 26 0, 24.6 5, 24 0.5, 23.4 5",
        "obstacle wet.points=13 1, 16 1, 16 3, 13 3, 13 1", "obstacle wet.closed=off",
        "obstacle wet.thickness=0.05", "obstacle dry.points=12 8, 14 7, 15 9, 12 8",
        "obstacle dry.closed=off", "obstacle dry.thickness=0.05",
        "obstacle loose.points=22 9, 25.5 9", "obstacle loose.thickness=0.05",
        "obstacle circle.x=5", "obstacle circle.y=1.5", "obstacle circle.radius=1", "blob a.x=4",
        "blob a.y=12", "blob b.x=9", "blob b.y=12", "blob b.radius=2", "blob c.x=24", "blob c.y=13",
        "blob c.density=5", "blob d.x=16.5", "blob d.y=13", "blob d.radius=0.75", setting);
}

/* By the angle that the figure sweeps round the point. */
static bool figure_holds(const Figure *figure, Vector point)
{
    double swept = 0.0;
    for (size_t i = 0; i < figure->count; i++) {
        const Vector from = vector_subtract(figure->points[i], point);
        const Vector to = vector_subtract(figure->points[(i + 1) % figure->count], point);
        swept += atan2(vector_cross(from, to).z, vector_dot(from, to));
    }
    return fabs(swept) > PI;
}

static int compartment_of(Vector place)
{
    return place.x > PARTITION_X           ? 0
           : figure_holds(&wet_box, place) ? 1
           : figure_holds(&dry_box, place) ? 2
                                           : 3;
}

static bool straddles(Vector start, Vector end, Vector a, Vector b)
{
    const Vector edge = vector_subtract(end, start);
    return vector_cross(edge, vector_subtract(a, start)).z *
               vector_cross(edge, vector_subtract(b, start)).z <
           0.0;
}

bool maze_cuts_a_body(const Rig *rig, Vector from, Vector to)
{
    for (size_t blob = 0; blob < fixture_blob_count(rig); blob++) {
        const Ring ring = fixture_ring(rig, blob);
        for (size_t i = 0; i < ring.count; i++) {
            const Vector a = vector_of(ring.points[i].position);
            const Vector b = vector_of(ring.points[(i + 1) % ring.count].position);
            if (straddles(from, to, a, b) && straddles(a, b, from, to)) {
                return true;
            }
        }
    }
    return false;
}

static void assert_held(const Rig *rig, const int *compartments)
{
    fixture_assert_contained(rig);
    for (size_t i = 0; i < rig->snapshot.records.count; i++) {
        const Vector place = rig_position(rig, i);
        assert_int_equal(compartment_of(place), compartments[i]);
        assert_true(fabs(place.x - PARTITION_X) > 0.025 && vector_distance(place, circle) > 1.0);
        for (size_t solid = 0; solid < COUNT_OF(solids); solid++) {
            assert_false(figure_holds(&solids[solid], place));
        }
    }
    assert_false(maze_cuts_a_body(rig, loose_wall[0], loose_wall[1]));
    for (const Figure *solid = solids; solid < solids + COUNT_OF(solids); solid++) {
        for (size_t i = 0; i < solid->count; i++) {
            assert_false(
                maze_cuts_a_body(rig, solid->points[i], solid->points[(i + 1) % solid->count]));
        }
    }
}

void maze_play(const Scene *scene, uint64_t seed, size_t seconds)
{
    Rig rig = fixture_start(scene, seed);
    const size_t count = rig.snapshot.records.count;
    int *compartments = calloc(count, sizeof *compartments);
    size_t held[4] = {0};
    assert_non_null(compartments);
    for (size_t i = 0; i < count; i++) {
        compartments[i] = compartment_of(rig_position(&rig, i));
        held[compartments[i]]++;
    }
    assert_true(held[0] > 0 && held[1] > 0 && held[2] == 0 && held[3] > 0);
    Random random = {.state = seed};
    for (size_t ticks = 0; ticks < seconds * TICKS_PER_SECOND;) {
        if (random_unit(&random) < 0.2) {
            fixture_key(&rig, 's', (Vector){random_between(&random, 9.0, 25.0), 2.0, 0.0});
        }
        ticks += fixture_roughhouse(&rig, &random);
        assert_int_equal(rig.snapshot.records.count, count);
        assert_held(&rig, compartments);
    }
    free(compartments);
    rig_stop(&rig);
}
