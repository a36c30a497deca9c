/* The formats. Each is defined in its own file, and has a row in output.c. */
#ifndef GRAVITTY_OUTPUT_FORMATS_H
#define GRAVITTY_OUTPUT_FORMATS_H

#include "output/output.h"

extern const OutputType sixel_format;
extern const OutputType kitty_format;
extern const OutputType fb_format;
extern const OutputType symbols_format;
extern const OutputType ascii_format;
extern const OutputType blocks_format;
extern const OutputType braille_format;
extern const OutputType y4m_format;
extern const OutputType mkv_format;
extern const OutputType mp4_format;
extern const OutputType webm_format;
extern const OutputType gif_format;
extern const OutputType cast_format;
extern const OutputType ppm_format;
extern const OutputType pam_format;
extern const OutputType rgb_format;
extern const OutputType png_format;
extern const OutputType csv_format;
extern const OutputType null_format;

#endif
