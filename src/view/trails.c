#include "view/trails.h"

#include "base/scalar.h"
#include "base/vector.h"

/* A point is kept after a bend of about three degrees, or a long straight run, but never for a
 * move too small to see. */
#define BEND_COSINE 0.9986
#define LONGEST_STEP 1.2
#define SHORTEST_STEP 0.02

/* A trail ends before it meets its own head. */
#define MAX_TURNING (0.85 * 2.0 * PI)

/* Two turns in a row of this many radians mean an orbit too fast to trace: the trail ends there. */
#define SHARP_TURN 0.7

/* The length that all trails share, and the bounds on one. */
#define SHARED_LENGTH (30.0 * STAGE_RADIUS)
#define SHORTEST_TRAIL (0.2 * STAGE_RADIUS)
#define LONGEST_TRAIL (5.0 * STAGE_RADIUS)

static Vector step_between(vec3s from, vec3s to)
{
    return (Vector){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* Age 0 is the newest. */
static vec3s point_of_age(const Path *path, uint32_t age)
{
    return path->points[(path->newest + PATH_POINTS - age) % PATH_POINTS];
}

static bool is_worth_keeping(const Path *path, vec3s position)
{
    if (path->count == 0) {
        return true;
    }
    const Vector step = step_between(point_of_age(path, 0), position);
    const double square = vector_dot(step, step);
    if (square < SHORTEST_STEP * SHORTEST_STEP) {
        return false;
    }
    if (path->count == 1 || square > LONGEST_STEP * LONGEST_STEP) {
        return true;
    }
    const Vector before = step_between(point_of_age(path, 1), point_of_age(path, 0));
    return vector_dot(step, before) < BEND_COSINE * sqrt(square * vector_dot(before, before));
}

bool trails_record(Trails *trails, size_t slot, uint32_t id, vec3s position)
{
    size_t own = slot;
    while (own < trails->count && trails->items[own].id != id) {
        own++;
    }
    if (own == trails->count && !LIST_APPEND(trails, (Path){.id = id})) {
        return false;
    }
    Path *path = &trails->items[slot];
    if (own != slot) {
        const Path found = trails->items[own];
        trails->items[own] = *path;
        *path = found;
    }
    if (is_worth_keeping(path, position)) {
        path->newest = (path->newest + 1) % PATH_POINTS;
        path->points[path->newest] = position;
        path->count += path->count < PATH_POINTS;
    }
    return true;
}

/* Walks back from the body, writing points newest first, until the length or the turning is spent.
 * The last step is cut short, so that the tail slides and does not jump. Returns the count. */
static uint32_t trace_back(const Path *path, vec3s position, double length_left, vec3s *points)
{
    double turning_left = MAX_TURNING;
    double last_turn = 0.0;
    Vector heading = {0};
    uint32_t count = 0;
    points[count++] = position;
    for (uint32_t age = 0; age < path->count && length_left > 0.0 && turning_left > 0.0; age++) {
        const vec3s from = points[count - 1];
        const Vector step = step_between(from, point_of_age(path, age));
        const double length = vector_length(step);
        if (length < SHORTEST_STEP / 2.0) {
            continue;
        }
        const Vector direction = vector_scale(step, 1.0 / length);
        const double turn = count > 1 ? vector_length(vector_subtract(direction, heading)) : 0.0;
        if (turn > SHARP_TURN && last_turn > SHARP_TURN) {
            return count - 2;
        }
        last_turn = turn;
        const Vector taken = vector_scale(direction, min_double(length, length_left));
        points[count++] =
            (vec3s){{from.x + (float)taken.x, from.y + (float)taken.y, from.z + (float)taken.z}};
        heading = direction;
        length_left -= length;
        turning_left -= turn;
    }
    return count;
}

bool trails_show(const Trails *trails, size_t index, vec3s position, LinearRgb color,
                 Snapshot *snapshot)
{
    const double length =
        clamp_double(SHARED_LENGTH / (double)trails->count, SHORTEST_TRAIL, LONGEST_TRAIL);
    vec3s traced[PATH_POINTS + 1];
    const uint32_t count = trace_back(&trails->items[index], position, length, traced);
    if (count < 2) {
        return true;
    }
    PointList *points = &snapshot->trail_points;
    const Trail trail = {.first = (uint32_t)points->count, .count = count, .color = color};
    if (!LIST_RESIZE(points, (size_t)trail.first + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        points->items[trail.first + i] = traced[count - 1 - i];
    }
    return LIST_APPEND(&snapshot->trails, trail);
}
