#include "io/table/table_summary.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/scalar.h"

/* A sheet sums what it holds and saves what it shows, so the two differ by this share. */
#define ROUNDING_SHARE 0.01

/* Each try reads all the rows above. Past this many, the labels are names. */
enum {
    MAX_TRIES = 64
};

typedef enum Statistic {
    STATISTIC_SUM,
    STATISTIC_MEAN,
    STATISTIC_MEDIAN,
    STATISTIC_COUNT,
    STATISTIC_MIN,
    STATISTIC_MAX,
    STATISTIC_DEVIATION,
    STATISTIC_VARIANCE,
    STATISTIC_NONE,
} Statistic;

static const char *const labels[STATISTIC_NONE] = {
    [STATISTIC_SUM] = "total totals subtotal grandtotal sum summe gesamt ",
    [STATISTIC_MEAN] = "average avg mean mittelwert ",
    [STATISTIC_MEDIAN] = "median ",
    [STATISTIC_COUNT] = "count ",
    [STATISTIC_MIN] = "min minimum ",
    [STATISTIC_MAX] = "max maximum ",
    [STATISTIC_DEVIATION] = "sd std stdev stddev standarddeviation ",
    [STATISTIC_VARIANCE] = "variance ",
};

static Statistic statistic_named(const char *field)
{
    if (!isalpha((unsigned char)field[0]) || strpbrk(field, "0123456789")) {
        return STATISTIC_NONE;
    }
    char word[UNIT_NAME_BYTES];
    unit_squeeze(field, strlen(field), word);
    Statistic statistic = 0;
    while (statistic < STATISTIC_NONE && !unit_word_listed(labels[statistic], word, strlen(word))) {
        statistic++;
    }
    return statistic;
}

/* The label is the first field or the name. No statistic has a kind or a primary, and each row that
 * the csv format writes has one. */
static Statistic statistic_of(const RowContext *context, const Record *record)
{
    const char *first = record_field(record, 0);
    const char *name = row_cell(context, record, ROLE_NAME);
    const char *kind = row_cell(context, record, ROLE_KIND);
    const char *around = row_detail(context, record, DETAIL_AROUND);
    if ((kind != first && isalpha((unsigned char)kind[0])) || (around != first && around[0])) {
        return STATISTIC_NONE;
    }
    const Statistic statistic = statistic_named(first);
    return statistic != STATISTIC_NONE || name == first ? statistic : statistic_named(name);
}

bool row_is_note(const RowContext *context, const Record *record)
{
    const Columns *columns = &context->layout.columns;
    bool has_values = record->fields.count < columns->width; /* A short row is a fault. */
    for (Role role = 0; role < ROLE_ID && !has_values; role++) {
        has_values = row_cell(context, record, role)[0] != '\0';
    }
    for (Detail detail = 0; columns->has_orbits && detail < DETAIL_SURFACE; detail++) {
        has_values |= row_detail(context, record, detail)[0] != '\0';
    }
    bool is_placed = row_cell(context, record, ROLE_X)[0] && row_cell(context, record, ROLE_Y)[0];
    for (Role role = 0; role < ROLE_GM; role++) {
        /* A label in a column of numbers takes the place of one. */
        is_placed &= role == ROLE_NAME || role == ROLE_ID || !columns->of[role].present ||
                     columns->of[role].index > 0 ||
                     !isalpha((unsigned char)record_field(record, 0)[0]);
    }
    return !has_values || (!is_placed && statistic_of(context, record) != STATISTIC_NONE);
}

/* Half a unit of the last decimal place; 0 for a whole number. */
static double rounding_of(const char *field)
{
    const char *mark = strpbrk(field, ".,");
    double rounding = mark ? 0.5 : 0.0;
    while (mark && isdigit((unsigned char)*++mark)) {
        rounding /= 10.0;
    }
    return mark && *mark ? 0.0 : rounding;
}

static bool column_matches(Statistic statistic, const char *field, const DataFrame *above,
                           Role role, double scale)
{
    const double stated = number_or_nan(field);
    const double count = (double)above->count;
    const double first = data_frame_value(above, role, 0) / scale;
    double sum = 0.0;
    double squares = 0.0;
    double low = first;
    double high = first;
    double balance = 0.0; /* Those above the stated value, less those below. */
    double ties = 0.0;
    for (size_t i = 0; i < above->count; i++) {
        const double value = data_frame_value(above, role, i) / scale;
        const bool tied = fabs(value - stated) <= rounding_of(field) + 1e-12 * fabs(value);
        sum += value - first;
        squares += (value - first) * (value - first);
        low = min_double(low, value);
        high = max_double(high, value);
        balance += tied ? 0.0 : value > stated ? 1.0 : -1.0;
        ties += tied;
    }
    const double scatter = max_double(squares - sum * sum / count, 0.0);
    const double size = max_double(fabs(low), fabs(high));
    const double slack = ROUNDING_SHARE * size + rounding_of(field);
    switch (statistic) {
    case STATISTIC_SUM:
        return fabs(stated - sum - count * first) <= slack + ROUNDING_SHARE * fabs(stated);
    case STATISTIC_MEAN:
        return fabs(stated - sum / count - first) <= slack;
    case STATISTIC_MEDIAN:
        return !isnan(stated) && fabs(balance) <= ties;
    case STATISTIC_COUNT:
        return stated == count;
    case STATISTIC_MIN:
    case STATISTIC_MAX:
        return fabs(stated - (statistic == STATISTIC_MIN ? low : high)) <= 1e-12 * size;
    default: /* Of the population or of a sample. */
        break;
    }
    const double deviation = statistic == STATISTIC_VARIANCE ? sqrt(stated) : stated;
    return fabs(deviation - sqrt(scatter / count)) <= slack ||
           fabs(deviation - sqrt(scatter / (count - 1.0))) <= slack;
}

bool row_is_statistic(const RowContext *context, const Record *record, const DataFrame *above,
                      size_t *tries)
{
    const Statistic statistic = statistic_of(context, record);
    bool matches = statistic != STATISTIC_NONE && above->count > 0 && ++*tries <= MAX_TRIES;
    for (Role role = 0; matches && role <= ROLE_RADIUS; role++) {
        const char *field = row_cell(context, record, role);
        matches = !field[0] || column_matches(statistic, field, above, role, context->scales[role]);
    }
    return matches;
}
