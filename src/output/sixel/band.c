#include "output/sixel/band.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "output/sixel/token.h"

enum {
    /* Over a longer gap it pays to end a stroke, so that other colours can use the stretch. */
    LONGEST_GAP = 40,
    NO_RUN = -LONGEST_GAP - 1, /* A run_end so far left that any mark opens a stroke. */
    COLUMNS_PER_WORD = 64,
    /* A return, a change of colour and a gap. */
    MAX_BYTES_BEFORE_STROKE = 12,
    /* Most strokes are shorter, so one copy of this size moves them with no branch on length. */
    SHORT_STROKE_BYTES = 32,
};

_Static_assert((int)SHORT_STROKE_BYTES >= TOKEN_BYTES, "its spare room serves put_token() too");

/* Marks of one colour that lie close together. */
typedef struct Stroke {
    struct Stroke *next; /* Of those that begin in its column. */
    const uint8_t *text;
    size_t length;
    int begin;
    int end;
    int index;
} Stroke;

/* The text of one colour's strokes, as it grows. */
typedef struct Track {
    Stroke *stroke; /* The open one; NULL when the colour has not appeared in this band. */
    uint8_t *text;  /* It never takes more than a byte a column. */
    uint8_t *text_end;
    /* Its last run, which the next mark may lengthen. */
    uint8_t *run_text;
    int run_begin;
    int run_end;
    unsigned run_rows;
} Track;

struct BandWriter {
    const MarkKernels *kernels;
    Marks found;
    Track tracks[MAX_COLORS];
    uint8_t *track_room;
    Stroke *strokes;
    /* The strokes not yet drawn, by first column, and a bit for each column that has any. */
    Stroke **waiting;
    uint64_t *occupied;
    Token *repeats; /* By count. */
    Token color_tokens[MAX_COLORS];
};

static Track empty_track(uint8_t *text)
{
    return (Track){.text = text, .text_end = text, .run_text = text, .run_end = NO_RUN};
}

BandWriter *band_writer_create(int width, SimdLevel simd)
{
    BandWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    const size_t columns = (size_t)width + 1;
    const size_t track_bytes = columns + SHORT_STROKE_BYTES;
    writer->kernels = SIMD_SELECT(mark_kernels, simd);
    writer->found.marks = calloc(columns * BAND_ROWS, sizeof(Mark));
    writer->found.edges = calloc(columns, sizeof(uint16_t));
    writer->found.scratch = calloc(columns * BAND_ROWS, sizeof(uint16_t));
    writer->track_room = calloc(MAX_COLORS, track_bytes);
    writer->strokes = calloc(columns * BAND_ROWS, sizeof(Stroke));
    writer->waiting = calloc(columns, sizeof(Stroke *));
    writer->occupied = calloc(divide_up(columns, COLUMNS_PER_WORD), sizeof(uint64_t));
    writer->repeats = calloc(columns, sizeof(Token));
    if (!writer->found.marks || !writer->found.edges || !writer->found.scratch ||
        !writer->track_room || !writer->strokes || !writer->waiting || !writer->occupied ||
        !writer->repeats) {
        band_writer_destroy(writer);
        return NULL;
    }
    for (int count = 0; count <= width; count++) {
        writer->repeats[count] = token_of_repeat(count);
    }
    for (int index = 0; index < MAX_COLORS; index++) {
        writer->color_tokens[index] = token_of_color(index);
        writer->tracks[index] = empty_track(writer->track_room + (size_t)index * track_bytes);
    }
    return writer;
}

void band_writer_destroy(BandWriter *writer)
{
    if (writer) {
        free(writer->found.marks);
        free(writer->found.edges);
        free(writer->found.scratch);
        free(writer->track_room);
        free(writer->strokes);
        free(writer->waiting);
        free(writer->occupied);
        free(writer->repeats);
        free(writer);
    }
}

static void close_stroke(const Track *track)
{
    if (track->stroke) {
        track->stroke->end = track->run_end;
        track->stroke->length = (size_t)(track->text_end - track->stroke->text);
    }
}

static void open_stroke(BandWriter *writer, Stroke *stroke, int index, int x)
{
    Track *track = &writer->tracks[index];
    close_stroke(track);
    *stroke = (Stroke){writer->waiting[x], track->text_end, .begin = x, .index = index};
    writer->waiting[x] = stroke;
    writer->occupied[x / COLUMNS_PER_WORD] |= (uint64_t)1 << x % COLUMNS_PER_WORD;
    track->stroke = stroke;
    track->run_end = x;
    track->run_rows = 0;
}

/* A mark that lengthens the last run is encoded over it. Which marks do is too hard to predict, so
 * a mask chooses instead of a branch. */
