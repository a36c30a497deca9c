/* YUV4MPEG2. The header cannot name a colour matrix, so we use BT.601, which ffmpeg assumes. */
#include "output/formats.h"
#include "output/ycbcr.h"

static bool present(Output *output, const OutputFrame *frame, Encoded *encoded, Error *error)
{
    (void)error;
    const Image *image = frame->image;
    if (output->presented == 0) {
        buffer_printf(&encoded->bytes, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C%s XCOLORRANGE=LIMITED\n",
                      image->width, image->height, output->config.fps,
                      ycbcr_is_subsampled(image) ? "420jpeg" : "444");
    }
    buffer_append_text(&encoded->bytes, "FRAME\n");
    ycbcr_append(image, COLORIMETRY_BT601, output->config.compute, &encoded->bytes);
    return true;
}

const OutputType y4m_format = {
    .name = "y4m",
    .extensions = {"y4m"},
    .medium = MEDIUM_STREAM,
    .present = present,
};
