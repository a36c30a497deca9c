/* The formats that hold bodies. A reader turns the lines or the bytes of its input into frames, and
 * may block while it waits for them. One thread at a time calls it. */
#ifndef GRAVITTY_IO_READER_H
#define GRAVITTY_IO_READER_H

#include "base/string_table.h"
#include "io/body_details.h"
#include "io/data_frame.h"
#include "io/line_reader.h"
#include "io/table/table_units.h"

/* The table of readers: each NAME is a format, whose file defines NAME_reader. The first is for
 * any file that no other claims. */
#define FOR_EACH_READER(X) \
    X(table) X(xyz) X(lammps) X(horizons) X(hdf5) X(chemfiles) X(pdb) X(gro) X(lammps_data) X(mmcif)

typedef struct ReaderType ReaderType;

/* Each reader's own state begins with this. */
typedef struct Reader {
    const ReaderType *type;
    LineReader *input;
    const char *columns; /* --columns, or "". */
    const char *shown;   /* A column that a simulation is to be coloured by, or NULL. */
    bool skimming;       /* Only the frame's time and its end are wanted, not its rows. */
    bool is_topology;    /* The positions are not wanted. */

    bool begun;        /* Set it once there is some of a frame, so that an end is a cut. */
    bool restarted;    /* Set it, and fail, if the next frame begins within this one. */
    size_t fault_line; /* Where an error lies, if not on the last line; else 0. */
    InputMark held;    /* Where the next frame begins, if some of it has been read; else zeros. */
    bool cut_short;    /* The input has been seen to end within a frame or a line. */

    StringTable *strings; /* These two are shared by the files of one trajectory. */
    ExtraColumns *extras;
    StringTable own_strings;
    ExtraColumns own_extras;
    Unit units[QUANTITY_COUNT];
    BodyDetails details; /* Of a table's first frame. */
} Reader;

/* It needs seek, and either read_frame or the three that stand in for it. */
struct ReaderType {
    size_t size;            /* Of its state, which starts as zeros. */
    const char *extensions; /* Each with a space after it. */
    bool takes_columns;
    bool ends_every_line; /* So a line with no ending has been cut. */

    /* Whether an input is of this format, by its first bytes. A NUL follows them. */
    bool (*probe)(const char *head, size_t length);
    /* Reads what comes before the first frame. Its errors do name the file and line. */
    bool (*open)(Reader *reader, Error *error);
    /* Fills a frame that has been reset. It fails as soon as a read does, or else with an error
     * that names no file or line. */
    bool (*read_frame)(Reader *reader, DataFrame *frame, Error *error);
    /* For a reader that does not take its bytes from `input`. They stand for reader_next,
     * reader_tell and reader_length, and offsets may be in any unit. */
    ReadResult (*next_frame)(Reader *reader, DataFrame *frame, Error *error);
    InputMark (*tell)(const Reader *reader);
    double (*length)(const Reader *reader);
    /* Goes to where a frame began, and forgets any that was under way. The first frame has been
     * read or skimmed by then, unless it is the one sought. */
    void (*seek)(Reader *reader, InputMark mark);
    /* If it is there, a file of one frame is a simulation's start. It refuses one that cannot be,
     * naming the file and line. */
    bool (*check_start)(const Reader *reader, Error *error);
    void (*close)(Reader *reader);
};

#define DECLARE_READER(name) extern const ReaderType name##_reader;
FOR_EACH_READER(DECLARE_READER)

/* NULL-terminated: "auto" and the readers; "scene", "edges" and the readers. */
extern const char *const reader_names[];
extern const char *const input_format_names[];

/* One of input_format_names, by the path's extension; or NULL. */
const char *input_format_of_path(const char *path);

/* `format` is an index of reader_names, and auto becomes the one that the input's name or start
 * shows. NULL on failure. */
const ReaderType *reader_choose(int *format, LineReader *input, Error *error);

/* Takes the input, even on failure. `columns` must outlive the reader. */
Reader *reader_open(const ReaderType *type, LineReader *input, const char *columns, Error *error);
void reader_close(Reader *reader);

/* The same for another file of the trajectory that `leader` reads, which must outlive it. */
Reader *reader_open_beside(const Reader *leader, const ReaderType *type, LineReader *input,
                           Error *error);

/* Fills a frame that has been reset. READ_END is for any end of the input, whole or cut, but for a
 * `required` frame that is an error. READ_PENDING leaves the reader within the frame, or else, if
 * it has `restarted`, at the next. Errors name the file and the line. */
ReadResult reader_next(Reader *reader, DataFrame *frame, bool required, Error *error);

/* Where the next frame begins, and the offset of a seekable input's end. */
InputMark reader_tell(const Reader *reader);
double reader_length(const Reader *reader);

/* For a reader that keeps nothing of a frame under way. */
void reader_seek_input(Reader *reader, InputMark mark);

/* For readers: makes present the extra column of this name, which is added if this is the first
 * frame. `column` is 0 if there is none. */
bool reader_use_extra(Reader *reader, DataFrame *frame, const char *name, size_t length,
                      size_t *column, Error *error);

/* The same for a column of texts. */
bool reader_use_text(Reader *reader, DataFrame *frame, const char *name, size_t *column,
                     Error *error);

#endif
