/* Whether the files of a set belong together, and how. */
#ifndef GRAVITTY_IO_SERIES_FILE_CHECKS_H
#define GRAVITTY_IO_SERIES_FILE_CHECKS_H

#include "io/series/file_set.h"

/* `format` is an index of reader_names, and auto becomes the one that all the files must have.
 * NULL on failure. */
const ReaderType *file_set_choose_reader(const FileSet *set, int *format, Error *error);

/* Keeps one file of each HDF5 snapshot, since its reader finds the others. */
void file_set_drop_parts(FileSet *set);

/* A PartTest: their first frames have the same time, and other bodies. */
bool files_are_parts(const Reader *like, const char *first, const char *second);

/* Refuses a group that lacks a file. */
bool file_set_check_groups(const FileSet *set, bool follows, Warnings *warnings, Error *error);

#endif
