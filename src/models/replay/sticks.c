/* A recording's molecules as balls and sticks, and the water round a solute as a mist. */
#include <stdio.h>

#include "base/sort.h"
#include "models/replay/state.h"

/* In angstroms. */
#define STICK_RADIUS 0.13
#define USUAL_BOND 1.3
#define CARBON_BOND 1.52

/* The distances in a metal, over its atoms' covalent radii. */
#define TIGHTEST_METAL 0.8
#define LOOSEST_METAL 1.3

/* Among elements, what is none is a site of charge, and should not hide its atom. */
static const float SITE_SHARE = 0.45f;

static const LinearRgb MIST_COLOR = {0.02f, 0.07f, 0.2f};
static const LinearRgb MIST_SWATCH = {0.05f, 0.2f, 0.45f};

enum {
    METAL_SAMPLES = 15,
    ATOMS_PER_METAL = 8, /* Where metals are rarer, they are ions or parts of molecules. */
};

/* The way to the nearest atom over the two covalent radii; 0 if that one is no metal. */
static double metal_contact(const Replay *replay, size_t from)
{
    const uint8_t *numbers = replay->bonds.elements.items;
    const Vector place = frame_position(replay->frame, from);
    double least = INFINITY;
    size_t nearest = from;
    for (size_t row = 0; row < replay->frame->count; row++) {
        const Vector apart = vector_subtract(frame_position(replay->frame, row), place);
        if (row != from && vector_dot(apart, apart) < least) {
            least = vector_dot(apart, apart);
            nearest = row;
        }
    }
    return element_is_metal(numbers[nearest])
               ? sqrt(least) / (elements[numbers[from]].radius + elements[numbers[nearest]].radius)
               : 0.0;
}

/* In an oxide or a salt, most metal atoms have some other atom nearest. */
static double find_metal_fill(const Replay *replay)
{
    const uint8_t *numbers = replay->bonds.elements.items;
    size_t metals = 0;
    for (size_t row = 0; row < replay->frame->count; row++) {
        metals += element_is_metal(numbers[row]);
    }
    if (metals * ATOMS_PER_METAL <= replay->frame->count) {
        return 0.0;
    }
    double contacts[METAL_SAMPLES];
    size_t samples = 0;
    for (size_t row = 0, seen = 0; row < replay->frame->count && samples < METAL_SAMPLES; row++) {
        if (element_is_metal(numbers[row]) && seen++ >= samples * metals / METAL_SAMPLES) {
            contacts[samples++] = metal_contact(replay, row);
        }
    }
    const double fill = median(contacts, samples) / replay->angstrom;
    return fill > TIGHTEST_METAL && fill < LOOSEST_METAL ? fill : 0.0;
}

bool replay_settle_molecules(Replay *replay)
{
    const DataFrame *frame = replay->frame;
    replay->solvated = false;
    replay->metal_fill = 0.0;
    replay->needs_tracker = unwrap_needs_tracker(frame);
    replay->chemistry = (Chemistry){0};
    if (replay->has_orbits || frame->is_cloud ||
        (!frame->columns[COLUMN_NAME].texts && frame->bonds.count == 0)) {
        return true;
    }
    if (!chemistry_judge(&replay->chemistry, &replay->bonds, frame)) {
        return false;
    }
    replay->derived.has_bonds = true;
    replay->derived.bonds_for = BONDS_AUTO;
    replay->angstrom = replay->chemistry.has_elements && frame->bonds.count == 0
                           ? 1.0
                           : chemistry_unit(&replay->bonds, frame);
    if (replay->chemistry.has_elements && replay->chemistry.has_molecules) {
        replay->metal_fill = find_metal_fill(replay);
    }
    if (!chemistry_may_be_solution(&replay->bonds)) {
        return true;
    }
    if (!replay_find_molecules(replay)) {
        return false;
    }
    replay->solvated =
        replay->molecules.solute_atoms > 0 && 2 * replay->molecules.water_atoms > frame->count;
    return true;
}

static bool is_solute(const Replay *replay, size_t row)
{
    return molecule_size(&replay->molecules, row) >= SMALLEST_SOLUTE;
}

Bulk replay_solute(const Replay *replay, const ParticleData *data)
{
    Vector sum = {0};
    double count = 0.0;
    for (size_t row = 0; row < data->count; row++) {
        if (is_solute(replay, row)) {
            sum = vector_add(sum, particle_position(data, row));
            count++;
        }
    }
    Bulk bulk = {.center = vector_scale(sum, 1.0 / max_double(count, 1.0))};
    for (size_t row = 0; row < data->count; row++) {
        if (is_solute(replay, row)) {
            bulk.radius =
                max_double(vector_distance(particle_position(data, row), bulk.center), bulk.radius);
        }
    }
    return bulk;
}

bool replay_shows_solute(const Replay *replay, const Snapshot *snapshot)
{
    bool shows = false;
    for (size_t row = 0; !shows && row < replay->frame->count; row++) {
        shows = is_solute(replay, row) &&
                (snapshot_shows(snapshot, row) || !replay->scene->select.where[0]);
    }
    return shows;
}

