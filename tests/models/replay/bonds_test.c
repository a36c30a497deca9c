/* Finding bonds and molecules, and what a picture then has. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "models/replay/molecules/chemistry.h"
#include "models/replay/molecules/molecules.h"
#include "models/rig.h"
#include "view/targets.h"

typedef struct Sample {
    DataFrame *frame;
    Chemistry chemistry;
    Bonds bonds;
} Sample;

static Sample sample_in(SimulationBox box)
{
    static const ExtraColumns none;
    Sample sample = {.frame = calloc(1, sizeof(DataFrame))};
    assert_non_null(sample.frame);
    assert_true(data_frame_reset(sample.frame, 0, &none, &(Error){0}));
    sample.frame->box = box;
    return sample;
}

static SimulationBox cube(double side)
{
    return (SimulationBox){.present = true, .edges = {{side}, {0, side}, {0, 0, side}}};
}

static void add(Sample *sample, const char *name, Vector at)
{
    DataFrame *frame = sample->frame;
    assert_true(data_frame_add_row(frame, &(Error){0}));
    assert_true(data_frame_set_name(frame, frame->count - 1, name, &(Error){0}));
    vector_set_at(particle_data_of(frame).motion, frame->count - 1, at);
}

/* O-H is 0.9572 angstroms, at 104.52 degrees. */
static void add_water(Sample *sample, Vector at)
{
    add(sample, "O", at);
    add(sample, "H", vector_add(at, (Vector){0.757, 0.586, 0}));
    add(sample, "H", vector_add(at, (Vector){-0.757, 0.586, 0}));
}

/* C-C is 1.39 angstroms, and C-H 1.09. The carbons come first. */
static void add_benzene(Sample *sample, Vector at)
{
    for (int i = 0; i < 12; i++) {
        const Vector out = {cos(i * PI / 3.0), sin(i * PI / 3.0), 0.0};
        add(sample, i < 6 ? "C" : "H", vector_along(at, out, i < 6 ? 1.39 : 2.48));
    }
}

/* Face-centred cubic, with a second atom at `offset` cells from each if it has a name. */
static Sample crystal(const char *name, const char *second, double cell, double offset)
{
    Sample sample = sample_in(cube(2.0 * cell));
    for (int i = 0; i < 64; i++) {
        const int steps[] = {i % 4, i / 4 % 4, i / 16};
        const Vector at = vector_scale((Vector){steps[0], steps[1], steps[2]}, 0.5 * cell);
        if ((steps[0] + steps[1] + steps[2]) % 2 == 0) {
            add(&sample, name, at);
            if (second) {
                add(&sample, second, vector_along(at, (Vector){1, 1, 1}, offset * cell));
            }
        }
    }
    return sample;
}

static size_t judge(Sample *sample)
{
    assert_true(chemistry_judge(&sample->chemistry, &sample->bonds, sample->frame));
    return sample->bonds.list.count;
}

static size_t bond_all(Sample *sample, double spacing)
{
    const BondRule rule = chemistry_rule_for_all(&sample->chemistry, spacing);
    assert_true(bonds_find(&sample->bonds, sample->frame, &rule));
    return sample->bonds.list.count;
}

/* The length of the one bond between these rows, or 0. */
static double length_of(const Sample *sample, uint32_t one, uint32_t other)
{
    double length = 0.0;
    for (size_t i = 0; i < sample->bonds.list.count; i++) {
        const Bond bond = sample->bonds.list.items[i];
        const uint32_t first = bond.first;
        if ((first == one && bond.second == other) || (first == other && bond.second == one)) {
            assert_true(length == 0.0);
            length = vector_length(bond_vector(&sample->bonds, sample->frame, bond));
        }
    }
    return length;
}

static void release(Sample *sample)
{
    bonds_release(&sample->bonds);
    data_frame_destroy(sample->frame);
}

static void expect_benzene(Sample *sample)
{
    assert_int_equal(judge(sample), 12);
    for (uint32_t i = 0; i < 6; i++) {
        assert_near(length_of(sample, i, (i + 1) % 6), 1.39, 1e-9);
        assert_near(length_of(sample, i, i + 6), 1.09, 1e-9);
    }
}

