/* The impact's saved state. The chunks' shapes are cut again from the same random numbers, and the
 * contacts keep their impulses, so a pile that was at rest stays so. */
#include "models/impact/state.h"

enum {
    MAX_CONTACTS = 1 << 28
};

static void transfer_globes(Impact *impact, StateFile *file)
{
    state_line(file, "globes");
    const size_t count = state_count(file, impact->globe_count, MAX_GLOBES);
    state_require(file, count > 0, "there is no planet");
    for (size_t i = 0; i < count; i++) {
        const Parent *globe = &impact->globes[i];
        double radius = globe->fracture ? globe->fracture->radius : 0.0;
        state_line(file, "globe");
        state_real(file, &radius);
        const size_t chunks =
            state_count(file, globe->fracture ? globe->fracture->count : 0, MAX_CHUNKS);
        const Random random = {state_count(file, globe->random.state, UINT64_MAX)};
        const bool sound = chunks > 0 && radius >= 0.5 * ASTEROID_RADIUS && radius <= PLANET_RADIUS;
        if (state_is_read(file) && state_require(file, sound, "no globe is that size")) {
            impact->random = random;
            state_require_memory(file, impact_cut_globe(impact, radius, chunks));
        }
    }
}

/* A globe's chunks come in the order of its hulls, and `placed` counts them. */
static bool add_rigid(Impact *impact, Launch launch, bool whole, size_t *placed, StateFile *file)
{
    const Fracture *fracture = impact->globes[launch.group].fracture;
    Rigids *rigids = &impact->world.rigids;
    const size_t chunk = placed[launch.group];
    if (!state_require(file, launch.mass > 0.0, "the body has no mass") ||
        !state_require(file, whole ? chunk == 0 : chunk < fracture->count,
                       "its globe has no more chunks")) {
        return false;
    }
    placed[launch.group] += whole ? fracture->count : 1;
    return state_require_memory(file,
                                whole ? rigids_add_whole(rigids, fracture, &launch)
                                      : rigids_add_chunk(rigids, fracture->hulls[chunk], &launch));
}

static void transfer_rigids(Impact *impact, StateFile *file)
{
    Rigids *rigids = &impact->world.rigids;
    size_t placed[MAX_GLOBES] = {0};
    state_line(file, "bodies");
    const size_t count = state_count(file, rigids->list.count, (size_t)MAX_GLOBES * MAX_CHUNKS);
    state_require(file, count > 0, "there are no bodies");
    for (size_t i = 0; i < count && !file->failed; i++) {
        const Rigid was = state_is_read(file) ? (Rigid){0} : rigids->list.items[i];
        const Body body = state_is_read(file) ? (Body){0} : bodies_at(&rigids->bodies, i);
        Launch launch = {body.position, body.velocity, was.orientation, .mass = body.mass};
        state_line(file, "body");
        launch.group = (uint32_t)state_count(file, was.group, impact->globe_count - 1);
        const bool whole = state_count(file, was.whole != NULL, 1);
        state_real(file, &launch.mass);
        state_vector(file, &launch.position);
        state_vector(file, &launch.velocity);
        state_real(file, &launch.orientation.w);
        state_vector(file, &launch.orientation.axis);
        if (state_is_read(file) && !add_rigid(impact, launch, whole, placed, file)) {
            return;
        }
        Rigid *rigid = &rigids->list.items[i];
        state_vector(file, &rigid->momentum);
        state_vector(file, &rigid->spin);
        state_real(file, &rigid->heat);
        state_real(file, &rigid->glow);
    }
}

static void transfer_quad(Quad *quad, StateFile *file)
{
    float values[] = {quad->x, quad->y, quad->z, quad->w};
    state_floats(file, values, COUNT_OF(values));
    *quad = (Quad){values[0], values[1], values[2], values[3]};
}

