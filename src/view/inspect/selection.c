#include "view/inspect/selection.h"

#include <stdlib.h>
#include <string.h>

#include "view/targets.h"

enum {
    PARTICLES_PER_CHUNK = 4096
};

typedef struct Marking {
    const Selection *selection;
    const ParticleData *data;
} Marking;

/* Leaves 1 in the slot of each particle that is shown, and 0 in the others. */
static void mark_chunk(void *context, Chunk chunk)
{
    const Marking *marking = context;
    const Cut cut = marking->selection->cut;
    const size_t count = chunk.end - chunk.begin;
    uint32_t *restrict slots = marking->selection->slots.items + chunk.begin;
    bool passes[PARTICLES_PER_CHUNK];
    memset(passes, true, count);
    filter_test(&marking->selection->filter, marking->data, chunk.begin, count, passes);
    const ParticleData data = *marking->data;
    for (size_t k = 0; k < count; k++) {
        const double along = vector_dot(particle_position(&data, chunk.begin + k), cut.normal);
        slots[k] = (uint32_t)(passes[k] & !(along < cut.kept.low) & !(along > cut.kept.high));
    }
}

bool selection_mark(Selection *selection, const SelectSettings *select, const ParticleData *data,
                    Snapshot *snapshot, Error *error)
{
    if (!filter_compile(&selection->filter, select->where, data, error)) {
        return false;
    }
    if (!LIST_RESIZE(&selection->slots, data->count)) {
        return error_no_memory(error);
    }
    selection->cut = cut_of(select, &selection->basis);
    parallel_for(selection->pool, data->count, PARTICLES_PER_CHUNK, mark_chunk,
                 &(Marking){selection, data});
    uint32_t *slots = selection->slots.items;
    uint32_t shown = 0;
    for (size_t i = 0; i < data->count; i++) {
        const uint32_t is_shown = slots[i];
        slots[i] = is_shown ? shown : SLOT_HIDDEN;
        shown += is_shown;
    }
    snapshot->slots = slots;
    snapshot->shown_count = shown;
    snapshot->is_selected = true;
    return true;
}

/* Those after the particles' own, such as a body that is being aimed, stay. */
static void prune_spheres(Snapshot *snapshot)
{
    Sphere *spheres = snapshot->spheres.items;
    const uint32_t *slots = snapshot->slots;
    const size_t count = snapshot->spheres.count;
    const size_t own = min_size(snapshot->particle_spheres, count);
    size_t kept = 0;
    while (kept < own && slots[kept] != SLOT_HIDDEN) {
        kept++;
    }
    for (size_t i = kept; i < count; i++) {
        spheres[kept] = spheres[i];
        kept += i >= own || slots[i] != SLOT_HIDDEN;
    }
    snapshot->spheres.count = kept;
}

static bool prune_sprites(Snapshot *snapshot)
{
    Sprites *sprites = &snapshot->sprites;
    if (!LIST_RESERVE(&sprites->ids, sprites->points.count)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sprites->points.count; i++) {
        sprites->points.items[kept] = sprites->points.items[i];
        sprites->ids.items[kept] = (uint32_t)i;
        kept += snapshot_shows(snapshot, i);
    }
    sprites->points.count = sprites->ids.count = kept;
    return true;
}

static void prune_records(Snapshot *snapshot)
{
    const size_t width = snapshot->extra_count;
    const bool has_texts = snapshot->extra_texts.count > 0;
    size_t kept = 0;
    for (size_t row = 0; row < snapshot->records.count; row++) {
        if (!snapshot_shows(snapshot, snapshot->records.items[row].index)) {
            continue;
        }
        for (size_t column = 0; column < width; column++) {
            snapshot->extras.items[kept * width + column] =
                snapshot->extras.items[row * width + column];
        }
        for (size_t column = 0; has_texts && column < width; column++) {
            snapshot->extra_texts.items[kept * width + column] =
                snapshot->extra_texts.items[row * width + column];
        }
        snapshot->records.items[kept++] = snapshot->records.items[row];
    }
    snapshot->records.count = kept;
    snapshot->extras.count = kept * width;
    snapshot->extra_texts.count = has_texts ? kept * width : 0;
}

bool selection_prune(const Selection *selection, Snapshot *snapshot)
{
    Target followed;
    if (selection->followed.is_set && target_find(snapshot, selection->followed.id, &followed)) {
        snapshot->followed = (FollowedBody){selection->followed, followed.center, followed.radius};
    }
    for (size_t i = 0; i < snapshot->legend.count; i++) {
        LegendRow *row = &snapshot->legend.items[i];
        row->hidden = filter_hides(&selection->filter, &row->category);
    }
    prune_spheres(snapshot);
    prune_records(snapshot);
    const bool pruned = prune_sprites(snapshot);
    snapshot->slots = NULL;
    return pruned;
}

void selection_release(Selection *selection)
{
    free(selection->slots.items);
}
