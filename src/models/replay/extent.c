#include "models/replay/extent.h"

#include "io/trajectory/elements.h"
#include "models/replay/channel.h"

/* A body further out than this is a stray. Of fewer than ten bodies none can be. */
#define STRAY_DEVIATIONS 3.0

/* Room for the bodies at the edge, and for a molecule to swing its arms. */
#define MARGIN 1.05
#define LOOSE_MARGIN 1.25

/* Over the count, the further margin for atoms: a few are as wide as the molecule is long. */
#define MOLECULE_MARGIN 2.0

/* Planets whose depth is less than this share of their width are seen as a disc. */
#define DISC_DEPTH 0.5

/* A box is seen by a corner, but not squarely, where its far edge would hide behind the near. */
#define BOX_TURN 0.5f

Vector box_corner(const SimulationBox *box, unsigned corner)
{
    Vector place = vector_of(box->origin);
    for (unsigned edge = 0; edge < 3; edge++) {
        place = corner >> edge & 1 ? vector_add(place, vector_of(box->edges[edge])) : place;
    }
    return place;
}

static void find_bounds(const DataFrame *frame, Range bounds[3])
{
    Spread spreads[3] = {0};
    for (size_t i = 0; i < frame->count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            spread_add(&spreads[axis], frame->columns[axis].values[i]);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        bounds[axis] = spread_range(&spreads[axis], STRAY_DEVIATIONS);
    }
}

/* Planets go all round their centre of mass, wherever they are just now, and a lone body round the
 * origin. */
static void widen_about_mass(const DataFrame *bodies, Range bounds[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        double mass = 0.0;
        double moment = 0.0;
        for (size_t i = 0; i < bodies->count; i++) {
            mass += data_frame_value(bodies, COLUMN_MASS, i);
            moment += data_frame_value(bodies, COLUMN_MASS, i) * bodies->columns[axis].values[i];
        }
        const Range range = bounds[axis];
        const double middle = bodies->count == 1 ? 0.0
                              : mass > 0.0       ? moment / mass
                                                 : (range.low + range.high) / 2.0;
        const double reach = max_double(range.high - middle, middle - range.low);
        bounds[axis] = (Range){middle - reach, middle + reach};
    }
}

static Extent extent_of(const DataFrame *frame, bool has_planets)
{
    Range bounds[3];
    find_bounds(frame, bounds);
    if (has_planets) {
        widen_about_mass(frame, bounds);
    }
    for (unsigned corner = 0; frame->box.present && corner < 8; corner++) {
        const Vector place = box_corner(&frame->box, corner);
        const double parts[3] = {place.x, place.y, place.z};
        for (size_t axis = 0; axis < 3; axis++) {
            const bool alone = corner == 0 && frame->count == 0;
            bounds[axis].low = min_double(parts[axis], alone ? INFINITY : bounds[axis].low);
            bounds[axis].high = max_double(parts[axis], alone ? -INFINITY : bounds[axis].high);
        }
    }
    const Vector low = {bounds[0].low, bounds[1].low, bounds[2].low};
    const Vector high = {bounds[0].high, bounds[1].high, bounds[2].high};
    Extent extent = {.half_size = vector_scale(vector_subtract(high, low), 0.5)};
    extent.center = vector_add(low, extent.half_size);
    extent.radius = vector_length(extent.half_size);
    if (!frame->box.present) {
        double farthest = 0.0;
        for (size_t i = 0; i < frame->count; i++) {
            const Vector offset =
                vector_subtract(vector_of(table_body_get(frame, i).position), extent.center);
            farthest = max_double(vector_dot(offset, offset), farthest);
        }
        extent.radius = min_double(sqrt(farthest), extent.radius);
    }
    return extent;
}

Setting setting_for(const DataFrame *first)
{
    const bool is_lone_path =
        first->count == 1 && !first->box.present && !element_named(data_frame_name(first, 0));
    Setting setting = {.flat = true, .has_planets = is_lone_path};
    for (size_t i = 0; i < first->count; i++) {
        const TableBody stored = table_body_get(first, i);
        const TableBody *body = &stored;
        setting.has_planets |= body->kind == TABLE_KIND_STAR || body->kind == TABLE_KIND_PLANET;
        setting.flat &=
            body->position[2] == first->columns[2].values[0] && body->velocity[2] == 0.0;
    }
    setting.first = extent_of(first, setting.has_planets);
    Extent *extent = &setting.first;
    const double width = max_double(extent->half_size.x, extent->half_size.y);
    const bool thin = extent->half_size.z <= DISC_DEPTH * width;
    setting.flat &= thin;
    setting.shape = setting.has_planets && thin ? STAGE_DISC
                    : setting.flat              ? STAGE_SHEET
                                                : STAGE_BALL;
    const bool molecule =
        !first->box.present && first->count > 0 && element_named(data_frame_name(first, 0));
    const bool edge_on = molecule && extent->half_size.x < DISC_DEPTH * extent->half_size.y;
    setting.turn =
        setting.shape != STAGE_BALL ? 0.0f : BOX_TURN + (edge_on ? (float)(PI / 2.0) : 0.0f);
    const double margin = (first->box.present ? MARGIN : LOOSE_MARGIN) +
                          (molecule ? MOLECULE_MARGIN / (double)first->count : 0.0);
    extent->radius *= margin;
    extent->half_size = vector_scale(extent->half_size, margin);
    extent->radius = extent->radius > 0.0 ? extent->radius : 1.0;
    setting.scale = STAGE_RADIUS / extent->radius;
    return setting;
}

static float staged_size(const Setting *setting, double first, double now)
{
    const double size = max_double(now, first) * setting->scale;
    return (float)clamp_double(size, 0.1 * STAGE_RADIUS, 1e6);
}

/* The view holds still until the frame reaches its edge. */
Framing setting_framing(const Setting *setting, const DataFrame *frame)
{
    const Extent first = setting->first;
    const Extent now =
        frame->count > 0 || frame->box.present ? extent_of(frame, setting->has_planets) : first;
    const Vector drift = vector_subtract(now.center, first.center);
    const double play = max_double(first.radius - now.radius, 0.0);
    const double followed = max_double(1.0 - play / vector_length(drift), 0.0);
    const Vector lag = vector_scale(drift, 1.0 - followed);
    return (Framing){
        .shape = setting->shape,
        .center = setting_place(setting, vector_subtract(now.center, lag)),
        .radius = staged_size(setting, first.radius, now.radius),
        .extent = {{staged_size(setting, first.half_size.x, now.half_size.x + fabs(lag.x)),
                    staged_size(setting, first.half_size.y, now.half_size.y + fabs(lag.y))}},
        .turn = setting->turn,
    };
}
