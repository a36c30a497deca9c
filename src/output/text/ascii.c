#include "base/scalar.h"
#include "output/text/painters.h"

static Cell paint_cell(const Canvas *canvas, int column, int row)
{
    const Image *image = canvas->image;
    Tint tints[LAYER_COUNT] = {0};
    for (int y = row * ASCII_CELL_HEIGHT; y < (row + 1) * ASCII_CELL_HEIGHT; y++) {
        for (int x = column * ASCII_CELL_WIDTH; x < (column + 1) * ASCII_CELL_WIDTH; x++) {
            tint_add(&tints[image->layers[y * image->width + x]],
                     image->pixels[y * image->width + x]);
        }
    }
    for (Layer layer = LAYER_GLOWING; layer > LAYER_EMPTY; layer--) {
        if (tints[layer].count >= ASCII_CELL_WIDTH) {
            return (Cell){(uint32_t) " .-o@"[layer], canvas_layer_ink(canvas, layer, &tints[layer]),
                          canvas -> paper};
        }
    }
    return canvas_blank(canvas);
}

void ascii_paint(Canvas *canvas)
{
    for (int row = 0; row < canvas->grid.rows; row++) {
        for (int column = 0; column < canvas->grid.columns; column++) {
            *canvas_cell(canvas, column, row) = paint_cell(canvas, column, row);
        }
    }
}