TEST(water_has_two_bonds_and_a_hydrogen_bond_is_none)
{
    Sample sample = sample_in((SimulationBox){0});
    add_water(&sample, (Vector){0});
    add_water(&sample, vector_scale((Vector){0.757, 0.586, 0}, 2.6 / 0.9572));
    assert_int_equal(judge(&sample), 4);
    for (uint32_t oxygen = 0; oxygen <= 3; oxygen += 3) {
        assert_near(length_of(&sample, oxygen, oxygen + 1), 0.9572, 1e-3);
        assert_near(length_of(&sample, oxygen, oxygen + 2), 0.9572, 1e-3);
    }
    release(&sample);
}

TEST(benzene_is_a_ring_with_a_hydrogen_on_each_carbon)
{
    Sample sample = sample_in((SimulationBox){0});
    add_benzene(&sample, (Vector){0});
    expect_benzene(&sample);
    release(&sample);
}

TEST(a_molecule_across_the_corner_of_a_triclinic_box_is_bonded_and_made_whole)
{
    const SimulationBox box = {
        .present = true, .origin = {-3, 2, 1}, .edges = {{9, 0, 0}, {3, 8, 0}, {-2, 3, 7}}};
    const PeriodicBox lattice = periodic_box_of(&box, 0.0);
    Sample sample = sample_in(box);
    add_benzene(&sample, (Vector){-2.9, 2.4, 1.5});
    const ParticleData data = particle_data_of(sample.frame);
    Vector whole[12];
    for (size_t i = 0; i < 12; i++) {
        whole[i] = particle_position(&data, i);
        vector_set_at(data.motion, i, periodic_wrap(&lattice, whole[i]));
    }
    assert_true(vector_distance(particle_position(&data, 0), particle_position(&data, 3)) > 5.0);
    expect_benzene(&sample);

    Molecules molecules = {0};
    double room[3][12];
    double *const places[] = {room[0], room[1], room[2]};
    assert_true(molecules_find(&molecules, &sample.bonds));
    molecules_join(&molecules, &sample.bonds, sample.frame, places);
    molecules_wrap(&molecules, &lattice, sample.frame, places);
    for (size_t i = 0; i < 12; i++) {
        assert_vector_near(vector_at(places, i), whole[i], 1e-9);
    }
    free(molecules.members.items);

    memset(sample.frame->box.walled, true, sizeof box.walled);
    assert_in_range(judge(&sample), 1, 11);
    release(&sample);
}

static size_t count_pairs_within(const DataFrame *frame, double low, double high)
{
    const PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    size_t ends = 0;
    for (size_t pair = 0; pair < frame->count * frame->count; pair++) {
        const Vector apart = vector_subtract(frame_position(frame, pair / frame->count),
                                             frame_position(frame, pair % frame->count));
        for (int i = 0; i < 125; i++) {
            const int steps[] = {i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2};
            const Vector image = {steps[0], steps[1], steps[2]};
            const double length = vector_length(vector_add(apart, periodic_shift(&box, image)));
            ends += length > low && length < high;
        }
    }
    return ends / 2;
}

TEST(the_grid_finds_what_trying_every_pair_and_image_does)
{
    Random random = {.state = 17};
    for (int trial = 0; trial < 40; trial++) {
        const double side = random_between(&random, 1.4, 6.0);
        SimulationBox box = cube(side);
        box.origin[0] = random_between(&random, -1e3, 1e3);
        box.edges[1][0] = random_between(&random, -0.4, 0.4) * side;
        box.edges[2][1] = random_between(&random, -0.4, 0.4) * side;
        const PeriodicBox lattice = periodic_box_of(&box, 0.0);
        Sample sample = sample_in(box);
        for (int i = 0; i < 60; i++) {
            const Vector shares =
                vector_add(rig_random_vector(&random, 0.6, 3), (Vector){0.5, 0.5, 0.5});
            add(&sample, "", vector_add(lattice.origin, periodic_shift(&lattice, shares)));
        }
        assert_int_equal(judge(&sample), 0);
        assert_int_equal(bond_all(&sample, 0.8), count_pairs_within(sample.frame, 0.25, 1.0));
        release(&sample);
    }
}

