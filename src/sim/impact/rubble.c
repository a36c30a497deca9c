#include "sim/impact/rubble.h"

/* In one part of a step, neighbours move against each other by at most this share of the smaller's
 * size, unless that would take more parts than this. */
#define LONGEST_TRAVEL 0.45
#define MOST_PARTS 64.0

bool rubble_start(Rubble *rubble, const GravitySettings *gravity, Precision precision,
                  Material material, Compute compute, Error *error)
{
    *rubble = (Rubble){.material = material, .compute = compute};
    rubble->found.attraction = attraction_create(gravity, precision, compute, error);
    return rubble->found.attraction != NULL;
}

static bool shatter(Rubble *rubble)
{
    const IndexList *breaking = &rubble->found.breaking;
    for (size_t i = 0; i < breaking->count; i++) {
        const size_t body = breaking->items[i];
        if (rubble->rigids.list.items[body].whole && !rigids_shatter(&rubble->rigids, body)) {
            return false;
        }
    }
    return true;
}

static bool advance(Rubble *rubble, double dt)
{
    Rigids *rigids = &rubble->rigids;
    Contacts *contacts = &rubble->contacts;
    integration_kick(rigids, dt);
    if (!contacts_update(contacts, &rubble->found, rigids, dt, rubble->compute) ||
        !contact_solver_run(&rubble->solver, contacts, rigids, &rubble->material, dt,
                            rubble->compute)) {
        return false;
    }
    integration_move(rigids, rubble->solver.nudges.items, dt, rubble->compute.pool);
    rubble->contacts_made += contacts->counts.made;
    rubble->contacts_ended += contacts->counts.ended;
    return true;
}

static double next_part(const Rubble *rubble, double left, double dt)
{
    const double rate = min_double(rubble->found.haste / LONGEST_TRAVEL, MOST_PARTS / dt);
    return left / max_double(ceil(left * rate), 1.0);
}

bool rubble_step(Rubble *rubble, double dt, Error *error)
{
    for (double left = dt; left > 0.0;) {
        const double foreseen = next_part(rubble, left, dt);
        if (!intersections_find(&rubble->found, &rubble->rigids, foreseen, error)) {
            return false;
        }
        const bool breaks = rubble->found.breaking.count > 0;
        const double part = min_double(next_part(rubble, left, dt), foreseen);
        if (!(breaks ? shatter(rubble) : advance(rubble, part))) {
            return error_no_memory(error);
        }
        left -= breaks ? 0.0 : part;
    }
    return true;
}

void rubble_release(Rubble *rubble)
{
    rigids_release(&rubble->rigids);
    intersections_release(&rubble->found);
    contacts_release(&rubble->contacts);
    contact_solver_release(&rubble->solver);
}
