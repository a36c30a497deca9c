#include "models/fluid/picture.h"

#include <stdlib.h>
#include <strings.h>

#include "models/fluid/currents.h"
#include "models/fluid/hand.h"
#include "models/fluid/obstacles/pen.h"

/* A lone drop is drawn as large as one at this density would be. */
#define THINNEST_DRAWN 0.5f

#define MIN_FOAMINESS 0.3f

#define BUBBLES_PER_AREA 0.15f
#define SMALLEST_BUBBLE 0.07f
#define LARGEST_BUBBLE 0.19f

/* Shown as particles, water at this speed has the hottest colour. */
#define HOTTEST_SPEED 20.0
#define DOT_SIZE 0.9 /* Of a particle's radius, so that dots stand apart. */

/* A body opens its mouth between these speeds. */
#define CALM_SPEED 5.0f
#define THRILLED_SPEED 14.0f

/* A face leans by this much of the sine of its ring's turn, so it is never upside down. */
#define FACE_LEAN 0.35f

/* Eyes turn as far as they go for something this far off. */
#define FULL_GAZE_DISTANCE 4.0f

#define UNSEEN_MISFIT 0.02f
static const LinearRgb wall_color = {0.25f, 0.35f, 0.45f};

enum {
    BLINK_TICKS = 7,
    SHORTEST_BLINK_PERIOD = 200,
    BLINK_PERIOD_STEP = 37, /* Each body has a period of its own. */
};

/* Sweets, and none of them blue, which would be lost in the water. */
static const Rgb blob_colors[] = {
    {255, 107, 107}, {255, 209, 71},  {122, 229, 130}, {255, 133, 200},
    {255, 159, 67},  {190, 140, 255}, {205, 240, 90},  {255, 228, 205},
};

static const ExtraColumns extra_columns = {.names = {"density", "foam"}, .count = 2};

bool fluid_start_picture(Tank *tank, Pool *pool, Error *error)
{
    const char *color_by = tank->scene->look.color_by;
    const bool automatic = strcasecmp(color_by, "auto") == 0;
    ParticleView *view = &tank->view;
    tank->first_color = (size_t)(random_bits(&tank->random) % COUNT_OF(blob_colors));
    tank->dots |= !automatic;
    tank->dot_columns = calloc(1, sizeof *tank->dot_columns);
    if (!tank->dot_columns || !data_frame_reset(tank->dot_columns, 0, &extra_columns, error)) {
        return error_no_memory(error);
    }
    *view = (ParticleView){.pool = pool,
                           .stage = stage_about_origin(STAGE_RADIUS, STAGE_TANK),
                           .colors.stated_range = {0.0, automatic ? HOTTEST_SPEED : 0.0},
                           .sizes = {.channel.column = COLUMN_COLOR, .magnification = DOT_SIZE},
                           .plain_surface = SURFACE_PLAIN};
    const ParticleData none = particle_data_of(tank->dot_columns);
    sizes_start(&view->sizes, &none, 1.0);
    const bool started = colors_start(&view->colors, &none, color_by, "speed", error);
    view->colors.exempt = BODY_BLOB;
    return started;
}

static Rgb blob_color(const Tank *tank, size_t blob)
{
    const BlobSettings *section = tank->blob_sections[blob];
    Rgb color;
    return section && color_parse(section->color, &color)
               ? color
               : blob_colors[(tank->first_color + blob) % COUNT_OF(blob_colors)];
}

static vec2s place_of(const Tank *tank, size_t slot)
{
    return glms_vec2_scale(particles_position(&tank->solver.particles, slot), tank->length_unit);
}

