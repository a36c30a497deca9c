#include "output/text/faces.h"

#include <math.h>

#include "base/scalar.h"

/* Each feature is an odd number of glyphs, centred on its place. */
typedef struct Features {
    const uint32_t *eye, *shut_eye, *smile, *open_mouth;
} Features;

typedef struct FaceStyle {
    float radius;   /* The largest that it serves, in cell widths. */
    int eye_offset; /* In columns from the middle. */
    int mouth_drop; /* In rows below the eyes. */
    Features ascii, unicode;
} FaceStyle;

static const FaceStyle styles[] = {
    {2.8f, 1, 0, {U"o", U"^", U"_", U"."}, {U"•", U"^", U"_", U"."}},
    {3.8f, 1, 1, {U"o", U"^", U"u", U"O"}, {U"●", U"^", U"u", U"o"}},
    {6.5f, 2, 1, {U"O", U"^", U"\\_/", U"(_)"}, {U"●", U"^", U"╰─╯", U"O"}},
    {INFINITY, 3, 2, {U"(O)", U"-^-", U"\\___/", U"(___)"}, {U"●", U"╭─╮", U"╰───╯", U"(___)"}},
};

/* Where a body is drawn in glyphs, this share of its radius is cleared for the face. */
static const float CLEARING = 0.8f;

/* Smaller bodies, in cell widths, have no room for a face. */
static const float SMALLEST_RADIUS = 1.8f;

static const Rgb DARK = {20, 12, 28};
static const Rgb WHITE = {255, 255, 255};

/* A face in cells. */
typedef struct Placed {
    float x, y;
    float radius;
    bool on_solid; /* The body is solid colour, not glyphs. */
    Rgb color;
} Placed;

static void clear_face(const Canvas *canvas, Placed face)
{
    const float reach = CLEARING * face.radius;
    /* Somewhat less in height, which leaves the outline whole above and below. */
    const float rows = max_float(reach / canvas->cell_aspect - 1.1f, 1.0f);
    const int bottom = (int)min_float(face.y + rows, (float)canvas->grid.rows - 1.0f);
    const int right = (int)min_float(face.x + reach, (float)canvas->grid.columns - 1.0f);
    for (int row = (int)max_float(face.y - rows, 0.0f); row <= bottom; row++) {
        for (int column = (int)max_float(face.x - reach, 0.0f); column <= right; column++) {
            const float across = (float)column + 0.5f - face.x;
            const float rows_down = (float)row + 0.5f - face.y;
            const float down = rows_down * canvas->cell_aspect;
            if (across * across + down * down < reach * reach && fabsf(rows_down) <= rows &&
                *canvas_layer(canvas, column, row) >= LAYER_BODY) {
                canvas_put(canvas, column, row, LAYER_BODY, ' ', CELL_COLOR_DEFAULT);
            }
        }
    }
}

static void put_feature(const Canvas *canvas, Placed face, const uint32_t *glyphs, int middle,
                        int row)
{
    int length = 0;
    while (glyphs[length] != 0) {
        length++;
    }
    const CellColor color = face.on_solid ? text_palette_color(canvas->palette, DARK)
                                          : canvas_foreground(canvas, WHITE, 1.0f);
    for (int i = 0; i < length; i++) {
        const int column = middle - length / 2 + i;
        if (!canvas_holds(canvas, column, row)) {
            continue;
        }
        canvas_put(canvas, column, row, LAYER_BODY, glyphs[i], color);
        if (face.on_solid) {
            canvas_cell(canvas, column, row)->background =
                text_palette_color(canvas->palette, face.color);
        }
    }
}

static void draw_face(const Canvas *canvas, const ImageFace *listed)
{
    const int cell_width = canvas->image->width / canvas->grid.columns;
    const int cell_height = canvas->image->height / canvas->grid.rows;
    const Placed face = {
        .x = listed->x / (float)cell_width,
        .y = listed->y / (float)cell_height,
        .radius = listed->radius / (float)cell_width,
        .on_solid =
            canvas->alphabet == ALPHABET_SYMBOLS && canvas->palette->depth != COLOR_DEPTH_NONE,
        .color = grade_apply(&canvas->image->grade, listed->color),
    };
    if (face.radius < SMALLEST_RADIUS) {
        return;
    }
    const FaceStyle *style = styles;
    while (face.radius > style->radius) {
        style++;
    }
    if (!face.on_solid) {
        clear_face(canvas, face);
    }
    const Features *features = canvas->alphabet == ALPHABET_ASCII ? &style->ascii : &style->unicode;
    const uint32_t *eye = listed->eyes_shut ? features->shut_eye : features->eye;
    const int column = (int)floorf(face.x);
    const int row = (int)floorf(face.y - 0.5f * (float)style->mouth_drop);
    put_feature(canvas, face, eye, column - style->eye_offset, row);
    put_feature(canvas, face, eye, column + style->eye_offset, row);
    put_feature(canvas, face, listed->mouth_open ? features->open_mouth : features->smile, column,
                row + style->mouth_drop);
}

void faces_draw(const Canvas *canvas)
{
    for (size_t i = 0; i < canvas->image->face_count; i++) {
        draw_face(canvas, &canvas->image->faces[i]);
    }
}
