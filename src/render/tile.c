#include "render/tile.h"

#include <string.h>

void tile_open(Tile *tile)
{
    if (!tile->drawn) {
        memset(tile, 0, offsetof(Tile, glow));
        tile->drawn = true;
    }
}

void tile_open_glow(Tile *tile)
{
    if (!tile->glowing) {
        memset(&tile->glow, 0, sizeof tile->glow);
        tile->glowing = true;
    }
}

size_t tile_columns(const Frame *frame)
{
    return divide_up((size_t)frame->spec.width, TILE_WIDTH);
}

size_t tile_count(const Frame *frame)
{
    return tile_columns(frame) * divide_up((size_t)frame->spec.height, TILE_HEIGHT);
}

Box tile_box(const Frame *frame, size_t index)
{
    const int left = (int)(index % tile_columns(frame)) * TILE_WIDTH;
    const int top = (int)(index / tile_columns(frame)) * TILE_HEIGHT;
    return (Box){(int16_t)left, (int16_t)top,
                 (int16_t)min_int(left + TILE_WIDTH, frame->spec.width),
                 (int16_t)min_int(top + TILE_HEIGHT, frame->spec.height)};
}
