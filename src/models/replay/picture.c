/* How a recording is shown. Its first frame fixes the stage, and the picture of any other follows
 * from those two alone, so a frame looks the same however it was reached. */
#include "io/trajectory/elements.h"
#include "models/replay/cloud.h"
#include "models/replay/state.h"

/* A body further out than this is a stray. Of fewer than ten bodies none can be. */
#define STRAY_DEVIATIONS 3.0

/* Room for the bodies at the edge, and for a molecule to swing its arms. */
#define BOX_MARGIN 1.05
#define LOOSE_MARGIN 1.25

/* Among more atoms than this, the margin has room for those at the edge. */
#define SMALL_MOLECULE 2000

/* Atoms that span less than this share of their box's shortest edge are framed without it. */
#define LONELY 0.4

/* A side is thin if it is less than this share of another. */
#define THIN 0.5

/* A box is seen by a corner, but not squarely, where its far edge would hide behind the near. */
#define BOX_TURN 0.5f

/* It shows on dark and on light. */
static const Wire box_side = {.color = {0.3f, 0.36f, 0.45f}, .opacity = 0.85f};
static const Wire faint_box_side = {.color = {0.15f, 0.25f, 0.45f}, .opacity = 0.5f};

/* Each bit of a corner's number adds an edge. */
static void find_corners(const SimulationBox *box, Vector shift, Vector corners[MAX_BOX_CORNERS])
{
    for (unsigned corner = 0; corner < MAX_BOX_CORNERS; corner++) {
        corners[corner] = vector_add(vector_of(box->origin), shift);
        for (unsigned edge = 0; edge < 3; edge++) {
            corners[corner] = vector_add(
                corners[corner], vector_scale(vector_of(box->edges[edge]), corner >> edge & 1));
        }
    }
}

static bool is_alone_in_box(const ParticleData *data)
{
    const SimulationBox *box = &data->frame->box;
    if (!box->present || data->count < 2 || !element_named(particle_name(data, 0))) {
        return false;
    }
    double edge = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        edge = min_double(vector_length(vector_of(box->edges[i])), edge);
    }
    return 2.0 * bulk_bounds(data, NULL, 0, STRAY_DEVIATIONS).radius < LONELY * edge;
}

static bool frames_box(const Replay *replay, const ParticleData *data)
{
    return data->frame->box.present && !(replay->frames_atoms && data->count > 0);
}

/* A lone body is taken to go round the origin. */
static Bulk bulk_of_frame(const Replay *replay, const ParticleData *data)
{
    if (replay->frames_cloud) {
        return cloud_bulk(data);
    }
    if (replay->has_orbits && !data->frame->box.present) {
        return data->count == 1  ? (Bulk){.radius = vector_length(particle_position(data, 0))}
               : replay->settled ? stage_find_bulk(&replay->view.stage, data, 0.0)
                                 : bulk_of(data);
    }
    Vector corners[MAX_BOX_CORNERS];
    find_corners(&data->frame->box, replay->derived.box_shift, corners);
    const double pad = replay->atom_radius;
    Bulk bulk = bulk_bounds(data, corners, frames_box(replay, data) ? MAX_BOX_CORNERS : 0,
                            STRAY_DEVIATIONS);
    bulk.radius += pad;
    bulk.half_size = vector_add(bulk.half_size, (Vector){pad, pad, pad});
    return bulk;
}

static Stage choose_stage(Replay *replay, const ParticleData *data)
{
    const bool boxed = data->frame->box.present;
    const Bulk bulk = bulk_of_frame(replay, data);
    if (replay->has_orbits && !boxed) {
        Stage stage = stage_fit(data, bulk);
        stage.drift = (Vector){0}; /* Its times need not be in the unit of its speeds. */
        return stage;
    }
    const double pad = replay->atom_radius;
    const Vector half = vector_subtract(bulk.half_size, (Vector){pad, pad, pad});
    const bool thin = half.z <= THIN * max_double(half.x, half.y);
    replay->flat &= thin;
    const bool molecule = pad > 0.0;
    Stage stage = stage_around(bulk, boxed || molecule ? BOX_MARGIN : LOOSE_MARGIN,
                               replay->has_orbits && thin ? STAGE_DISC
                               : replay->flat             ? STAGE_SHEET
                                                          : STAGE_BALL);
    if (stage.framing.shape == STAGE_BALL) {
        /* A flat molecule is not seen edge on. */
        stage.framing.turn =
            BOX_TURN + (molecule && half.x < THIN * half.y ? (float)(PI / 2.0) : 0.0f);
    }
    return stage;
}

