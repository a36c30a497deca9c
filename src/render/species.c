#include "render/species.h"

#include <limits.h>

/* More colours than this, with no legend to explain them, are decoration. */
enum {
    MAX_UNLISTED = 4
};

static int squared_distance(Rgb a, Rgb b)
{
    return (a.red - b.red) * (a.red - b.red) + (a.green - b.green) * (a.green - b.green) +
           (a.blue - b.blue) * (a.blue - b.blue);
}

static void add_if_new(Species *species, Rgb color)
{
    const int nearest = species_of(species, color);
    if (nearest == 0 || squared_distance(species->colors[nearest - 1], color) > 0) {
        species->colors[species->count++] = color;
    }
}

static Species unlisted_species(const Snapshot *snapshot)
{
    Species species = {.count = 0};
    const size_t sprites = snapshot->sprites.points.count;
    for (size_t i = 0; i < sprites && species.count <= MAX_UNLISTED; i++) {
        add_if_new(&species, snapshot->sprites.points.items[i].color);
    }
    LinearRgb last = {-1.0f, -1.0f, -1.0f};
    for (size_t i = 0; i < snapshot->spheres.count && species.count <= MAX_UNLISTED; i++) {
        const Sphere *sphere = &snapshot->spheres.items[i];
        const bool repeats = sphere->color.red == last.red && sphere->color.green == last.green &&
                             sphere->color.blue == last.blue;
        if (sphere->surface == SURFACE_PLAIN && !repeats) {
            last = sphere->color;
            add_if_new(&species, color_to_srgb(last));
        }
    }
    species.count = species.count > MAX_UNLISTED ? 0 : species.count;
    return species;
}

Species species_find(const Snapshot *snapshot)
{
    Species species = {.count = 0};
    for (size_t i = 0; i < snapshot->legend.count && species.count < MAX_SPECIES; i++) {
        if (snapshot->legend.items[i].has_swatch) {
            species.colors[species.count++] = color_to_srgb(snapshot->legend.items[i].color);
        }
    }
    species = species.count > 0 ? species : unlisted_species(snapshot);
    species.count = species.count > 1 ? species.count : 0;
    return species;
}

uint8_t species_of(const Species *species, Rgb color)
{
    int nearest = 0;
    int least = INT_MAX;
    for (int i = 0; i < species->count; i++) {
        const int distance = squared_distance(species->colors[i], color);
        if (distance < least) {
            least = distance;
            nearest = i + 1;
        }
    }
    return (uint8_t)nearest;
}
