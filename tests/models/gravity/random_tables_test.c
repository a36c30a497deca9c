/* Tables as people bring them, with no setting: each keeps its energy and stays in view. Set
 * TABLES and SEED in the environment for a longer search. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"
#include "models/rig.h"

enum {
    USUAL_TABLES = 36,
    MAX_ROWS = 300,
    TICKS = 400,
    /* A hierarchy of hundreds has orbits that are far quicker than a tick. */
    CROWDED_TICKS = 40,
    TICKS_PER_LOOK = 20,
};

typedef enum Kind {
    COLD,
    WARM,
    HIERARCHICAL,
    KINDS,
} Kind;

/* The sizes of a mass, a length and a speed for which G is 1. */
typedef struct Units {
    const char *header;
    double mass, length, speed;
} Units;

static const Units unit_systems[] = {
    {"mass,x,y,z,vx,vy,vz", 1.0, 1.0, 1.0},
    {"mass [kg],x [m],y [m],z [m],vx [m/s],vy [m/s],vz [m/s]", 2e30, 1.5e11, 29831.0},
    {"mass [Msun],x [pc],y [pc],z [pc],vx [km/s],vy [km/s],vz [km/s]", 1e4, 2.0, 4.637},
    {"mass,x,y,z,vx,vy,vz", 1e-9, 1e-5, 1e-2},
};

/* Goes round an earlier body, inside the room that that one has. */
static void put_in_orbit(Body *bodies, double *room, size_t i, Random *random, size_t dimensions)
{
    const size_t host = random_unit(random) < 0.6 ? 0 : (size_t)(random_unit(random) * (double)i);
    const size_t parent = room[host] > 0.02 ? host : 0;
    const Vector way =
        vector_direction(rig_random_vector(random, 1.0, dimensions), (Vector){1, 0, 0});
    const Vector pole = dimensions == 2 ? (Vector){0, 0, 1} : rig_random_vector(random, 1.0, 3);
    const double distance = room[parent] * random_between(random, 0.2, 1.0);
    bodies[i].mass *= bodies[parent].mass;
    const double speed =
        random_between(random, 0.7, 1.1) * sqrt((bodies[parent].mass + bodies[i].mass) / distance);
    bodies[i].position = vector_add(bodies[parent].position, vector_scale(way, distance));
    bodies[i].velocity =
        vector_add(bodies[parent].velocity,
                   vector_scale(vector_direction(vector_cross(pole, way), (Vector){0}), speed));
    room[i] = 0.3 * distance * cbrt(bodies[i].mass / (3.0 * bodies[parent].mass));
}

static void write_table(FILE *file, Random *random, Kind kind, size_t count, const Units *units)
{
    const size_t dimensions = count <= 12 && random_unit(random) < 0.5 ? 2 : 3;
    const double decades = random_unit(random) < 0.3 ? 0.0 : 9.0;
    Body bodies[MAX_ROWS];
    double room[MAX_ROWS] = {1.0}, total = 0.0;
    for (size_t i = 0; i < count; i++) {
        const double least = kind == HIERARCHICAL ? 9.0 : decades;
        bodies[i] = (Body){.mass = i == 0 ? 1.0 : pow(10.0, -least * random_unit(random))};
        bodies[i].position = rig_random_vector(random, 1.0, dimensions);
        if (kind == HIERARCHICAL && i > 0) {
            put_in_orbit(bodies, room, i, random, dimensions);
        }
        total += bodies[i].mass;
    }
    fprintf(file, "%s\n", units->header);
    for (size_t i = 0; i < count; i++) {
        const Vector stir = rig_random_vector(random, kind == WARM ? 0.6 : 0.0, dimensions);
        const Vector x = vector_scale(bodies[i].position, units->length);
        const Vector v = vector_scale(
            vector_add(vector_scale(bodies[i].velocity, 1.0 / sqrt(total)), stir), units->speed);
        fprintf(file, "%.17g,%.17g,%.17g,%.17g,%.17g,%.17g,%.17g\n",
                bodies[i].mass / total * units->mass, x.x, x.y, x.z, v.x, v.y, v.z);
    }
}

