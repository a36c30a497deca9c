#include "view/planets/moons.h"

#include <stdlib.h>

#include "base/portable_math.h"
#include "base/scalar.h"

enum {
    MAX_HOSTS = 32,
    FEW_BODIES = 64,
};

/* Among more than a few bodies, a host is this many times heavier than the lightest. In a swarm of
 * equals, pairs come and go. */
#define HOST_MASS_RATIO 10.0

#define CLEARANCE 2.0        /* The innermost orbit is drawn at this many times the two radii, */
#define SYSTEM_SPAN 3.0      /* and the others within this many times that. */
#define MAX_ECCENTRICITY 0.9 /* What is flatter is a fall, and no orbit. */

typedef struct Host {
    uint32_t body;
    double radius;      /* As drawn. */
    double hill_radius; /* Within it, its pull rules over that of every heavier body. */
    double innermost;   /* The semi-major axes of its moons, */
    double outermost;
    double clearance; /* and the least that the innermost can be drawn at. */
} Host;

typedef struct Hosts {
    Host items[MAX_HOSTS]; /* Heaviest first. */
    size_t count;
} Hosts;

/* In the world's units, or 0 if it is true to life. */
static double drawn_radius(const ParticleData *data, const Sizes *sizes, size_t body)
{
    float radius;
    sizes_paint(sizes, data, 1.0, body, 1, &radius);
    return sizes->is_true && particle_radius(data, body) > 0.0 ? 0.0 : radius / sizes->scale;
}

static Hosts find_hosts(const ParticleData *data, const Sizes *sizes)
{
    double lightest = INFINITY;
    for (size_t i = 0; i < data->count; i++) {
        lightest = min_double(lightest, particle_mass(data, i));
    }
    const double least = data->count > FEW_BODIES ? HOST_MASS_RATIO * lightest : 0.0;
    uint32_t ranked[MAX_HOSTS];
    const size_t count = particles_rank_by_mass(data, BODY_UNSTATED, ranked, MAX_HOSTS);
    Hosts hosts = {.count = 0};
    for (size_t h = 0; h < count && particle_mass(data, ranked[h]) > least; h++) {
        Host host = {.body = ranked[h],
                     .radius = drawn_radius(data, sizes, ranked[h]),
                     .hill_radius = INFINITY,
                     .innermost = INFINITY};
        for (size_t k = 0; k < h; k++) {
            const double ratio =
                particle_mass(data, host.body) / (3.0 * particle_mass(data, ranked[k]));
            const double distance = vector_distance(particle_position(data, host.body),
                                                    particle_position(data, ranked[k]));
            host.hill_radius =
                min_double(host.hill_radius, distance * portable_pow(ratio, 1.0 / 3.0));
        }
        hosts.items[hosts.count++] = host;
    }
    return hosts;
}

/* Makes the body a moon of this host, if it orbits within the space that the host's moons may be
 * spread over. */
static bool adopt(Host *host, const ParticleData *data, size_t body, double radius,
                  double gravity_constant, Moon *moon)
{
    const double clearance = CLEARANCE * (host->radius + radius);
    const Vector r =
        vector_subtract(particle_position(data, body), particle_position(data, host->body));
    if (vector_length(r) >= min_double(host->hill_radius, 2.0 * SYSTEM_SPAN * clearance)) {
        return false;
    }
    const Vector v = vector_subtract(particle_vector(data, COLUMN_VX, body),
                                     particle_vector(data, COLUMN_VX, host->body));
    const double mass = (particle_mass(data, host->body) + particle_mass(data, body));
    const double mu =
        isnan(gravity_constant) ? vector_dot(v, v) * vector_length(r) : gravity_constant * mass;
    const double a = 1.0 / (2.0 / vector_length(r) - vector_dot(v, v) / mu);
    const double h = vector_length(vector_cross(r, v));
    const double e = sqrt(max_double(1.0 - (h / mu) * (h / a), 0.0));
    if (!(a > 0.0 && e < MAX_ECCENTRICITY && a * (1.0 + e) < host->hill_radius &&
          a < SYSTEM_SPAN * clearance)) {
        return false;
    }
    if (a < host->innermost) {
        host->innermost = a;
        host->clearance = clearance / (1.0 - min_double(e, 0.5));
    }
    host->outermost = max_double(host->outermost, a);
    *moon = (Moon){.id = particle_id(data, body), .axis = a};
    return true;
}

/* A power of the true size, so that a host's moons keep their order. */
static double magnification_of(const Host *host, double axis)
{
    const double span = host->outermost / host->innermost;
    const double power = span > SYSTEM_SPAN ? portable_log(SYSTEM_SPAN) / portable_log(span) : 1.0;
    return host->clearance * portable_pow(axis / host->innermost, power) / axis;
}

static int compare_moons(const void *first, const void *second)
{
    const uint32_t a = ((const Moon *)first)->id;
    const uint32_t b = ((const Moon *)second)->id;
    return (a > b) - (a < b);
}

bool moons_find(Moons *moons, const ParticleData *data, const Sizes *sizes, double gravity_constant)
{
    Hosts hosts = find_hosts(data, sizes);
    for (size_t i = 0; i < data->count; i++) {
        /* Its hosts come before it, and the lightest of them has the first claim. */
        size_t h = 0;
        while (h < hosts.count && hosts.items[h].body != i) {
            h++;
        }
        const double radius = h > 0 ? drawn_radius(data, sizes, i) : 0.0;
        Moon moon;
        while (h-- > 0) {
            if (adopt(&hosts.items[h], data, i, radius, gravity_constant, &moon)) {
                moon.host = (uint32_t)h;
                if (!LIST_APPEND(moons, moon)) {
                    return false;
                }
                break;
            }
        }
    }
    size_t kept = 0;
    for (size_t m = 0; m < moons->count; m++) {
        Moon moon = moons->items[m];
        const Host *host = &hosts.items[moon.host];
        moon.host = particle_id(data, host->body);
        moon.magnification = max_double(magnification_of(host, moon.axis), 1.0);
        moons->items[kept] = moon;
        kept += CLEARANCE * host->innermost < host->clearance;
    }
    moons->count = kept;
    if (kept > 1) {
        qsort(moons->items, kept, sizeof *moons->items, compare_moons);
    }
    return true;
}

const Moon *moons_entry(const Moons *moons, uint32_t id)
{
    return moons->count == 0 ? NULL
                             : bsearch(&(Moon){.id = id}, moons->items, moons->count, sizeof(Moon),
                                       compare_moons);
}

Vector moons_place(const Moons *moons, const ParticleData *data, size_t body, double widening)
{
    Vector place = particle_position(data, body);
    /* A moon moves with whatever is added to its host's place, and to that one's in turn. A file's
     * ids may repeat, so the chain is bounded. */
    for (int depth = 0; moons->count > 0 && depth < MAX_HOSTS; depth++) {
        const Moon *moon = moons_entry(moons, particle_id(data, body));
        const size_t host = moon ? particle_find(data, moon->host) : data->count;
        if (host == data->count) {
            break;
        }
        const Vector offset =
            vector_subtract(particle_position(data, body), particle_position(data, host));
        const double held = min_double(2.0 * moon->axis / vector_length(offset), 1.0);
        const double factor = max_double(held * moon->magnification * widening, 1.0);
        place = vector_add(place, vector_scale(offset, factor - 1.0));
        body = host;
    }
    return place;
}
