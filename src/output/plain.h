/* The state and functions shared by the formats that keep nothing from frame to frame. */
#ifndef GRAVITTY_OUTPUT_PLAIN_H
#define GRAVITTY_OUTPUT_PLAIN_H

#include "output/output.h"

typedef struct PlainOutput {
    Output base;
    OutputConfig config;
    bool wrote_header;
} PlainOutput;

Output *plain_open(const OutputConfig *config, Error *error);
void plain_close(Output *output);

/* A clear background comes out black in the first, and as alpha in the second. */
ImageSpec plain_wants_opaque(Output *output, Area area);
ImageSpec plain_wants_alpha(Output *output, Area area);

#endif
