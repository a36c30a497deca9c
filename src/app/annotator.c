#include "app/annotator.h"

#include <stdio.h>
#include <string.h>

enum {
    /* The series of a plot is its PlotColumn. The arrows' typical sizes come last. */
    FIRST_ARROW_SERIES = HISTORY_SERIES - 1 - ARROWS_FORCE,
    /* A simulation's graph grows across its panel in this time, and is then squeezed. */
    LEAST_PLOT_TICKS = 5 * TICKS_PER_SECOND,
};
_Static_assert((int)MAX_PLOT_COLUMNS <= FIRST_ARROW_SERIES + ARROWS_VELOCITY,
               "each column has a series");
_Static_assert((int)TITLE_BYTES >= (int)SETTING_TEXT_BYTES, "a title is not cut");

/* False if the snapshot has no such column. */
static bool find_column(const Snapshot *snapshot, PlotColumn column, double *value)
{
    *value = column == PLOT_BODIES   ? (double)snapshot->body_count
             : column == PLOT_ENERGY ? snapshot->energy
                                     : snapshot->drift;
    for (size_t i = 0; i < snapshot->measure_count; i++) {
        if (strcmp(snapshot->measures[i].column, plot_columns[column]) == 0) {
            *value = snapshot->measures[i].value;
            return true;
        }
    }
    return column <= PLOT_DRIFT;
}

static bool refuse_column(const Snapshot *snapshot, PlotColumn column, Error *error)
{
    char others[MAX_MEASURES * SETTING_WORD_BYTES] = "";
    for (size_t i = 0; i < snapshot->measure_count; i++) {
        const size_t length = strlen(others);
        snprintf(others + length, sizeof others - length, ", %s", snapshot->measures[i].column);
    }
    return error_input(error,
                       "look.plot: this scene has no column '%s'; it has bodies, energy, drift%s",
                       plot_columns[column], others);
}

static SnapshotParts parts_for_arrows(const LookSettings *look)
{
    return look->arrows == ARROWS_NONE    ? 0
           : look->arrows == ARROWS_FORCE ? SNAPSHOT_MOTIONS | SNAPSHOT_FORCES
                                          : SNAPSHOT_MOTIONS;
}

static SnapshotParts parts_for_plot(const LookSettings *look)
{
    return look->plot > PLOT_BODIES ? SNAPSHOT_MEASURES : 0;
}

bool annotator_check(Annotator *annotator, Model *model, const LookSettings *look, Error *error)
{
    Snapshot *snapshot = &annotator->scratch;
    double value;
    return look->plot <= PLOT_DRIFT || (model_fill(model, SNAPSHOT_MEASURES, snapshot, error) &&
                                        (find_column(snapshot, look->plot, &value) ||
                                         refuse_column(snapshot, look->plot, error)));
}

/* Every column is kept, so that a change of look.plot does not begin with an empty graph. */
static void record(Annotator *annotator, const LookSettings *look, const Snapshot *snapshot)
{
    const PlotColumn end = look->plot > PLOT_BODIES ? MAX_PLOT_COLUMNS : PLOT_BODIES + 1;
    for (PlotColumn column = PLOT_BODIES; column < end && plot_columns[column]; column++) {
        double value;
        if (find_column(snapshot, column, &value)) {
            history_record(&annotator->history, column, snapshot->tick, value);
        }
    }
    if (look->arrows != ARROWS_NONE) {
        history_record(&annotator->history, FIRST_ARROW_SERIES + look->arrows, snapshot->tick,
                       arrows_typical_size(snapshot, look->arrows == ARROWS_FORCE));
    }
}

bool annotator_observe(Annotator *annotator, Model *model, const LookSettings *look, Error *error)
{
    Snapshot *snapshot = &annotator->scratch;
    const bool wanted = look->plot != PLOT_NONE || look->arrows != ARROWS_NONE;
    const bool due = history_next_tick(&annotator->history, model->ticks) == model->ticks;
    const bool for_forces = look->arrows == ARROWS_FORCE && !annotator->knows_forces;
    model->measured |= look->plot > PLOT_BODIES;
    if (!wanted || !(due || for_forces) || model->waiting || model->ended) {
        return true;
    }
    if (!model_fill(model, parts_for_arrows(look) | (due ? parts_for_plot(look) : 0), snapshot,
                    error)) {
        return false;
    }
    if (look->arrows == ARROWS_FORCE) {
        annotator->knows_forces = snapshot->knows_forces;
        force_finder_apply(&annotator->force_finder, snapshot);
        if (!force_finder_note(&annotator->force_finder, snapshot)) {
            return error_no_memory(error);
        }
    }
    if (due) {
        record(annotator, look, snapshot);
    }
    return true;
}

uint64_t annotator_next_tick(const Annotator *annotator, const Model *model,
                             const LookSettings *look)
{
    if (look->arrows == ARROWS_FORCE && !annotator->knows_forces) {
        return model->ticks + 1;
    }
    return look->plot != PLOT_NONE || look->arrows != ARROWS_NONE
               ? history_next_tick(&annotator->history, model->ticks + 1)
               : UINT64_MAX;
}

static bool add_plot(const Annotator *annotator, const Model *model, PlotColumn column,
                     Snapshot *snapshot)
{
    double value;
    return !find_column(snapshot, column, &value) ||
           history_plot(&annotator->history, column, snapshot->tick, value, plot_columns[column],
                        model->type->recorded ? 1 : LEAST_PLOT_TICKS, &snapshot->annotations.plot);
}

/* The scale follows the mean of the run so far, so that a body that speeds up is seen to. */
static bool add_arrows(const Annotator *annotator, ArrowChoice choice, Snapshot *snapshot)
{
    const bool forces = choice == ARROWS_FORCE;
    if (forces) {
        force_finder_apply(&annotator->force_finder, snapshot);
    }
    return arrows_add(snapshot, forces,
                      history_mean(&annotator->history, FIRST_ARROW_SERIES + choice, snapshot->tick,
                                   arrows_typical_size(snapshot, forces)));
}

bool annotator_fill(Annotator *annotator, Model *model, const LookSettings *look,
                    SnapshotParts parts, Snapshot *snapshot, Error *error)
{
    if (!(parts & SNAPSHOT_PICTURE)) {
        return model_fill(model, parts, snapshot, error);
    }
    const bool measures = !model->halted; /* Its energy may be infinite. */
    if (!model_fill(model, parts | (measures ? parts_for_plot(look) | parts_for_arrows(look) : 0),
                    snapshot, error)) {
        return false;
    }
    Annotations *annotations = &snapshot->annotations;
    snprintf(annotations->title, sizeof annotations->title, "%s", look->title);
    if (annotations->clock[0] == '\0') {
        snapshot_set_clock(snapshot, snapshot->time, "");
    }
    memcpy(annotations->timeline.time, annotations->clock, CAPTION_BYTES);
    if (!look->clock) {
        annotations->clock[0] = '\0';
    }
    return !measures ||
           ((look->plot == PLOT_NONE || add_plot(annotator, model, look->plot, snapshot)) &&
            (look->arrows == ARROWS_NONE || add_arrows(annotator, look->arrows, snapshot))) ||
           error_no_memory(error);
}

void annotator_release(Annotator *annotator)
{
    force_finder_release(&annotator->force_finder);
    snapshot_release(&annotator->scratch);
}
