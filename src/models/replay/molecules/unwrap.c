#include "models/replay/molecules/unwrap.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define ONE_EDGE 0x1p32
#define HALF_EDGE 0x80000000U

enum {
    /* A step back unpacks a compressed file from its start, so a longer way is made forwards. */
    MAX_STEPS_BACK = 10
};

/* As LAMMPS names them. A dump of a plane may leave out z. */
static const char *const flag_names[3] = {"ix", "iy", "iz"};
static const char *const unwrapped_names[3] = {"xu", "yu", "zu"};

static bool find_columns(const DataFrame *frame, const char *const names[3],
                         const double *columns[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        columns[axis] = NULL;
        for (size_t column = STANDARD_COLUMNS; column < frame->column_count; column++) {
            if (strcasecmp(frame->columns[column].name, names[axis]) == 0) {
                columns[axis] = frame->columns[column].values;
            }
        }
    }
    return columns[0] && columns[1];
}

bool unwrap_needs_tracker(const DataFrame *frame)
{
    const double *columns[3];
    return periodic_box_of(&frame->box, 0.0).periodic && !frame->box.unwrapped &&
           !find_columns(frame, flag_names, columns) &&
           !find_columns(frame, unwrapped_names, columns);
}

uint64_t tracker_next(const Tracker *tracker, uint64_t goal)
{
    if (tracker->begun && goal >= tracker->frame) {
        return tracker->frame + (goal > tracker->frame);
    }
    const bool near = tracker->frame - goal <= min_size(goal, MAX_STEPS_BACK);
    return tracker->begun && tracker->reversible && near ? tracker->frame - 1 : 0;
}

bool tracker_is_next_to(const Tracker *tracker, uint64_t frame)
{
    return tracker->begun && tracker->courses.count > 0 &&
           (frame == tracker->frame + 1 || (frame + 1 == tracker->frame && tracker->reversible));
}

static inline Course course_of(const PeriodicBox *box, const DataFrame *frame, size_t row)
{
    const Vector along = vector_scale(periodic_shares(box, frame_position(frame, row)), ONE_EDGE);
    return (Course){{(int64_t)along.x, (int64_t)along.y, (int64_t)along.z},
                    (uint32_t)data_frame_id(frame, row)};
}

bool tracker_start(Tracker *tracker, const DataFrame *frame, double *const places[3])
{
    const PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    if (!LIST_RESIZE(&tracker->courses, frame->count)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        const Vector image =
            shares_round(vector_subtract(periodic_shares(&box, vector_at(places, row)),
                                         periodic_shares(&box, frame_position(frame, row))));
        Course *course = &tracker->courses.items[row];
        *course = course_of(&box, frame, row);
        course->along[0] += (int64_t)(image.x * ONE_EDGE);
        course->along[1] += (int64_t)(image.y * ONE_EDGE);
        course->along[2] += (int64_t)(image.z * ONE_EDGE);
    }
    tracker->begun = true;
    tracker->reversible = frame->number == 0;
    tracker->frame = frame->number;
    return true;
}

/* The slot that holds this id's row and 1, or else the 0 where that would go. */
static uint32_t *slot_of(const Tracker *tracker, uint32_t id)
{
    const IndexList *index = &tracker->index;
    size_t slot = (size_t)((uint64_t)(id * 0x9e3779b1U) * index->count >> 32);
    while (index->items[slot] > 0 && tracker->former.items[index->items[slot] - 1].id != id) {
        slot = slot + 1 < index->count ? slot + 1 : 0;
    }
    return &index->items[slot];
}

/* Only for a file whose rows change their order. */
static bool index_former(Tracker *tracker)
{
    if (!LIST_RESIZE(&tracker->index, 2 * tracker->former.count + 1)) {
        return false;
    }
    memset(tracker->index.items, 0, tracker->index.count * sizeof(uint32_t));
    for (size_t row = 0; row < tracker->former.count; row++) {
        uint32_t *slot = slot_of(tracker, tracker->former.items[row].id);
        tracker->reversible &= *slot == 0;
        *slot = (uint32_t)row + 1;
    }
    return true;
}

bool tracker_step(Tracker *tracker, const DataFrame *frame)
{
    const PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    const CourseList former = tracker->courses;
    tracker->courses = tracker->former;
    tracker->former = former;
    tracker->index.count = 0;
    tracker->frame = frame->number;
    tracker->reversible &= frame->count == former.count;
    if (!LIST_RESIZE(&tracker->courses, frame->count)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        Course course = course_of(&box, frame, row);
        const bool in_place = row < former.count && former.items[row].id == course.id;
        if (!in_place && tracker->index.count == 0 && !index_former(tracker)) {
            return false;
        }
        const size_t found = in_place ? row + 1 : *slot_of(tracker, course.id);
        tracker->reversible &= found > 0;
        for (int edge = 0; found > 0 && edge < 3; edge++) {
            const int64_t before = former.items[found - 1].along[edge];
            const uint32_t step = (uint32_t)(course.along[edge] - before) + HALF_EDGE;
            course.along[edge] = before + (int64_t)step - (int64_t)HALF_EDGE;
            tracker->reversible &= step != 0; /* Half way round is as short either way. */
        }
        tracker->courses.items[row] = course;
    }
    return true;
}

void tracker_release(Tracker *tracker)
{
    free(tracker->courses.items);
    free(tracker->former.items);
    free(tracker->index.items);
}

static Vector tracked_image(const Tracker *tracker, const PeriodicBox *box, const DataFrame *frame,
                            size_t row)
{
    const Course own = course_of(box, frame, row);
    const int64_t *along = tracker->courses.items[row].along;
    return vector_scale((Vector){(double)(along[0] - own.along[0]),
                                 (double)(along[1] - own.along[1]),
                                 (double)(along[2] - own.along[2])},
                        1.0 / ONE_EDGE);
}

/* What a column lacks is left as it is in `otherwise`. */
static Vector read_row(const double *const columns[3], size_t row, double limit, Vector otherwise)
{
    double parts[3] = {otherwise.x, otherwise.y, otherwise.z};
    for (size_t axis = 0; axis < 3; axis++) {
        if (columns[axis] && fabs(columns[axis][row]) < limit) {
            parts[axis] = columns[axis][row];
        }
    }
    return vector_of(parts);
}

void unwrap_frame(const Tracker *tracker, const DataFrame *frame, double *const places[3])
{
    const PeriodicBox box = periodic_box_of(&frame->box, 0.0);
    const double *stated[3];
    const double *flags[3];
    const bool is_stated = find_columns(frame, unwrapped_names, stated);
    const bool is_flagged = find_columns(frame, flag_names, flags) && !frame->box.unwrapped;
    const bool is_tracked =
        tracker->begun && tracker->frame == frame->number && tracker->courses.count == frame->count;
    for (size_t row = 0; row < frame->count; row++) {
        const Vector image = is_flagged   ? read_row(flags, row, FARTHEST_IMAGE, (Vector){0})
                             : is_tracked ? tracked_image(tracker, &box, frame, row)
                                          : (Vector){0};
        const Vector place = vector_add(frame_position(frame, row), periodic_shift(&box, image));
        vector_set_at(places, row, is_stated ? read_row(stated, row, INFINITY, place) : place);
    }
}
