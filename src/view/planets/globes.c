#include "view/planets/globes.h"

#include <strings.h>

/* Of the heaviest body's mass. Beside the Sun, Uranus has twice this, and the Earth a seventh. */
#define GIANT_SHARE 2e-5

#define USUAL_RING_INNER 1.3
#define USUAL_RING_OUTER 2.2

enum {
    MAX_CHOSEN =
        24, /* Among more planets than this, only those with a look or a known name count. */
    MAX_NAMED = 64,
};

typedef struct KnownPlanet {
    const char *name;
    uint32_t color;
    BodyLook look;
    GlobeMap map;
} KnownPlanet;

/* The tilts and the rings are the real ones. The days are in the real order, and short enough to
 * watch. */
static const KnownPlanet known_planets[] = {
    {"Mercury", 0xB3A79B, {PLANET_ROCKY, 0.0, 0.0, 0.0, 90.0, NAN, NAN}, MAP_BY_CHANCE},
    {"Venus", 0xECD3A0, {PLANET_CLOUD, 0.9, 177.4, 0.0, 120.0, NAN, NAN}, MAP_BY_CHANCE},
    {"Earth", 0x4F8FE8, {PLANET_OCEAN, 0.8, 23.4, 180.0, 24.0, NAN, NAN}, MAP_EARTH},
    {"Moon", 0xC4C0B8, {PLANET_ROCKY, 0.0, 1.5, 0.0, 60.0, NAN, NAN}, MAP_MOON},
    {"Mars", 0xDD8052, {PLANET_DESERT, 0.3, 25.2, 83.0, 25.0, NAN, NAN}, MAP_MARS},
    {"Jupiter", 0xDCAE84, {PLANET_BANDED, 0.25, 3.1, 0.0, 20.0, NAN, NAN}, MAP_BY_CHANCE},
    {"Saturn", 0xE6CB93, {PLANET_HAZY, 0.25, 26.7, 75.0, 21.0, 1.24, 2.27}, MAP_BY_CHANCE},
    {"Uranus", 0xA2DDE2, {PLANET_HAZY, 0.6, 97.8, 168.0, 23.0, NAN, NAN}, MAP_BY_CHANCE},
    {"Neptune", 0x5B86F0, {PLANET_CLOUD, 0.6, 28.3, 49.0, 22.0, NAN, NAN}, MAP_BY_CHANCE},
    {"Pluto", 0xC9A9A0, {PLANET_DESERT, 0.1, 122.5, 0.0, 45.0, NAN, NAN}, MAP_BY_CHANCE},
};

static const double usual_atmospheres[] = {
    [PLANET_PLAIN] = 0.0, [PLANET_ROCKY] = 0.0,  [PLANET_DESERT] = 0.3, [PLANET_OCEAN] = 0.8,
    [PLANET_CLOUD] = 0.8, [PLANET_BANDED] = 0.3, [PLANET_HAZY] = 0.4};

static const KnownPlanet *find_known(const char *name)
{
    for (size_t i = 0; name[0] && i < COUNT_OF(known_planets); i++) {
        if (strcasecmp(name, known_planets[i].name) == 0) {
            return &known_planets[i];
        }
    }
    return NULL;
}

double globes_known_color(const char *name)
{
    const KnownPlanet *known = find_known(name);
    return known ? (double)known->color : NAN;
}

static double first_of(double stated, double known, double otherwise)
{
    return !isnan(stated) ? stated : !isnan(known) ? known : otherwise;
}

