/* What the gravity model tells the view: where its stage is, and what kind each body is. */
#include "models/gravity/corotation.h"
#include "models/gravity/layouts/cluster.h"
#include "models/gravity/layouts/galaxies.h"
#include "models/gravity/layouts/populate.h"
#include "models/gravity/state.h"
#include "view/planets/orrery.h"

/* Where a table names no star, the bodies with this share of the greatest mass shine, if they are
 * few. Many such bodies are a swarm, in which none stands out. */
#define STAR_MASS_SHARE 0.08
enum {
    MAX_DOMINANT = 8,
    SPARKS_FROM = 2000, /* So many particles that do not collide are points of light. */
    FEW_BODIES = 24,
    MUCH_DUST = 50, /* So many particles would hide the planets' trails with theirs. */
};

/* Bodies that collide are drawn true, so that they are seen to touch, unless they are a few specks
 * of less than this radius on the stage. */
#define JUST_VISIBLE 0.1

/* A made-up disc has this much stage round it. */
#define DISC_MARGIN 1.15

/* A wall is the edge of the stage, unless it is this many times wider than what it holds. */
#define DISTANT_WALL 4.0

/* Galaxies and clusters throw stars out for good. The view widens this much for them, and no more.
 */
#define CROWD_WIDENING 1.9

/* Galaxies more than this many radii apart would both be specks, so only the first is shown. */
#define LONE_GALAXY 24.0

static Stage box_stage(const Scene *scene)
{
    const Vector corner = {wall_settings(scene)->distance * wall_settings(scene)->aspect,
                           wall_settings(scene)->distance,
                           scene->dimensions == 3 ? wall_settings(scene)->distance : 0.0};
    Stage stage = stage_about_origin(vector_length(corner),
                                     scene->dimensions == 3 ? STAGE_BALL : STAGE_SHEET);
    stage.framing.extent =
        (vec2s){{(float)(corner.x * stage.scale), (float)(corner.y * stage.scale)}};
    return stage;
}

static Stage galaxies_stage(const Scene *scene, const ParticleData *data)
{
    const double radius = system_settings(scene)->galaxies.radius;
    const double apart = galaxies_first_distance(&system_settings(scene)->galaxies);
    const double ratio = system_settings(scene)->galaxies.ratio;
    const double reach = max_double(apart * ratio / (1.0 + ratio) + radius,
                                    apart / (1.0 + ratio) + radius * sqrt(ratio));
    const bool both = apart <= LONE_GALAXY * radius || data->count == 0;
    Stage stage = stage_about_origin(both ? reach : 1.5 * radius, STAGE_DISC);
    stage.origin = both ? stage.origin : particle_position(data, 0);
    stage.drift = both ? stage.drift : particle_vector(data, COLUMN_VX, 0);
    stage.widest = CROWD_WIDENING * STAGE_RADIUS;
    return stage;
}

static Stage made_up_stage(const Scene *scene, const ParticleData *data)
{
    Stage stage;
    if (system_settings(scene)->layout == LAYOUT_GALAXIES) {
        stage = galaxies_stage(scene, data);
    } else if (system_settings(scene)->layout == LAYOUT_CLUSTER) {
        stage = stage_about_origin(DISC_MARGIN * system_settings(scene)->cluster.radius,
                                   scene->dimensions == 3 ? STAGE_BALL : STAGE_DISC);
        stage.widest = CROWD_WIDENING * STAGE_RADIUS;
    } else if (system_settings(scene)->layout == LAYOUT_GAS) {
        stage = box_stage(scene);
    } else {
        const bool deep = scene->dimensions == 3 &&
                          system_settings(scene)->thickness > 0.5 * system_settings(scene)->spread;
        stage = stage_about_origin(DISC_MARGIN * system_settings(scene)->spread,
                                   deep ? STAGE_BALL : STAGE_DISC);
    }
    stage.follows = true;
    return stage;
}

static Stage choose_stage(const Scene *scene, const ParticleData *data)
{
    Stage stage = system_settings(scene)->orrery ? orrery_stage(data, scene->gravity.constant)
                  : scene_has_table(scene)       ? stage_fit(data, bulk_of(data))
                                                 : made_up_stage(scene, data);
    if (wall_settings(scene)->law == WALL_NONE) {
        return stage;
    }
    if (wall_settings(scene)->distance * stage.scale < DISTANT_WALL * STAGE_RADIUS) {
        return wall_settings(scene)->law == WALL_BOX
                   ? box_stage(scene)
                   : stage_about_origin(wall_settings(scene)->distance, stage.framing.shape);
    }
    stage.drift = (Vector){0}; /* It will not last. */
    return stage;
}

