/* What turns lines into frames. A parser is fed a line at a time and never waits for one, so the
 * caller may stop between any two. Its errors do not name the file or the line. */
#ifndef GRAVITTY_IO_FRAME_PARSER_H
#define GRAVITTY_IO_FRAME_PARSER_H

#include "io/body_table.h"
#include "io/line_reader.h"

/* A parallelepiped. */
typedef struct SimulationBox {
    bool present;
    double origin[3];
    double edges[3][3];
} SimulationBox;

typedef struct RecordedFrame {
    uint64_t number; /* From 0. */
    bool has_time;
    double time; /* Or the number of the step, where the file gives only that. */
    bool has_velocities;
    SimulationBox box;
    TableBodyList bodies;
    ColumnValues extras; /* For each body, one for each extra column; NaN where there is none. */
} RecordedFrame;

typedef enum FrameProgress {
    FRAME_EMPTY,
    FRAME_PARTIAL,
    FRAME_OPEN_ENDED, /* Whole if the input ends here, but more rows may come. */
    FRAME_WHOLE,
} FrameProgress;

typedef enum LineFate {
    LINE_TAKEN,
    LINE_OPENS_NEXT_FRAME, /* This frame is whole, and the line has not been used. */
    LINE_CUTS_FRAME,       /* The same, but this frame is cut short, and is to be left out. */
    LINE_BAD,
} LineFate;

typedef struct FrameParser FrameParser;

/* Each parser's own state begins with this. */
struct FrameParser {
    /* Never changes the line. */
    LineFate (*take)(FrameParser *parser, const Line *line, Error *error);
    /* Checks what only the end of a frame shows. May be NULL. */
    bool (*finish)(FrameParser *parser, Error *error);
    /* Frees what the parser holds, but not the parser. May be NULL. */
    void (*release)(FrameParser *parser);
    bool ends_every_line; /* So a line with no ending has been cut. */

    const LineReader *reader; /* The caller sets it before the first line, for line_reader_warn. */

    /* The caller sets these to begin a frame, which it empties. */
    RecordedFrame *frame;
    FrameProgress progress;
    bool skimming; /* Only the frame's end is wanted, not its bodies. */

    size_t fault_line; /* Where an error lies, if not on the line given; else 0. */
    NameSet names;
    ExtraColumns extras;
    Unit units[QUANTITY_COUNT];
};

/* Each returns NULL on failure. */
FrameParser *xyz_parser_create(Error *error);
/* `columns` names the columns in place of the dump's own names, or is "". */
FrameParser *lammps_parser_create(const char *columns, Error *error);

bool lammps_is_first_line(const char *text);

/* Reads as far as the first body. `columns` names the columns in place of any header, or is "".
 * Sets `framed` if a column may mark frames. These errors do name the file and line. */
FrameParser *table_parser_create(LineReader *reader, const char *columns, bool *framed,
                                 Error *error);

/* Once a table has ended with its first frame: refuses what no simulation can start from, and warns
 * of the numbers that it will not read. The error names the file and line. */
bool table_parser_check_start(const FrameParser *parser, Error *error);

void frame_parser_destroy(FrameParser *parser);

/* For parsers: adds a body with a mass of 1, and the rest zero, and its extras, all NaN. */
TableBody *frame_parser_add_body(FrameParser *parser, size_t line, Error *error);

/* For parsers: the extras of the newest body. */
double *frame_parser_extras(const FrameParser *parser);

/* For parsers: finds the extra column of this name, or adds it while the first frame is empty.
 * Otherwise `index` is MAX_COLUMNS. */
bool frame_parser_find_extra(FrameParser *parser, const char *name, size_t length, size_t *index,
                             Error *error);

#endif