BodyRecord fluid_record(const Tank *tank, size_t slot)
{
    const Particle particle = particles_get(&tank->solver.particles, slot);
    const bool ring = category_is_ring(particle.category);
    const vec2s fall = tank->solver.rules.gravity;
    return (BodyRecord){
        .id = (uint32_t)tank_record_id(tank, slot),
        .index = (uint32_t)slot,
        .group = ring ? 1 + (uint32_t)blob_of_category(particle.category) : 0,
        .kind = ring ? BODY_BLOB : BODY_FLUID,
        .name = "",
        .position = {(double)particle.x * tank->length_unit + tank->half_size.x,
                     (double)particle.y * tank->length_unit + tank->half_size.y},
        .velocity = {(particle.vx - fall.x) * tank->speed_unit,
                     (particle.vy - fall.y) * tank->speed_unit},
        .mass = 1.0f / particle.inverse_mass,
        .radius = 0.5 * fluid_settings(tank->scene)->spacing,
    };
}

static bool add_dot(const Tank *tank, size_t slot, DataFrame *frame, Error *error)
{
    const BodyRecord dot = fluid_record(tank, slot);
    const struct {
        size_t column;
        double value;
    } cells[] = {{COLUMN_X, dot.position[0]},
                 {COLUMN_Y, dot.position[1]},
                 {COLUMN_VX, dot.velocity[0]},
                 {COLUMN_VY, dot.velocity[1]},
                 {COLUMN_MASS, dot.mass},
                 {COLUMN_RADIUS, dot.radius},
                 {COLUMN_KIND, dot.kind},
                 {COLUMN_GROUP, dot.group},
                 {COLUMN_ID, dot.id},
                 {COLUMN_COLOR,
                  dot.group > 0 ? (double)color_to_bits(blob_color(tank, dot.group - 1)) : NAN},
                 {STANDARD_COLUMNS, tank->solver.density[slot]},
                 {STANDARD_COLUMNS + 1, tank->solver.particles.foam[slot]}};
    bool added = data_frame_add_row(frame, error);
    for (size_t i = 0; added && i < COUNT_OF(cells); i++) {
        added = data_frame_set(frame, cells[i].column, slot, cells[i].value, error);
    }
    return added;
}

bool fluid_describe(Tank *tank, ParticleData *data, Error *error)
{
    bool added = data_frame_reset(tank->dot_columns, 0, &extra_columns, error);
    for (size_t slot = 0; added && slot < tank->solver.particles.count; slot++) {
        added = add_dot(tank, slot, tank->dot_columns, error);
    }
    *data = particle_data_of(tank->dot_columns);
    return added;
}

static bool fill_dots(Tank *tank, Snapshot *snapshot)
{
    Error error;
    ParticleData data;
    tank->view.stage.origin = (Vector){tank->half_size.x, tank->half_size.y, 0.0};
    tank->view.stage.framing = snapshot->framing;
    return fluid_describe(tank, &data, &error) && particle_view_draw(&tank->view, &data, snapshot);
}

/* A number from 0 to 1 that a particle keeps for life. */
static float lot_of(const Particles *particles, size_t slot)
{
    return (float)random_unit(&(Random){.state = particles->id[slot]});
}

/* Particles foam unevenly, which breaks a white sheet into patches. A few carry a bubble, which
 * shows the currents under the surface. */
static bool fill_drops(const Tank *tank, Snapshot *snapshot)
{
    Liquid *liquid = &snapshot->liquid;
    const Solver *solver = &tank->solver;
    const float bubble_share = BUBBLES_PER_AREA * liquid->spacing * liquid->spacing;
    if (!LIST_RESERVE(&liquid->drops, solver->water_count)) {
        return false;
    }
    for (size_t slot = 0; slot < solver->particles.count; slot++) {
        if (category_is_ring(solver->particles.category[slot]) || !snapshot_shows(snapshot, slot)) {
            continue;
        }
        const float lot = lot_of(&solver->particles, slot);
        const Drop drop = {place_of(tank, slot),
                           1.0f / max_float(solver->density[slot], THINNEST_DRAWN),
                           solver->particles.foam[slot] * mix_float(MIN_FOAMINESS, 1.0f, lot)};
        liquid->drops.items[liquid->drops.count++] = drop;
        const float radius = mix_float(SMALLEST_BUBBLE, LARGEST_BUBBLE, lot / bubble_share);
        if (lot < bubble_share && !LIST_APPEND(&liquid->bubbles, (Hoop){drop.position, radius})) {
            return false;
        }
    }
    return true;
}

