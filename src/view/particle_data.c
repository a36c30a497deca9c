#include "view/particle_data.h"

size_t particle_find(const ParticleData *data, uint32_t id)
{
    size_t i = 0;
    for (size_t high = data->ids ? data->count : 0; i < high;) {
        const size_t middle = i + (high - i) / 2;
        i = data->ids[middle] < id ? middle + 1 : i;
        high = data->ids[middle] < id ? high : middle;
    }
    while (!data->ids && i < data->count && particle_id(data, i) != id) {
        i++;
    }
    return i < data->count && particle_id(data, i) == id ? i : data->count;
}

size_t particles_count_celestial(const ParticleData *data)
{
    size_t count = 0;
    for (size_t i = 0; i < data->count && data->frame->columns[COLUMN_KIND].values; i++) {
        count += particle_is_celestial(data, i);
    }
    return count;
}

size_t particles_rank_by_mass(const ParticleData *data, BodyKind kind, uint32_t *ranked,
                              size_t room)
{
    const bool any = kind == BODY_UNSTATED;
    size_t count = 0;
    for (uint32_t i = 0; i < data->count && (any || data->frame->columns[COLUMN_KIND].values);
         i++) {
        if (!any && particle_kind(data, i) != kind) {
            continue;
        }
        size_t place = count;
        count += count < room;
        for (; place > 0 && particle_mass(data, ranked[place - 1]) < particle_mass(data, i);
             place--) {
            ranked[min_size(place, room - 1)] = ranked[place - 1];
        }
        if (place < room) {
            ranked[place] = i;
        }
    }
    return count;
}
