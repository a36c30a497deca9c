/* The fluid's saved state. It is in the solver's units and order, so a run resumes to the bit. */
#include "models/fluid/tank.h"

#include <stdlib.h>

/* A particle, and where it was at the last sort. */
typedef struct SavedParticle {
    Particle particle;
    vec2s sorted;
} SavedParticle;

/* The keys m and d are kept as turns of the scene's own values, which may then be edited. */
static void transfer_tank(Tank *tank, StateFile *file)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const size_t usual_ring = tank_make_blob(tank, NULL).count;
    double spacing = fluid->spacing;
    state_line(file, "sizes");
    state_real(file, &spacing);
    const size_t ring_size = state_count(file, usual_ring, SIZE_MAX);
    state_require(file, spacing == fluid->spacing && ring_size == usual_ring,
                  "it was saved with another fluid.particles, fluid.layout, fluid.blob_radius or "
                  "[water]: put that back, or start afresh with scene.state empty");

    state_line(file, "tank");
    state_floats(file, tank->half_size.raw, 2);
    state_floats(file, tank->solver.strips.half_size.raw, 2);
    const vec2s sorted = glms_vec2_scale(tank->solver.strips.half_size, tank->length_unit);
    state_require(file, tank_may_be(tank->half_size) && tank_may_be(sorted),
                  "no tank is that size");
    state_require(file, isnan(fluid->width) || tank->half_size.x == tank->wanted_half_width,
                  "it was saved with another fluid.width: put that back, or start afresh with "
                  "scene.state empty");
    if (tank->fixed || (state_is_read(file) && !tank->has_window)) {
        tank->wanted_half_width = tank->half_size.x;
    }
    tank->waves = fluid->waves ^ state_count(file, tank->waves != fluid->waves, 1);
    tank->dots = fluid->dots ^ state_count(file, tank->dots != fluid->dots, 1);
    tank->touched = state_count(file, tank->touched, 1);
    tank->random.state = state_count(file, tank->random.state, UINT64_MAX);

    double stated = fluid->gravity;
    vec2s wanted = tank->wanted_gravity;
    state_line(file, "gravity");
    state_real(file, &stated);
    state_floats(file, tank->gravity.raw, 2);
    state_floats(file, wanted.raw, 2);
    state_floats(file, &tank->swell, 1);
    tank->wanted_gravity = stated == fluid->gravity ? wanted : tank->wanted_gravity;
}

/* The line of a body that has a section goes on with the size of its ring. Such bodies come first,
 * in the order of their sections. */
static void transfer_blob(Tank *tank, size_t blob, const Section *section, StateFile *file)
{
    Rings *rings = &tank->solver.rings;
    Performer *performer = &tank->play.performers[blob];
    float radius = rings->blobs[blob].radius;
    state_line(file, "blob");
    state_floats(file, &radius, 1);
    performer->stunt = (Stunt)state_count(file, performer->stunt, STUNT_LEAP);
    state_floats(file, &performer->time_left, 1);
    state_floats(file, &performer->heading, 1);
    const bool stated =
        state_is_read(file) ? file->rest != NULL : tank->blob_sections[blob] != NULL;
    tank->blob_sections[blob] = stated && section ? section->values : NULL;
    Blob body = tank_make_blob(tank, tank->blob_sections[blob]);
    body.radius = radius;
    state_require(file,
                  !stated || (state_count(file, body.count, SIZE_MAX) == body.count && section),
                  "it was saved with other [blob] sections: put them back, or start afresh with "
                  "scene.state empty");
    if (state_is_read(file)) {
        state_require_memory(file, rings_add(rings, body));
    }
}

static void transfer_blobs(Tank *tank, StateFile *file)
{
    state_line(file, "blobs");
    const size_t count = state_count(file, tank->solver.rings.count, MAX_BLOBS);
    state_floats(file, &tank->play.pause, 1);
    tank->first_color = state_count(file, tank->first_color, UINT32_MAX);
    tank->play.star = state_count(file, tank->play.star, MAX_BLOBS - 1);
    const Section *section = scene_next_section(tank->scene, "blob", NULL);
    for (size_t blob = 0; blob < count; blob++) {
        transfer_blob(tank, blob, section, file);
        section = section ? scene_next_section(tank->scene, "blob", section) : NULL;
    }
}

static void transfer_particle(SavedParticle *saved, StateFile *file)
{
    Particle *particle = &saved->particle;
    state_line(file, "p");
    particle->id = (uint32_t)state_count(file, particle->id, UINT32_MAX);
    particle->category = (uint32_t)state_count(file, particle->category, UINT32_MAX);
    particle->ignores = (uint32_t)state_count(file, particle->ignores, UINT32_MAX);
    float *const values[] = {&particle->x,    &particle->y,     &particle->vx,   &particle->vy,
                             &particle->foam, &saved->sorted.x, &saved->sorted.y};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        state_floats(file, values[i], 1);
    }
}

