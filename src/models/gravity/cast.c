#include "models/gravity/cast.h"

#include "base/portable_math.h"
#include "base/scalar.h"
#include "base/text.h"
#include "models/gravity/layouts/cluster.h"
#include "models/gravity/layouts/galaxies.h"
#include "models/gravity/layouts/populate.h"

/* Where a table names no star, the bodies with this share of the greatest mass shine, if they are
 * few. Many such bodies are a swarm, in which none stands out. */
#define STAR_MASS_SHARE 0.08
enum {
    MAX_DOMINANT = 8,
    /* So many particles that do not collide are points of light. */
    SPARKS_FROM = 2000,
};

/* Drawn radii, in stage units. Real bodies are specks beside their orbits, so unless the largest
 * would be plain to see, sizes keep their order and no more. */
#define PLAIN_TO_SEE 0.3
#define JUST_VISIBLE 0.1
#define LARGEST_STAR 1.5
#define SMALLEST_STAR 0.35
#define LARGEST_PLANET 0.62
#define SMALLEST_PLANET 0.2
#define ADDED_PLANET 0.35
#define STAR_CLEARANCE 0.4 /* The most of the way to its nearest neighbour that a star fills. */
#define ROOMY_COUNT 24.0   /* More bodies than this are drawn smaller. */

/* Amber, and then blue, rose, gold and violet. */
static const Rgb star_colors[] = {
    {0xAA, 0x5B, 0x32}, {0x3C, 0x74, 0xC4}, {0xB8, 0x42, 0x6C},
    {0xB0, 0x8A, 0x34}, {0x7A, 0x56, 0xC4},
};

bool cast_start(Cast *cast, const Scene *scene, uint64_t seed, Error *error)
{
    size_t choice;
    if (!text_to_choice(scene->look.color_by, gravity_color_words, "look.color_by", &choice,
                        error)) {
        return false;
    }
    *cast = (Cast){.color_by = (ColorBy)choice};
    const bool galaxies = scene_makes_up(scene, LAYOUT_GALAXIES);
    const bool swarm = scene->data->bodies.rows.count >= SPARKS_FROM &&
                       collision_settings(scene)->method == COLLISIONS_NONE;
    cast->particle_surface = galaxies || swarm ? SURFACE_SPARK : SURFACE_PLAIN;
    cast->newcomer_kind = galaxies || scene_makes_up(scene, LAYOUT_CLUSTER) ? BODY_STAR
                          : scene_makes_up(scene, LAYOUT_GAS)               ? BODY_PARTICLE
                                                                            : BODY_PLANET;
    cast->first_hue = random_bits(&(Random){.state = seed}) % PALETTE_COLORS;
    palette_fill(&cast->palette);
    return true;
}

/* The mass from which a body of unstated kind is a star. */
static double least_star_mass(const Scene *scene, const Bodies *bodies)
{
    const double least = STAR_MASS_SHARE * bodies->mass[bodies_heaviest(bodies)];
    size_t dominant = 0;
    for (size_t i = 0; i < scene->data->bodies.rows.count; i++) {
        if (scene->data->bodies.rows.items[i].kind == TABLE_KIND_STAR) {
            return INFINITY;
        }
    }
    for (size_t i = 0; i < bodies->count; i++) {
        dominant += bodies->mass[i] >= least;
    }
    return least > 0.0 && dominant <= MAX_DOMINANT ? least : INFINITY;
}

static BodyKind kind_of(const Scene *scene, const Bodies *bodies, size_t i, double star_mass)
{
    const TableBody *row = scene_row(scene, bodies->id[i]);
    if (!row && system_settings(scene)->layout != LAYOUT_PLANETS) {
        return system_settings(scene)->layout == LAYOUT_CLUSTER ? BODY_STAR : BODY_PARTICLE;
    }
    if (!row) {
        return bodies->fixed[i] ? BODY_STAR : BODY_PLANET;
    }
    if (row->kind == TABLE_KIND_UNSTATED) {
        return row->mass >= star_mass ? BODY_STAR : BODY_PLANET;
    }
    return row->kind == TABLE_KIND_STAR       ? BODY_STAR
           : row->kind == TABLE_KIND_PARTICLE ? BODY_PARTICLE
                                              : BODY_PLANET;
}

/* Where bodies merge, the range has room for the planets that a tenth of their mass would make. */
static void note_mass_range(Cast *cast, const Scene *scene, const Bodies *bodies)
{
    double total = 0.0;
    double lightest = INFINITY;
    double heaviest = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        if (cast->roles.items[bodies->id[i]].kind != BODY_STAR && bodies->mass[i] > 0.0) {
            total += bodies->mass[i];
            lightest = min_double(lightest, bodies->mass[i]);
            heaviest = max_double(heaviest, bodies->mass[i]);
        }
    }
    if (heaviest > 0.0) {
        cast->lightest_log = portable_log(lightest);
        cast->heaviest_log = portable_log(max_double(
            heaviest, collision_settings(scene)->method == COLLISIONS_MERGE ? 0.1 * total : 0.0));
    }
}

static LinearRgb planet_color(const Cast *cast, size_t i, double mass)
{
    if (cast->color_by != COLOR_BY_MASS) {
        return palette_distinct(&cast->palette, cast->first_hue + i);
    }
    const double range = cast->heaviest_log - cast->lightest_log;
    return palette_ramp(&cast->palette,
                        range > 0.0 ? (portable_log(mass) - cast->lightest_log) / range : 0.5);
}

