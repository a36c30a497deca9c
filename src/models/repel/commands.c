/* Adding particles by hand, shaking them, and showing their defects. */
#include "models/repel/state.h"

/* A click or a tick of pouring adds one for so many that were there at the start, so that it
 * makes the same splash in any crowd. */
enum {
    CROWD_PER_CLICKED = 40,
    CROWD_PER_POURED = 600,
    KEY_POUR_TICKS = TICKS_PER_SECOND / 2,
    TICKS_PER_DROP = 2,
};

const ControlHelp repel_controls[] = {
    {"Click, a", "Add particles"},
    {"Right-drag, o", "Pour particles"},
    {"s", "Shake them up"},
    {"n", "Colour by neighbours"},
    {NULL, NULL},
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

static void press(Repel *repel, const Command *command)
{
    const RepelColoring own = repel_settings(repel->particles.scene)->coloring;
    switch (command->key) {
    case 'o':
        repel->spout.ray = command->ray;
        repel->spout.ticks_left = KEY_POUR_TICKS;
        break;
    case 's':
        particle_system_shake(&repel->particles);
        break;
    case 'n':
        repel->coloring = repel->coloring != REPEL_COLOR_NEIGHBOURS ? REPEL_COLOR_NEIGHBOURS
                          : own != REPEL_COLOR_NEIGHBOURS           ? own
                                                                    : REPEL_COLOR_AUTO;
        break;
    default:
        break;
    }
}

bool repel_apply(Model *model, const Command *command, Error *error)
{
    Repel *repel = (Repel *)model;
    ParticleSystem *particles = &repel->particles;
    if (command->kind == COMMAND_KEY) {
        press(repel, command);
    } else if (command->kind == COMMAND_THROW) {
        repel->spout.ray = command->ray;
        repel->spout.held = command->phase != DRAG_END;
        /* A drag that is over within a tick still pours something. */
        repel->spout.ticks_left = TICKS_PER_DROP;
    } else if (command->kind == COMMAND_ADD && particles->layout) {
        particle_system_shake(particles);
    } else if (command->kind == COMMAND_ADD) {
        return particle_system_add(particles, under_pointer(repel, command->ray),
                                   helping(particles, CROWD_PER_CLICKED), error);
    }
    return true;
}
