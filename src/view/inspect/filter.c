#include "view/inspect/filter.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "base/text.h"

enum {
    VERDICT_SLOTS = 61, /* A prime, as the names' addresses have a stride. */
    ROWS_PER_BLOCK = 4096,
};

static bool read_value(const Comparison *comparison, const ParticleData *data, Operand *operand,
                       Error *error)
{
    /* A snapshot's types have names as well as numbers. */
    if (operand->channel.column == COLUMN_GROUP && data->frame->is_cloud &&
        !text_to_real(comparison->value, &operand->number)) {
        operand->channel.column = COLUMN_NAME;
        operand->is_text = true;
    }
    const size_t column = operand->channel.column;
    if ((operand->is_text || column == COLUMN_KIND) && comparison->relation != RELATION_EQUAL &&
        comparison->relation != RELATION_UNEQUAL) {
        return error_input(
            error, "select.where: %s holds names, which take only = and !=", comparison->column);
    }
    size_t kind = 0;
    if (column == COLUMN_KIND) {
        const bool known = text_to_choice(comparison->value, BODY_KIND_NAMES,
                                          "kind in select.where", &kind, error);
        operand->number = (double)(BODY_STAR + kind);
        return known;
    }
    operand->is_id = column == COLUMN_ID && text_to_count(comparison->value, &operand->id);
    return operand->is_text || text_to_real(comparison->value, &operand->number) ||
           error_input(error, "select.where: %s holds numbers, and '%s' is not one",
                       comparison->column, comparison->value);
}

bool filter_compile(Filter *filter, const char *text, const ParticleData *data, Error *error)
{
    if (strcmp(filter->source, text) == 0) {
        return true;
    }
    Filter compiled = {0};
    if (!where_parse(text, &compiled.where, error)) {
        return false;
    }
    for (size_t i = 0; i < compiled.where.count; i++) {
        Operand *operand = &compiled.operands[i];
        if (!channel_find_column(data, compiled.where.items[i].column, "column in select.where",
                                 &operand->channel, error)) {
            return false;
        }
        operand->is_text = particles_have_text(data, operand->channel.column);
        if (!read_value(&compiled.where.items[i], data, operand, error)) {
            return false;
        }
    }
    snprintf(compiled.source, sizeof compiled.source, "%s", text);
    *filter = compiled;
    return true;
}

/* Equal names are equal pointers, so few need to be compared by their letters. */
static void test_names(const Comparison *comparison, size_t column, const ParticleData *data,
                       size_t first, size_t count, bool *restrict passes)
{
    const char *names[VERDICT_SLOTS] = {0};
    bool verdicts[VERDICT_SLOTS] = {0};
    for (size_t k = 0; k < count; k++) {
        const char *name = particle_text(data, column, first + k);
        const size_t slot = (uintptr_t)name % VERDICT_SLOTS;
        if (names[slot] != name) {
            names[slot] = name;
            verdicts[slot] = comparison_holds_for_name(comparison, name);
        }
        passes[k] &= verdicts[slot];
    }
}

static bool number_passes(Relation relation, const Operand *operand, const ParticleData *data,
                          size_t i)
{
    if (operand->is_id) {
        const uint64_t id = particle_full_id(data, i);
        return relation_holds(relation, id > operand->id, id < operand->id);
    }
    const size_t column = operand->channel.column;
    const double value = column == COLUMN_KIND ? (double)particle_kind(data, i)
                         : column == COLUMN_ID ? (double)particle_full_id(data, i)
                                               : channel_value(&operand->channel, data, i);
    return relation_holds(relation, value, operand->number);
}

static void test_one(const Comparison *comparison, const Operand *operand, const ParticleData *data,
                     size_t first, size_t count, bool *restrict passes)
{
    if (operand->is_text) {
        test_names(comparison, operand->channel.column, data, first, count, passes);
        return;
    }
    for (size_t k = 0; k < count; k++) {
        passes[k] &= number_passes(comparison->relation, operand, data, first + k);
    }
}

