/* Usage: bytes SCENE...
 * The kilobytes of a whole frame at each quality level, as sixel and as kitty graphics. */
#include <stdio.h>

#include "output/formats.h"
#include "output/sixel/show.h"
#include "support/unit.h"

static const Area AREA = {960, 540};

enum {
    TICKS = 360
};

static double kilobytes(Show *show, const OutputType *format, int level)
{
    const OutputConfig config = {
        .compute = show->compute,
        .live = true,
        .traits = {.cell_width = 10, .cell_height = 20, .cell_is_exact = true},
    };
    Error error;
    Encoded encoded = {0};
    Output *output = output_open(format, &config, &error);
    assert_non_null(output);
    output_set_quality(output, level);
    const OutputFrame frame = {.image = show_draw(show, output_wanted(output, AREA))};
    assert_true(output_present(output, &frame, &encoded, &error));
    const double size = (double)encoded.bytes.length / 1e3;
    buffer_release(&encoded.bytes);
    output_close(output);
    return size;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        Show show = show_open(argv[i], 1);
        show_advance(&show, TICKS);
        printf("| `%s` |", argv[i]);
        for (int level = 0; level <= sixel_format.last_quality_level; level++) {
            printf(" %.0f / %.0f |", kilobytes(&show, &sixel_format, level),
                   kilobytes(&show, &kitty_format, level));
        }
        putchar('\n');
        show_close(&show);
    }
    return 0;
}
