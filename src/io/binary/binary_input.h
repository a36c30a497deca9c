/* What the readers share whose library opens the file itself. */
#ifndef GRAVITTY_IO_BINARY_BINARY_INPUT_H
#define GRAVITTY_IO_BINARY_BINARY_INPUT_H

#include "io/reader.h"

/* Refuses a pipe or packed data, in which a library cannot seek. The error names no file. */
bool binary_input_check(LineReader *input, const char *title, Error *error);

#endif
