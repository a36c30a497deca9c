/* The faces of soft bodies, written upright in glyphs over the painted cells. */
#ifndef GRAVITTY_OUTPUT_TEXT_FACES_H
#define GRAVITTY_OUTPUT_TEXT_FACES_H

#include "output/text/canvas.h"

void faces_draw(const Canvas *canvas);

#endif