static void choose_colors(Cast *cast, const Scene *scene, const Bodies *bodies)
{
    size_t stars = 0;
    for (size_t i = 0; i < bodies->count; i++) {
        CastRole *role = &cast->roles.items[bodies->id[i]];
        const TableBody *row = scene_row(scene, bodies->id[i]);
        const bool star = role->kind == BODY_STAR;
        if (row && row->has_color && (star || cast->color_by == COLOR_BY_AUTO)) {
            role->color = color_to_linear(row->color);
        } else if (scene_makes_up(scene, LAYOUT_GALAXIES) && cast->color_by == COLOR_BY_AUTO) {
            role->color = galaxies_color(scene, bodies->id[i]);
        } else if (scene_makes_up(scene, LAYOUT_CLUSTER)) {
            role->color = cluster_star_color(scene, bodies->mass[i]);
        } else if (star) {
            role->color = color_to_linear(star_colors[stars++ % COUNT_OF(star_colors)]);
        } else {
            role->color = planet_color(cast, bodies->id[i], bodies->mass[i]);
        }
    }
}

static double distance_to_nearest(const Bodies *bodies, size_t body)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < bodies->count; i++) {
        const Vector apart =
            vector_subtract(vector_at(bodies->position, i), vector_at(bodies->position, body));
        nearest = i == body ? nearest : min_double(nearest, vector_length(apart));
    }
    return nearest;
}

/* Ranks stars among stars, or the rest among the rest: by radius if they have one, else by mass. */
static void make_up_sizes(Cast *cast, const Bodies *bodies, bool stars, double smallest,
                          double largest)
{
    double widest = 0.0;
    double heaviest = 0.0;
    double peers = 1.0;
    for (size_t i = 0; i < bodies->count; i++) {
        if ((cast->roles.items[bodies->id[i]].kind == BODY_STAR) == stars) {
            peers++;
            widest = max_double(widest, bodies->radius[i]);
            heaviest = max_double(heaviest, bodies->mass[i]);
        }
    }
    const double shrink = sqrt(min_double(ROOMY_COUNT / peers, 1.0));
    for (size_t i = 0; i < bodies->count; i++) {
        if ((cast->roles.items[bodies->id[i]].kind == BODY_STAR) == stars) {
            const double rank = bodies->radius[i] > 0.0 ? sqrt(bodies->radius[i] / widest)
                                : heaviest > 0.0        ? sqrt(sqrt(bodies->mass[i] / heaviest))
                                                        : 0.5;
            cast->roles.items[bodies->id[i]].radius =
                (float)(shrink * (smallest + (largest - smallest) * rank));
        }
    }
}

/* Bodies that collide are drawn true, so that they are seen to touch, unless they are a few specks.
 */
static bool radii_are_drawn_true(const Scene *scene, const Bodies *bodies, double scale)
{
    double widest = 0.0;
    for (size_t i = 0; i < bodies->count; i++) {
        widest = max_double(widest, bodies->radius[i]);
    }
    const bool collide = collision_settings(scene)->method != COLLISIONS_NONE;
    return !scene_has_table(scene) || (collide && (double)bodies->count > ROOMY_COUNT) ||
           widest * scale >= (collide ? JUST_VISIBLE : PLAIN_TO_SEE);
}

static float drawn_radius(const Cast *cast, double radius, float otherwise)
{
    const double true_radius = radius * cast->true_scale;
    return true_radius > 0.0 ? (float)clamp_double(true_radius, 1e-6, 1e6) : otherwise;
}

static void choose_sizes(Cast *cast, const Bodies *bodies, double scale)
{
    const double clearance =
        STAR_CLEARANCE * scale * distance_to_nearest(bodies, bodies_heaviest(bodies));
    const double largest_star = clamp_double(clearance, LARGEST_PLANET * 1.2, LARGEST_STAR);
    make_up_sizes(cast, bodies, true, SMALLEST_STAR, largest_star);
    make_up_sizes(cast, bodies, false, SMALLEST_PLANET, LARGEST_PLANET);
    for (size_t i = 0; i < bodies->count; i++) {
        CastRole *role = &cast->roles.items[bodies->id[i]];
        role->radius = drawn_radius(cast, bodies->radius[i], role->radius);
    }
}

bool cast_assign(Cast *cast, const Scene *scene, const Bodies *bodies, double scale)
{
    cast->true_scale = radii_are_drawn_true(scene, bodies, scale) ? scale : 0.0;
    if (bodies->count == 0) {
        return true;
    }
    if (!LIST_RESIZE(&cast->roles, bodies->next_id)) {
        return false;
    }
    const double star_mass = least_star_mass(scene, bodies);
    for (size_t i = 0; i < bodies->count; i++) {
        cast->roles.items[bodies->id[i]].kind = kind_of(scene, bodies, i, star_mass);
    }
    note_mass_range(cast, scene, bodies);
    choose_colors(cast, scene, bodies);
    choose_sizes(cast, bodies, scale);
    return true;
}

CastRole cast_role(const Cast *cast, const Bodies *bodies, size_t body, float widening)
{
    CastRole role = cast->roles.items[bodies->id[body]];
    role.radius = drawn_radius(cast, bodies->radius[body], role.radius * widening);
    if (bodies->count < bodies->next_id) {
        if (cast->color_by == COLOR_BY_MASS && role.kind != BODY_STAR) {
            role.color = planet_color(cast, bodies->id[body], bodies->mass[body]);
        }
    }
    return role;
}

CastRole cast_next_planet(const Cast *cast, Body planet)
{
    return (CastRole){cast->newcomer_kind, drawn_radius(cast, planet.radius, (float)ADDED_PLANET),
                      planet_color(cast, cast->roles.count, planet.mass)};
}

bool cast_add_planet(Cast *cast, Body planet)
{
    const CastRole role = cast_next_planet(cast, planet);
    return LIST_APPEND(&cast->roles, role);
}