double replay_ball_unit(const Replay *replay)
{
    const Chemistry *chemistry = &replay->chemistry;
    const BondChoice choice = replay->scene->look.bonds;
    if (choice == BONDS_OFF || replay->has_orbits ||
        (choice == BONDS_AUTO && !chemistry->has_molecules)) {
        return 0.0;
    }
    const double angstrom = chemistry->has_molecules  ? replay->angstrom
                            : chemistry->has_elements ? 1.0
                                                      : replay->view.sizes.spacing / CARBON_BOND;
    const double unit = angstrom * replay->view.stage.scale;
    return unit < STAGE_FARTHEST ? unit : 0.0;
}

/* A model of water may have sites that are no atoms. They follow its atoms in the file. */
bool replay_draw_mist(const Replay *replay, Snapshot *snapshot)
{
    LegendRow key = {.has_swatch = true, .color = MIST_SWATCH};
    bool water = false;
    bool seen = false;
    for (size_t row = 0; row < snapshot->spheres.count; row++) {
        water = molecules_is_water(&replay->molecules, row) ||
                (water && replay->bonds.elements.items[row] == 0);
        if (water) {
            snapshot->spheres.items[row].surface = SURFACE_SPARK;
            snapshot->spheres.items[row].color = MIST_COLOR;
            seen |= snapshot_shows(snapshot, row);
        }
    }
    snprintf(key.text, sizeof key.text, "water (%zu)", replay->molecules.water_atoms / 3);
    return !seen || replay->view.colors.channel.column != COLUMN_NAME ||
           LIST_APPEND(&snapshot->legend, key);
}

static bool add_stub(const Replay *replay, Snapshot *snapshot, size_t row, Vector end)
{
    return LIST_APPEND(&snapshot->sticks.stubs,
                       (Stub){snapshot_slot(snapshot, row),
                              stage_from_world(&replay->view.stage, end, snapshot->time)});
}

/* Where the two are not shown side by side, each has the half that is its own. */
static bool add_bond(const Replay *replay, const ParticleData *data, Bond bond, Snapshot *snapshot)
{
    if (replay->bonds.box.periodic) {
        const Vector first = particle_position(data, bond.first);
        const Vector second = particle_position(data, bond.second);
        const Vector way = bond_vector(&replay->bonds, replay->frame, bond);
        const Vector leap = vector_subtract(vector_subtract(second, first), way);
        if (vector_dot(leap, leap) > 0.01 * vector_dot(way, way)) {
            return add_stub(replay, snapshot, bond.first, vector_along(first, way, 0.5)) &&
                   add_stub(replay, snapshot, bond.second, vector_along(second, way, -0.5));
        }
    }
    return LIST_APPEND(&snapshot->sticks.list, (Stick){{snapshot_slot(snapshot, bond.first),
                                                        snapshot_slot(snapshot, bond.second)}});
}

/* A metal is touching spheres, unless its bonds or other sizes are asked for. */
static void swell_metal(const Replay *replay, const ParticleData *data, Snapshot *snapshot)
{
    const Sizes *sizes = &replay->view.sizes;
    if (replay->metal_fill == 0.0 || replay->scene->look.bonds == BONDS_ON ||
        (sizes->channel.column != COLUMN_COLOR && sizes->channel.column != COLUMN_NAME)) {
        return;
    }
    const double unit = replay->metal_fill * sizes->ball_unit * sizes->magnification;
    for (size_t row = 0; row < data->count; row++) {
        const uint8_t number = replay->bonds.elements.items[row];
        if (element_is_metal(number)) {
            snapshot->spheres.items[row].radius = (float)(unit * elements[number].radius);
        }
    }
}

bool replay_draw_sticks(Replay *replay, const ParticleData *data, bool misty, Snapshot *snapshot)
{
    const Sizes *sizes = &replay->view.sizes;
    Sticks *sticks = &snapshot->sticks;
    sticks->possible = !replay->has_orbits;
    sticks->misty = misty;
    sticks->usual = replay->chemistry.has_molecules;
    if (sizes->ball_unit == 0.0) {
        return true;
    }
    sticks->radius = (float)(STICK_RADIUS * sizes->ball_unit * sizes->magnification);
    sticks->length = (float)(USUAL_BOND * sizes->ball_unit);
    if (!replay_find_bonds(replay, replay->scene->look.bonds) ||
        (!misty && !LIST_RESERVE(&sticks->list, replay->bonds.list.count))) {
        return false;
    }
    for (size_t row = 0; replay->chemistry.has_elements && row < data->count; row++) {
        if (replay->bonds.elements.items[row] == 0) {
            snapshot->spheres.items[row].radius *= SITE_SHARE;
        }
    }
    swell_metal(replay, data, snapshot);
    bool added = true;
    for (size_t i = 0; added && i < replay->bonds.list.count; i++) {
        bonds_prefetch(replay->bonds.list.items, i, replay->bonds.list.count, replay->frame);
        const Bond bond = replay->bonds.list.items[i];
        added = !snapshot_shows(snapshot, bond.first) || !snapshot_shows(snapshot, bond.second) ||
                (misty && molecules_is_water(&replay->molecules, bond.first)) ||
                add_bond(replay, data, bond, snapshot);
    }
    return added && replay_write_formula(replay, snapshot);
}
