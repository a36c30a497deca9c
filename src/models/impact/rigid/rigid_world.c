#include "models/impact/rigid/rigid_world.h"

#include "models/impact/rigid/depenetration.h"

/* In one part of a step, neighbours move against each other by at most this share of the smaller's
 * size, unless that would take more parts than this. */
#define LONGEST_TRAVEL 0.45
#define MAX_PARTS 64.0

bool rigid_world_start(RigidWorld *world, const GravitySettings *gravity, Precision precision,
                       Material material, Compute compute, Error *error)
{
    *world = (RigidWorld){.material = material, .compute = compute};
    world->found.attraction = attraction_create(gravity, precision, compute, error);
    return world->found.attraction != NULL;
}

static bool shatter(RigidWorld *world)
{
    const IndexList *breaking = &world->found.breaking;
    for (size_t i = 0; i < breaking->count; i++) {
        const size_t body = breaking->items[i];
        if (world->rigids.list.items[body].whole && !rigids_shatter(&world->rigids, body)) {
            return false;
        }
    }
    return true;
}

static bool advance(RigidWorld *world, double dt)
{
    Rigids *rigids = &world->rigids;
    Contacts *contacts = &world->contacts;
    integration_kick(rigids, dt);
    if (!contacts_update(contacts, &world->found, rigids, dt, world->compute) ||
        !contact_solver_run(&world->solver, contacts, rigids, &world->material, dt,
                            world->compute)) {
        return false;
    }
    integration_move(rigids, world->solver.pseudo_velocities.items, dt, world->compute.pool);
    depenetrate(contacts, rigids, dt, world->compute);
    world->contacts_made += contacts->counts.made;
    world->contacts_ended += contacts->counts.ended;
    return true;
}

static double next_part(const RigidWorld *world, double left, double dt)
{
    const double rate =
        min_double(world->found.max_relative_speed / LONGEST_TRAVEL, MAX_PARTS / dt);
    return left / max_double(ceil(left * rate), 1.0);
}

bool rigid_world_step(RigidWorld *world, double dt, Error *error)
{
    for (double left = dt; left > 0.0;) {
        const double foreseen = next_part(world, left, dt);
        if (!broad_phase_find(&world->found, &world->rigids, foreseen, error)) {
            return false;
        }
        const bool breaks = world->found.breaking.count > 0;
        const double part = min_double(next_part(world, left, dt), foreseen);
        if (!(breaks ? shatter(world) : advance(world, part))) {
            return error_no_memory(error);
        }
        left -= breaks ? 0.0 : part;
    }
    return true;
}

void rigid_world_release(RigidWorld *world)
{
    rigids_release(&world->rigids);
    broad_phase_release(&world->found);
    contacts_release(&world->contacts);
    contact_solver_release(&world->solver);
}