/* The mass from which a body of unstated kind is a star. */
static double least_star_mass(const TableBodyList *rows)
{
    double least = 0.0;
    for (size_t i = 0; i < rows->count; i++) {
        least = rows->items[i].kind == BODY_STAR
                    ? INFINITY
                    : max_double(least, STAR_MASS_SHARE * rows->items[i].mass);
    }
    size_t dominant = 0;
    for (size_t i = 0; i < rows->count; i++) {
        dominant += rows->items[i].mass >= least;
    }
    return least > 0.0 && dominant <= MAX_DOMINANT ? least : INFINITY;
}

BodyKind gravity_newcomer_kind(const Scene *scene)
{
    return scene_makes_up(scene, LAYOUT_GAS) ? BODY_UNSTATED
           : scene_makes_up(scene, LAYOUT_GALAXIES) || scene_makes_up(scene, LAYOUT_CLUSTER)
               ? BODY_STAR
               : BODY_PLANET;
}

bool gravity_add_attributes(Gravity *gravity, const TableBody *row, BodyKind kind, Error *error)
{
    DataFrame *frame = gravity->attributes.frame;
    return attributes_add(&gravity->attributes, &gravity->scene->data->bodies, row, error) &&
           data_frame_set(frame, COLUMN_KIND, frame->count - 1, kind, error);
}

bool gravity_start_attributes(Gravity *gravity, Error *error)
{
    const Scene *scene = gravity->scene;
    const Bodies *bodies = &gravity->world.bodies;
    const double star_mass = least_star_mass(&scene->data->bodies.rows);
    const bool galaxies = scene_makes_up(scene, LAYOUT_GALAXIES);
    const bool cluster = scene_makes_up(scene, LAYOUT_CLUSTER);
    bool added = attributes_start(&gravity->attributes, NULL, &scene->data->bodies, error);
    for (size_t i = 0; added && i < bodies->count; i++) {
        const TableBody *row = scene_row(scene, i);
        const BodyKind kind = row && row->kind != BODY_UNSTATED ? row->kind
                              : galaxies                        ? BODY_UNSTATED
                              : (row ? row->mass >= star_mass : bodies->fixed[i])
                                  ? BODY_STAR
                                  : gravity_newcomer_kind(scene);
        added = gravity_add_attributes(gravity, row, kind, error);
        const double known =
            row && kind == BODY_PLANET && !row->has_color ? globes_known_color(row->name) : NAN;
        if (added && !isnan(known)) {
            added = data_frame_set(gravity->attributes.frame, COLUMN_COLOR, i, known, error);
        }
        if (added && (galaxies || cluster)) {
            const Rgb color =
                galaxies ? galaxies_color(scene, i) : cluster_star_color(scene, bodies->mass[i]);
            added = data_frame_set(gravity->attributes.frame, COLUMN_COLOR, i, color_to_bits(color),
                                   error);
        }
    }
    return added;
}

bool gravity_start_view(Gravity *gravity, uint64_t seed, Error *error)
{
    const Scene *scene = gravity->scene;
    const ParticleData data = gravity_particles(gravity);
    const bool table = scene_has_table(scene);
    const bool collide = collision_settings(scene)->method != COLLISIONS_NONE;
    const bool sparks =
        scene_makes_up(scene, LAYOUT_GALAXIES) || (table && !collide && data.count >= SPARKS_FROM);
    ParticleView *view = &gravity->view;
    view->pool = gravity->world.compute.pool;
    view->stage = choose_stage(scene, &data);
    view->stated_looks = &scene->data->bodies.details.looks;
    view->orrery = system_settings(scene)->orrery;
    gravity->corotating = corotation_find(scene);
    view->plain_surface = sparks ? SURFACE_SPARK : SURFACE_PLAIN;
    view->colors.first_hue = random_bits(&(Random){.state = seed}) % PALETTE_COLORS;
    view->sizes = (Sizes){.channel.column = COLUMN_COLOR,
                          .magnification = 1.0,
                          .roomy = view->orrery,
                          .min_true = !table || (collide && data.count > FEW_BODIES) ? 0.0
                                      : collide                                      ? JUST_VISIBLE
                                                : PLAIN_TO_SEE};
    return colors_start(&view->colors, &data, scene->look.color_by, "body", error) &&
           (particle_view_start(view, &data,
                                table || view->orrery ? scene->gravity.constant : 0.0) ||
            error_no_memory(error));
}

bool gravity_start_trails(Gravity *gravity, Error *error)
{
    const ParticleData data = gravity_particles(gravity);
    ParticleView *view = &gravity->view;
    const size_t celestial = particles_count_celestial(&data);
    const bool dusty = scene_has_table(gravity->scene) && data.count - celestial >= MUCH_DUST;
    gravity->among_dust = dusty ? celestial : 0;
    corotation_turn(&view->stage, &data, gravity->corotating, gravity_time(gravity));
    return !view->orrery || gravity->corotating != NO_COROTATION ||
           orrery_start_trails(&view->trails, &view->moons, &data, &view->stage,
                               gravity->scene->gravity.constant, gravity_time(gravity)) ||
           error_no_memory(error);
}