/* Each particle starts where it was last sorted, so that it has the same neighbours again. */
static void read_particles(Tank *tank, size_t count, vec2s *places, bool *seen, StateFile *file)
{
    Solver *solver = &tank->solver;
    const Rings *rings = &solver->rings;
    for (size_t slot = 0; slot < count; slot++) {
        SavedParticle saved = {0};
        transfer_particle(&saved, file);
        Particle particle = saved.particle;
        const bool ring = category_is_ring(particle.category);
        const size_t blob = ring ? blob_of_category(particle.category) : 0;
        const size_t record = particle.id + (ring ? solver->water_count : 0);
        const bool known =
            ring ? blob < rings->count && particle.category == category_of_blob(blob) &&
                       particle.id - rings->blobs[blob].first < rings->blobs[blob].count
                 : particle.id < solver->water_count;
        if (!state_require(file, known && !seen[record], "the particle's id is wrong")) {
            return;
        }
        seen[record] = true;
        places[slot] = (vec2s){{particle.x, particle.y}};
        particle.x = saved.sorted.x;
        particle.y = saved.sorted.y;
        particle.inverse_mass = ring ? rings->blobs[blob].inverse_mass : 1.0f;
        particles_set(&solver->particles, solver->particles.count++, particle);
    }
}

static void restore_particles(Tank *tank, size_t count, StateFile *file)
{
    Solver *solver = &tank->solver;
    vec2s *places = NEW_ARRAY(vec2s, count + 1);
    bool *seen = NEW_ARRAY(bool, count + 1);
    state_require_memory(file, places && seen && particles_reserve(&solver->particles, count));
    if (places && seen && !file->failed) {
        read_particles(tank, count, places, seen, file);
        solver->rules.half_size = solver->strips.half_size;
        const bool sorted = !file->failed && state_require_memory(file, solver_settle(solver));
        for (size_t slot = 0; sorted && slot < count; slot++) {
            const vec2s place = places[solver->strips.grid.order.items[slot]];
            solver->particles.x[slot] = place.x;
            solver->particles.y[slot] = place.y;
        }
        for (size_t group = 0; sorted && group < solver->strips.groups.count; group++) {
            solver->strips.groups.items[group].listing = LISTING_FRESH;
        }
    }
    free(places);
    free(seen);
}

void fluid_transfer(Model *model, StateFile *file)
{
    Tank *tank = (Tank *)model;
    Solver *solver = &tank->solver;
    transfer_tank(tank, file);
    transfer_blobs(tank, file);
    float speed_unit = tank->speed_unit;
    state_line(file, "water");
    solver->water_count = state_count(file, solver->water_count, 2 * (size_t)MAX_FLUID_PARTICLES);
    state_floats(file, &speed_unit, 1);
    state_floats(file, solver->rules.gravity.raw, 2);
    state_require(file, speed_unit > 0.0f, "the unit of speed is not positive");
    const size_t count = solver->water_count + rings_particle_count(&solver->rings);
    if (state_is_read(file)) {
        state_require_memory(file, tank_follow_obstacles(tank));
        restore_particles(tank, count, file);
        tank->speed_unit = speed_unit;
        state_require_memory(file, file->failed || tank_follow_keys(tank));
        return;
    }
    for (size_t slot = 0; slot < count; slot++) {
        const vec2s sorted = {{solver->sorted_x[slot], solver->sorted_y[slot]}};
        transfer_particle(&(SavedParticle){particles_get(&solver->particles, slot), sorted}, file);
    }
}

void fluid_print_resumed(const Model *model, const Scene *resumed, Buffer *text)
{
    const Tank *tank = (const Tank *)model;
    Scene scene = *resumed;
    FluidSettings fluid = *fluid_settings(resumed);
    if (tank->fixed) {
        const double stated = sections_tank_width(resumed);
        fluid.width = (float)(0.5 * stated) == tank->half_size.x ? stated : 2.0 * tank->half_size.x;
    }
    Section *sections = NEW_ARRAY(Section, scene.sections.count);
    text->failed |= !sections;
    if (sections) {
        for (size_t i = 0; i < scene.sections.count; i++) {
            sections[i] = scene.sections.items[i];
            sections[i].values = sections[i].values == scene.own ? &fluid : sections[i].values;
        }
        scene.sections.items = sections;
        scene_print(&scene, true, text);
        obstacles_print(&tank->obstacles, text);
    }
    free(sections);
}