static GlobeLook choose(uint32_t id, const BodyLook *stated, const KnownPlanet *known, bool giant)
{
    const BodyLook real = known ? known->look : AUTOMATIC_LOOK;
    const PlanetSurface surface = stated->surface != PLANET_AUTO ? stated->surface
                                  : known                        ? real.surface
                                  : giant                        ? PLANET_BANDED
                                                                 : PLANET_ROCKY;
    const bool is_real = surface == real.surface;
    const double tilt = first_of(stated->tilt, real.tilt, 12.0 + id * 7 % 16) * (PI / 180.0);
    const double node = first_of(stated->tilt_node, real.tilt_node, 75.0) * (PI / 180.0);
    const double outer = first_of(
        stated->ring_outer, real.ring_outer,
        isnan(stated->ring_inner) ? 0.0 : stated->ring_inner * USUAL_RING_OUTER / USUAL_RING_INNER);
    const double inner =
        first_of(stated->ring_inner, outer > real.ring_inner ? real.ring_inner : NAN,
                 min_double(USUAL_RING_INNER, 0.5 * (1.0 + max_double(outer, 1.0))));
    const Vector pole = {portable_sin(tilt) * portable_sin(node),
                         -portable_sin(tilt) * portable_cos(node), portable_cos(tilt)};
    const Globe globe = {
        .id = id,
        .surface = surface,
        .map = known && is_real ? known->map : MAP_BY_CHANCE,
        .atmosphere = (float)first_of(stated->atmosphere, is_real ? real.atmosphere : NAN,
                                      usual_atmospheres[surface]),
        .pole = vec3f_of(pole),
        .rotation = (float)first_of(stated->rotation, real.rotation, 30.0),
        .ring_inner = (float)inner,
        .ring_outer = (float)outer,
    };
    return (GlobeLook){globe, !isnan(stated->tilt) || !isnan(stated->tilt_node)};
}

/* A recording's ids may be in any order, and may repeat. */
static bool insert(GlobeLooks *looks, GlobeLook look)
{
    if (!LIST_APPEND(looks, look)) {
        return false;
    }
    size_t place = looks->count - 1;
    for (; place > 0 && looks->items[place - 1].globe.id > look.globe.id; place--) {
        looks->items[place] = looks->items[place - 1];
    }
    looks->items[place] = look;
    return true;
}

bool globes_choose(GlobeLooks *looks, const ParticleData *data, const RowLookList *stated)
{
    const size_t celestial = particles_count_celestial(data);
    const bool all = celestial <= MAX_CHOSEN;
    double heaviest = 0.0;
    for (size_t i = 0; celestial > 0 && i < data->count; i++) {
        heaviest = max_double(heaviest, particle_mass(data, i));
    }
    looks->count = 0;
    for (size_t i = 0, named = 0; celestial > 0 && i < data->count; i++) {
        if (particle_kind(data, i) != BODY_PLANET) {
            continue;
        }
        const uint32_t id = particle_id(data, i);
        const BodyLook look = stated ? body_look_of_row(stated, id) : AUTOMATIC_LOOK;
        const KnownPlanet *known = named < MAX_NAMED ? find_known(particle_name(data, i)) : NULL;
        named += known != NULL;
        if ((all || known || !body_look_is_automatic(&look)) &&
            !insert(looks,
                    choose(id, &look, known, particle_mass(data, i) >= GIANT_SHARE * heaviest))) {
            return false;
        }
    }
    return true;
}

static void keep_name_off_rings(const Globe *globe, LabelList *labels)
{
    for (size_t i = 0; globe->ring_outer > globe->ring_inner && i < labels->count; i++) {
        if (vec3f_distance(labels->items[i].position, globe->center) == 0.0f) {
            labels->items[i].radius = globe->radius * globe->ring_outer;
        }
    }
}

bool globes_show(const GlobeLooks *looks, const ParticleData *data, Snapshot *snapshot)
{
    for (const GlobeLook *look = looks->items; look && look < looks->items + looks->count; look++) {
        const size_t i = particle_find(data, look->globe.id);
        if (i == data->count || !snapshot_shows(snapshot, i) ||
            snapshot->spheres.items[i].surface != SURFACE_PLANET) {
            continue;
        }
        Globe globe = look->globe;
        globe.center = snapshot->spheres.items[i].center;
        globe.radius = snapshot->spheres.items[i].radius;
        globe.color = snapshot->spheres.items[i].color;
        if (look->pole_is_stated) {
            globe.pole = placement_turn(&snapshot->placement, vector_of_floats(globe.pole));
        }
        keep_name_off_rings(&globe, &snapshot->labels);
        if (!LIST_APPEND(&snapshot->globes, globe)) {
            return false;
        }
    }
    return true;
}
