/* Which image of a periodic box each body is shown in, and the molecules that go into that. */
#include <strings.h>

#include "models/replay/state.h"

enum {
    /* The box is centred on the largest molecule if that is this much of the solute: a protein of
     * some chains, but not one lipid of a membrane. */
    SOLUTE_PER_CENTRAL = 16
};

bool replay_find_bonds(Replay *replay, BondChoice choice)
{
    Derived *derived = &replay->derived;
    if (derived->has_bonds && derived->bonds_for == choice) {
        return true;
    }
    const BondRule rule =
        choice == BONDS_ON ? chemistry_rule_for_all(&replay->chemistry, replay->view.sizes.spacing)
                           : replay->chemistry.rule;
    derived->bonds_for = choice;
    derived->has_bonds = bonds_begin(&replay->bonds, replay->frame) &&
                         (!(choice == BONDS_ON || replay->chemistry.has_molecules) ||
                          bonds_find(&replay->bonds, replay->frame, &rule));
    if (replay->bonds.crowded) {
        warnings_add(replay->scene->warnings,
                     "look.bonds: too many atoms are within reach of each other to find bonds");
    }
    return derived->has_bonds;
}

bool replay_find_molecules(Replay *replay)
{
    Derived *derived = &replay->derived;
    if (!derived->has_molecules) {
        derived->has_molecules = replay_find_bonds(replay, BONDS_AUTO) &&
                                 molecules_find(&replay->molecules, &replay->bonds);
    }
    return derived->has_molecules;
}

static bool reserve_places(Replay *replay, double *places[3])
{
    const size_t count = replay->frame->count;
    if (!LIST_RESIZE(&replay->places, 3 * count + 1)) {
        return false;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        places[axis] = replay->places.items + axis * count;
    }
    return true;
}

static bool join(Replay *replay, double *const places[3])
{
    if (!replay_find_molecules(replay) || !replay_find_bonds(replay, BONDS_AUTO)) {
        return false;
    }
    molecules_join(&replay->molecules, &replay->bonds, replay->frame, places);
    return true;
}

bool replay_track(Replay *replay)
{
    Tracker *tracker = &replay->tracker;
    const uint64_t number = replay->frame->number;
    if (!replay_tracks(replay) || (tracker->begun && tracker->frame == number)) {
        return true;
    }
    if (number > 0 && tracker_is_next_to(tracker, number)) {
        return tracker_step(tracker, replay->frame);
    }
    const bool starts = number == 0 || (tracker->begun && number == tracker->frame + 1) ||
                        !trajectory_state(replay->recording).seekable;
    double *places[3];
    return !starts ||
           (replay_arrange_as(replay, PERIODIC_AS_IS) && reserve_places(replay, places) &&
            join(replay, places) && tracker_start(tracker, replay->frame, places));
}

/* Moves the box, and not the solute, so that each atom is still at one of its own images. */
static void center_on_solute(Replay *replay, PeriodicBox *box, double *const places[3])
{
    const Molecules *molecules = &replay->molecules;
    if (molecules->solute_atoms > 0 &&
        molecule_size(molecules, molecules->largest) * SOLUTE_PER_CENTRAL >=
            molecules->solute_atoms) {
        const Vector center = molecules_center(molecules, molecules->largest, places);
        replay->derived.box_shift = periodic_shift(
            box, vector_subtract(periodic_shares(box, center), (Vector){0.5, 0.5, 0.5}));
        box->origin = vector_add(box->origin, replay->derived.box_shift);
    }
}

bool replay_arrange_as(Replay *replay, Periodic periodic)
{
    const DataFrame *frame = replay->frame;
    PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    Derived *derived = &replay->derived;
    periodic = box.periodic ? periodic : PERIODIC_AS_IS;
    if (derived->arranged == periodic) {
        return true;
    }
    derived->arranged = PERIODIC_AS_IS;
    derived->box_shift = (Vector){0};
    derived->has_bulk = false;
    double *places[3];
    if (periodic == PERIODIC_AS_IS) {
        return true;
    }
    const bool joins = periodic == PERIODIC_WHOLE || periodic == PERIODIC_AUTO;
    if (!reserve_places(replay, places) || (joins && !join(replay, places))) {
        return false;
    }
    if (periodic == PERIODIC_AUTO) {
        center_on_solute(replay, &box, places);
    }
    if (joins) {
        molecules_wrap(&replay->molecules, &box, frame, places);
    } else if (periodic == PERIODIC_UNWRAP) {
        unwrap_frame(&replay->tracker, frame, places);
    } else {
        for (size_t row = 0; row < frame->count; row++) {
            vector_set_at(places, row, periodic_wrap(&box, frame_position(frame, row)));
        }
    }
    derived->arranged = periodic;
    return true;
}

bool replay_arrange(Replay *replay, bool pictured)
{
    const Periodic stated = replay_settings(replay->scene)->periodic;
    const bool follows = strcasecmp(replay->scene->camera.follow, "none") != 0;
    return replay_arrange_as(replay, stated != PERIODIC_AUTO        ? stated
                                     : pictured && replay->solvated ? PERIODIC_AUTO
                                     : pictured && follows && replay->chemistry.has_molecules
                                         ? PERIODIC_WHOLE
                                         : PERIODIC_AS_IS);
}

ParticleData replay_particles(const Replay *replay)
{
    ParticleData data = particle_data_of(replay->frame);
    for (size_t axis = 0; replay->derived.arranged != PERIODIC_AS_IS && axis < 3; axis++) {
        data.motion[COLUMN_X + axis] = replay->places.items + axis * data.count;
    }
    return data;
}
