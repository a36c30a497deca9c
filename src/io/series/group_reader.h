/* Reads the files of one group side by side, and joins their parts of each frame. Only so many stay
 * open; the others are opened again for each frame. */
#ifndef GRAVITTY_IO_SERIES_GROUP_READER_H
#define GRAVITTY_IO_SERIES_GROUP_READER_H

#include "io/series/file_set.h"

typedef struct Part {
    Reader *reader; /* NULL while it is closed. */
    InputMark mark; /* Where the group's next frame begins, unless that is its first, */
    InputMark next; /* and the one after, once it has been read. */
    bool displaced; /* The reader is not at `mark`. */
    bool ended;     /* Nothing follows `next`. */
} Part;

/* Start with the first three set, and the rest zero. */
typedef struct GroupReader {
    Reader *leader; /* Has the names, the warnings and the interruptions. */
    const ReaderType *type;
    FileSet *set;

    size_t group;
    uint64_t frame; /* The next of the group's. */
    LIST_OF(Part) parts;
    double share; /* Of the group, that lies before that frame. */
    DataFrame *scratch;
    const char *units_from; /* The file whose units the leader has. */
} GroupReader;

typedef struct GroupRequest {
    size_t group;
    uint64_t frame;
    bool skimming;
    bool growing;  /* The files are still being written. */
    bool required; /* As for reader_next. */
} GroupRequest;

/* As reader_next, but it waits for nothing: a growing group gives READ_PENDING at its end. It notes
 * in the group where frames begin, and how many there are. */
ReadResult group_reader_read(GroupReader *reader, GroupRequest request, DataFrame *frame,
                             Error *error);

void group_reader_release(GroupReader *reader);

#endif
