/* What the gravity model saves beside its table: the tally of bounces, and how it was framed. */
#include "models/gravity/state.h"

static void transfer_framing(Framing *framing, StateFile *file)
{
    state_line(file, "framing");
    framing->shape = (StageShape)state_count(file, framing->shape, STAGE_SHEET);
    state_floats(file, framing->center.raw, 3);
    state_floats(file, &framing->radius, 1);
    state_floats(file, framing->extent.raw, 2);
    state_floats(file, &framing->turn, 1);
    state_require(file, framing->radius > 0.0f, "the framing has no size");
}

static void transfer_stage(Stage *stage, StateFile *file)
{
    state_line(file, "stage");
    state_vector(file, &stage->origin);
    state_vector(file, &stage->drift);
    for (size_t axis = 0; axis < 3; axis++) {
        state_vector(file, &stage->axes[axis]);
    }
    state_real(file, &stage->scale);
    stage->follows = state_count(file, stage->follows, 1);
    state_real(file, &stage->widest);
    state_vector(file, &stage->course);
    state_real(file, &stage->needed);
    state_real(file, &stage->time);
    state_require(file, stage->scale > 0.0, "the stage has no size");
    transfer_framing(&stage->framing, file);
    transfer_framing(&stage->wanted, file);
}

void gravity_transfer(Model *model, StateFile *file)
{
    Gravity *gravity = (Gravity *)model;
    BounceTally *bounces = &gravity->world.bounces;
    ParticleView *view = &gravity->view;
    state_line(file, "world");
    gravity->random.state = state_count(file, gravity->random.state, UINT64_MAX);
    bounces->count = state_count(file, bounces->count, UINT64_MAX);
    state_real(file, &bounces->virial);
    transfer_stage(&view->stage, file);

    state_line(file, "style");
    view->plain_surface =
        state_count(file, view->plain_surface == SURFACE_SPARK, 1) ? SURFACE_SPARK : SURFACE_PLAIN;
    view->colors.first_hue = state_count(file, view->colors.first_hue, PALETTE_COLORS);
    state_real(file, &view->sizes.min_true);
    const bool has_moons = state_count(file, view->moons.count > 0, 1);
    if (state_is_read(file) && !file->failed) {
        const ParticleData data = gravity_particles(gravity);
        const double constant = has_moons ? gravity->scene->gravity.constant : 0.0;
        state_require_memory(file, particle_view_start(view, &data, constant));
    }
}
