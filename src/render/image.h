/* A picture, and what an output asks of one. The renderer fills it; the outputs read it. */
#ifndef GRAVITTY_RENDER_IMAGE_H
#define GRAVITTY_RENDER_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/grade.h"

/* In sixel each shade is another pass along the band, so flat tones save most of the bytes. */
typedef enum Shading {
    SHADING_SMOOTH,
    SHADING_TWO_TONE, /* Hard edges, a lit and a dark side, and no glow round particles. */
    SHADING_FLAT,     /* Small bodies have one tone, and surfaces little texture. */
} Shading;

/* What an output needs for the picture to read well in its medium. Zero asks for the default in
 * every field but the size. Lengths are in pixel widths. */
typedef struct ImageSpec {
    int width;
    int height;
    float pixel_aspect; /* A pixel's height over its width. */

    Shading shading;

    Rgb backdrop;    /* What a clear background lets through. */
    bool keep_alpha; /* Do not blend over the backdrop: give straight alpha. */

    float smallest_radius; /* No body is drawn smaller. */
    float line_width;      /* Of the grid and the trails. */
    float grid_spacing;    /* Thin the grid out until its lines are about this far apart. */
    int line_levels;       /* Round the lines' opacity to this many levels, to save bytes. */
    bool still_surfaces;   /* For the same reason, planets do not turn and stars do not churn. */

    bool want_layers;    /* Fill Image.layers. */
    bool labels_as_text; /* List the labels and the arrows in the Image instead of drawing them,
                          * and leave the legend and the other annotations to the output. */

    /* For a medium of glyphs, which has better shapes for small things than pixels would give. */
    float mark_radius;  /* List a body up to this size in Image.marks instead of drawing it, */
    size_t max_marks;   /* unless there are more bodies than this. */
    float face_radius;  /* List the face of a soft body up to this size in Image.faces. */
    float stick_radius; /* Draw a thinner stick as a line. */
    bool want_species;  /* Sort the bodies by colour, to give each sort its own glyph. */
    bool crisp;         /* Keep the glow narrow, and raise the haze's local contrast. */
} ImageSpec;

/* sRGB. Alpha says how much of the pixel is picture and how much is background. Unless the spec
 * says keep_alpha, the colour is already blended over the background. */
typedef struct Pixel {
    uint8_t red, green, blue, alpha;
} Pixel;

/* What mostly covers a pixel, for outputs that draw each kind of thing in its own way. */
typedef enum Layer {
    LAYER_EMPTY, /* Background, perhaps with a halo over it. */
    LAYER_GRID,
    LAYER_LINE, /* A trail or another stroke that means something. */
    LAYER_HAZE, /* Summed light: its brightness is all that there is to see. */
    LAYER_LIQUID,
    LAYER_FOAM,
    LAYER_BODY,
    LAYER_GLOWING, /* A body that shines. */
} Layer;

typedef struct ImageLabel {
    int x; /* The middle of its left end. */
    int y;
    Rgb color;
    const char *text;
} ImageLabel;

enum {
    MAX_SPECIES = 12
};

/* A small body that was not drawn. */
typedef struct ImageMark {
    float x, y;
    float radius;
    float nearness;   /* 1 / depth. */
    float brightness; /* Less than 1 on the far side of a crowd. */
    uint32_t index;   /* Among the snapshot's spheres, and then its sprites. */
    Rgb color;
    uint8_t species;
    char letters[2]; /* Of an atom in a skeletal formula, padded with NULs. */
    bool hidden;     /* By something that was drawn. */
} ImageMark;

/* The face of a soft body that was drawn without it. */
typedef struct ImageFace {
    float x, y;
    float radius;
    Rgb color;
    bool eyes_shut;
    bool mouth_open;
} ImageFace;

/* From a body's rim. */
typedef struct ImageArrow {
    float x, y;
    float dx, dy;
} ImageArrow;

/* The readout's marks and the axes, as they are seen. */
typedef struct ImagePin {
    float x, y;
    float radius;
    char letter;
} ImagePin;

typedef struct ImageAxis {
    float dx, dy; /* Rightwards and downwards; at most 1 long. */
    char letter;
    Rgb color;
} ImageAxis;

enum {
    MAX_IMAGE_PINS = 4
};

typedef struct ImageAids {
    ImagePin pins[MAX_IMAGE_PINS];
    size_t pin_count;
    ImageArrow rulers[MAX_IMAGE_PINS];
    size_t ruler_count;
    ImageAxis axes[3]; /* From far to near. */
    size_t axis_count;
} ImageAids;

/* In widths and heights of the picture. All zeros is nowhere. */
typedef struct Hotspot {
    float left, top, right, bottom;
} Hotspot;

/* What can be clicked. */
typedef struct Hotspots {
    Hotspot legend;
    size_t legend_rows; /* Of equal height. */
    Hotspot timeline;
} Hotspots;

typedef struct Image {
    int width;
    int height;
    Pixel *pixels;   /* Rows from the top, with no gaps, and SIMD_MAX_LANES spare at the end. */
    uint8_t *layers; /* A Layer for each pixel, or NULL. */
    Rgb background;  /* The colour of a pixel whose alpha is 0. */
    bool clear;      /* That colour is the backdrop's: the scene did not ask for it. */
    /* The pixels have been through the grade, but no colour in the lists or the snapshot has. */
    Grade grade;
    float fade;               /* What is left for an output of text to do; as in Look. */
    const ImageLabel *labels; /* Most important first. */
    size_t label_count;
    bool legend_hidden;
    ImageAids aids;
    Hotspots hotspots; /* Unless the labels are left to the output. */
    const ImageArrow *arrows;
    size_t arrow_count;
    const ImageMark *marks; /* From far to near. */
    size_t mark_count;
    bool skeletal; /* The marks are letters, and the lines between them bonds. */
    const ImageFace *faces;
    size_t face_count;
    /* For each pixel, the species of the body there, as render/species.h counts them. NULL unless
     * it was asked for and the bodies are of several. */
    uint8_t *species;
} Image;

/* The width over the height of the picture as it is seen. */
static inline float image_spec_aspect(const ImageSpec *spec)
{
    const float pixel_aspect = spec->pixel_aspect > 0.0f ? spec->pixel_aspect : 1.0f;
    return (float)spec->width / ((float)spec->height * pixel_aspect);
}

#endif
