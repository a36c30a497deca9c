#include "models/fluid/obstacles/obstacles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/text.h"

/* A cut is rounded to one part in this many of a unit, so that it is short in a scene file. */
#define CUT_STEPS 1e4

/* What is left of an edge is dropped if it is shorter than this. */
#define SHORTEST_STUB 0.05

static bool is_named(const Obstacles *obstacles, const char *name)
{
    for (size_t i = 0; i < obstacles->count; i++) {
        if (strcmp(obstacles->items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void follow_points(NamedRegion *obstacle)
{
    obstacle->region = region_make(obstacle->points.items, obstacle->points.count,
                                   obstacle->region.filled, obstacle->region.radius);
}

bool obstacles_add(Obstacles *obstacles, const char *name, const Region *region)
{
    NamedRegion added = {.region = *region};
    size_t number = 1;
    do {
        snprintf(added.name, sizeof added.name, "%s %zu", region->count > 1 ? "wall" : "peg",
                 number++);
    } while (!name && is_named(obstacles, added.name));
    if (name) {
        snprintf(added.name, sizeof added.name, "%s", name);
    }
    if (!LIST_RESERVE(obstacles, obstacles->count + 1) ||
        !LIST_RESIZE(&added.points, region->count)) {
        return false;
    }
    memcpy(added.points.items, region->points, region->count * sizeof *region->points);
    follow_points(&added);
    obstacles->items[obstacles->count++] = added;
    return true;
}

void obstacles_remove(Obstacles *obstacles, size_t index)
{
    free(obstacles->items[index].points.items);
    memmove(obstacles->items + index, obstacles->items + index + 1,
            (--obstacles->count - index) * sizeof *obstacles->items);
}

void obstacles_release(Obstacles *obstacles)
{
    while (obstacles->count > 0) {
        obstacles_remove(obstacles, obstacles->count - 1);
    }
    free(obstacles->items);
}

bool obstacle_extend(NamedRegion *wall, PlanePoint point)
{
    const bool extended = LIST_APPEND(&wall->points, point);
    follow_points(wall);
    return extended;
}

void obstacle_retract(NamedRegion *wall)
{
    wall->points.count--;
    follow_points(wall);
}

static size_t point_count(const Obstacles *obstacles)
{
    size_t count = 0;
    for (size_t i = 0; i < obstacles->count; i++) {
        count += obstacles->items[i].points.count;
    }
    return count;
}

bool obstacles_have_room(const Obstacles *obstacles)
{
    return obstacles->count < MAX_REGIONS && point_count(obstacles) + 2 <= MAX_REGION_POINTS;
}

bool obstacles_hold(const Obstacles *obstacles, PlanePoint point, double margin)
{
    for (size_t i = 0; i < obstacles->count; i++) {
        if (region_holds(&obstacles->items[i].region, point, margin)) {
            return true;
        }
    }
    return false;
}

/* The shares of an edge at which it enters and leaves a disc. False if it does not. */
static bool find_chord(PlanePoint from, PlanePoint to, const Region *disc, double shares[2])
{
    const PlanePoint center = disc->points[0];
    const double length = plane_distance(from, to) + 1e-12;
    const double along =
        ((center.x - from.x) * (to.x - from.x) + (center.y - from.y) * (to.y - from.y)) / length;
    const double distance = plane_distance(from, center);
    const double square = disc->radius * disc->radius - distance * distance + along * along;
    const double half = sqrt(max_double(square, 0.0));
    shares[0] = (along - half) / length;
    shares[1] = (along + half) / length;
    return square > 0.0 && shares[0] < 1.0 && shares[1] > 0.0;
}

static PlanePoint cut_at(PlanePoint from, PlanePoint to, double share)
{
    const PlanePoint point = plane_mix(from, to, share);
    return (PlanePoint){round(point.x * CUT_STEPS) / CUT_STEPS + 0.0,
                        round(point.y * CUT_STEPS) / CUT_STEPS + 0.0};
}

/* What is left of a wall, piece by piece. The first piece keeps the wall's name. */
typedef struct Remains {
    Obstacles *obstacles;
    const char *name;
    double radius;
    Polyline piece;
} Remains;

static bool end_piece(Remains *remains)
{
    const Region region =
        region_make(remains->piece.items, remains->piece.count, false, remains->radius);
    const char *name = remains->name;
    remains->piece.count = 0;
    if (region.count < 2 || !obstacles_have_room(remains->obstacles)) {
        return true;
    }
    remains->name = NULL;
    return obstacles_add(remains->obstacles, name, &region);
}

static bool add_remains(Obstacles *obstacles, const NamedRegion *wall, const Region *disc)
{
    Remains remains = {obstacles, wall->name, wall->region.radius, {1, {wall->points.items[0]}}};
    Polyline *piece = &remains.piece;
    for (size_t i = 1; i < wall->points.count; i++) {
        const PlanePoint from = wall->points.items[i - 1];
        const PlanePoint to = wall->points.items[i];
        const double length = plane_distance(from, to);
        double shares[2];
        if (find_chord(from, to, disc, shares)) {
            if (shares[0] * length > SHORTEST_STUB) {
                piece->items[piece->count++] = cut_at(from, to, shares[0]);
            }
            if (!end_piece(&remains)) {
                return false;
            }
            if ((1.0 - shares[1]) * length > SHORTEST_STUB) {
                piece->items[piece->count++] = cut_at(from, to, shares[1]);
            }
        }
        piece->items[piece->count++] = to;
    }
    return end_piece(&remains);
}

/* Pieces go to the end of the list, so it is walked backwards. */
bool obstacles_erase(Obstacles *obstacles, PlanePoint center, double radius)
{
    for (size_t i = obstacles->count; i-- > 0;) {
        const NamedRegion touched = obstacles->items[i];
        if (!region_holds(&touched.region, center, radius)) {
            continue;
        }
        obstacles->items[i].points.items = NULL;
        obstacles_remove(obstacles, i);
        const Region disc = region_make(&center, 1, false, radius + touched.region.radius);
        const bool whole = touched.region.filled || touched.region.count == 1;
        const bool done = whole || add_remains(obstacles, &touched, &disc);
        free(touched.points.items);
        if (!done) {
            return false;
        }
    }
    return true;
}

static void print_number(const char *key, double value, Buffer *text)
{
    char number[REAL_TEXT_BYTES];
    text_from_real(value, number);
    buffer_printf(text, "%s = %s\n", key, number);
}

void obstacles_print(const Obstacles *obstacles, Buffer *text)
{
    for (size_t i = 0; i < obstacles->count; i++) {
        const char *name = obstacles->items[i].name;
        const Region *region = &obstacles->items[i].region;
        buffer_printf(text, "\n[obstacle%s%s]\n", name[0] ? " " : "", name);
        if (region->count == 1) {
            print_number("x", region->points[0].x, text);
            print_number("y", region->points[0].y, text);
            print_number("radius", region->radius, text);
            continue;
        }
        buffer_append_text(text, "points = ");
        points_print(region->points, region->count, text);
        buffer_append_text(text, region->filled ? "\n" : "\nclosed = off\n");
        if (region->radius > 0.0) {
            print_number("thickness", 2.0 * region->radius, text);
        }
    }
}
