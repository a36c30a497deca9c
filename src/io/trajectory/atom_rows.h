/* What XYZ files and LAMMPS dumps share: a stated number of rows, with blanks between fields whose
 * meanings a header has given. */
#ifndef GRAVITTY_IO_TRAJECTORY_ATOM_ROWS_H
#define GRAVITTY_IO_TRAJECTORY_ATOM_ROWS_H

#include "io/frame_parser.h"

typedef enum AtomFieldKind {
    ATOM_SKIPPED,
    ATOM_POSITION, /* These three have an axis for their `index`. */
    ATOM_VELOCITY,
    ATOM_MOMENTUM,
    ATOM_MASS,
    ATOM_RADIUS,
    ATOM_DIAMETER,
    ATOM_ID,
    ATOM_ATOMIC_NUMBER,
    ATOM_SPECIES, /* A whole number is a type, which becomes the group; a word is the name. */
    ATOM_NAME,
    ATOM_EXTRA,        /* These two have an extra column's. */
    ATOM_EXTRA_SWITCH, /* T or F. */
} AtomFieldKind;

typedef struct AtomField {
    AtomFieldKind kind;
    size_t index;
    const char *name; /* For messages. */
} AtomField;

typedef struct AtomRows {
    size_t count;
    size_t count_line;
    size_t read;

    AtomField fields[MAX_COLUMNS];
    size_t width;
    unsigned kinds;  /* A bit for each kind among the fields. */
    bool ragged;     /* A row may have more fields, which are not read. */
    unsigned scaled; /* A bit for each axis whose positions are in shares of the box's edge. */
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

/* Whether the line holds just one whole number. */
bool atom_rows_is_count(const char *text);

/* Begins a frame's rows with the line whose first word counts them. There are no fields yet. */
bool atom_rows_begin(AtomRows *rows, const Line *line, Error *error);

/* Adds the next field. For an extra column, `index` is found here. */
bool atom_rows_add_field(AtomRows *rows, FrameParser *parser, AtomFieldKind kind, size_t index,
                         Word name, Error *error);

/* Ends the header. */
void atom_rows_await(const AtomRows *rows, FrameParser *parser);

bool atom_rows_take(AtomRows *rows, FrameParser *parser, const Line *line, Error *error);

/* For a frame whose count is not reached when the next begins, as when a job is restarted. */
LineFate atom_rows_cut(const FrameParser *parser, const Line *line);

/* The error for a frame that runs on past its count. */
bool atom_rows_ran_over(const AtomRows *rows, Error *error);

#endif