TEST(auto_bonds_diamond_but_no_metal_salt_or_reduced_units)
{
    static const struct {
        const char *names[2];
        double cell, offset, spacing;
        size_t usual, all; /* The 32 sites have 4, 12 or 6 neighbours. */
    } crystals[] = {
        {{"C", "C"}, 3.567, 0.25, 1.54, 128, 128}, {{"Cu"}, 3.615, 0.0, 2.56, 0, 192},
        {{"Na", "Cl"}, 5.64, 0.5, 2.82, 0, 192},   {{"Ar"}, 5.26, 0.0, 3.72, 0, 0},
        {{"C"}, 1.68, 0.0, 1.19, 0, 192},          {{""}, 1e-9, 0.0, 0.707e-9, 0, 192},
    };
    for (size_t i = 0; i < COUNT_OF(crystals); i++) {
        Sample sample = crystal(crystals[i].names[0], crystals[i].names[1], crystals[i].cell,
                                crystals[i].offset);
        assert_int_equal(judge(&sample), crystals[i].usual);
        assert_int_equal(sample.chemistry.has_molecules, crystals[i].usual > 0);
        assert_int_equal(bond_all(&sample, crystals[i].spacing), crystals[i].all);
        release(&sample);
    }
}

TEST(a_crystal_is_no_molecule)
{
    Sample sample = crystal("C", "C", 3.567, 0.25);
    Molecules molecules = {0};
    judge(&sample);
    assert_true(molecules_find(&molecules, &sample.bonds));
    assert_int_equal(molecule_size(&molecules, molecules.largest), 1);
    free(molecules.members.items);
    release(&sample);
}

TEST(a_files_bonds_stand_alone_unless_they_are_only_some)
{
    Sample sample = sample_in(cube(20.0));
    add_water(&sample, (Vector){1, 1, 1});
    add(&sample, "Na", (Vector){1, 18.7, 1});
    assert_true(LIST_APPEND(&sample.frame->bonds, (RowPair){{1, 0}}));
    assert_true(LIST_APPEND(&sample.frame->bonds, (RowPair){{0, 3}}));
    assert_int_equal(judge(&sample), 2);
    assert_near(length_of(&sample, 0, 3), 2.3, 1e-9);
    sample.frame->bonds_incomplete = true;
    assert_int_equal(judge(&sample), 3);
    assert_true(length_of(&sample, 0, 1) > 0.0 && length_of(&sample, 0, 2) > 0.0);
    release(&sample);
}

TEST(a_heap_at_one_point_is_not_searched_and_a_vast_box_takes_no_room)
{
    Sample heap = sample_in(cube(10.0));
    Sample sparse = sample_in(cube(1e12));
    Random random = {.state = 5};
    for (int i = 0; i < 20000; i++) {
        add_water(&heap, (Vector){1, 1, 1});
        add_water(&sparse, rig_random_vector(&random, i % 2 ? 1e12 : 1e5, 3));
    }
    assert_int_equal(judge(&heap), 0);
    assert_int_equal(bond_all(&heap, 1.0), 0);
    assert_true(heap.bonds.crowded);
    assert_int_equal(judge(&sparse), 40000);
    assert_true(sparse.bonds.grid.starts.capacity < 4 * sparse.frame->count);
    release(&heap);
    release(&sparse);
}

typedef struct Shown {
    Scene *scene;
    Rig rig;
} Shown;

/* Writes the sample as XYZ, wrapped into its box, and releases it. */
static Shown show(Sample *sample, const char *setting)
{
    const DataFrame *frame = sample->frame;
    const PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    char path[64];
    snprintf(path, sizeof path, "bonds_test_%d.xyz", (int)getpid());
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    const double side = frame->box.edges[0][0];
    fprintf(file, "%zu\nLattice=\"%g %g %g\"\n", frame->count, side, side, side);
    for (size_t row = 0; row < frame->count; row++) {
        const Vector at = periodic_wrap(&box, frame_position(frame, row));
        fprintf(file, "%s %.9f %.9f %.9f\n", data_frame_name(frame, row), at.x, at.y, at.z);
    }
    fclose(file);
    release(sample);
    Shown shown = {.scene = LOAD_SCENE(path, setting)};
    shown.rig = rig_start(shown.scene, 1);
    unlink(path);
    assert_true(model_fill(shown.rig.model, SNAPSHOT_PICTURE, &shown.rig.snapshot, &(Error){0}));
    return shown;
}