/* Even samples of the quadratic B-spline through the ring, moved out by the skin. */
static void trace_outline(const Tank *tank, size_t blob, vec2s outline[OUTLINE_POINTS])
{
    const uint32_t *slots = rings_get(&tank->solver.rings, blob).slots;
    const size_t count = tank->solver.rings.blobs[blob].count;
    const float skin = SKIN_SPACINGS * (float)fluid_settings(tank->scene)->spacing;
    for (size_t i = 0; i < OUTLINE_POINTS; i++) {
        const size_t first = i * count / OUTLINE_POINTS;
        const float t = (float)(i * count % OUTLINE_POINTS) / OUTLINE_POINTS;
        const vec2s middle = place_of(tank, slots[(first + 1) % count]);
        const vec2s from = glms_vec2_lerp(place_of(tank, slots[first]), middle, 0.5f + 0.5f * t);
        const vec2s to =
            glms_vec2_lerp(middle, place_of(tank, slots[(first + 2) % count]), 0.5f * t);
        const vec2s along = glms_vec2_normalize(glms_vec2_sub(to, from));
        outline[i] =
            glms_vec2_muladds((vec2s){{along.y, -along.x}}, skin, glms_vec2_lerp(from, to, t));
    }
}

/* The root of the outline's covariance maps a unit circle onto it, and squashes the face with it.
 */
static void fit_face(SoftBody *body, float lean)
{
    float xx = 0.0f;
    float xy = 0.0f;
    float yy = 0.0f;
    for (size_t i = 0; i < OUTLINE_POINTS; i++) {
        const vec2s arm = glms_vec2_sub(body->outline[i], body->center);
        xx += arm.x * arm.x * (2.0f / OUTLINE_POINTS);
        xy += arm.x * arm.y * (2.0f / OUTLINE_POINTS);
        yy += arm.y * arm.y * (2.0f / OUTLINE_POINTS);
    }
    const float root = sqrtf(max_float(xx * yy - xy * xy, 0.0f));
    const float scale = 1.0f / sqrtf(xx + yy + 2.0f * root + 1e-12f);
    const vec2s right = {{(xx + root) * scale, xy * scale}};
    const vec2s up = {{xy * scale, (yy + root) * scale}};
    const float upright = sqrtf(1.0f - lean * lean);
    body->right = glms_vec2_muladds(up, lean, glms_vec2_scale(right, upright));
    body->up = glms_vec2_muladds(right, -lean, glms_vec2_scale(up, upright));
}

/* A body watches the hand, or else whoever performed last. That one looks where it is going. */
static vec2s gaze_of(const Tank *tank, size_t blob)
{
    const vec2s center = tank_blob_center(tank, blob);
    const size_t star = tank->play.star;
    vec2s toward = glms_vec2_scale(tank_blob_velocity(tank, blob), 0.5f);
    if (tank->hand.mode != HAND_IDLE) {
        toward = glms_vec2_sub(tank->hand.position, center);
    } else if (star != blob && star < tank->solver.rings.count) {
        toward = glms_vec2_sub(tank_blob_center(tank, star), center);
    }
    return limit_length(glms_vec2_divs(toward, FULL_GAZE_DISTANCE), 1.0f);
}

static void fill_body(const Tank *tank, size_t blob, SoftBody *body)
{
    const bool held = tank->hand.mode == HAND_HOLDING && tank->hand.blob == blob;
    const uint64_t period = SHORTEST_BLINK_PERIOD + BLINK_PERIOD_STEP * blob;
    const float speed = glms_vec2_norm(tank_blob_velocity(tank, blob));
    body->center = tank_blob_center(tank, blob);
    body->color = colors_to_linear(&tank->view.colors, blob_color(tank, blob));
    body->gaze = gaze_of(tank, blob);
    body->gape = held ? 1.0f : smooth_step(CALM_SPEED, THRILLED_SPEED, speed);
    body->eyes_shut = tank->play.performers[blob].stunt == STUNT_DIVE ||
                      model_age(&tank->model) % period >= period - BLINK_TICKS;
    trace_outline(tank, blob, body->outline);
    fit_face(body, FACE_LEAN * tank->states[blob].facing.y);
}

