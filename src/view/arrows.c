#include "view/arrows.h"

#include <stdlib.h>
#include <string.h>

/* A typical arrow is this over the root of their number, within limits, in the framing's radii. */
static const double ROOM_PER_ARROW = 1.5;
static const double SHORTEST_TYPICAL = 0.075;
static const double LONGEST_TYPICAL = 0.26;
static const double LONGEST_OVER_TYPICAL = 2.5;

static const LinearRgb VELOCITY_COLOR = {0.2f, 1.0f, 0.42f};
static const LinearRgb FORCE_COLOR = {1.0f, 0.72f, 0.08f};

static int compare_ids(const void *first, const void *second)
{
    const BodyMotion *a = first;
    const BodyMotion *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

bool force_finder_note(ForceFinder *finder, const Snapshot *snapshot)
{
    PastMotions *past = &finder->past[snapshot->tick % 2];
    const size_t count = snapshot->motions.count;
    if (!LIST_RESIZE(&past->motions, count)) {
        return false;
    }
    past->tick = snapshot->tick;
    past->time = snapshot->time;
    if (count > 0) {
        memcpy(past->motions.items, snapshot->motions.items, count * sizeof(BodyMotion));
        qsort(past->motions.items, count, sizeof(BodyMotion), compare_ids);
    }
    return true;
}

void force_finder_apply(const ForceFinder *finder, Snapshot *snapshot)
{
    const PastMotions *past = &finder->past[(snapshot->tick + 1) % 2];
    const bool adjacent = past->tick + 1 == snapshot->tick || past->tick == snapshot->tick + 1;
    if (snapshot->knows_forces || !adjacent || past->motions.count == 0 ||
        past->time == snapshot->time) {
        return;
    }
    for (size_t i = 0; i < snapshot->motions.count; i++) {
        BodyMotion *now = &snapshot->motions.items[i];
        const BodyMotion *then =
            bsearch(now, past->motions.items, past->motions.count, sizeof *now, compare_ids);
        if (then) {
            now->force = vector_scale(vector_subtract(now->velocity, then->velocity),
                                      now->mass / (snapshot->time - past->time));
        }
    }
}

void force_finder_release(ForceFinder *finder)
{
    free(finder->past[0].motions.items);
    free(finder->past[1].motions.items);
}

static int compare_sizes(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

/* 0 for one that is not known. */
static double size_of(const BodyMotion *motion, bool forces)
{
    const double size = vector_length(forces ? motion->force : motion->velocity);
    return isfinite(size) ? size : 0.0;
}

double arrows_typical_size(const Snapshot *snapshot, bool forces)
{
    double sizes[MAX_MOTIONS];
    size_t count = 0;
    for (size_t i = 0; i < snapshot->motions.count; i++) {
        sizes[count] = size_of(&snapshot->motions.items[i], forces);
        count += sizes[count] > 0.0;
    }
    qsort(sizes, count, sizeof *sizes, compare_sizes);
    return count > 0 ? sizes[count * 9 / 10] : 0.0;
}

static vec3s turn_to_stage(const Snapshot *snapshot, Vector vector)
{
    const Vector *axes = snapshot->motion_axes;
    if (vector_length(axes[0]) > 0.0) {
        vector = (Vector){vector_dot(vector, axes[0]), vector_dot(vector, axes[1]),
                          vector_dot(vector, axes[2])};
    }
    return vec3f((float)vector.x, (float)vector.y, (float)vector.z);
}

bool arrows_add(Snapshot *snapshot, bool forces, double typical)
{
    const BodyMotionList *motions = &snapshot->motions;
    const double share = ROOM_PER_ARROW / sqrt((double)max_size(motions->count, 1));
    const Framing *framing = &snapshot->framing;
    const float radius = framing->shape == STAGE_TANK ? framing->extent.y : framing->radius;
    const double usual = radius * clamp_double(share, SHORTEST_TYPICAL, LONGEST_TYPICAL);
    snapshot->annotations.arrow_color = forces ? FORCE_COLOR : VELOCITY_COLOR;
    for (size_t i = 0; i < motions->count; i++) {
        const BodyMotion *motion = &motions->items[i];
        const double size = size_of(motion, forces);
        const double scale = usual / max_double(typical, size / LONGEST_OVER_TYPICAL);
        if (size > 0.0 && isfinite(scale)) {
            const Vector extent = vector_scale(forces ? motion->force : motion->velocity, scale);
            const Arrow arrow = {motion->position, motion->radius, turn_to_stage(snapshot, extent)};
            if (!LIST_APPEND(&snapshot->annotations.arrows, arrow)) {
                return false;
            }
        }
    }
    return true;
}

bool arrows_describe_particles(const ParticleData *data, const Stage *stage,
                               double *const forces[3], bool per_mass, Snapshot *snapshot)
{
    memcpy(snapshot->motion_axes, stage->axes, sizeof stage->axes);
    snapshot->knows_forces = forces != NULL;
    for (size_t i = 0; i < data->count; i++) {
        if (!motion_is_shown(particle_id(data, i), data->count) || !snapshot_shows(snapshot, i)) {
            continue;
        }
        const bool fixed = particle_value(data, COLUMN_FIXED, i) > 0.0;
        BodyMotion motion = {.id = particle_id(data, i),
                             .mass = particle_mass(data, i),
                             .velocity = fixed ? (Vector){0} : particle_vector(data, COLUMN_VX, i)};
        if (forces) {
            const Vector force = {forces[0][i], forces[1][i], forces[2] ? forces[2][i] : 0.0};
            motion.force = vector_scale(force, per_mass ? motion.mass : 1.0);
        }
        if (i < snapshot->spheres.count) {
            motion.position = snapshot->spheres.items[i].center;
            motion.radius = snapshot->spheres.items[i].radius;
        } else if (i < snapshot->sprites.points.count) {
            motion.position = snapshot->sprites.points.items[i].center;
            motion.radius = snapshot->sprites.radius;
        }
        if (!snapshot_add_motion(snapshot, motion)) {
            return false;
        }
    }
    return true;
}
