/* What the look's keys write on a snapshot's picture, and what a model says for their sake. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_ANNOTATIONS_H
#define GRAVITTY_VIEW_SNAPSHOT_ANNOTATIONS_H

#include <cglm/types-struct.h>

#include "base/color.h"
#include "base/memory.h"
#include "base/vector.h"

enum {
    TITLE_BYTES = 1024,
    CAPTION_BYTES = 48,
    MAX_ARROWS = 400, /* Roughly. More would only hide the picture. */
    MAX_MOTIONS = 2 * MAX_ARROWS,
    MAX_PICKS = 3,
    MAX_PINS = MAX_PICKS + 1,
    MAX_RULERS = 2 * (MAX_PICKS - 1),
    MAX_READOUT_LINES = 32,
    READOUT_TEXT_BYTES = 24,
};

/* How one body moves. The vectors are in the scene's own axes and units. */
typedef struct BodyMotion {
    uint32_t id;
    vec3s position; /* These two as it is drawn. */
    float radius;
    double mass;
    Vector velocity;
    Vector force; /* If the snapshot `knows_forces`. */
} BodyMotion;

typedef LIST_OF(BodyMotion) BodyMotionList;

/* Whether this body is among the few of `count` whose motion is shown. It stays so from tick to
 * tick, and the golden ratio spreads the choice evenly over the ids. */
static inline bool motion_is_shown(uint32_t id, size_t count)
{
    return (uint64_t)(id * 0x9E3779B9U) * count < (uint64_t)MAX_ARROWS << 32;
}

typedef struct Arrow {
    vec3s position; /* Of the body, */
    float radius;   /* at whose rim it begins. */
    vec3s extent;
} Arrow;

typedef struct Plot {
    LIST_OF(vec2s) points; /* From 0 to 1, rightwards and upwards. With none there is no plot. */
    char heading[CAPTION_BYTES];
    char low[CAPTION_BYTES]; /* The values at 0 and 1. */
    char high[CAPTION_BYTES];
} Plot;

/* A ring round a body. */
typedef struct Pin {
    vec3s position;
    float radius;
    char letter; /* Of a picked body; NUL for the one that is pointed at. */
} Pin;

/* Half of the line between two picked bodies, from the rim of one. */
typedef struct Ruler {
    vec3s from;
    float radius;
    vec3s to;
} Ruler;

typedef struct ReadoutLine {
    char name[READOUT_TEXT_BYTES];
    char value[READOUT_TEXT_BYTES];
} ReadoutLine;

typedef struct Readout {
    Pin pins[MAX_PINS];
    size_t pin_count;
    Ruler rulers[MAX_RULERS];
    size_t ruler_count;
    ReadoutLine lines[MAX_READOUT_LINES];
    size_t line_count;
    size_t pick_lines; /* So many tell of the picks, and the rest of one body's columns. */
} Readout;

/* Where a frame is in its recording. */
typedef struct Timeline {
    bool is_shown;
    float share;
    float frames; /* In all; an estimate until the end has been seen. */
    char time[CAPTION_BYTES];
} Timeline;

/* Empty text is not shown. */
typedef struct Annotations {
    char title[TITLE_BYTES];
    char clock[CAPTION_BYTES];
    Plot plot;
    LIST_OF(Arrow) arrows;
    LinearRgb arrow_color;
    Readout readout;
    Timeline timeline;
    bool has_axes;
} Annotations;

#define FOR_EACH_ANNOTATIONS_LIST(apply) \
    apply(annotations.plot.points);      \
    apply(annotations.arrows)

#endif
