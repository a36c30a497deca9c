/* Adding particles by hand, shaking them, and showing their defects. */
#include "models/repel/state.h"

/* A click or a tick of pouring adds one for so many that were there at the start, so that it
 * makes the same splash at any count. */
enum {
    CROWD_PER_CLICKED = 40,
    CROWD_PER_POURED = 600,
    KEY_POUR_TICKS = TICKS_PER_SECOND / 2,
    TICKS_PER_DROP = 2,
};

static Vector under_pointer(const Repel *repel, Ray ray)
{
    const Stage stage = repel_stage(repel);
    const Vector direction = stage_to_world(&stage, ray.direction, 0.0);
    return shape_under_ray(repel->particles.shape, stage_to_world(&stage, ray.origin, 0.0),
                           vector_direction(direction, (Vector){0, 0, -1}));
}

/* Spins come in twos, one of each. */
static size_t helping(const ParticleSystem *particles, size_t neighbour_grid_per_particle)
{
    const size_t count = max_size(particles->first_count / neighbour_grid_per_particle, 1);
    return repel_settings(particles->scene)->spin ? round_up(count, 2) : count;
}

bool repel_pour(Repel *repel, Error *error)
{
    Spout *spout = &repel->spout;
    const bool open = spout->held || spout->ticks_left > 0;
    spout->ticks_left -= spout->ticks_left > 0;
    return !open || repel->model.ticks % TICKS_PER_DROP != 0 ||
           particle_system_add(&repel->particles, under_pointer(repel, spout->ray),
                               helping(&repel->particles, CROWD_PER_POURED), error);
}

MODEL_ACTION(shake)
{
    particle_system_shake(&((Repel *)model)->particles);
    return true;
}

/* A graph takes no more nodes. */
MODEL_ACTION(add)
{
    Repel *repel = (Repel *)model;
    ParticleSystem *particles = &repel->particles;
    return particles->layout ? shake(model, action, error)
                             : particle_system_add(particles, under_pointer(repel, action->ray),
                                                   helping(particles, CROWD_PER_CLICKED), error);
}

/* A drag that is over within a tick still pours something. */
MODEL_ACTION(drag)
{
    ((Repel *)model)->spout = (Spout){
        .ray = action->ray, .held = action->phase != DRAG_END, .ticks_left = TICKS_PER_DROP};
    return true;
}

MODEL_ACTION(pour)
{
    Spout *spout = &((Repel *)model)->spout;
    spout->ray = action->ray;
    spout->ticks_left = KEY_POUR_TICKS;
    return true;
}

MODEL_ACTION(toggle_neighbours)
{
    repel_toggle_neighbours((Repel *)model);
    return true;
}

const Binding repel_bindings[] = {
    {"add", {"Click", "a"}, "Add particles", .to_model = add, .scatters = true},
    {"throw", {"Right-drag"}, "Pour particles", .to_model = drag},
    {"pour", {"o"}, "Pour a few", .to_model = pour},
    {"shake", {"s"}, "Shake them up", .to_model = shake},
    {"neighbours", {"n"}, "Colour by neighbours", .to_model = toggle_neighbours},
    {0},
};