static inline void add_mark(Track *track, const Token *repeats, int begin, int end, unsigned rows)
{
    const Track last = *track;
    const int gap = begin - last.run_end;
    const int joins = -(((unsigned)gap | (rows ^ last.run_rows)) == 0);
    uint8_t *text = put_token(last.text_end, &repeats[gap], 0);
    text -= (text - last.run_text) & joins;
    begin ^= (begin ^ last.run_begin) & joins;
    track->text_end = put_token(text, &repeats[end - begin], rows);
    track->run_text = text;
    track->run_begin = begin;
    track->run_end = end;
    track->run_rows = rows;
}

/* Returns how many there are. */
static size_t encode_strokes(BandWriter *writer, bool uses_index[MAX_COLORS])
{
    const Marks found = writer->found;
    const Token *const repeats = writer->repeats;
    size_t count = 0;
    for (const Mark *mark = found.marks; mark < found.marks + found.mark_count; mark++) {
        const int index = (uint8_t)mark->paint;
        const int begin = found.edges[mark->slab];
        const int end = found.edges[mark->slab + 1];
        const unsigned rows = mark->paint >> MARK_ROWS_SHIFT;
        if (begin - writer->tracks[index].run_end > LONGEST_GAP) {
            open_stroke(writer, &writer->strokes[count++], index, begin);
        }
        add_mark(&writer->tracks[index], repeats, begin, end, rows);
    }
    memset(uses_index, false, MAX_COLORS);
    for (size_t i = 0; i < count; i++) {
        Track *track = &writer->tracks[writer->strokes[i].index];
        close_stroke(track);
        *track = empty_track(track->text);
        uses_index[writer->strokes[i].index] = true;
    }
    return count;
}

/* The nearest waiting stroke that begins at `from` or later; NULL if there is none. */
static const Stroke *take_stroke(BandWriter *writer, size_t from, size_t width)
{
    size_t word = from / COLUMNS_PER_WORD;
    uint64_t bits = writer->occupied[word] & UINT64_MAX << from % COLUMNS_PER_WORD;
    while (bits == 0) {
        if (++word * COLUMNS_PER_WORD >= width) {
            return NULL;
        }
        bits = writer->occupied[word];
    }
    const size_t x = word * COLUMNS_PER_WORD + (size_t)__builtin_ctzll(bits);
    const Stroke *stroke = writer->waiting[x];
    writer->waiting[x] = stroke->next;
    writer->occupied[word] ^= (uint64_t)(stroke->next == NULL) << x % COLUMNS_PER_WORD;
    return stroke;
}

/* Room enough for the flood of background and the strokes. */
static size_t max_bytes(const BandWriter *writer, size_t stroke_count)
{
    size_t bytes = (stroke_count + 1) * MAX_BYTES_BEFORE_STROKE + SHORT_STROKE_BYTES;
    for (size_t i = 0; i < stroke_count; i++) {
        bytes += writer->strokes[i].length;
    }
    return bytes;
}

void band_write(BandWriter *writer, const Band *band, BandText *text)
{
    writer->kernels->find(band, &writer->found);
    size_t remaining = encode_strokes(writer, text->uses_index);
    buffer_clear(&text->bytes);
    uint8_t *out = buffer_reserve(&text->bytes, max_bytes(writer, remaining));
    if (!out) {
        memset(writer->waiting, 0, (size_t)band->width * sizeof(Stroke *));
        memset(writer->occupied, 0,
               divide_up((size_t)band->width, COLUMNS_PER_WORD) * sizeof(uint64_t));
        return;
    }
    int x = 0;
    int index = band->base;
    if (index != INDEX_TRANSPARENT) {
        text->uses_index[index] = true;
        out = put_token(out, &writer->color_tokens[index], 0);
        out = put_token(out, &writer->repeats[band->width], (1U << band->row_count) - 1);
        x = band->width;
    }
    while (remaining > 0) {
        const Stroke *stroke = take_stroke(writer, (size_t)x, (size_t)band->width);
        if (!stroke) {
            *out++ = '$';
            x = 0;
            continue;
        }
        if (stroke->index != index) {
            index = stroke->index;
            out = put_token(out, &writer->color_tokens[index], 0);
        }
        out = put_token(out, &writer->repeats[stroke->begin - x], 0);
        if (stroke->length <= SHORT_STROKE_BYTES) {
            memcpy(out, stroke->text, SHORT_STROKE_BYTES);
        } else {
            memcpy(out, stroke->text, stroke->length);
        }
        out += stroke->length;
        x = stroke->end;
        remaining--;
    }
    text->bytes.length = (size_t)(out - text->bytes.bytes);
}