static void stop(Shown *shown)
{
    rig_stop(&shown->rig);
    scene_destroy(shown->scene);
}

static const Snapshot *look_with(Shown *shown, const char *key, const char *value)
{
    Error error;
    assert_true(model_change(shown->rig.model, shown->scene, key, value, &error));
    assert_true(model_fill(shown->rig.model, SNAPSHOT_PICTURE | SNAPSHOT_SELECTED,
                           &shown->rig.snapshot, &error));
    return &shown->rig.snapshot;
}

static double stick_length(const Snapshot *snapshot, size_t i)
{
    const uint32_t *ends = snapshot->sticks.list.items[i].spheres;
    assert_true(ends[0] < snapshot->spheres.count && ends[1] < snapshot->spheres.count);
    return vec3f_distance(snapshot->spheres.items[ends[0]].center,
                          snapshot->spheres.items[ends[1]].center) /
           snapshot->placement.scale;
}

TEST(a_bond_across_a_side_is_two_stubs_and_no_line_through_the_box)
{
    Sample sample = sample_in(cube(10.0));
    add_water(&sample, (Vector){0.2, 5, 5});
    Shown shown = show(&sample, NULL);
    const Snapshot *snapshot = &shown.rig.snapshot;
    assert_int_equal(snapshot->sticks.list.count, 1);
    assert_near(stick_length(snapshot, 0), 0.9572, 1e-3);
    assert_int_equal(snapshot->sticks.stubs.count, 2);
    for (size_t i = 0; i < 2; i++) {
        const Stub stub = snapshot->sticks.stubs.items[i];
        assert_near(vec3f_distance(snapshot->spheres.items[stub.sphere].center, stub.end),
                    0.5 * 0.9572 * snapshot->placement.scale, 1e-2);
    }
    look_with(&shown, "replay.periodic", "whole");
    assert_true(snapshot->sticks.list.count == 2 && snapshot->sticks.stubs.count == 0);
    look_with(&shown, "look.bonds", "off");
    assert_int_equal(snapshot->sticks.list.count, 0);
    stop(&shown);
}

TEST(bonds_to_hidden_atoms_vanish)
{
    Sample sample = sample_in((SimulationBox){0});
    add_water(&sample, (Vector){9, 0, 0});
    add_benzene(&sample, (Vector){0});
    Shown shown = show(&sample, NULL);
    const Snapshot *snapshot = look_with(&shown, "select.where", "element!=H");
    assert_int_equal(snapshot->sticks.list.count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_near(stick_length(snapshot, i), 1.39, 1e-4);
    }
    stop(&shown);
}

TEST(a_solute_is_whole_and_in_the_middle_of_a_mist)
{
    Sample sample = sample_in(cube(20.0));
    add_benzene(&sample, (Vector){0.3, 19.5, 1});
    for (int i = 0; i < 10; i++) {
        add_water(&sample, (Vector){10, 2.0 * i, 4.0 * (i % 2)});
    }
    Shown shown = show(&sample, NULL);
    const Snapshot *snapshot = look_with(&shown, "camera.follow", "selection");
    assert_true(snapshot->sticks.list.count == 12 && snapshot->sticks.stubs.count == 0);
    Target middle;
    assert_true(target_find(snapshot, SELECTION_ID, &middle));
    assert_near(vec3f_distance(middle.center, snapshot->framing.center), 0.0, 1e-4);
    for (size_t i = 0; i < snapshot->spheres.count; i++) {
        const Sphere *atom = &snapshot->spheres.items[i];
        assert_int_equal(atom->surface, i < 12 ? SURFACE_PLAIN : SURFACE_SPARK);
        if (i < 6) {
            assert_near(vec3f_distance(atom->center, middle.center) / snapshot->placement.scale,
                        1.39, 1e-4);
        }
    }
    look_with(&shown, "select.where", "id>=12");
    assert_int_equal(snapshot->spheres.items[0].surface, SURFACE_PLAIN);
    stop(&shown);
}

