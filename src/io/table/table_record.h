/* One row of a table, split into fields by libcsv. */
#ifndef GRAVITTY_IO_TABLE_TABLE_RECORD_H
#define GRAVITTY_IO_TABLE_TABLE_RECORD_H

#include <csv.h>

#include "base/buffer.h"
#include "base/memory.h"

/* In the order in which they are tried. */
typedef enum Separator {
    SEPARATOR_TAB,
    SEPARATOR_SEMICOLON,
    SEPARATOR_COMMA,
    SEPARATOR_BAR,
    SEPARATOR_BLANKS, /* Any run of spaces and tabs. */
    SEPARATOR_COUNT,
} Separator;

typedef LIST_OF(size_t) FieldStarts;

typedef struct Record {
    struct csv_parser parser;
    Separator separator;
    Buffer text; /* The fields, each with a NUL after it. */
    FieldStarts fields;
    size_t bytes_fed;
    bool open; /* A quoted field runs on into the next line. */
} Record;

void record_init(Record *record);
void record_release(Record *record);

/* Starts a row. Running out of memory leaves `text.failed` set. */
void record_split(Record *record, const char *line, Separator separator);

/* Adds the next line to an open row. False when its quote is never properly closed. */
bool record_continue(Record *record, const char *line);

/* Without its quotes or the blanks round it; "" past the last. */
const char *record_field(const Record *record, size_t index);

/* How many fields there are, up to the last that is not empty. */
size_t record_filled(const Record *record);

/* Without the apostrophe that the csv format puts before what might be taken for a formula. */
const char *record_unguarded(const char *field);

/* Whether the line is blank, an empty row of a spreadsheet, or a rule such as "---|---". */
bool record_is_void(const char *line);

/* What follows the mark of a comment line, or NULL for any other line. */
const char *record_comment(const char *line);

#endif
