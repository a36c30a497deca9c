/* What the repel model saves beside its table: the heat, and how far pairs and graphs have got. */
#include "base/bounds.h"
#include "models/repel/state.h"

static void transfer_spins(Spins *spins, StateFile *file)
{
    state_line(file, "spins");
    spins->steps = state_count(file, spins->steps, SIZE_MAX);
    const size_t count = state_count(file, spins->bonds.count, MAX_BODIES);
    for (size_t i = 0; i < count && !file->failed; i++) {
        float unused = 0.0f; /* The scene may have been edited to have no spins. */
        state_line(file, "bond");
        state_floats(file, i < spins->bonds.count ? &spins->bonds.items[i].closeness : &unused, 1);
    }
}

void repel_transfer(Model *model, StateFile *file)
{
    ParticleSystem *particles = &((Repel *)model)->particles;
    double heat = particles->heat, cooling = particles->cooling;
    state_line(file, "crowd");
    particles->random.state = state_count(file, particles->random.state, UINT64_MAX);
    particles->first_count = state_count(file, particles->first_count, MAX_BODIES);
    state_real(file, &heat);
    state_real(file, &cooling);
    if (particles->heat == 0.0) { /* Else repel.heat has been given anew. */
        particles->heat = heat;
        particles->cooling = cooling;
    }
    transfer_spins(&particles->spins, file);

    Cooling progress = particles->layout ? layout_cooling(particles->layout) : (Cooling){0};
    state_line(file, "graph");
    progress.steps_left = state_count(file, progress.steps_left, COOLING_STEPS);
    state_real(file, &progress.size);
    if (state_is_read(file) && !file->failed) {
        particle_system_follow_keys(particles);
        if (particles->layout) {
            layout_set_cooling(particles->layout, progress);
        }
    }
}
