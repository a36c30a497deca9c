/* Reads INI, as scene files and the config file are written. */
#ifndef GRAVITTY_CONFIG_INI_FILE_H
#define GRAVITTY_CONFIG_INI_FILE_H

#include "io/line_reader.h"

/* Each part is trimmed, and the value is out of its quotes. They last for the call. */
typedef struct IniEntry {
    const char *section; /* "" before the first. */
    const char *key;
    const char *name; /* "section.key" */
    const char *value;
    size_t line;
} IniEntry;

typedef struct IniHandler {
    void *context;
    /* A refusal ends the reading. Its message names the file and the line. */
    bool (*take)(void *context, const IniEntry *entry, Error *error);
    /* Sees each line first, trimmed, and may end the file before it or refuse it. May be NULL. */
    ReadResult (*preview)(void *context, const Line *line, Error *error);
} IniHandler;

bool ini_file_read(LineReader *reader, IniHandler handler, Error *error);

#endif
