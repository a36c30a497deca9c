/* Our own encoder: bands are written in parallel, then joined. */
#include <stdlib.h>

#include "base/bounds.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "output/sixel/band.h"
#include "output/sixel/encoder.h"

enum {
    BANDS_PER_CHUNK = 4,
    /* A busy band takes about half of this, so its text seldom has to grow. */
    TEXT_BYTES_PER_COLUMN = 8,
};

typedef struct Worker {
    BandWriter *writer;
    BandText rival;
} Worker;

struct LiveEncoder {
    Compute compute;
    bool no_gaps;
    int width; /* That the writers have room for. */
    Worker workers[MAX_THREADS];
    LIST_OF(BandText) bands;
};

typedef struct BandJob {
    LiveEncoder *encoder;
    const IndexedImage *picture;
    SixelTile tile;
} BandJob;

LiveEncoder *live_encoder_create(Compute compute, bool no_gaps)
{
    LiveEncoder *encoder = calloc(1, sizeof *encoder);
    if (encoder) {
        encoder->compute = compute;
        encoder->no_gaps = no_gaps;
    }
    return encoder;
}

void live_encoder_destroy(LiveEncoder *encoder)
{
    if (!encoder) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(encoder->workers); i++) {
        band_writer_destroy(encoder->workers[i].writer);
        buffer_release(&encoder->workers[i].rival.bytes);
    }
    for (size_t i = 0; i < encoder->bands.capacity; i++) {
        buffer_release(&encoder->bands.items[i].bytes);
    }
    free(encoder->bands.items);
    free(encoder);
}

static bool widen_writers(LiveEncoder *encoder, int width)
{
    encoder->width = 0;
    for (size_t i = 0; i < pool_threads(encoder->compute.pool); i++) {
        Worker *worker = &encoder->workers[i];
        band_writer_destroy(worker->writer);
        worker->writer = band_writer_create(width, encoder->compute.simd);
        if (!worker->writer) {
            return false;
        }
    }
    encoder->width = width;
    return true;
}

static void write_band(const BandJob *job, BandWriter *writer, const uint8_t *plane, int top,
                       BandText *text)
{
    Band band = {
        .row_count = min_int(BAND_ROWS, job->tile.height - top),
        .width = job->tile.width,
        .base = plane == job->picture->whole ? INDEX_BACKGROUND : INDEX_TRANSPARENT,
    };
    for (int row = 0; row < BAND_ROWS; row++) {
        band.rows[row] =
            picture_row(job->picture, plane, job->tile, row < band.row_count ? top + row : top);
    }
    buffer_clear(&text->bytes);
    buffer_reserve(&text->bytes, (size_t)band.width * TEXT_BYTES_PER_COLUMN);
    band_write(writer, &band, text);
}

/* Where much has moved, rubbing out the old costs more than drawing the band again. */
static void write_bands(void *context, Chunk chunk)
{
    const BandJob *job = context;
    Worker *worker = &job->encoder->workers[chunk.worker];
    for (size_t index = chunk.begin; index < chunk.end; index++) {
        BandText *text = &job->encoder->bands.items[index];
        const int top = (int)index * BAND_ROWS;
        write_band(job, worker->writer, job->picture->whole, top, text);
        if (job->picture->changes) {
            write_band(job, worker->writer, job->picture->changes, top, &worker->rival);
            if (worker->rival.bytes.length < text->bytes.length) {
                const BandText longer = *text;
                *text = worker->rival;
                worker->rival = longer;
            }
        }
    }
}

static void define_registers(const LiveEncoder *encoder, const ColorTable *color_table,
                             Buffer *bytes)
{
    bool used[MAX_COLORS] = {0};
    for (size_t band = 0; band < encoder->bands.count; band++) {
        for (int index = 0; index < MAX_COLORS; index++) {
            used[index] |= encoder->bands.items[band].uses_index[index];
        }
    }
    for (int index = 0; index < color_table->count; index++) {
        const Rgb color = color_table->colors[index];
        if (used[index] || encoder->no_gaps) {
            buffer_printf(bytes, "#%d;2;%d;%d;%d", index, percent_of_channel(color.red),
                          percent_of_channel(color.green), percent_of_channel(color.blue));
        }
    }
}

bool live_encoder_write(LiveEncoder *encoder, const IndexedImage *picture, SixelTile tile,
                        Buffer *bytes)
{
    const size_t band_count = divide_up((size_t)tile.height, BAND_ROWS);
    if ((tile.width > encoder->width && !widen_writers(encoder, tile.width)) ||
        !LIST_RESIZE(&encoder->bands, band_count)) {
        return false;
    }
    BandJob job = {encoder, picture, tile};
    parallel_for(encoder->compute.pool, band_count, BANDS_PER_CHUNK, write_bands, &job);

    buffer_printf(bytes, "q\"1;1;%d;%d", tile.width, tile.height);
    define_registers(encoder, picture->color_table, bytes);
    for (size_t band = 0; band < band_count; band++) {
        const Buffer *text = &encoder->bands.items[band].bytes;
        if (text->failed) {
            return false;
        }
        buffer_append_text(bytes, band > 0 ? "-" : "");
        buffer_append(bytes, text->bytes, text->length);
    }
    return true;
}
