/* The reader of body tables, for a format that is read by way of one. */
#ifndef GRAVITTY_IO_TABLE_TABLE_READER_H
#define GRAVITTY_IO_TABLE_TABLE_READER_H

#include "io/reader.h"
#include "io/table/table_row.h"

/* What a column of times means, where there is none of frames. */
typedef enum Timing {
    TIMING_NONE,
    TIMING_UNKNOWN, /* All rows so far have the same. */
    TIMING_BY_BODY, /* Each body has a time of its own, such as its age. */
    TIMING_BY_FRAME,
} Timing;

typedef struct TableReader {
    Reader base;
    Buffer text; /* The table, if it was made from another format. */
    InputMark first_row;
    Record record;
    InputMark record_start;
    RowContext context;
    size_t summary_tries;

    double label;     /* What the frame column, or else the time, says of this frame. */
    size_t rows;      /* Of this frame, even if it is skimmed. */
    uint32_t last_id; /* A hash of the last row's. */
    Timing timing;
    size_t timeless_line;             /* The first whose time is no number. */
    StringTable seen;                 /* The ids so far, until times are known to mark frames. */
    bool has_extras;                  /* A frame has been read, which has shown where they are: */
    size_t extra_fields[MAX_COLUMNS]; /* from 1, or 0 if this file has none such. */
    bool filled[MAX_COLUMNS];         /* The field has had a value in the first frame. */
} TableReader;

bool table_open(Reader *reader, Error *error);
bool table_read_frame(Reader *reader, DataFrame *frame, Error *error);
bool table_check_start(const Reader *reader, Error *error);
void table_close(Reader *reader);

#endif