TEST(small_flat_molecules_are_framed_whole)
{
    for (int kind = 0; kind < 3; kind++) {
        Sample sample = sample_in((SimulationBox){0});
        if (kind < 2) {
            (kind == 0 ? add_water : add_benzene)(&sample, (Vector){0});
        } else {
            add(&sample, "H", (Vector){0});
            add(&sample, "I", (Vector){1.61, 0, 0});
        }
        Shown shown = show(&sample, "look.bonds=off");
        const Snapshot *snapshot = &shown.rig.snapshot;
        assert_int_equal(snapshot->framing.shape, STAGE_SHEET);
        for (size_t i = 0; i < 2 * snapshot->spheres.count; i++) {
            const Sphere *atom = &snapshot->spheres.items[i / 2];
            const float out = atom->center.raw[i % 2] - snapshot->framing.center.raw[i % 2];
            assert_between(fabsf(out) + atom->radius, 0.0, snapshot->framing.extent.raw[i % 2]);
        }
        stop(&shown);
    }
}

TEST(a_molecule_in_a_large_box_is_as_large_as_in_none)
{
    double scales[2];
    for (int boxed = 0; boxed < 2; boxed++) {
        Sample sample = sample_in(boxed ? cube(60.0) : (SimulationBox){0});
        add_benzene(&sample, (Vector){10, 20, 30});
        Shown shown = show(&sample, NULL);
        const Snapshot *snapshot = &shown.rig.snapshot;
        scales[boxed] = snapshot->placement.scale / snapshot->framing.radius;
        stop(&shown);
    }
    assert_near(scales[1], scales[0], 1e-6);
}

TEST(a_metal_under_a_molecule_is_touching_spheres_and_a_salt_is_not)
{
    for (int salt = 0; salt < 2; salt++) {
        Sample sample = salt ? crystal("Na", "Cl", 5.64, 0.5) : crystal("Pt", NULL, 3.92, 0.0);
        sample.frame->box = cube(20.0);
        add_water(&sample, (Vector){2, 2, salt ? 14.5 : 8.2});
        Shown shown = show(&sample, NULL);
        const Snapshot *snapshot = &shown.rig.snapshot;
        const Sphere *atoms = snapshot->spheres.items;
        const double scale = snapshot->placement.scale;
        assert_near(atoms[0].radius / scale, salt ? 1.0 : 3.92 / sqrt(8.0), 0.01);
        assert_between(atoms[snapshot->spheres.count - 3].radius / scale, 0.2, 0.45);
        assert_int_equal(snapshot->sticks.list.count, 2);
        stop(&shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_has_two_bonds_and_a_hydrogen_bond_is_none),
        cmocka_unit_test(benzene_is_a_ring_with_a_hydrogen_on_each_carbon),
        cmocka_unit_test(a_molecule_across_the_corner_of_a_triclinic_box_is_bonded_and_made_whole),
        cmocka_unit_test(the_grid_finds_what_trying_every_pair_and_image_does),
        cmocka_unit_test(auto_bonds_diamond_but_no_metal_salt_or_reduced_units),
        cmocka_unit_test(a_crystal_is_no_molecule),
        cmocka_unit_test(a_files_bonds_stand_alone_unless_they_are_only_some),
        cmocka_unit_test(a_heap_at_one_point_is_not_searched_and_a_vast_box_takes_no_room),
        cmocka_unit_test(a_bond_across_a_side_is_two_stubs_and_no_line_through_the_box),
        cmocka_unit_test(bonds_to_hidden_atoms_vanish),
        cmocka_unit_test(a_solute_is_whole_and_in_the_middle_of_a_mist),
        cmocka_unit_test(small_flat_molecules_are_framed_whole),
        cmocka_unit_test(a_molecule_in_a_large_box_is_as_large_as_in_none),
        cmocka_unit_test(a_metal_under_a_molecule_is_touching_spheres_and_a_salt_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
