/* The colours of particles, by any channel, and the legend that explains them. Names, types and
 * kinds are categories; other numbers run along a ramp, masses by their logarithm. */
#ifndef GRAVITTY_VIEW_COLORS_H
#define GRAVITTY_VIEW_COLORS_H

#include "config/settings.h"
#include "view/channel.h"
#include "view/snapshot.h"

enum {
    PALETTE_COLORS = 89, /* A Fibonacci number, so that golden steps visit every hue. */
    CATEGORY_SLOTS = 128,
};

/* An extra column whose whole values have colours of the model's choosing, from `first` up. Values
 * beyond them take the nearest. */
typedef struct ColorScale {
    size_t column;
    double first;
    const Rgb *colors;
    size_t count;
} ColorScale;

/* The particles of one name, or of one value. */
typedef struct Category {
    const char *name; /* NULL for a value. */
    double value;
    size_t count; /* 0 in a slot that is free. */
    Rgb color;
} Category;

typedef struct Colors {
    /* The model may set these. */
    Channel channel;
    Channel stated;     /* By look.color_by. */
    Range stated_range; /* For that channel, unless it is empty. */
    size_t first_hue;
    ColorScale scales[2];
    bool same_frame; /* As was last prepared, so its categories need no counting again. */

    Rgb hues[PALETTE_COLORS];
    Rgb ramp[PALETTE_COLORS];
    Colormap colormap;           /* The ramp's. */
    float linear[UINT8_MAX + 1]; /* Light, by sRGB byte. */
    uint32_t first_star;         /* Its id. */
    BodyKind exempt;             /* The kind that keeps its own colour, whatever the others show. */

    /* Of the frame that was last prepared. */
    Range range;
    bool is_categorical;
    bool spans_decades;
    Category categories[CATEGORY_SLOTS]; /* A hash table, at most half full. */
    size_t category_count;
    bool is_counted; /* Those are the frame's, */
    size_t counted;  /* in this column. */
} Colors;

/* Finds the channel for look.color_by, whose "auto" means `automatic`. */
bool colors_start(Colors *colors, const ParticleData *data, const char *word, const char *automatic,
                  Error *error);

/* The same for colours that have been started. A word that is refused changes nothing. */
bool colors_state(Colors *colors, const ParticleData *data, const char *word, const char *automatic,
                  Error *error);

/* Measures a frame, and adds its legend. Fails when memory is short. */
bool colors_prepare(Colors *colors, const ParticleData *data, Snapshot *snapshot);

/* The colours of `count` particles of that frame, from `first` on. Any thread may call it. */
void colors_paint(const Colors *colors, const ParticleData *data, size_t first, size_t count,
                  Rgb *out);

/* The colour that a particle's row states, or else one that tells it from those with near ids. */
Rgb colors_own(const Colors *colors, const ParticleData *data, size_t i);
Rgb colors_distinct(const Colors *colors, size_t turn);

static inline LinearRgb colors_to_linear(const Colors *colors, Rgb color)
{
    return (LinearRgb){colors->linear[color.red], colors->linear[color.green],
                       colors->linear[color.blue]};
}

#endif
