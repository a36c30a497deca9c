#include "io/trajectory/pdb_serials.h"

#include <stdlib.h>

#include "base/bounds.h"
#include "base/scalar.h"
#include "io/trajectory/residue_rows.h"

#define NO_ROW UINT32_MAX

enum {
    SERIAL_WIDTH = 5,
    FIRST_SERIAL = 6,
    MAX_PARTNERS = 4, /* Old files go on with hydrogen bonds. */
    MAX_PAIRS = 2 * MAX_BODIES,
};

/* Hybrid-36 (Grosse-Kunstleve, 2007) counts on from 99999 with A0000, and from ZZZZZ with a0000. */
double pdb_whole_number(Word field, int width)
{
    const char lead = field.length > 0 ? field.text[0] : '\0';
    const char first_letter = lead >= 'a' ? 'a' : 'A';
    double value = 0.0;
    if (lead < 'A') {
        const char *digit = field.text + (lead == '-');
        const char *const end = field.text + field.length;
        for (; digit < end && *digit >= '0' && *digit <= '9'; digit++) {
            value = 10.0 * value + (*digit - '0');
        }
        return digit < end || field.length == (lead == '-') ? NAN : lead == '-' ? -value : value;
    }
    double first_place = 1.0;
    double decimals = 1.0;
    for (int i = 0; i < width; i++) {
        const char digit = field.length == width ? field.text[i] : ' ';
        const bool is_letter = digit >= first_letter && digit < first_letter + 26;
        if (!is_letter && (digit < '0' || digit > '9')) {
            return NAN;
        }
        value = 36.0 * value + (is_letter ? digit - first_letter + 10 : digit - '0');
        first_place = i == 0 ? 1.0 : 36.0 * first_place;
        decimals *= 10.0;
    }
    return value + decimals + (first_letter == 'a' ? 16.0 : -10.0) * first_place;
}

static uint64_t pair_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

bool pdb_read_conect(const Line *line, SerialPairs *pairs, Error *error)
{
    const double atom = pdb_whole_number(field_at(line, FIRST_SERIAL, SERIAL_WIDTH), SERIAL_WIDTH);
    for (size_t i = 1; i <= MAX_PARTNERS; i++) {
        const Word field = field_at(line, FIRST_SERIAL + i * SERIAL_WIDTH, SERIAL_WIDTH);
        const double partner = pdb_whole_number(field, SERIAL_WIDTH);
        if (pairs->count == MAX_PAIRS) {
            return error_input(error, "past the limit of %d bonds", MAX_PAIRS);
        }
        /* Some writers fill the fields that they do not need with zeros. */
        if (atom >= 0.0 && partner > 0.0 &&
            !LIST_APPEND(pairs, pair_of((uint32_t)atom, (uint32_t)partner))) {
            return error_no_memory(error);
        }
    }
    return true;
}

static int compare_pairs(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static int compare_bonds(const void *first, const void *second)
{
    const uint32_t *a = ((const RowPair *)first)->rows;
    const uint32_t *b = ((const RowPair *)second)->rows;
    return compare_pairs(&(uint64_t){pair_of(a[0], a[1])}, &(uint64_t){pair_of(b[0], b[1])});
}

/* The index has a serial and a row in each pair. NO_ROW unless just one atom has the serial. */
static uint32_t find_row(const SerialPairs *index, uint32_t serial)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (index->items[middle] >> 32 < serial) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const bool found = low < index->count && index->items[low] >> 32 == serial;
    const bool again = low + 1 < index->count && index->items[low + 1] >> 32 == serial;
    return found && !again ? (uint32_t)index->items[low] : NO_ROW;
}

/* A file lists each bond at both its ends, and a double bond twice. */
static bool add_bonds(DataFrame *frame, const SerialPairs *pairs, const SerialPairs *index)
{
    for (size_t i = 0; i < pairs->count; i++) {
        const uint32_t a = find_row(index, (uint32_t)(pairs->items[i] >> 32));
        const uint32_t b = find_row(index, (uint32_t)pairs->items[i]);
        if (a != NO_ROW && b != NO_ROW && a != b &&
            !LIST_APPEND(&frame->bonds, (RowPair){{a < b ? a : b, a < b ? b : a}})) {
            return false;
        }
    }
    RowPair *bonds = frame->bonds.items;
    size_t kept = frame->bonds.count > 0;
    if (kept > 0) {
        qsort(bonds, frame->bonds.count, sizeof *bonds, compare_bonds);
    }
    for (size_t i = 1; i < frame->bonds.count; i++) {
        bonds[kept] = bonds[i];
        kept += compare_bonds(&bonds[kept - 1], &bonds[kept]) != 0;
    }
    frame->bonds.count = kept;
    return true;
}

