#include "models/gravity/system/rings.h"

#include <string.h>

#include "base/random.h"
#include "models/gravity/system/elements.h"
#include "models/gravity/system/sections.h"
#include "models/gravity/system/styles.h"
#include "models/scene_data.h"

/* Sand, ice, rose and mint. */
static const Rgb ring_colors[] = {
    {0xD8, 0xBE, 0x94}, {0x8F, 0xC1, 0xF0}, {0xEE, 0x9A, 0xA8}, {0x96, 0xDC, 0xB4}};

/* Even over the ring's area and in time along each orbit, so that the ring starts steady. */
static Orbit draw_orbit(const RingSettings *ring, double mu, Random *random)
{
    const double hole = ring->inner / ring->outer;
    OrbitalElements elements = {.q = NAN, .anomaly = NAN};
    elements.a = ring->outer * sqrt(random_between(random, hole * hole, 1.0));
    elements.e = ring->e * sqrt(random_unit(random));
    const double height =
        portable_sin(0.5 * ring->thickness * PI / 180.0) * sqrt(random_unit(random));
    elements.inclination = portable_atan2(height, sqrt(1.0 - height * height)) * (360.0 / PI);
    elements.node = random_between(random, 0.0, 360.0);
    elements.periapsis = random_between(random, 0.0, 360.0);
    elements.mean_anomaly = ring->anomaly + ring->arc * random_between(random, -0.5, 0.5) -
                            elements.node - elements.periapsis;
    const Orbit orbit = elements_to_orbit(&elements, mu);
    return (Orbit){mu, elements_lean(orbit.position, ring->inclination, ring->node),
                   elements_lean(orbit.velocity, ring->inclination, ring->node)};
}

/* Each ring has its own numbers, so that changing one leaves the others as they were. */
static Random random_for(const Section *section, uint32_t number, uint64_t seed)
{
    const uint64_t own =
        (uint64_t)number << 32 | string_hash(section->label, strlen(section->label));
    return (Random){.state = own + seed * 0xD1342543DE82EF95U};
}

static bool check_ring(const SceneBuilder *builder, const Section *section, Error *error)
{
    const RingSettings *ring = section->values;
    const char *lacking = !ring->around[0]     ? "around"
                          : isnan(ring->inner) ? "inner"
                          : isnan(ring->outer) ? "outer"
                                               : NULL;
    if (lacking) {
        error_input(error, "a ring needs around, inner and outer, and this one has no %s", lacking);
        return builder_blame_section(builder, section, lacking, error);
    }
    if (ring->outer < ring->inner) {
        error_input(error, "ring.outer is %g, below ring.inner, which is %g", ring->outer,
                    ring->inner);
        return builder_blame_section(builder, section, "outer", error);
    }
    return true;
}

static bool add_ring(SceneBuilder *builder, const Directory *directory, const Section *section,
                     uint32_t number, Error *error)
{
    const RingSettings *ring = section->values;
    BodyTable *table = &builder->scene->data->bodies;
    TableBody body = {.name = "",
                      .mass = ring->mass / (double)max_size(ring->count, 1),
                      .radius = ring->radius,
                      .group = number + 1,
                      .has_color = true,
                      .color = ring_colors[number % COUNT_OF(ring_colors)]};
    HostRows hosts;
    Orbit center;
    if (!check_ring(builder, section, error) ||
        !style_read(builder, section, ring->kind, ring->color, &body, error)) {
        return false;
    }
    if (!directory_find(directory, ring->around, &hosts, error) ||
        !hosts_center(&table->rows, &hosts, builder->scene->gravity.constant, body.mass, &center,
                      error)) {
        return builder_blame_section(builder, section, "around", error);
    }
    if (!LIST_APPEND(&builder->scene->data->rings, (RingRows){table->rows.count, center})) {
        return error_no_memory(error);
    }
    Random random = random_for(section, number, 0);
    for (size_t i = 0; i < ring->count; i++) {
        if (!hosts_place(&body, center, draw_orbit(ring, center.mu, &random), error) ||
            !body_table_add(table, &body, error)) {
            return builder_blame_section(builder, section, NULL, error);
        }
    }
    return true;
}

bool system_add_rings(SceneBuilder *builder, const Directory *directory, Error *error)
{
    uint32_t number = 0;
    for (const Section *section = NULL;
         (section = scene_next_section(builder->scene, "ring", section)); number++) {
        if (!add_ring(builder, directory, section, number, error)) {
            return false;
        }
    }
    return true;
}

void system_scatter_rings(const Scene *scene, uint64_t seed, Bodies *bodies)
{
    const Section *section = NULL;
    for (uint32_t number = 0; number < scene->data->rings.count; number++) {
        section = scene_next_section(scene, "ring", section);
        const RingSettings *ring = section->values;
        const RingRows *rows = &scene->data->rings.items[number];
        Random random = random_for(section, number, seed);
        for (size_t body = rows->first; body < rows->first + ring->count; body++) {
            const Orbit orbit = draw_orbit(ring, rows->center.mu, &random);
            vector_set_at(bodies->position, body,
                          vector_add(rows->center.position, orbit.position));
            vector_set_at(bodies->velocity, body,
                          vector_add(rows->center.velocity, orbit.velocity));
        }
    }
}