void filter_test(const Filter *filter, const ParticleData *data, size_t first, size_t count,
                 bool *restrict passes)
{
    for (size_t i = 0; i < filter->where.count; i++) {
        test_one(&filter->where.items[i], &filter->operands[i], data, first, count, passes);
    }
}

static bool any_passes(const Filter *filter, size_t first, size_t end, const ParticleData *data)
{
    for (size_t row = 0; row < data->count; row += ROWS_PER_BLOCK) {
        const size_t count = min_size(data->count - row, ROWS_PER_BLOCK);
        bool passes[ROWS_PER_BLOCK];
        memset(passes, true, count);
        for (size_t i = first; i < end; i++) {
            test_one(&filter->where.items[i], &filter->operands[i], data, row, count, passes);
        }
        if (memchr(passes, true, count)) {
            return true;
        }
    }
    return false;
}

/* Another column that has the name: other programs mean by `name` an atom's, not its element. */
static const char *column_with_name(const Comparison *comparison, const ParticleData *data)
{
    const DataFrame *frame = data->frame;
    for (size_t column = STANDARD_COLUMNS; column < frame->column_count; column++) {
        for (size_t row = 0; particles_have_text(data, column) && row < data->count; row++) {
            if (comparison_holds_for_name(comparison, particle_text(data, column, row))) {
                return frame->columns[column].name;
            }
        }
    }
    return NULL;
}

void filter_warn_if_empty(Filter *filter, const ParticleData *data, Warnings *warnings)
{
    if (filter->is_tried) {
        return;
    }
    filter->is_tried = true;
    const Where *where = &filter->where;
    bool only_hides = true; /* As clicks on the legend do. */
    for (size_t i = 0; i < where->count; i++) {
        only_hides &= where->items[i].relation == RELATION_UNEQUAL;
    }
    if (only_hides || any_passes(filter, 0, where->count, data)) {
        return;
    }
    for (size_t i = 0; i < where->count; i++) {
        const Comparison *comparison = &where->items[i];
        if (any_passes(filter, i, i + 1, data)) {
            continue;
        }
        const char *other = filter->operands[i].is_text && comparison->relation == RELATION_EQUAL
                                ? column_with_name(comparison, data)
                                : NULL;
        warnings_add(warnings, "select.where: no body in this frame has %s%s%s%s%s",
                     comparison->column, relation_sign(comparison->relation), comparison->value,
                     other ? "; that is a name in the column " : "", other ? other : "");
        return;
    }
    warnings_add(warnings,
                 "select.where: no body in this frame passes all of '%s'; a comma means and",
                 filter->source);
}

static bool comparison_hides(const Filter *filter, size_t i, const LegendCategory *category)
{
    const Comparison *comparison = &filter->where.items[i];
    const Operand *operand = &filter->operands[i];
    return category->word[0] && operand->channel.column == category->column &&
           !operand->channel.is_length &&
           !(operand->is_text
                 ? comparison_holds_for_name(comparison, category->name)
                 : relation_holds(comparison->relation, category->value, operand->number));
}

bool filter_hides(const Filter *filter, const LegendCategory *category)
{
    bool hides = false;
    for (size_t i = 0; i < filter->where.count; i++) {
        hides |= comparison_hides(filter, i, category);
    }
    return hides;
}

bool filter_toggle(const Filter *filter, const LegendCategory *category, char *text, size_t room,
                   Error *error)
{
    Where where = {.count = 0};
    for (size_t i = 0; i < filter->where.count; i++) {
        if (!comparison_hides(filter, i, category)) {
            where.items[where.count++] = filter->where.items[i];
        }
    }
    const bool is_shown = where.count == filter->where.count;
    if (is_shown && where.count < MAX_COMPARISONS) {
        Comparison *added = &where.items[where.count++];
        added->relation = RELATION_UNEQUAL;
        snprintf(added->column, sizeof added->column, "%s", category->word);
        if (category->name) {
            snprintf(added->value, sizeof added->value, "%s", category->name);
        } else {
            text_from_real(category->value, added->value);
        }
    }
    return (where.count != filter->where.count && where_print(&where, text, room)) ||
           error_input(error, "select.where has no room for more");
}
