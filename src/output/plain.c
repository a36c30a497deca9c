#include "output/plain.h"

#include <stdlib.h>

Output *plain_open(const OutputConfig *config, Error *error)
{
    PlainOutput *plain = calloc(1, sizeof *plain);
    if (!plain) {
        error_no_memory(error);
        return NULL;
    }
    plain->config = *config;
    return &plain->base;
}

void plain_close(Output *output)
{
    free(output);
}

ImageSpec plain_wants_opaque(Output *output, Area area)
{
    (void)output;
    return (ImageSpec){.width = area.width, .height = area.height};
}

ImageSpec plain_wants_alpha(Output *output, Area area)
{
    ImageSpec spec = plain_wants_opaque(output, area);
    spec.keep_alpha = true;
    return spec;
}