/* It is drawn whole, if most of its ring is selected. */
static bool blob_is_shown(const Tank *tank, size_t blob, const Snapshot *snapshot)
{
    const uint32_t *slots = rings_get(&tank->solver.rings, blob).slots;
    const size_t count = tank->solver.rings.blobs[blob].count;
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        shown += snapshot_shows(snapshot, slots[i]);
    }
    return 2 * shown >= count;
}

/* The walls are drawn only while they are not the picture's edges. */
static bool fill_walls(const Tank *tank, WireList *wires)
{
    const vec2s half = tank->half_size;
    const float misfit = fabsf(half.x / (half.y * tank->picture_aspect) - 1.0f);
    const float opacity = smooth_step(UNSEEN_MISFIT, 2.0f * UNSEEN_MISFIT, misfit);
    vec3s corner = {{half.x, half.y, 0.0f}};
    for (size_t side = 0; side < 4 && opacity > 0.0f; side++) {
        const vec3s from = corner;
        corner.raw[side % 2] *= -1.0f;
        if (!LIST_APPEND(wires, (Wire){from, corner, wall_color, opacity})) {
            return false;
        }
    }
    return true;
}

static bool fill_obstacles(const Tank *tank, Liquid *liquid)
{
    for (size_t i = 0; i < tank->obstacles.count; i++) {
        const Region *region = &tank->obstacles.items[i].region;
        const Obstacle obstacle = {(uint32_t)liquid->corners.count, (uint32_t)region->count,
                                   (float)region->radius, region->filled};
        if (!LIST_APPEND(&liquid->obstacles, obstacle) ||
            !LIST_RESERVE(&liquid->corners, liquid->corners.count + region->count)) {
            return false;
        }
        for (size_t point = 0; point < region->count; point++) {
            liquid->corners.items[liquid->corners.count++] =
                tank_to_stage(tank, region->points[point]);
        }
    }
    return true;
}

bool fluid_fill_picture(Tank *tank, Snapshot *snapshot)
{
    snapshot->framing = (Framing){
        .shape = STAGE_TANK, .radius = glms_vec2_norm(tank->half_size), .extent = tank->half_size};
    snapshot->placement =
        placement_upright((Vector){tank->half_size.x, tank->half_size.y, 0.0}, 1.0);
    Liquid *liquid = &snapshot->liquid;
    liquid->half_size = tank->half_size;
    liquid->spacing = (float)fluid_settings(tank->scene)->spacing;
    if (tank->hand.mode == HAND_STIRRING) {
        liquid->paddle = (Hoop){tank->hand.position, 0.5f * PADDLE_RADIUS};
    }
    if (tank->pen.mode != PEN_UP) {
        liquid->paddle =
            (Hoop){tank_to_stage(tank, tank->pen.pointer),
                   (float)(tank->pen.mode == PEN_ERASING ? ERASER_RADIUS : WALL_THICKNESS)};
    }
    if (!fill_walls(tank, &snapshot->wires) || !fill_obstacles(tank, liquid) ||
        !currents_show(tank, liquid)) {
        return false;
    }
    if (tank->dots) {
        return fill_dots(tank, snapshot);
    }
    if (!LIST_RESERVE(&liquid->bodies, tank->solver.rings.count)) {
        return false;
    }
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        if (blob_is_shown(tank, blob, snapshot)) {
            fill_body(tank, blob, &liquid->bodies.items[liquid->bodies.count++]);
        }
    }
    return fill_drops(tank, snapshot);
}