static void transfer_contact(Contact *contact, size_t bodies, StateFile *file)
{
    state_line(file, "contact");
    contact->first = (uint32_t)state_count(file, contact->first, bodies - 1);
    contact->second = (uint32_t)state_count(file, contact->second, bodies - 1);
    contact->count = (uint16_t)state_count(file, contact->count, MAX_POINTS);
    state_floats(file, &contact->gap, 1);
    transfer_quad(&contact->turn, file);
    transfer_quad(&contact->shift, file);
    transfer_quad(&contact->facing, file);
    if (contact->count == 0) {
        return;
    }
    transfer_quad(&contact->normal, file);
    transfer_quad(&contact->offset, file);
    transfer_quad(&contact->grip, file);
    for (size_t point = 0; point < MAX_POINTS; point++) {
        transfer_quad(&contact->anchors[point], file);
        transfer_quad(&contact->arms[point], file);
        state_floats(file, &contact->loads[point], 1);
    }
}

static void transfer_contacts(RigidWorld *world, StateFile *file)
{
    Contacts *contacts = &world->contacts;
    const size_t bodies = world->rigids.list.count;
    state_line(file, "contacts");
    const size_t count = state_count(file, contacts->list.count, MAX_CONTACTS);
    contacts->counts.made = state_count(file, contacts->counts.made, count);
    contacts->counts.kept = state_count(file, contacts->counts.kept, count);
    state_real(file, &world->found.max_relative_speed);
    for (size_t i = 0; i < count && !file->failed; i++) {
        if (state_is_read(file) &&
            !state_require_memory(file, LIST_APPEND(&contacts->list, (Contact){0}))) {
            return;
        }
        Contact *contact = &contacts->list.items[i];
        transfer_contact(contact, bodies, file);
        state_require(file, i == 0 || contact[-1].first <= contact->first,
                      "the contacts are out of order");
    }
    if (!state_is_read(file) ||
        !state_require_memory(file, LIST_RESIZE(&contacts->starts, bodies + 1))) {
        return;
    }
    for (size_t body = 0, i = 0; body <= bodies; body++) {
        while (i < count && contacts->list.items[i].first < body) {
            i++;
        }
        contacts->starts.items[body] = (uint32_t)i;
    }
}

static void transfer_focus(Focus *focus, StateFile *file)
{
    state_line(file, "focus");
    state_vector(file, &focus->center);
    state_vector(file, &focus->velocity);
    state_real(file, &focus->bound_mass);
    state_vector(file, &focus->look_at);
    state_real(file, &focus->radius);
    state_vector(file, &focus->eased_look);
    state_real(file, &focus->eased_radius);
    state_real(file, &focus->turn);
}

static void transfer_embers(Embers *embers, StateFile *file)
{
    state_line(file, "embers");
    embers->count = state_count(file, embers->count, MAX_EMBERS);
    embers->made = (uint32_t)state_count(file, embers->made, UINT32_MAX);
    embers->random.state = state_count(file, embers->random.state, UINT64_MAX);
    for (Ember *ember = embers->items; ember < embers->items + embers->count; ember++) {
        state_line(file, "ember");
        ember->id = (uint32_t)state_count(file, ember->id, UINT32_MAX);
        state_vector(file, &ember->position);
        state_vector(file, &ember->velocity);
        state_floats(file, &ember->warmth, 1);
        state_floats(file, &ember->fading, 1);
    }
}

void impact_transfer(Model *model, StateFile *file)
{
    Impact *impact = (Impact *)model;
    transfer_globes(impact, file);
    state_line(file, "world");
    impact->random.state = state_count(file, impact->random.state, UINT64_MAX);
    impact->counts.kept = state_count(file, impact->counts.kept, MAX_CONTACTS);
    state_real(file, &impact->broken_for);
    transfer_rigids(impact, file);
    transfer_contacts(&impact->world, file);
    transfer_focus(&impact->focus, file);
    transfer_embers(&impact->embers, file);
}
