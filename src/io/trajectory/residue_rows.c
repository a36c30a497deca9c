#include "io/trajectory/residue_rows.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "io/decimal.h"
#include "io/trajectory/atom_names.h"

enum {
    NAME_BYTES = 5,
    CHAIN_BYTES = 3,
    MAX_NUMBER_BYTES = 40,
};

Word field_at(const Line *line, size_t first, size_t width)
{
    const char *start = line->text + min_size(first, line->length);
    const char *end = line->text + min_size(first + width, line->length);
    while (start < end && *start == ' ') {
        start++;
    }
    while (end > start && end[-1] == ' ') {
        end--;
    }
    return (Word){start, (int)(end - start)};
}

static double scan_with_exponent(Word field, int power)
{
    char text[MAX_NUMBER_BYTES];
    double value;
    snprintf(text, sizeof text, "%.*s", field.length, field.text);
    const char *end = decimal_scan(text, &value);
    return end && end - text == field.length ? value * (power > 0 ? 10.0 : 1.0) : NAN;
}

/* Fields may touch, so decimal_scan would run on into the next. One division of exact numbers
 * rounds rightly: 0.126 nm is 1.26 angstroms to the last bit. */
double field_number(Word field, int power)
{
    static const double tens[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const bool negative = field.length > 0 && field.text[0] == '-';
    int64_t digits = 0;
    int point = -1;
    if (field.length >= (int)COUNT_OF(tens)) {
        return scan_with_exponent(field, power);
    }
    for (int i = negative; i < field.length; i++) {
        if (field.text[i] >= '0' && field.text[i] <= '9') {
            digits = 10 * digits + (field.text[i] - '0');
        } else if (field.text[i] == '.' && point < 0) {
            point = i;
        } else {
            return scan_with_exponent(field, power);
        }
    }
    if (field.length == negative + (point >= 0)) {
        return NAN;
    }
    return (double)(negative ? -digits : digits) * tens[power] /
           tens[point < 0 ? 0 : field.length - 1 - point];
}

void title_read_time(const char *title, DataFrame *frame)
{
    for (const char *mark = title; !frame->has_time && (mark = strstr(mark, "t=")); mark++) {
        const char *value = mark + strlen("t=");
        frame->has_time = (mark == title || strchr(" \t,", mark[-1])) &&
                          decimal_scan(value + strspn(value, " "), &frame->time);
    }
}

/* In a PDB file a count of 1 may follow it out of its place. */
bool has_symmetry(Word space_group)
{
    char group[sizeof "P111"] = {0};
    for (size_t i = 0, length = 0; i < (size_t)space_group.length && length + 1 < sizeof group;
         i++) {
        if (space_group.text[i] != ' ') {
            group[length++] = (char)toupper((unsigned char)space_group.text[i]);
        }
    }
    return group[0] && strchr("PABCIFRH", group[0]) && strcmp(group, "P1") != 0 &&
           strcmp(group, "P11") != 0;
}

SimulationBox box_of_stated_cell(const double cell[6])
{
    const double sum = cell[0] + cell[1] + cell[2];
    return cell[0] > 0.0 && cell[1] > 0.0 && sum > 3.0 && isfinite(sum) ? box_of_cell(cell)
                                                                        : (SimulationBox){0};
}

static bool add_texts(ResidueRows *rows, const char *const texts[LABEL_PARTS], Error *error)
{
    bool added = true;
    for (LabelPart part = 0; added && part < LABEL_PARTS; part++) {
        added = LIST_APPEND(&rows->tables[part], texts[part]) || error_no_memory(error);
    }
    return added;
}

bool residue_rows_begin(ResidueRows *rows, Reader *reader, DataFrame *frame, bool is_structure,
                        Error *error)
{
    static const char *const blanks[LABEL_PARTS] = {"", "", "", ""};
    size_t *columns = rows->text_columns;
    rows->last_number = rows->wrapped = 0.0;
    rows->location_count = 0;
    columns[LABEL_ELEMENT] = COLUMN_NAME;
    bool ready =
        (rows->tables[0].count > 0 || add_texts(rows, blanks, error)) &&
        data_frame_use(frame, COLUMN_ID, error) &&
        reader_use_text(reader, frame, "atomname", &columns[LABEL_ATOM], error) &&
        reader_use_text(reader, frame, "resname", &columns[LABEL_RESIDUE], error) &&
        reader_use_extra(reader, frame, "resid", strlen("resid"), &rows->number_column, error) &&
        (!is_structure || (reader_use_text(reader, frame, "chain", &columns[LABEL_CHAIN], error) &&
                           reader_use_extra(reader, frame, "occupancy", strlen("occupancy"),
                                            &rows->occupancy_column, error) &&
                           reader_use_extra(reader, frame, "bfactor", strlen("bfactor"),
                                            &rows->b_factor_column, error)));
    for (LabelPart part = 0; ready && part < LABEL_PARTS; part++) {
        ready = columns[part] == 0 || data_frame_use_codes(frame, columns[part], error);
    }
    return ready;
}

bool residue_rows_end(const ResidueRows *rows, DataFrame *frame, Error *error)
{
    bool ready = true;
    for (LabelPart part = 0; ready && frame->count > 0 && part < LABEL_PARTS; part++) {
        ready = rows->text_columns[part] == 0 ||
                data_frame_set_table(frame, rows->text_columns[part], rows->tables[part].items,
                                     rows->tables[part].count, error);
    }
    return ready;
}

void residue_rows_release(ResidueRows *rows)
{
    string_table_release(&rows->keys);
    for (LabelPart part = 0; part < LABEL_PARTS; part++) {
        free((void *)rows->tables[part].items);
    }
}

bool residue_rows_keep(ResidueRows *rows, const Reader *reader, Word residue, char letter)
{
    Location here = {.letter = letter};
    memcpy(here.residue, residue.text, min_size((size_t)residue.length, sizeof here.residue));
    for (size_t i = 0; i < min_size(rows->location_count, RECENT_RESIDUES); i++) {
        if (memcmp(rows->locations[i].residue, here.residue, sizeof here.residue) == 0) {
            if (rows->locations[i].letter != letter) {
                line_reader_warn(reader->input, 0,
                                 "of each residue's alternate locations, only the first is read");
            }
            return rows->locations[i].letter == letter;
        }
    }
    rows->locations[rows->location_count++ % RECENT_RESIDUES] = here;
    return true;
}

static void set_number(DataFrame *frame, size_t column, double value)
{
    if (column > 0) {
        frame->columns[column].values[frame->count - 1] = value;
    }
}

void residue_rows_weigh(const ResidueRows *rows, DataFrame *frame, Word occupancy, Word b_factor)
{
    set_number(frame, rows->occupancy_column, field_number(occupancy, 0));
    set_number(frame, rows->b_factor_column, field_number(b_factor, 0));
}

static const char *intern(Reader *reader, Word word, Error *error)
{
    return string_table_intern(reader->strings, word.text, (size_t)word.length, error);
}

static bool add_label(ResidueRows *rows, Reader *reader, const AtomLabel *label, Error *error)
{
    const char *stated = intern(reader, label->element, error);
    const char *texts[LABEL_PARTS] = {[LABEL_ATOM] = intern(reader, label->atom, error),
                                      [LABEL_RESIDUE] = intern(reader, label->residue, error),
                                      [LABEL_CHAIN] = intern(reader, label->chain, error)};
    const char *atom = texts[LABEL_ATOM];
    if (!stated || !atom || !texts[LABEL_RESIDUE] || !texts[LABEL_CHAIN]) {
        return false;
    }
    const char *symbol = atom_symbol_stated(stated);
    if (!symbol && label->aligned) {
        symbol = atom_symbol_stated((const char[]){atom[0], atom[1], '\0'});
    }
    symbol = symbol ? symbol : atom_name_element(atom, texts[LABEL_RESIDUE]);
    texts[LABEL_ELEMENT] = intern(reader, (Word){symbol, (int)strlen(symbol)}, error);
    return texts[LABEL_ELEMENT] && add_texts(rows, texts, error);
}

static char *add_to_key(char *key, Word word, size_t room)
{
    for (size_t i = 0; i < room && i < (size_t)word.length; i++) {
        key[i] = word.text[i];
    }
    return key + room;
}

/* The label's code, or 0 on failure. */
static uint32_t code_of(ResidueRows *rows, Reader *reader, const AtomLabel *label, Error *error)
{
    char key[LABEL_PARTS * (LONGEST_NAME + 1) + 2];
    snprintf(key, sizeof key, "%.*s\n%.*s\n%.*s\n%.*s\n%d", label->atom.length, label->atom.text,
             label->residue.length, label->residue.text, label->chain.length,
             label->chain.length ? label->chain.text : "", label->element.length,
             label->element.length ? label->element.text : "", label->aligned);
    uint32_t number = string_table_find(&rows->keys, key, strlen(key));
    if (number == NO_STRING) {
        /* A failure may have left texts that have no key. */
        for (LabelPart part = 0; part < LABEL_PARTS; part++) {
            rows->tables[part].count = rows->keys.strings.count + 1;
        }
        if (add_label(rows, reader, label, error)) {
            number = string_table_add(&rows->keys, key, strlen(key), error);
        }
    }
    return number == NO_STRING ? 0 : number + 1;
}

/* The same, but quick for the few short labels that come again and again. */
static uint32_t look_up(ResidueRows *rows, Reader *reader, const AtomLabel *label, Error *error)
{
    char key[LABEL_BYTES] = {0};
    if (label->atom.length > NAME_BYTES || label->residue.length > NAME_BYTES ||
        label->chain.length > CHAIN_BYTES || label->element.length > 2) {
        return code_of(rows, reader, label, error);
    }
    char *next = add_to_key(key, label->atom, NAME_BYTES);
    next = add_to_key(next, label->residue, NAME_BYTES);
    next = add_to_key(next, label->chain, CHAIN_BYTES);
    *add_to_key(next, label->element, 2) = (char)label->aligned;
    uint64_t halves[2];
    memcpy(halves, key, sizeof halves);
    const uint64_t hash = (halves[0] ^ halves[1] * 0x9E3779B97F4A7C15U) * 0x9E3779B97F4A7C15U;
    LabelMemo *memo = &rows->memo[(hash >> 54) % LABEL_MEMO_SLOTS];
    if (memo->code == 0 || memcmp(memo->key, key, sizeof key) != 0) {
        memcpy(memo->key, key, sizeof key);
        memo->code = code_of(rows, reader, label, error);
    }
    return memo->code;
}

bool residue_rows_add(ResidueRows *rows, Reader *reader, DataFrame *frame, const AtomLabel *label,
                      double number, double wrap, Error *error)
{
    const uint32_t code = look_up(rows, reader, label, error);
    if (code == 0 || !data_frame_add_row(frame, error)) {
        return false;
    }
    frame->columns[COLUMN_NAME].codes[frame->count - 1] = code;
    if (number < rows->last_number || number >= wrap) {
        rows->wrapped =
            number == 0.0 && rows->last_number == wrap - 1.0 ? rows->wrapped + wrap : 0.0;
    }
    rows->last_number = number;
    set_number(frame, rows->number_column, rows->wrapped + number);
    return true;
}

bool residue_rows_place(DataFrame *frame, const Line *line, size_t first, size_t width, int power,
                        Error *error)
{
    for (size_t axis = 0; axis < 3; axis++, first += width) {
        const Word field = field_at(line, first, width);
        const double value = field_number(field, power);
        if (line->length < first + width) {
            return error_input(error, "a short row: %c should fill columns %zu to %zu", "xyz"[axis],
                               first + 1, first + width);
        }
        if (!isfinite(value)) {
            return error_input(error, "%c, in columns %zu to %zu, is '%.*s', not a finite number",
                               "xyz"[axis], first + 1, first + width, min_int(field.length, 60),
                               field.text);
        }
        frame->columns[COLUMN_X + axis].values[frame->count - 1] = value;
    }
    return true;
}
