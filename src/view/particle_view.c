#include "view/particle_view.h"

#include <stdlib.h>

#include "view/planets/orrery.h"

enum {
    PARTICLES_PER_CHUNK = 4096
};

typedef struct Drawing {
    const ParticleView *view;
    const ParticleData *data;
    Snapshot *snapshot;
} Drawing;

bool particle_view_start(ParticleView *view, const ParticleData *data, double gravity_constant)
{
    sizes_start(&view->sizes, data, view->stage.scale);
    view->moons.count = 0;
    if (!globes_choose(&view->globes, data, view->stated_looks)) {
        return false;
    }
    return gravity_constant == 0.0 ||
           (moons_find(&view->moons, data, &view->sizes, gravity_constant) &&
            (!view->orrery || orrery_spread(&view->moons, data, &view->stage, gravity_constant)));
}

void particle_view_release(ParticleView *view)
{
    free(view->globes.items);
    free(view->moons.items);
    free(view->trails.items);
}

static inline vec3s place_of(const ParticleView *view, const ParticleData *data, size_t i,
                             double time)
{
    const Vector position = view->moons.count > 0
                                ? moons_place(&view->moons, data, i, stage_widening(&view->stage))
                                : particle_position(data, i);
    return stage_from_world(&view->stage, position, time);
}

bool particle_view_trace(ParticleView *view, const ParticleData *data, double time, size_t count,
                         bool heaviest)
{
    uint32_t chosen[MAX_TRAILS];
    count = min_size(min_size(count, MAX_TRAILS), data->count);
    if (heaviest && count > 0) {
        particles_rank_by_mass(data, BODY_UNSTATED, chosen, count);
    }
    for (size_t slot = 0; slot < count; slot++) {
        const size_t i = heaviest ? chosen[slot] : slot;
        if (!trails_record(&view->trails, slot, particle_id(data, i),
                           place_of(view, data, i, time))) {
            return false;
        }
    }
    view->trails.count = count;
    return true;
}

static void draw_spheres(void *context, Chunk chunk)
{
    const Drawing *drawing = context;
    const ParticleView *view = drawing->view;
    const ParticleData data = *drawing->data;
    const double time = drawing->snapshot->time;
    Sphere *restrict spheres = drawing->snapshot->spheres.items;
    Rgb colors[PARTICLES_PER_CHUNK];
    float radii[PARTICLES_PER_CHUNK];
    colors_paint(&view->colors, &data, chunk.begin, chunk.end - chunk.begin, colors);
    sizes_paint(&view->sizes, &data, stage_widening(&view->stage), chunk.begin,
                chunk.end - chunk.begin, radii);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const BodyKind kind = particle_kind(&data, i);
        spheres[i] = (Sphere){.center = place_of(view, &data, i, time),
                              .radius = radii[i - chunk.begin],
                              .color = colors_to_linear(&view->colors, colors[i - chunk.begin]),
                              .surface = kind == BODY_STAR     ? SURFACE_STAR
                                         : kind == BODY_PLANET ? SURFACE_PLANET
                                                               : view->plain_surface,
                              .id = particle_id(&data, i)};
    }
}

/* The heaviest stars shine. Atoms are not named, as their colours say what they are. */
static bool add_lights_and_labels(const ParticleView *view, const ParticleData *data,
                                  Snapshot *snapshot)
{
    const Sphere *spheres = snapshot->spheres.items;
    uint32_t stars[MAX_LIGHTS];
    const size_t count = particles_rank_by_mass(data, BODY_STAR, stars, MAX_LIGHTS);
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = LIST_APPEND(&snapshot->lights,
                            (Light){spheres[stars[i]].center, spheres[stars[i]].color});
    }
    const bool all = !view->sizes.has_atoms || view->trails.count > 0;
    const bool any = data->frame->columns[COLUMN_NAME].texts &&
                     (all || data->frame->columns[COLUMN_KIND].values);
    for (size_t i = 0; added && any && i < data->count && snapshot->labels.count < MAX_LABELS;
         i++) {
        const Label label = {spheres[i].center, spheres[i].radius, spheres[i].color,
                             particle_name(data, i)};
        added = !label.text[0] || !snapshot_shows(snapshot, i) ||
                !(all || particle_is_celestial(data, i)) || LIST_APPEND(&snapshot->labels, label);
    }
    return added;
}

bool particle_view_draw(ParticleView *view, const ParticleData *data, Snapshot *snapshot)
{
    snapshot->framing = view->stage.framing;
    snapshot->placement = stage_placement(&view->stage, snapshot->time);
    sizes_prepare(&view->sizes, data);
    if (!LIST_RESIZE(&snapshot->spheres, data->count) ||
        !colors_prepare(&view->colors, data, snapshot)) {
        return false;
    }
    snapshot->particle_spheres = data->count;
    parallel_for(view->pool, data->count, PARTICLES_PER_CHUNK, draw_spheres,
                 &(Drawing){view, data, snapshot});
    for (size_t slot = 0; slot < view->trails.count; slot++) {
        const size_t i = particle_find(data, view->trails.items[slot].id);
        if (i < data->count && snapshot_shows(snapshot, i) &&
            !trails_show(&view->trails, slot, snapshot->spheres.items[i].center,
                         snapshot->spheres.items[i].color, snapshot)) {
            return false;
        }
    }
    return add_lights_and_labels(view, data, snapshot) &&
           globes_show(&view->globes, data, snapshot);
}