/* Notes whether some atom has no bond. It uses up the index, and fails when memory is short. */
static bool find_left_out(DataFrame *frame, SerialPairs *marks)
{
    frame->bonds_incomplete = frame->bonds.count > 0 && 2 * frame->bonds.count < frame->count;
    if (frame->bonds.count == 0 || frame->bonds_incomplete) {
        return true;
    }
    if (!LIST_RESIZE(marks, frame->count)) {
        return false;
    }
    for (size_t row = 0; row < frame->count; row++) {
        marks->items[row] = false;
    }
    for (size_t i = 0; i < 2 * frame->bonds.count; i++) {
        marks->items[frame->bonds.items[i / 2].rows[i % 2]] = true;
    }
    for (size_t row = 0; row < frame->count; row++) {
        frame->bonds_incomplete |= !marks->items[row];
    }
    return true;
}

/* From the lowest to the highest. */
typedef struct SerialRange {
    double low;
    double high;
} SerialRange;

static SerialRange range_with(SerialRange range, double serial)
{
    return (SerialRange){min_double(serial, range.low), max_double(serial, range.high)};
}

static SerialRange range_of_pairs(const SerialPairs *pairs)
{
    SerialRange range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < pairs->count; i++) {
        range = range_with(range, (uint32_t)(pairs->items[i] >> 32));
        range = range_with(range, (uint32_t)pairs->items[i]);
    }
    return range;
}

static bool index_serials(SerialPairs *index, const DataFrame *frame, SerialRange range)
{
    const double *ids = frame->columns[COLUMN_ID].values;
    size_t count = 0;
    for (size_t row = 0; row < frame->count; row++) {
        count += ids[row] >= range.low && ids[row] <= range.high;
    }
    if (!LIST_RESERVE(index, count)) {
        return false;
    }
    index->count = 0;
    for (size_t row = 0; row < frame->count; row++) {
        if (ids[row] >= range.low && ids[row] <= range.high) {
            index->items[index->count++] = pair_of((uint32_t)ids[row], (uint32_t)row);
        }
    }
    return true;
}

/* Serials that rise are distinct, and those that have wrapped round are too many for their range.
 * In either case only those that have bonds need an index. */
bool pdb_settle_serials(DataFrame *frame, const SerialPairs *pairs, SerialPairs *scratch,
                        Error *error)
{
    double *ids = frame->columns[COLUMN_ID].values;
    SerialRange all = {INFINITY, -INFINITY};
    bool rising = true;
    bool distinct = true;
    for (size_t row = 0; row < frame->count; row++) {
        rising &= ids[row] > (row > 0 ? ids[row - 1] : -1.0);
        distinct &= ids[row] >= 0.0;
        all = ids[row] >= 0.0 ? range_with(all, ids[row]) : all;
    }
    if (frame->count == 0 || (rising && pairs->count == 0)) {
        return true;
    }
    distinct &= all.high - all.low + 1.0 >= (double)frame->count;
    if (!index_serials(scratch, frame, distinct && !rising ? all : range_of_pairs(pairs))) {
        return error_no_memory(error);
    }
    if (!rising && scratch->count > 0) {
        qsort(scratch->items, scratch->count, sizeof *scratch->items, compare_pairs);
    }
    for (size_t i = 1; i < scratch->count; i++) {
        distinct &= scratch->items[i] >> 32 != scratch->items[i - 1] >> 32;
    }
    for (size_t row = 0; !distinct && row < frame->count; row++) {
        const double least = row > 0 ? ids[row - 1] + 1.0 : 0.0;
        ids[row] = ids[row] > least ? ids[row] : least;
    }
    return (add_bonds(frame, pairs, scratch) && find_left_out(frame, scratch)) ||
           error_no_memory(error);
}
