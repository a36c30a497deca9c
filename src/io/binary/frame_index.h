/* Where the frames of an XTC, TRR or DCD file are. chemfiles passes over a cut in silence, and
 * believes any count of atoms, so the file is walked before it sees it. */
#ifndef GRAVITTY_IO_BINARY_FRAME_INDEX_H
#define GRAVITTY_IO_BINARY_FRAME_INDEX_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"

/* Start with zeros, and free `placeless.items`. */
typedef struct FrameIndex {
    uint64_t atom_count;
    uint64_t frame_count; /* Those that are whole, and have positions. */
    bool cut;             /* More follows them, but not a whole frame. */
    /* A TRR file may have frames of velocities or forces alone. For each, in order, the number of
     * frames with positions that come before it. */
    LIST_OF(uint64_t) placeless;
} FrameIndex;

/* Errors name no file. */
typedef bool FrameIndexer(FILE *file, uint64_t size, FrameIndex *index, Error *error);

FrameIndexer frame_index_xtc;
FrameIndexer frame_index_trr;
FrameIndexer frame_index_dcd;

/* Counting all the file's frames, which of them this one is. */
uint64_t frame_index_step(const FrameIndex *index, uint64_t frame);

#endif