/* The colouring that tells most. */
static const char *best_coloring(const ParticleData *data)
{
    bool named = false;
    bool typed = false;
    bool one_name = true; /* LAMMPS calls every atom C unless it is told the elements. */
    for (size_t i = 0; i < data->count; i++) {
        if (!isnan(particle_value(data, COLUMN_COLOR, i)) ||
            particle_kind(data, i) == BODY_PLANET) {
            return "body";
        }
        named |= particle_name(data, i)[0] != '\0' && particle_kind(data, i) != BODY_STAR;
        one_name &= particle_name(data, i) == particle_name(data, 0);
        typed |= particle_value(data, COLUMN_GROUP, i) != particle_value(data, COLUMN_GROUP, 0);
    }
    return named && !(one_name && typed)    ? "element"
           : typed || !particles_move(data) ? "type"
                                            : "speed";
}

/* A few atoms are as wide as their molecule is long, so the view must hold more than their centres.
 * Their sizes follow from the stage, so it is set twice. */
static void set_stage(Replay *replay, const ParticleData *data)
{
    ParticleView *view = &replay->view;
    replay->atom_radius = 0.0;
    replay->frames_atoms = !replay->has_orbits && is_alone_in_box(data);
    view->stage = choose_stage(replay, data);
    if (replay->has_orbits || frames_box(replay, data) || data->count < 2 ||
        data->count > SMALL_MOLECULE || !element_named(particle_name(data, 0))) {
        return;
    }
    float radii[SMALL_MOLECULE];
    Sizes sizes = {.channel.column = COLUMN_COLOR, .magnification = 1.0, .has_atoms = true};
    sizes_start(&sizes, data, view->stage.scale);
    sizes_paint(&sizes, data, 1.0, 0, data->count, radii);
    for (size_t i = 0; i < data->count; i++) {
        replay->atom_radius = max_double(radii[i] / view->stage.scale, replay->atom_radius);
    }
    view->stage = choose_stage(replay, data);
}

static bool settle_solute(Replay *replay)
{
    if (!replay->solvated) {
        return true;
    }
    if (!replay_arrange_as(replay, PERIODIC_AUTO)) {
        return false;
    }
    const ParticleData data = replay_particles(replay);
    replay->solute_radius = replay_solute(replay, &data).radius;
    return true;
}

bool replay_settle_view(Replay *replay, const DataFrame *first, Error *error)
{
    const ReplaySettings *settings = replay_settings(replay->scene);
    const ParticleData data = particle_data_of(first);
    size_t celestial = 0;
    size_t stars = 0;
    replay->flat = true;
    for (size_t i = 0; i < data.count; i++) {
        celestial += particle_is_celestial(&data, i);
        stars += particle_kind(&data, i) == BODY_STAR;
        replay->flat &= particle_position(&data, i).z == particle_position(&data, 0).z &&
                        particle_value(&data, COLUMN_VZ, i) == 0.0;
    }
    const bool lone =
        data.count == 1 && !first->box.present && !element_named(particle_name(&data, 0));
    replay->has_orbits = lone || celestial > 0;
    replay->has_trails = lone || (celestial == data.count && data.count <= MAX_TRAILS);

    ParticleView *view = &replay->view;
    replay->frames_cloud = first->is_cloud && !cloud_fills_box(&data);
    if (replay->frames_cloud) {
        view->stage = cloud_stage(&data, replay->flat);
    } else {
        set_stage(replay, &data);
    }
    view->plain_surface = first->is_cloud ? SURFACE_SPARK : SURFACE_PLAIN;
    view->colors.stated_range = (Range){settings->color_min, settings->color_max};
    view->sizes =
        (Sizes){.magnification = settings->scale, .min_true = PLAIN_TO_SEE, .has_atoms = true};
    replay->settled = data.count > 0;
    replay->coloring = stars > 0 && stars == data.count ? "body" : best_coloring(&data);
    return colors_start(&view->colors, &data, replay->scene->look.color_by, replay->coloring,
                        error) &&
           channel_find(&data, settings->size_by, "body", "replay.size_by", &view->sizes.channel,
                        error) &&
           ((particle_view_start(view, &data, celestial == data.count ? NAN : 0.0) &&
             replay_settle_molecules(replay) && settle_solute(replay)) ||
            error_no_memory(error));
}

