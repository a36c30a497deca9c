/* What the columns of a table mean, going by their names. */
#ifndef GRAVITTY_IO_TABLE_TABLE_COLUMNS_H
#define GRAVITTY_IO_TABLE_TABLE_COLUMNS_H

#include "base/error.h"
#include "io/table/detail_names.h"
#include "io/table/role_names.h"
#include "io/table/table_record.h"

enum {
    NUMBER_ROLES = ROLE_RADIUS + 1,
    OTHER_NAMES_BYTES = 16384,
};

typedef struct TableColumn {
    bool present;
    Naming naming;
    size_t index;
    Unit unit;
} TableColumn;

/* All zeros is a table of which nothing is known. */
typedef struct Columns {
    TableColumn of[ROLE_COUNT];
    TableColumn details[DETAIL_COUNT];
    bool has_orbits; /* Otherwise no column is taken for an element, whatever its name. */
    bool has_looks;
    size_t width; /* Fields in a row, up to the last that has a name. */
    size_t room;  /* With the nameless ones after it. */
    size_t known; /* How many of them have a role, other than id and time. */
    bool mass_is_gm;
    Error doubt; /* Why the names cannot be trusted, when its kind is set. */
    Error lack;  /* Why no simulation may start from them: one may stand for what is missing. */

    /* The names of the first `named` fields, each with a NUL after it; "" for one with a role. */
    char other_names[OTHER_NAMES_BYTES];
    size_t named;
} Columns;

bool column_is_stand_in(const TableColumn *column);

/* Reads any line as if it were a header. Unknown names are skipped. */
void columns_from_header(Columns *columns, const Record *header);

/* Reads the list that --columns gives, in which an unknown name is an error. */
bool columns_from_list(Columns *columns, const char *list, Record *scratch, Error *error);

/* By x and y, or by orbits. */
bool columns_have_position(const Columns *columns);

/* Whether a row that begins like a comment is a body all the same: it is complete, and the mark is
 * part of its name or colour, with no blank after it. */
bool columns_fit_marked_row(const Columns *columns, const Record *row);

/* Makes way for a first column that the header does not name. */
void columns_shift(Columns *columns);

/* Takes the units from a row of them under the header. False when the row is no such thing. */
bool columns_take_units(Columns *columns, const Record *row);

#endif
