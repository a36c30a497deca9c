/* Adding globes, and throwing more asteroids: a click sends one at a place, and a drag flings one
 * along itself. */
#include "base/random_vector.h"
#include "models/impact/approach.h"
#include "models/impact/state.h"

/* Half the first asteroid's mass, and as dense. */
#define THROWN_MASS (0.5 * ASTEROID_MASS)
#define THROWN_RADIUS (0.7937 * ASTEROID_RADIUS)

/* In escape speeds: of one that is sent, of one dragged across the framing's radius, and the most
 * that any drag gives. */
#define SENT_SPEED 2.0
#define DRAG_SPEED 2.0
#define TOP_SPEED 6.0

/* In framing radii: where one that is sent starts, and how far out the pointer counts. */
#define SENT_FROM 2.0
#define FARTHEST_REACH 4.0

enum {
    MAX_THROWN_CHUNKS = 256
};

bool impact_cut_globe(Impact *impact, double radius, size_t chunks)
{
    const Random first = impact->random;
    Fracture *fracture =
        fracture_create(radius, chunks, &impact->random, impact->world.compute.pool);
    if (fracture) {
        impact->globes[impact->globe_count++] =
            (Parent){fracture, (float)random_unit(&impact->random), first};
    }
    return fracture != NULL;
}

bool impact_add_globe(Impact *impact, double radius, size_t chunks, Launch launch)
{
    launch.group = (uint32_t)impact->globe_count;
    return impact_cut_globe(impact, radius, chunks) &&
           rigids_add_whole(&impact->world.rigids, impact->globes[launch.group].fracture, &launch);
}

/* Where a ray passes the bound mass, from where the camera looks and in the world's units. What
 * is thrown from there stays at the depth of its target, so it hits what it seems to. */
static Vector abreast(const Focus *focus, Ray ray)
{
    const Vector origin = vector_scale(vector_of_floats(ray.origin), 1.0 / STAGE_SCALE);
    const Vector direction = vector_of_floats(ray.direction);
    const Vector ahead = vector_direction(vector_scale(origin, -1.0), direction);
    const Vector point = vector_along(
        origin, direction, vector_length(origin) / max_double(vector_dot(direction, ahead), 0.1));
    const double reach = FARTHEST_REACH * focus->radius;
    const double length = vector_length(point);
    return isfinite(length) ? vector_scale(point, reach / max_double(length, reach)) : (Vector){0};
}

static bool is_clear(const Rigids *rigids, Vector position)
{
    for (size_t i = 0; i < rigids->list.count; i++) {
        if (vector_distance(vector_at(rigids->bodies.position, i), position) <
            rigids->list.items[i].radius + 1.1 * THROWN_RADIUS) {
            return false;
        }
    }
    return true;
}

/* It starts farther back along its way if something is there already. */
static bool throw_asteroid(Impact *impact, Vector from, Vector way, double speed, Error *error)
{
    const Scene *scene = impact->scene;
    if (impact->globe_count == MAX_GLOBES) {
        return true;
    }
    way = vector_direction(way, vector_direction(vector_scale(from, -1.0), (Vector){-1, 0, 0}));
    Launch launch = {
        .position = vector_add(impact->focus.look_at, from),
        .velocity = vector_along(impact->focus.velocity, way, speed * approach_escape_speed(scene)),
        .orientation = NO_ROTATION,
        .spin = vector_scale(random_direction(&impact->random),
                             0.5 / impact_time_unit(scene->gravity.constant)),
        .mass = THROWN_MASS,
    };
    while (!is_clear(&impact->world.rigids, launch.position)) {
        launch.position = vector_along(launch.position, way, -0.5 * THROWN_RADIUS);
    }
    const size_t chunks =
        min_size(divide_up(impact_settings(scene)->asteroid_chunks, 2), MAX_THROWN_CHUNKS);
    return impact_add_globe(impact, THROWN_RADIUS, chunks, launch) || error_no_memory(error);
}

/* From the side that was pointed at, and from a little in front, so that the hit is seen. */
MODEL_ACTION(send)
{
    Impact *impact = (Impact *)model;
    const Vector target = abreast(&impact->focus, action->ray);
    const Vector sight = vector_of_floats(action->ray.direction);
    const Vector chance = random_direction(&impact->random);
    const Vector side = vector_along(target, vector_cross(chance, sight), 0.5 * PLANET_RADIUS);
    const Vector way = vector_direction(
        vector_along(vector_direction(vector_scale(side, -1.0), chance), sight, 0.7), chance);
    const Vector from = vector_along(target, way, -SENT_FROM * impact->focus.radius);
    return throw_asteroid(impact, from, way, SENT_SPEED, error);
}

MODEL_ACTION(drag)
{
    Impact *impact = (Impact *)model;
    const Vector from = abreast(&impact->focus, action->start);
    const Vector to = abreast(&impact->focus, action->ray);
    impact->aim = (Aim){action->phase != DRAG_END, vec3f_of(vector_scale(from, STAGE_SCALE)),
                        vec3f_of(vector_scale(to, STAGE_SCALE))};
    const Vector way = vector_subtract(to, from);
    const double speed = DRAG_SPEED * vector_length(way) / impact->focus.radius;
    return impact->aim.under_way ||
           throw_asteroid(impact, from, way, min_double(speed, TOP_SPEED), error);
}

const Binding impact_bindings[] = {
    {"add", {"Click", "a"}, "Send an asteroid", .to_model = send, .scatters = true},
    {"throw", {"Right-drag"}, "Throw an asteroid", .to_model = drag},
    {0},
};
