/* Where frames begin in a file. When it is full it forgets every other one, so its size is fixed
 * and a seek skims no more than a small share of the file. All zeros is an empty index. */
#ifndef GRAVITTY_IO_TRAJECTORY_FRAME_INDEX_H
#define GRAVITTY_IO_TRAJECTORY_FRAME_INDEX_H

#include <stddef.h>
#include <stdint.h>

enum {
    INDEX_MARKS = 4096
};

typedef struct FrameMark {
    uint64_t frame;
    uint64_t offset;
    size_t line;
} FrameMark;

typedef struct FrameIndex {
    FrameMark marks[INDEX_MARKS];
    size_t count;
    unsigned thinnings;
} FrameIndex;

/* Tell it of each frame as it begins, again or for the first time. */
void frame_index_note(FrameIndex *index, FrameMark mark);

/* The last mark at or before both the frame and the offset, or else the first. There must be one.
 */
FrameMark frame_index_find(const FrameIndex *index, uint64_t frame, uint64_t offset);

#endif
