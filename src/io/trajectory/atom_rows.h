/* What XYZ files and LAMMPS dumps share: a stated number of rows, with blanks between fields whose
 * meanings a header has given. */
#ifndef GRAVITTY_IO_TRAJECTORY_ATOM_ROWS_H
#define GRAVITTY_IO_TRAJECTORY_ATOM_ROWS_H

#include "io/reader.h"

typedef enum AtomFieldKind {
    ATOM_SKIPPED,
    ATOM_NUMBER,
    ATOM_MOMENTUM, /* These two become the velocity and the radius. */
    ATOM_DIAMETER,
    ATOM_WHOLE,
    ATOM_ATOMIC_NUMBER,
    ATOM_SPECIES, /* A whole number is a type, which becomes the group; a word is the name. */
    ATOM_NAME,
    ATOM_SWITCH, /* T or F. */
} AtomFieldKind;

typedef struct AtomField {
    AtomFieldKind kind;
    size_t column; /* STANDARD_COLUMNS stands for the extra one of its name. */
    const char *name;
} AtomField;

typedef struct AtomRows {
    size_t count;
    size_t count_line;
    size_t read;

    AtomField fields[MAX_COLUMNS];
    size_t width;
    bool has_momenta;
    bool ragged; /* A row may have more fields, which are not read. */
} AtomRows;

/* A run of bytes between blanks. */
typedef struct Word {
    const char *text;
    int length; /* 0 at the end of the line. */
} Word;

/* Reads the word at `*text`, and moves past it. */
Word word_next(const char **text);

/* In any letter case. */
bool word_is(Word word, const char *text);

size_t word_count(const char *text);

/* Whether the line holds just one whole number. */
bool atom_rows_is_count(const char *text);

/* Begins a frame's rows with the line whose first word counts them. There are no fields yet. */
bool atom_rows_begin(AtomRows *rows, const Line *line, Error *error);

/* Adds the next field, and makes its column present. */
bool atom_rows_add_field(AtomRows *rows, Reader *reader, DataFrame *frame, AtomField field,
                         Word name, Error *error);

/* Reads the next row. Returns what follows its fields, or NULL. */
const char *atom_rows_read(const AtomRows *rows, Reader *reader, DataFrame *frame, const Line *line,
                           Error *error);

/* These return false: for a line that begins a new frame within this one, as when a job is
 * restarted, and for a row past the count. */
bool atom_rows_restart(Reader *reader);
bool atom_rows_ran_over(const AtomRows *rows, Error *error);

#endif
