/* One frame of a user's file: named columns with a row for each body, a box and bonds. All zeros
 * is fit to be reset, and a frame keeps its room from one reset to the next. */
#ifndef GRAVITTY_IO_DATA_FRAME_H
#define GRAVITTY_IO_DATA_FRAME_H

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "base/body_kind.h"
#include "base/column.h"
#include "base/error.h"
#include "base/memory.h"

/* The standard columns. The file's others follow them. */
typedef enum ColumnIndex {
    COLUMN_X, /* These three are always there, and finite. */
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_MASS, /* These two are neither negative nor infinite. */
    COLUMN_RADIUS,
    COLUMN_NAME,  /* The only standard one of texts. */
    COLUMN_KIND,  /* A BodyKind. From here on they are whole, and fit 32 bits. */
    COLUMN_GROUP, /* An atom's type. */
    COLUMN_FIXED,
    COLUMN_COLOR,   /* 0xRRGGBB, or NaN. */
    COLUMN_ID,      /* It alone may have 64 bits, and is then rounded down to fit a double, */
    COLUMN_ID_REST, /* by this much. */
    COLUMN_LINE,    /* Of a table, for messages. */
    STANDARD_COLUMNS,
} ColumnIndex;

enum {
    MAX_COLUMNS = 1024
};

/* The names of a file's other columns, as its first frame gives them. */
typedef struct ExtraColumns {
    const char *names[MAX_COLUMNS];
    bool is_text[MAX_COLUMNS]; /* As a residue's name is. The rest are of numbers. */
    size_t count;
    bool settled; /* That frame has been read. */
} ExtraColumns;

/* A parallelepiped. */
typedef struct SimulationBox {
    bool present;
    double origin[3];
    double edges[3][3];
    bool walled[3]; /* It does not repeat along that edge. */
    bool unwrapped; /* The positions go on past its sides, and need no image flags. */
    bool unplaced;  /* The file gives no origin, so that is a guess. */
} SimulationBox;

/* From a crystallographer's three lengths and three angles in degrees. The first edge lies along x,
 * and the second in the plane of x and y. It is not present if the angles make no cell. */
SimulationBox box_of_cell(const double cell[6]);

typedef struct RowPair {
    uint32_t rows[2];
} RowPair;

typedef struct ColumnStorage {
    void *items;
    size_t bytes;
} ColumnStorage;

typedef struct DataFrame {
    uint64_t number; /* From 0. */
    bool has_time;
    double time; /* Or the number of the step, where the file gives only that. */
    size_t count;
    Column columns[STANDARD_COLUMNS + MAX_COLUMNS];
    size_t column_count;
    const ExtraColumns *extras; /* The reader's. */
    SimulationBox box;
    LIST_OF(RowPair) bonds;
    bool bonds_incomplete; /* The file lists only some, and leaves the rest to chemistry. */
    bool is_cloud;         /* The bodies sample gas, stars or dark matter, and are no atoms. */

    size_t ready; /* So many rows of each column that is there have their defaults. */
    ColumnStorage storage[STANDARD_COLUMNS + MAX_COLUMNS];
    ColumnStorage codes; /* All the columns that have codes share them. */

    /* May be NULL. Once this frame has some hundreds of rows it takes over the room of
     * that one, which is left with no rows, and sets this to NULL. */
    struct DataFrame *donor;
} DataFrame;

/* Where a column is absent, the mass is 1, the id is the row, and the other standard ones are 0. */
static inline double data_frame_value(const DataFrame *frame, size_t column, size_t row)
{
    const double *values = frame->columns[column].values;
    return values                                                 ? values[row]
           : column == COLUMN_MASS                                ? 1.0
           : column == COLUMN_ID                                  ? (double)row
           : column == COLUMN_COLOR || column >= STANDARD_COLUMNS ? NAN
                                                                  : 0.0;
}

/* What COLUMN_ID_REST holds of this id. */
static inline uint64_t id_rest(uint64_t id)
{
    return id >> DBL_MANT_DIG > 0 ? id & ((1U << (64 - DBL_MANT_DIG)) - 1) : 0;
}

static inline uint64_t data_frame_id(const DataFrame *frame, size_t row)
{
    return (uint64_t)data_frame_value(frame, COLUMN_ID, row) +
           (uint32_t)data_frame_value(frame, COLUMN_ID_REST, row);
}

static inline bool data_frame_is_text(const DataFrame *frame, size_t column)
{
    return column < STANDARD_COLUMNS ? column == COLUMN_NAME
                                     : frame->extras->is_text[column - STANDARD_COLUMNS];
}

/* "" where a column of texts is absent. */
static inline const char *data_frame_text(const DataFrame *frame, size_t column, size_t row)
{
    return frame->columns[column].texts ? column_text(&frame->columns[column], row) : "";
}

static inline const char *data_frame_name(const DataFrame *frame, size_t row)
{
    return data_frame_text(frame, COLUMN_NAME, row);
}

/* Leaves no rows, and no columns but the positions. */
bool data_frame_reset(DataFrame *frame, uint64_t number, const ExtraColumns *extras, Error *error);

/* Makes a column present, with the values of an absent one. */
bool data_frame_use(DataFrame *frame, size_t column, Error *error);

/* Gives a column of texts the frame's codes, before there are rows. Code 0 is for "". Whoever fills
 * the codes then sets the table, with room for each code that it has used. */
bool data_frame_use_codes(DataFrame *frame, size_t column, Error *error);
bool data_frame_set_table(DataFrame *frame, size_t column, const char *const *texts, size_t count,
                          Error *error);

/* Gives each row texts of its own in place of a code, so that they can be changed. */
bool data_frame_decode(DataFrame *frame, Error *error);

/* Adds a row whose values are those of absent columns. The columns' arrays may move. */
bool data_frame_add_row(DataFrame *frame, Error *error);

/* These make the column present, unless the value is what an absent one has. */
bool data_frame_set(DataFrame *frame, size_t column, size_t row, double value, Error *error);
bool data_frame_set_name(DataFrame *frame, size_t row, const char *name, Error *error);

/* Adds the rows and the bonds of a frame that has the same extra columns, or more. */
bool data_frame_append(DataFrame *frame, const DataFrame *part, Error *error);

/* Makes a column of numbers absent, and gives back its memory. */
void data_frame_drop(DataFrame *frame, size_t column);

/* For one from calloc. May be NULL. */
void data_frame_destroy(DataFrame *frame);

#endif
