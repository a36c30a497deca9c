/* Numbers as spreadsheets and Fortran write them, with a decimal point or a decimal comma. */
#ifndef GRAVITTY_IO_TABLE_TABLE_NUMBER_H
#define GRAVITTY_IO_TABLE_TABLE_NUMBER_H

#include "base/error.h"
#include "io/table/table_record.h"

/* What a table's numbers have shown of its decimal mark. All zeros to start. */
typedef struct DecimalMark {
    char mark; /* '.' or ',', or 0 before either is seen. */
    size_t line;
    bool certain; /* A number could not be read as thousands, as 1,234 can. */
} DecimalMark;

/* Whether the field is a number, finite or not. */
bool number_is_one(const char *field);

/* For a column that may hold anything. NaN unless the field is a number, which may be infinite. */
double number_or_nan(const char *field);

/* A number, or a date as in "2024-03-01 12:30:05.5" in seconds from 1970; else NaN. */
double number_or_date(const char *field);

/* Reads a finite number of the column named `what`. A table may use only one mark. */
bool number_read(const char *field, const char *what, size_t line, DecimalMark *decimal,
                 double *value, Error *error);

/* Refuses a whole table whose marks may all stand for thousands. It is at `decimal->line`. */
bool number_check_mark(const DecimalMark *decimal, Separator separator, Error *error);

#endif
