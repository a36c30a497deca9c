/* libsixel as the encoder. It is given palette indices, not colours: its own palettes change from
 * frame to frame, and are built in a global. It skips a colour beyond the palette, as
 * INDEX_TRANSPARENT is. */
#include <sixel.h>
#include <string.h>

#include "output/sixel/encoder.h"
#include "output/sixel/marks_kernel.h"

/* libsixel ignores a failure here, so the buffer keeps it. */
static int collect(char *bytes, int length, void *buffer)
{
    buffer_append(buffer, bytes, (size_t)length);
    return length;
}

static bool encode(uint8_t *pixels, SixelTile tile, ColorTable color_table, int policy,
                   Buffer *bytes)
{
    sixel_output_t *output = NULL;
    sixel_dither_t *dither = NULL;
    bool done = SIXEL_SUCCEEDED(sixel_output_new(&output, collect, bytes, NULL)) &&
                SIXEL_SUCCEEDED(sixel_dither_new(&dither, color_table.count, NULL));
    if (done) {
        sixel_output_set_skip_dcs_envelope(output, 1);
        sixel_output_set_gri_arg_limit(output, 0);
        sixel_output_set_encode_policy(output, policy);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        sixel_dither_set_palette(dither, (unsigned char *)color_table.colors);
        done = SIXEL_SUCCEEDED(sixel_encode(pixels, tile.width, tile.height, 1, dither, output));
    }
    sixel_dither_unref(dither);
    sixel_output_unref(output);
    return done && !bytes->failed;
}

/* libsixel 1.10 moves down a band before an image that is less than one band tall. */
static void remove_band_move(Buffer *bytes, size_t from)
{
    uint8_t *move = memchr(bytes->bytes + from, '-', bytes->length - from);
    if (move) {
        bytes->length--;
        memmove(move, move + 1, (size_t)(bytes->bytes + bytes->length - move));
    }
}

bool library_encoder_write(Buffer *scratch, const IndexedImage *picture, SixelTile tile,
                           Buffer *bytes)
{
    const uint8_t *plane = picture->changes ? picture->changes : picture->whole;
    buffer_clear(scratch);
    for (int y = 0; y < tile.height; y++) {
        buffer_append(scratch, picture_row(picture, plane, tile, y), (size_t)tile.width);
    }
    /* To save bytes libsixel paints under later colours, but then over INDEX_TRANSPARENT too. */
    const int policy = picture->changes ? SIXEL_ENCODEPOLICY_FAST : SIXEL_ENCODEPOLICY_SIZE;
    const size_t start = bytes->length;
    if (scratch->failed || !encode(scratch->bytes, tile, *picture->color_table, policy, bytes)) {
        return false;
    }
    if (tile.height < BAND_ROWS) {
        remove_band_move(bytes, start);
    }
    return true;
}
