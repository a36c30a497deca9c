/* The files of one trajectory, in order and in groups. A group's files hold parts of the same
 * frames, as the ranks of a parallel run write them. Their names differ only in a token that stands
 * for the rank, so a look into two files tells of all. All zeros is an empty set. */
#ifndef GRAVITTY_IO_SERIES_FILE_SET_H
#define GRAVITTY_IO_SERIES_FILE_SET_H

#include <limits.h>

#include "io/reader.h"

enum {
    MAX_NAME_RULES = 16
};

#define UNKNOWN_FRAMES UINT64_MAX

typedef struct SeriesFile {
    const char *name; /* To open, and for messages. */
    const char *stem; /* Its whole path, less any ".gz" or the like. */
    const char *key;  /* That, less its rank. */
    uint64_t bytes;
} SeriesFile;

typedef struct FileGroup {
    size_t first; /* Among the files. */
    size_t count;
    uint64_t offset; /* The bytes of the groups before it. */
    uint64_t bytes;

    /* What reading has shown. */
    uint64_t frames;
    LIST_OF(InputMark) marks; /* Where each file begins frame `stride`, twice that, and so on. */
    uint64_t stride;
} FileGroup;

/* What one token means in the names that have so many. */
typedef struct NameRule {
    size_t tokens;
    size_t index;
    bool is_rank;
} NameRule;

typedef struct FileSet {
    LIST_OF(SeriesFile) files;
    LIST_OF(FileGroup) groups;
    NameRule rules[MAX_NAME_RULES];
    size_t rule_count;
    bool has_parts; /* Each file stands for the other parts of its snapshot too. */
    StringTable texts;
    char folder[PATH_MAX]; /* The current one, which names leave out. */
} FileSet;

/* Takes absolute paths, and puts them in natural order. Each must be a file, named once. */
bool file_set_fill(FileSet *set, const char *const *paths, size_t count, Error *error);

/* Says whether two files begin with parts of the same frame. */
typedef bool PartTest(const Reader *like, const char *first, const char *second);

bool file_set_group(FileSet *set, PartTest *are_parts, const Reader *like, Error *error);

/* Looks for growth in the last group, and for later files that are named like it. That group takes
 * more files only if it is `open`. Sets `changed` if it finds anything. */
bool file_set_refresh(FileSet *set, bool open, bool *changed, Error *error);

void file_set_release(FileSet *set);

#endif
