#include "output/output.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "output/formats.h"

static const OutputType *const output_types[] = {
    &sixel_format,  &kitty_format,   &fb_format,   &symbols_format, &ascii_format,
    &blocks_format, &braille_format, &y4m_format,  &mkv_format,     &mp4_format,
    &webm_format,   &gif_format,     &cast_format, &ppm_format,     &pam_format,
    &rgb_format,    &png_format,     &csv_format,  &null_format,
};

const OutputType *output_type_at(size_t index)
{
    return index < COUNT_OF(output_types) ? output_types[index] : NULL;
}

const OutputType *output_type_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(output_types); i++) {
        if (strcasecmp(name, output_types[i]->name) == 0) {
            return output_types[i];
        }
    }
    return NULL;
}

const OutputType *output_type_for_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(output_types); i++) {
        const OutputType *type = output_types[i];
        for (size_t j = 0; j < COUNT_OF(type->extensions) && type->extensions[j]; j++) {
            if (strcasecmp(dot + 1, type->extensions[j]) == 0) {
                return type;
            }
        }
    }
    return NULL;
}

bool output_type_is_terminal(const OutputType *type)
{
    return type->medium == MEDIUM_TERMINAL_PIXELS || type->medium == MEDIUM_TERMINAL_CELLS;
}

bool output_begin_frame(const OutputConfig *config, const OutputFrame *frame, Buffer *bytes)
{
    static const char CLEAR_SCREEN[] = "\033[2J";
    static const char CURSOR_HOME[] = "\033[H";
    if (!config->live && config->single_frame) {
        return false;
    }
    buffer_append_text(bytes, !config->live && frame->number == 0 ? CLEAR_SCREEN : "");
    buffer_append_text(bytes, CURSOR_HOME);
    return true;
}

Output *output_open(const OutputType *type, const OutputConfig *config, Error *error)
{
    Output *output =
        type->open ? type->open(config, error) : calloc(1, max_size(type->bytes, sizeof *output));
    if (output) {
        output->type = type;
        output->config = *config;
    } else if (!type->open) {
        error_no_memory(error);
    }
    return output;
}

void output_set_quality(Output *output, int quality_level)
{
    output->quality_level = clamp_int(quality_level, 0, output->type->last_quality_level);
}

ImageSpec output_wanted(Output *output, Area area)
{
    const ImageSpec whole = {
        .width = area.width, .height = area.height, .keep_alpha = output->type->keeps_alpha};
    return output->type->wanted ? output->type->wanted(output, area) : whole;
}

bool output_present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    if (!output->type->present(output, frame, encoded, error)) {
        return false;
    }
    output->presented++;
    return !encoded->bytes.failed || error_no_memory(error);
}

void output_close(Output *output)
{
    if (output && output->type->close) {
        output->type->close(output);
    } else {
        free(output);
    }
}
