#include "models/fluid/obstacles/pen.h"

#include "models/fluid/obstacles/clearing.h"

/* The pen trails the pointer on a string, which smooths away the steps of a terminal's cells. It
 * catches up with a pointer that leaps. */
#define STRING_LENGTH 0.9
#define LEAP_LENGTH 2.5
#define SHORTEST_STROKE 0.5

/* A cell's middle is never at the tank's edge, and a hand seldom ends just where it began. From
 * this near, a wall joins them, and so holds water. */
#define SNAP_DISTANCE 0.8

#define PEG_RADIUS 0.6

/* Points are rounded to one part in this many of a unit, so that they are short in a scene file. */
#define POINT_STEPS 100.0

/* Water that is this many spacings from a new wall is moved: any nearer, and it would burst. */
#define WATER_MARGIN 0.45

static PlanePoint rounded(PlanePoint point)
{
    return (PlanePoint){round(point.x * POINT_STEPS) / POINT_STEPS + 0.0,
                        round(point.y * POINT_STEPS) / POINT_STEPS + 0.0};
}

static double snap_to_ends(double place, double length)
{
    return place < SNAP_DISTANCE ? 0.0 : place > length - SNAP_DISTANCE ? length : place;
}

static PlanePoint snap_to_tank(const Tank *tank, PlanePoint point)
{
    return (PlanePoint){snap_to_ends(point.x, 2.0 * tank->half_size.x),
                        snap_to_ends(point.y, 2.0 * tank->half_size.y)};
}

static bool refuse(Tank *tank)
{
    tank->pen.joined = false;
    tank->full_until = tank->model.ticks + TICKS_PER_SECOND;
    return true;
}

/* Adds a peg or a stroke, which goes on from the last wall if the pen is still on that. */
static bool put(Tank *tank, const Region *region)
{
    Obstacles *obstacles = &tank->obstacles;
    if (!obstacles_have_room(obstacles)) {
        return refuse(tank);
    }
    NamedRegion *wall = tank->pen.joined ? &obstacles->items[obstacles->count - 1] : NULL;
    wall = wall && wall->points.count < MAX_LISTED_POINTS ? wall : NULL;
    if (!(wall ? obstacle_extend(wall, region->points[1])
               : obstacles_add(obstacles, NULL, region)) ||
        !tank_follow_obstacles(tank) || !tank_settle(tank)) {
        return false;
    }
    if (clearing_move_blobs(tank, region)) {
        tank->pen.joined = region->count > 1;
        return tank_settle(tank) &&
               clearing_move_water(tank, region,
                                   WATER_MARGIN * fluid_settings(tank->scene)->spacing);
    }
    if (wall) {
        obstacle_retract(wall);
    } else {
        obstacles_remove(obstacles, obstacles->count - 1);
    }
    return refuse(tank) && tank_follow_obstacles(tank) && tank_settle(tank);
}

static bool stroke_to(Tank *tank, PlanePoint point, double shortest)
{
    WallPen *pen = &tank->pen;
    const PlanePoint ends[] = {pen->last, rounded(point)};
    if (plane_distance(ends[0], ends[1]) < shortest) {
        return true;
    }
    const Region region = region_make(ends, COUNT_OF(ends), false, 0.5 * WALL_THICKNESS);
    pen->last = ends[1];
    return put(tank, &region);
}

/* Notes where the pointer is, and returns whether a drag begins there. */
static bool follow_pointer(Tank *tank, DragPhase phase, PenMode mode, vec2s point)
{
    WallPen *pen = &tank->pen;
    const bool begins = phase == DRAG_NONE || phase == DRAG_BEGIN || pen->mode != mode;
    tank->touched = true;
    pen->joined &= !begins;
    pen->mode = phase == DRAG_NONE || phase == DRAG_END ? PEN_UP : mode;
    pen->pointer = tank_from_stage(tank, point);
    return begins;
}

bool pen_draw(Tank *tank, DragPhase phase, vec2s point)
{
    WallPen *pen = &tank->pen;
    const bool begins = follow_pointer(tank, phase, PEN_DRAWING, point);
    const PlanePoint goal = snap_to_tank(tank, pen->pointer);
    if (phase == DRAG_NONE) {
        const PlanePoint center = rounded(pen->pointer);
        const Region peg = region_make(&center, 1, false, PEG_RADIUS);
        return put(tank, &peg);
    }
    if (begins) {
        pen->first = pen->last = pen->tip = rounded(goal);
        return true;
    }
    if (phase == DRAG_END) {
        const bool loops = pen->joined && plane_distance(goal, pen->first) < SNAP_DISTANCE;
        return stroke_to(tank, loops ? pen->first : goal, 1.0 / POINT_STEPS);
    }
    const double distance = plane_distance(pen->tip, goal);
    if (distance > STRING_LENGTH) {
        pen->tip =
            distance > LEAP_LENGTH ? goal : plane_mix(goal, pen->tip, STRING_LENGTH / distance);
    }
    return stroke_to(tank, pen->tip, SHORTEST_STROKE);
}

bool pen_erase(Tank *tank, DragPhase phase, vec2s point)
{
    const PlanePoint before = tank->pen.pointer;
    const bool begins = follow_pointer(tank, phase, PEN_ERASING, point);
    const PlanePoint to = tank->pen.pointer;
    const PlanePoint from = begins ? to : before;
    const size_t steps = (size_t)(2.0 * plane_distance(from, to) / ERASER_RADIUS) + 1;
    for (size_t step = 1; step <= steps; step++) {
        if (!obstacles_erase(&tank->obstacles, plane_mix(from, to, (double)step / (double)steps),
                             ERASER_RADIUS)) {
            return false;
        }
    }
    return tank_follow_obstacles(tank) && tank_settle(tank);
}
