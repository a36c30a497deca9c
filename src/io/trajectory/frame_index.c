#include "io/trajectory/frame_index.h"

void frame_index_note(FrameIndex *index, FrameMark mark)
{
    if (mark.frame != (uint64_t)index->count << index->thinnings) {
        return;
    }
    if (index->count == INDEX_MARKS) {
        index->count /= 2;
        index->thinnings++;
        for (size_t i = 0; i < index->count; i++) {
            index->marks[i] = index->marks[2 * i];
        }
    }
    index->marks[index->count++] = mark;
}

FrameMark frame_index_find(const FrameIndex *index, uint64_t frame, uint64_t offset)
{
    size_t i = index->count - 1;
    while (i > 0 && (index->marks[i].frame > frame || index->marks[i].offset > offset)) {
        i--;
    }
    return index->marks[i];
}