static Scene *random_scene(Random *random, Kind kind, size_t count)
{
    const size_t systems = COUNT_OF(unit_systems);
    char path[] = "/tmp/gravitty-table-XXXXXX.csv";
    FILE *file = fdopen(mkstemps(path, 4), "w");
    assert_non_null(file);
    write_table(file, random, kind, count,
                &unit_systems[(size_t)(random_unit(random) * (double)systems)]);
    fclose(file);
    Scene *scene = LOAD_SCENE(path);
    unlink(path);
    return scene;
}

/* Summed here, so that the model's own sum is not the judge. */
static double energy_of(const Rig *rig, double constant, double *size)
{
    const BodyRecordList *records = &rig->snapshot.records;
    double kinetic = 0.0, potential = 0.0;
    for (size_t i = 0; i < records->count; i++) {
        const double mass = records->items[i].mass;
        kinetic += 0.5 * mass * vector_dot(rig_velocity(rig, i), rig_velocity(rig, i));
        for (size_t j = 0; j < i; j++) {
            potential -= constant * mass * records->items[j].mass /
                         vector_length(vector_subtract(rig_position(rig, i), rig_position(rig, j)));
        }
    }
    *size = max_double(fabs(kinetic + potential), 0.1 * kinetic);
    return kinetic + potential;
}

static size_t count_in_view(const Snapshot *snapshot)
{
    size_t count = 0;
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const Vector offset = vector_subtract(rig_vector(snapshot->spheres.items[i].center),
                                              rig_vector(snapshot->framing.center));
        count += vector_length(offset) <= snapshot->framing.radius;
    }
    return count;
}

/* Returns false if it stopped with a message. */
static bool check_table(size_t number, Random *random)
{
    const Kind kind = (Kind)(number % KINDS);
    const size_t count = number < KINDS ? 2
                         : number < (size_t)2 * KINDS
                             ? MAX_ROWS
                             : (size_t)(3.0 * pow(MAX_ROWS / 3.0, pow(random_unit(random), 1.5)));
    const size_t ticks = count > 100 && kind == HIERARCHICAL ? CROWDED_TICKS : TICKS;
    Scene *scene = random_scene(random, kind, count);
    Rig rig = rig_start(scene, 1);
    double size, unused, worst = 0.0;
    const double before = energy_of(&rig, scene->gravity.constant, &size);
    Error error = {0};
    for (size_t tick = 1; tick <= ticks && model_tick(rig.model, &error); tick++) {
        if (tick % TICKS_PER_LOOK == 0) {
            rig_run(&rig, 0);
            const double energy = energy_of(&rig, scene->gravity.constant, &unused);
            worst = max_double(fabs(energy - before) / size, worst);
            assert_true(count_in_view(&rig.snapshot) > 0);
        }
    }
    print_message("# table %zu, kind %d, %zu bodies: drift %.0e %s\n", number, kind, count, worst,
                  error.message);
    assert_between(worst, 0.0, count <= RADAU_MAX_BODIES ? 1e-9 : 1e-4);
    assert_true(error.kind == ERROR_NONE ||
                (error.kind == ERROR_RUNTIME && strstr(error.message, " at t = ")));
    rig_stop(&rig);
    scene_destroy(scene);
    return error.kind == ERROR_NONE;
}

static size_t setting(const char *name, size_t usual)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : usual;
}

/* Only a pair at rest has to stop, so stopping is no way to pass. */
TEST(a_random_table_keeps_its_energy_or_stops_with_a_message)
{
    const size_t tables = setting("TABLES", USUAL_TABLES);
    Random random = {.state = setting("SEED", 1)};
    size_t finished = 0;
    for (size_t number = 0; number < tables; number++) {
        finished += check_table(number, &random);
    }
    assert_between((double)finished, 0.9 * (double)tables, (double)tables);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_table_keeps_its_energy_or_stops_with_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