/* The two ends of the colours are set one at a time, so they may cross on the way. Each frame then
 * has its own range. */
bool replay_retune(Model *model, Scene *scene, const KeyChange *change, Error *error)
{
    Replay *replay = (Replay *)model;
    const ReplaySettings *settings = replay_settings(scene);
    ParticleView *view = &replay->view;
    if (!replay->frame) {
        return error_input(error, "%s must wait for the first frame", change->name);
    }
    const ParticleData data = particle_data_of(replay->frame);
    if (change_is(change, "look.color_by")) {
        return colors_state(&view->colors, &data, scene->look.color_by, replay->coloring, error);
    }
    Channel sizing = view->sizes.channel;
    if (change_is(change, "replay.size_by") &&
        !channel_find(&data, settings->size_by, "body", change->name, &sizing, error)) {
        return false;
    }
    view->sizes.channel = sizing;
    view->sizes.magnification = settings->scale;
    view->colors.stated_range =
        (Range){settings->color_min, max_double(settings->color_min, settings->color_max)};
    return true;
}

/* Round a flat recording the box is a frame, halfway up its nominal height. */
static bool add_box(const Replay *replay, Wire side, Snapshot *snapshot)
{
    const Stage *stage = &replay->view.stage;
    SimulationBox box = replay->frame->box;
    box.origin[2] = replay->flat ? stage->origin.z : box.origin[2];
    Vector corners[MAX_BOX_CORNERS];
    find_corners(&box, replay->derived.box_shift, corners);
    return stage_add_box(stage, corners, replay->flat ? 2 : 3, side, snapshot);
}

/* Where the water is a mist, the view is of what it holds. */
static void frame_solute(Replay *replay, const ParticleData *data)
{
    Stage *stage = &replay->view.stage;
    const Bulk solute = replay_solute(replay, data);
    const double radius = max_double(replay->solute_radius + replay->angstrom, solute.radius);
    stage->framing.center = stage_from_world(stage, solute.center, 0.0);
    stage->framing.radius = (float)min_double(radius * stage->scale, STAGE_FARTHEST);
}

static bool may_be_misty(const Replay *replay)
{
    return replay->solvated && replay->scene->look.bonds != BONDS_ON;
}

bool replay_prepare_picture(Replay *replay)
{
    return replay_arrange(replay, true) &&
           (!may_be_misty(replay) || replay_find_molecules(replay)) &&
           (replay_ball_unit(replay) == 0.0 ||
            replay_find_bonds(replay, replay->scene->look.bonds));
}

bool replay_fill_picture(Replay *replay, Snapshot *snapshot)
{
    const ReplaySettings *settings = replay_settings(replay->scene);
    const bool may_mist = may_be_misty(replay);
    if (may_mist && !replay_find_molecules(replay)) {
        return false;
    }
    const ParticleData data = replay_particles(replay);
    const bool boxed = replay->frame->box.present && !replay->frames_cloud;
    ParticleView *view = &replay->view;
    Derived *derived = &replay->derived;
    const Framing first = view->stage.framing;
    const bool misty = may_mist && replay_shows_solute(replay, snapshot);
    const bool may_be_cut =
        boxed && (settings->periodic == PERIODIC_AS_IS || settings->periodic == PERIODIC_WRAP);
    if (misty && !replay->flat && !may_be_cut) {
        frame_solute(replay, &data);
    } else if (data.count > 0 || boxed) {
        derived->bulk = derived->has_bulk ? derived->bulk : bulk_of_frame(replay, &data);
        derived->has_bulk = true;
        view->stage.framing = stage_hold(&view->stage, derived->bulk);
    }
    view->colors.same_frame = derived->is_drawn;
    derived->is_drawn = true;
    view->sizes.ball_unit = replay_ball_unit(replay);
    const bool drawn = particle_view_draw(view, &data, snapshot);
    view->stage.framing = first;
    if (!drawn || (misty && !replay_draw_mist(replay, snapshot))) {
        return false;
    }
    snapshot->legend.count *= settings->legend;
    return replay_draw_sticks(replay, &data, misty, snapshot) &&
           (!settings->box || !boxed ||
            add_box(replay, misty || replay->frames_atoms ? faint_box_side : box_side, snapshot));
}
