#include "io/trajectory/lammps_styles.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

enum {
    IMAGE_FLAGS = 3,
    GUESSED_STYLES = 5, /* The first of the table. */
};

struct LammpsStyle {
    const char *names; /* Each with a space after it. */
    const char *columns;
};

/* From "read_data command" in the LAMMPS manual. The sub-styles of hybrid add more. */
static const LammpsStyle styles[] = {
    {"atomic ", "id type x y z"},
    {"molecular bond angle ", "id mol type x y z"},
    {"charge ", "id type q x y z"},
    {"full amoeba ", "id mol type q x y z"},
    {"sphere ", "id type diameter density x y z"},
    {"body ", "id type bodyflag mass x y z"},
    {"bpm/sphere ", "id mol type diameter density x y z"},
    {"dipole ", "id type q x y z mux muy muz"},
    {"dpd ", "id type theta x y z"},
    {"edpd ", "id type temperature cv x y z"},
    {"electron ", "id type q espin eradius x y z"},
    {"ellipsoid ", "id type ellipsoidflag density x y z"},
    {"line tri ", "id mol type shapeflag density x y z"},
    {"mdpd ", "id type rho x y z"},
    {"peri ", "id type volume density x y z"},
    {"sph meso ", "id type rho esph cv x y z"},
    {"spin ", "id type x y z spx spy spz sp"},
    {"template ", "id mol type template_index template_atom x y z"},
    {"hybrid ", "id type x y z"},
};

static const AtomField named_fields[] = {
    {ATOM_WHOLE, COLUMN_ID, "id"},      {ATOM_SPECIES, COLUMN_GROUP, "type"},
    {ATOM_NUMBER, COLUMN_X, "x"},       {ATOM_NUMBER, COLUMN_Y, "y"},
    {ATOM_NUMBER, COLUMN_Z, "z"},       {ATOM_DIAMETER, COLUMN_RADIUS, "diameter"},
    {ATOM_NUMBER, COLUMN_MASS, "mass"},
};

const LammpsStyle *lammps_style_named(const char *comment)
{
    const Word word = word_next(&comment);
    /* As in full/kk. */
    const char *suffix = memchr(word.text, '/', (size_t)word.length);
    for (const LammpsStyle *style = styles; style < styles + COUNT_OF(styles); style++) {
        if (word.length > 0 &&
            (unit_word_listed(style->names, word.text, (size_t)word.length) ||
             (suffix && unit_word_listed(style->names, word.text, (size_t)(suffix - word.text))))) {
            return style;
        }
    }
    return NULL;
}

static bool is_integer(Word word)
{
    const size_t sign = word.text[0] == '-';
    return strspn(word.text + sign, "0123456789") + sign == (size_t)word.length;
}

/* Whether the row has the style's width, and whole numbers where that must. */
static bool fits(const LammpsStyle *style, const char *row, size_t type_count)
{
    const size_t width = word_count(style->columns);
    const size_t found = word_count(row);
    bool fit = found == width || found == width + IMAGE_FLAGS;
    const char *columns = style->columns;
    for (size_t i = 0; fit && i < found; i++) {
        const Word name = word_next(&columns);
        const Word field = word_next(&row);
        const double value = strtod(field.text, NULL);
        fit = word_is(name, "type") ? is_integer(field) && value >= 1.0 &&
                                          (!type_count || value <= (double)type_count)
                                    : is_integer(field) || (i < width && !word_is(name, "mol"));
    }
    return fit;
}

/* Styles of one width have their positions in one place, so a wrong guess moves no atom. */
static const LammpsStyle *guess_style(const char *row, size_t type_count)
{
    for (const LammpsStyle *style = styles; style < styles + GUESSED_STYLES; style++) {
        if (fits(style, row, type_count)) {
            return style;
        }
    }
    return NULL;
}

static bool add_fields(const char *names, AtomRows *rows, Reader *reader, DataFrame *frame,
                       Error *error)
{
    for (Word name; (name = word_next(&names)).length > 0;) {
        AtomField field = {.kind = ATOM_NUMBER, .column = STANDARD_COLUMNS};
        for (size_t i = 0; i < COUNT_OF(named_fields); i++) {
            field = word_is(name, named_fields[i].name) ? named_fields[i] : field;
        }
        if (!atom_rows_add_field(rows, reader, frame, field, name, error)) {
            return false;
        }
    }
    return true;
}

bool lammps_style_begin(const LammpsStyle *style, const char *row, size_t type_count,
                        AtomRows *rows, Reader *reader, DataFrame *frame, Error *error)
{
    style = style ? style : guess_style(row, type_count);
    if (!style) {
        return error_input(error, "the atom style is not one that gravitty can tell; name it after "
                                  "the section, as in 'Atoms # full'");
    }
    rows->ragged = style == &styles[COUNT_OF(styles) - 1];
    const bool has_images =
        !rows->ragged && word_count(row) == word_count(style->columns) + IMAGE_FLAGS;
    return add_fields(style->columns, rows, reader, frame, error) &&
           (!has_images || add_fields("ix iy iz", rows, reader, frame, error));
}
