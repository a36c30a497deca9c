#include "io/binary/frame_index.h"

#include <inttypes.h>
#include <string.h>

#include "base/bounds.h"

/* The places of 32-bit words in the header of a frame, and the count of them. */
enum {
    XTC_MAGIC = 1995,
    XTC_ATOMS = 1,
    XTC_ATOMS_AGAIN = 13,
    XTC_PLAIN_WORDS = 14,
    XTC_PACKED_BYTES = 22,
    XTC_WORDS = 23,
    XTC_MOST_PLAIN_ATOMS = 9,

    TRR_MAGIC = 1993,
    TRR_BOX_BYTES = 8, /* Then the virial, the pressure, and two that are never written. */
    TRR_POSITION_BYTES = 13,
    TRR_FORCE_BYTES = 15,
    TRR_ATOMS = 16,
    TRR_WORDS = 19, /* Two reals follow. */

    DCD_FRAMES = 1,
    DCD_FIXED_ATOMS = 9,
    DCD_HAS_CELL = 11,
    DCD_HAS_FOURTH_AXIS = 12,
    DCD_CHARMM_VERSION = 20,
    DCD_WORDS = 21,
    DCD_CELL_BYTES = 48,
};

/* False if the file ends first. */
static bool read_words(FILE *file, uint64_t offset, bool big_endian, uint32_t *words, size_t count)
{
    uint8_t bytes[XTC_WORDS][4];
    if (fseeko(file, (off_t)offset, SEEK_SET) != 0 || fread(bytes, 4, count, file) != count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
        for (size_t byte = 0; byte < 4; byte++) {
            words[i] = words[i] << 8 | bytes[i][big_endian ? byte : 3 - byte];
        }
    }
    return true;
}

static bool refuse_frame(const FrameIndex *index, uint64_t offset, const char *format, Error *error)
{
    return offset == 0 ? error_input(error, "this is no %s file, or its start is damaged", format)
                       : error_input(error,
                                     "the file is damaged at byte %" PRIu64 ", after %" PRIu64
                                     " whole frames",
                                     offset, index->frame_count);
}

static bool take_atom_count(FrameIndex *index, uint32_t count, Error *error)
{
    if (count > MAX_BODIES) {
        return error_input(error, "a count of %" PRIu32 " atoms is past the limit of %d bodies",
                           count, MAX_BODIES);
    }
    if (index->atom_count > 0 && count != index->atom_count) {
        return error_input(
            error, "frame %" PRIu64 " has %" PRIu32 " atoms, where those before have %" PRIu64,
            index->frame_count, count, index->atom_count);
    }
    index->atom_count = count;
    return count > 0 || error_input(error, "there are no atoms in it");
}

bool frame_index_xtc(FILE *file, uint64_t size, FrameIndex *index, Error *error)
{
    uint64_t offset = 0;
    for (uint32_t words[XTC_WORDS]; read_words(file, offset, true, words, XTC_PLAIN_WORDS);) {
        const uint32_t atoms = words[XTC_ATOMS];
        if (words[0] != XTC_MAGIC) {
            return refuse_frame(index, offset, "XTC", error);
        }
        if (!take_atom_count(index, atoms, error)) {
            return false;
        }
        uint64_t length = XTC_PLAIN_WORDS + 3 * (uint64_t)atoms;
        if (atoms > XTC_MOST_PLAIN_ATOMS) {
            if (!read_words(file, offset, true, words, XTC_WORDS)) {
                break;
            }
            length = XTC_WORDS + ((uint64_t)words[XTC_PACKED_BYTES] + 3) / 4;
        }
        /* An atom takes from two bits to fifteen bytes. */
        if (words[XTC_ATOMS_AGAIN] != atoms || length < atoms / 16 ||
            length > XTC_WORDS + 4 * (uint64_t)atoms) {
            return refuse_frame(index, offset, "XTC", error);
        }
        if (4 * length > size - offset) {
            break;
        }
        offset += 4 * length;
        index->frame_count++;
    }
    index->cut = offset < size;
    return true;
}

