#include "app/inspection.h"

#include <stdio.h>

#include "base/text.h"
#include "view/inspect/readout.h"

/* Of the way through the scene. */
static const double FIRST_SLAB = 0.25;
static const double THINNEST_SLAB = 0.002;
static const double RESOLUTION = 0.001;

typedef struct Inspecting {
    Driver *driver;
    const SelectSettings *select;
    const Selection *selection;
    ParticleData data;
    Error *error;
} Inspecting;

static bool set(const Inspecting *self, const char *key, const char *value)
{
    return driver_act(self->driver, action_set(key, value), self->error);
}

static bool set_choice(const Inspecting *self, const char *name, size_t choice)
{
    const KeyTable *table;
    return set(self, name,
               schema_find(self->driver->run->scene->schema, name, &table)->choices[choice]);
}

/* With no more digits than tell one place in `span` from the next. */
static bool set_length(const Inspecting *self, const char *key, double length, double span)
{
    int digits = 1;
    for (double step = RESOLUTION * span; step < fabs(length) && digits < 17; digits++) {
        step *= 10.0;
    }
    char text[REAL_TEXT_BYTES];
    snprintf(text, sizeof text, "%.*g", digits, length);
    return set(self, key, text);
}

/* It takes away the side that faces the camera. */
static CutChoice cut_along(size_t axis, Vector sight)
{
    const double facing[] = {sight.x, sight.y, sight.z};
    return (facing[axis] < -1e-3 ? CUT_MINUS_X : CUT_X) + (CutChoice)axis;
}

/* The line of sight, x, y, z, and none. */
static CutChoice cut_after(CutChoice cut, bool is_flat, Vector sight)
{
    if (cut == CUT_NONE || cut == CUT_SIGHT) {
        return cut == CUT_NONE && !is_flat ? CUT_SIGHT : cut_along(0, sight);
    }
    const size_t axis = (size_t)(cut - CUT_X) % 3 + 1;
    return axis < (is_flat ? 2U : 3U) ? cut_along(axis, sight) : CUT_NONE;
}

static bool next_cut(const Inspecting *self, bool is_flat)
{
    return set_choice(self, "select.cut",
                      cut_after(self->select->cut, is_flat, self->selection->basis.sight)) &&
           set(self, "select.position", "auto");
}

/* With no cut yet, it begins at the near side. */
static bool sweep(const Inspecting *self, const Inspection *inspection)
{
    const SelectSettings *select = self->select;
    const bool begins = select->cut == CUT_NONE;
    if (begins && !next_cut(self, inspection->is_flat)) {
        return false;
    }
    const Range travel = cut_travel(select, &self->selection->basis, &self->data);
    const double span = travel.high - travel.low;
    const bool rises = select->cut >= CUT_MINUS_X && select->cut <= CUT_MINUS_Z;
    const double from = !begins ? cut_position(select, &self->selection->basis)
                        : rises ? travel.low
                                : travel.high;
    const double margin = RESOLUTION * span; /* Rounding must not lose the outermost. */
    return set_length(self, "select.position",
                      clamp_double(from + (rises ? span : -span) * inspection->amount,
                                   travel.low - margin, travel.high + margin),
                      span);
}

/* A slab that is thicker than the scene becomes one side of the plane again. */
static bool thicken(const Inspecting *self, const Inspection *inspection)
{
    const SelectSettings *select = self->select;
    if (select->cut == CUT_NONE && !next_cut(self, inspection->is_flat)) {
        return false;
    }
    const Range travel = cut_travel(select, &self->selection->basis, &self->data);
    const double span = travel.high - travel.low;
    const double thickness =
        select->thickness > 0.0
            ? max_double(select->thickness * inspection->amount, THINNEST_SLAB * span)
            : FIRST_SLAB * span;
    return set_length(self, "select.thickness", thickness < span ? thickness : 0.0, span);
}

static bool toggle_category(const Inspecting *self, const Inspection *inspection, Error *notice)
{
    LegendCategory category = inspection->category;
    category.name = category.name ? inspection->name : NULL;
    Filter filter = {0};
    char text[SETTING_ACTION_BYTES - sizeof "select.where="];
    if (!filter_compile(&filter, self->select->where, &self->data, notice) ||
        !filter_toggle(&filter, &category, text, sizeof text, notice)) {
        return true;
    }
    error_input(notice, "%s%s", text[0] ? "select.where = " : "all are shown", text);
    return set(self, "select.where", text);
}

static bool toggle_pick(const Inspecting *self, uint32_t id)
{
    Picks picks;
    char text[SETTING_WORD_BYTES];
    if (!picks_parse(self->select->pick, &picks, self->error)) {
        return false;
    }
    picks_toggle(&picks, &self->data, id, text);
    return set(self, "select.pick", text);
}

static bool clear(const Inspecting *self)
{
    return set(self, "select.where", "") && set(self, "select.cut", "none") &&
           set(self, "select.position", "auto") && set(self, "select.thickness", "0") &&
           set(self, "select.pick", "none");
}

static bool next_colormap(const Inspecting *self, Error *notice)
{
    const Scene *scene = self->driver->run->scene;
    const KeyTable *table;
    const size_t next = (scene->look.colormap + 1) % COLORMAP_COUNT;
    error_input(notice, "look.colormap = %s",
                schema_find(scene->schema, "look.colormap", &table)->choices[next]);
    return set_choice(self, "look.colormap", next);
}

static bool tell_of_cut(const Inspecting *self, Error *notice)
{
    char text[2 * SETTING_WORD_BYTES];
    cut_describe(self->select, &self->selection->basis, text, sizeof text);
    error_input(notice, "%s%s", text,
                self->select->cut == CUT_NONE ? "" : "   ( ) sweep  { } slab  / axis");
    return true;
}

bool inspection_apply(Driver *driver, const Inspection *inspection, Error *notice, Error *error)
{
    Model *model = driver->run->model;
    Inspecting self = {driver, &driver->run->scene->select, &model->selection, .error = error};
    notice->message[0] = '\0';
    if (inspection->kind != INSPECT_POINT &&
        !model->type->describe(model, false, &self.data, error)) {
        return false;
    }
    switch (inspection->kind) {
    case INSPECT_NEXT_CUT:
        return next_cut(&self, inspection->is_flat) && tell_of_cut(&self, notice);
    case INSPECT_SWEEP:
        return sweep(&self, inspection) && tell_of_cut(&self, notice);
    case INSPECT_THICKEN:
        return thicken(&self, inspection) && tell_of_cut(&self, notice);
    case INSPECT_TOGGLE_CATEGORY:
        return self.data.count == 0 || toggle_category(&self, inspection, notice);
    case INSPECT_POINT:
        model->selection.pointed = inspection->body;
        break;
    case INSPECT_TOGGLE_PICK:
        return toggle_pick(&self, inspection->body.id);
    case INSPECT_CLEAR:
        error_input(notice, "all are shown");
        return clear(&self);
    case INSPECT_NEXT_COLORMAP:
        return next_colormap(&self, notice);
    }
    return true;
}
