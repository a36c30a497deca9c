#include "models/impact/embers.h"

#include "base/random_vector.h"
#include "base/scalar.h"

/* For as much heat as would put a unit of mass into a low orbit twice over. */
#define EMBERS_PER_HEAT 3200.0

/* In time units. Most go out early. */
#define SHORTEST_LIFE 0.5
#define LONGEST_LIFE 7.0
#define STREAK_TIME 0.07

/* A splash keeps low: how far it rises from the ground for each unit across. */
#define MIN_RISE 0.15
#define MAX_RISE 0.4

/* What falls this deep into the bound mass has landed. */
#define GROUND (0.6 * PLANET_RADIUS)

/* Of all the embers together, at their most, in units of a framing lit evenly to white. */
static const float DUST_LIGHT = 2.2f;

enum {
    STREAKING_ONE_IN = 5
};

static void move(Embers *embers, const Focus *focus, double pull, double seconds, double age)
{
    size_t kept = 0;
    for (size_t i = 0; i < embers->count; i++) {
        Ember ember = embers->items[i];
        const Vector inward = vector_subtract(focus->center, ember.position);
        const double distance = vector_length(inward);
        const double soft = max_double(distance, PLANET_RADIUS);
        ember.velocity =
            vector_along(ember.velocity, inward, pull * seconds / (soft * soft * soft));
        ember.position = vector_along(ember.position, ember.velocity, seconds);
        ember.warmth -= ember.fading * (float)age;
        embers->items[kept] = ember;
        kept += ember.warmth > 0.0f && distance > GROUND;
    }
    embers->count = kept;
}

/* It leaves with part of its chunk's motion, turned away from the centre as a splash is. */
static Ember new_ember(Embers *embers, const Rigids *rigids, size_t body, const Focus *focus,
                       double orbit_speed)
{
    Random *random = &embers->random;
    const Rigid *rigid = &rigids->list.items[body];
    const Vector position = vector_along(vector_at(rigids->bodies.position, body),
                                         random_direction(random), 0.6 * rigid->size);
    const Vector up = vector_direction(vector_subtract(position, focus->center), (Vector){0});
    const Vector motion =
        vector_subtract(vector_at(rigids->bodies.velocity, body), focus->velocity);
    const Vector chance = random_direction(random);
    const double rise = vector_dot(chance, up);
    const Vector way =
        vector_direction(vector_along(chance, up, MIN_RISE + MAX_RISE * rise * rise - rise), up);
    const double vigour = random_unit(random);
    const double speed =
        (0.25 + 1.1 * vigour * vigour) * min_double(sqrt(2.0 * rigid->heat), 2.5 * orbit_speed);
    const Vector carried = vector_along(motion, up, -min_double(vector_dot(motion, up), 0.0));
    const double luck = random_unit(random);
    return (Ember){
        .position = position,
        .velocity = vector_along(vector_along(focus->velocity, carried, 0.7), way, speed),
        .warmth = 1.0f,
        .fading = (float)(1.0 / (SHORTEST_LIFE + (LONGEST_LIFE - SHORTEST_LIFE) * luck * luck)),
        .id = embers->made++};
}

void embers_tick(Embers *embers, Rigids *rigids, const Focus *focus, double gravity_constant,
                 double seconds)
{
    const double unit = impact_time_unit(gravity_constant);
    const double orbit_speed = PLANET_RADIUS / unit;
    move(embers, focus, gravity_constant * focus->bound_mass, seconds, seconds / unit);
    for (size_t i = 0; i < rigids->list.count; i++) {
        Rigid *rigid = &rigids->list.items[i];
        const double heat =
            rigid->fresh_heat * rigids->bodies.mass[i] / (orbit_speed * orbit_speed);
        const double due = EMBERS_PER_HEAT * heat + random_unit(&embers->random);
        const size_t count = (size_t)min_double(due, (double)(MAX_EMBERS - embers->count));
        for (size_t made = 0; made < count; made++) {
            const Ember ember = new_ember(embers, rigids, i, focus, orbit_speed);
            embers->items[embers->count++] = ember;
        }
        rigid->fresh_heat = 0.0;
    }
}

/* From white through yellow to a red that fades out. */
static LinearRgb ember_color(float warmth, float brightness)
{
    const float square = warmth * warmth;
    return (LinearRgb){brightness * warmth, brightness * 0.62f * square * (0.3f + 0.7f * warmth),
                       brightness * 0.25f * square * square * square};
}

static bool add_streak(Snapshot *snapshot, vec3s tail, vec3s head, LinearRgb color)
{
    const Trail streak = {
        .first = (uint32_t)snapshot->trail_points.count, .count = 2, .color = color};
    return LIST_APPEND(&snapshot->trail_points, tail) &&
           LIST_APPEND(&snapshot->trail_points, head) && LIST_APPEND(&snapshot->trails, streak);
}

bool embers_show(const Embers *embers, const Focus *focus, double gravity_constant,
                 Snapshot *snapshot)
{
    /* The renderer shares one amount of light among all sparks, however few. */
    const float brightness = DUST_LIGHT * (float)embers->count / MAX_EMBERS;
    const double exposure = STREAK_TIME * impact_time_unit(gravity_constant);
    for (const Ember *ember = embers->items; ember < embers->items + embers->count; ember++) {
        const Sphere spark = {.center = focus_to_stage(focus, ember->position),
                              .color = ember_color(ember->warmth, brightness),
                              .surface = SURFACE_SPARK,
                              .id = ember->id};
        if (!LIST_APPEND(&snapshot->spheres, spark)) {
            return false;
        }
        const Vector tail =
            vector_along(ember->position, vector_subtract(ember->velocity, focus->velocity),
                         -exposure * ember->warmth);
        if (ember->id % STREAKING_ONE_IN == 0 &&
            !add_streak(snapshot, focus_to_stage(focus, tail), spark.center,
                        ember_color(0.5f + 0.5f * ember->warmth, 1.0f))) {
            return false;
        }
    }
    return true;
}