/* In bytes; 0 if the sizes of its blocks do not agree. */
static uint64_t trr_frame_length(const uint32_t words[TRR_WORDS])
{
    for (uint64_t real = sizeof(float); real <= sizeof(double); real *= 2) {
        uint64_t length = TRR_WORDS * sizeof(uint32_t) + 2 * real;
        bool agree = true;
        for (size_t block = TRR_BOX_BYTES; block <= TRR_FORCE_BYTES; block++) {
            const uint64_t rows = block < TRR_POSITION_BYTES ? 3 : words[TRR_ATOMS];
            agree &= words[block] == 0 || words[block] == 3 * rows * real;
            length += words[block];
        }
        if (agree) {
            return length;
        }
    }
    return 0;
}

bool frame_index_trr(FILE *file, uint64_t size, FrameIndex *index, Error *error)
{
    uint64_t offset = 0;
    for (uint32_t words[TRR_WORDS]; read_words(file, offset, true, words, TRR_WORDS);) {
        const uint64_t length = trr_frame_length(words);
        if (words[0] == TRR_MAGIC && !take_atom_count(index, words[TRR_ATOMS], error)) {
            return false;
        }
        if (words[0] != TRR_MAGIC || length == 0) {
            return refuse_frame(index, offset, "TRR", error);
        }
        if (length > size - offset) {
            break;
        }
        offset += length;
        if (words[TRR_POSITION_BYTES] > 0) {
            index->frame_count++;
        } else if (!LIST_APPEND(&index->placeless, index->frame_count)) {
            return error_no_memory(error);
        }
    }
    index->cut = offset < size;
    return true;
}

/* A DCD file is made of Fortran records, each between two copies of its length. */
typedef struct Records {
    FILE *file;
    bool big_endian;
    uint64_t marker_bytes;
    uint64_t offset;
} Records;

/* Reads the first words of the next record, and moves past it. */
static bool read_record(Records *records, uint32_t *words, size_t count)
{
    const uint64_t start = records->offset + records->marker_bytes;
    uint32_t length = 0;
    const bool whole = read_words(records->file, records->big_endian ? start - 4 : records->offset,
                                  records->big_endian, &length, 1) &&
                       read_words(records->file, start, records->big_endian, words, count);
    records->offset = start + length + records->marker_bytes;
    return whole;
}

static uint64_t dcd_frame_length(const Records *records, const uint32_t header[DCD_WORDS],
                                 uint64_t atoms)
{
    const bool charmm = header[DCD_CHARMM_VERSION] != 0;
    const uint64_t markers = 2 * records->marker_bytes;
    const uint64_t axes = charmm && header[DCD_HAS_FOURTH_AXIS] == 1 ? 4 : 3;
    return (charmm && header[DCD_HAS_CELL] ? markers + DCD_CELL_BYTES : 0) +
           axes * (markers + sizeof(float) * atoms);
}

bool frame_index_dcd(FILE *file, uint64_t size, FrameIndex *index, Error *error)
{
    char start[12];
    index->cut = true;
    if (fread(start, 1, sizeof start, file) != sizeof start) {
        return true;
    }
    Records records = {file, start[0] == 0, memcmp(start + 4, "CORD", 4) == 0 ? 4 : 8, 0};
    if (memcmp(start + records.marker_bytes, "CORD", 4) != 0) {
        return refuse_frame(index, 0, "DCD", error);
    }
    uint32_t header[DCD_WORDS];
    uint32_t atoms;
    if (!read_record(&records, header, DCD_WORDS) || !read_record(&records, &atoms, 0) ||
        !read_record(&records, &atoms, 1) ||
        (header[DCD_FIXED_ATOMS] > 0 && !read_record(&records, &atoms, 0))) {
        return true;
    }
    if (!take_atom_count(index, atoms, error) ||
        (header[DCD_FIXED_ATOMS] > atoms && !refuse_frame(index, 0, "DCD", error))) {
        return false;
    }
    /* Fixed atoms are in the first frame alone. The header's count may lag, but never leads. */
    const uint64_t second = records.offset + dcd_frame_length(&records, header, atoms);
    const uint64_t length = dcd_frame_length(&records, header, atoms - header[DCD_FIXED_ATOMS]);
    if (second <= size) {
        index->frame_count = 1 + (size - second) / length;
        index->cut = (size - second) % length != 0 || header[DCD_FRAMES] > index->frame_count;
    }
    return true;
}

uint64_t frame_index_step(const FrameIndex *index, uint64_t frame)
{
    size_t low = 0;
    for (size_t high = index->placeless.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index->placeless.items[middle] <= frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return frame + low;
}
