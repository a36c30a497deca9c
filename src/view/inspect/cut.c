#include "view/inspect/cut.h"

#include <stdio.h>

CutBasis cut_basis(const Snapshot *snapshot, const View *view)
{
    const StagePlacement placement = placement_or_default(&snapshot->placement);
    CutBasis basis = {.middle = placement_from_stage(&placement, snapshot->framing.center),
                      .radius = framing_radius(&snapshot->framing) / placement.scale};
    for (int axis = 0; axis < 3; axis++) {
        basis.sight = vector_along(basis.sight, placement.axes[axis], -view->forward.raw[axis]);
    }
    return basis;
}

static size_t axis_of(CutChoice cut)
{
    return (size_t)(cut - CUT_X) % 3;
}

static bool is_reversed(CutChoice cut)
{
    return cut >= CUT_MINUS_X && cut <= CUT_MINUS_Z;
}

/* The way in which select.position grows. */
static Vector direction_of(CutChoice cut, const CutBasis *basis)
{
    double parts[3] = {0};
    parts[axis_of(cut)] = 1.0;
    return cut == CUT_SIGHT ? basis->sight : vector_of(parts);
}

/* Where select.position is 0. */
static double zero_of(CutChoice cut, const CutBasis *basis)
{
    return cut == CUT_SIGHT ? vector_dot(basis->middle, basis->sight) : 0.0;
}

double cut_position(const SelectSettings *select, const CutBasis *basis)
{
    return !isnan(select->position) ? select->position
           : select->cut == CUT_SIGHT || select->cut == CUT_NONE
               ? 0.0
               : vector_dot(basis->middle, direction_of(select->cut, basis));
}

Cut cut_of(const SelectSettings *select, const CutBasis *basis)
{
    if (select->cut == CUT_NONE) {
        return (Cut){.kept = {-INFINITY, INFINITY}};
    }
    const double at = zero_of(select->cut, basis) + cut_position(select, basis);
    const double half = 0.5 * select->thickness;
    return (Cut){direction_of(select->cut, basis), half > 0.0 ? (Range){at - half, at + half}
                                                   : is_reversed(select->cut)
                                                       ? (Range){at, INFINITY}
                                                       : (Range){-INFINITY, at}};
}

bool cuts_equal(const Cut *a, const Cut *b)
{
    return vector_distance(a->normal, b->normal) == 0.0 && a->kept.low == b->kept.low &&
           a->kept.high == b->kept.high;
}

Range cut_travel(const SelectSettings *select, const CutBasis *basis, const ParticleData *data)
{
    const Vector direction = direction_of(select->cut, basis);
    const double middle = vector_dot(basis->middle, direction);
    Range ends = {middle, middle};
    for (size_t i = 0; i < data->count; i++) {
        const double along = vector_dot(particle_position(data, i), direction);
        ends = (Range){min_double(ends.low, along), max_double(ends.high, along)};
    }
    const double zero = zero_of(select->cut, basis);
    return (Range){max_double(ends.low, middle - basis->radius) - zero,
                   min_double(ends.high, middle + basis->radius) - zero};
}

void cut_describe(const SelectSettings *select, const CutBasis *basis, char *text, size_t room)
{
    static const char *const names[] = {"x", "y", "z"};
    const char *name = select->cut == CUT_SIGHT ? "sight" : names[axis_of(select->cut)];
    const double at = cut_position(select, basis);
    const double half = 0.5 * select->thickness;
    if (select->cut == CUT_NONE) {
        snprintf(text, room, "no cut");
    } else if (half > 0.0) {
        snprintf(text, room, "%.4g <= %s <= %.4g", at - half, name, at + half);
    } else {
        snprintf(text, room, "%s %s %.4g", name, is_reversed(select->cut) ? ">=" : "<=", at);
    }
}
