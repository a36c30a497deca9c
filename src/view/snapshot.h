/* What there is to see at one tick. A model fills it; the renderer and the outputs read it, and
 * know nothing else of the model. All zeros is an empty snapshot, and its lists keep their room
 * when it is filled again. Text in it is borrowed from the model or its scene.
 *
 * The picture is in stage units, not the scene's own: a model shifts, turns and scales its world
 * so that z is up and what matters lies within about STAGE_RADIUS of the origin. Floats are then
 * enough, whether the data is in metres or parsecs. Every number in it is finite. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_H
#define GRAVITTY_VIEW_SNAPSHOT_H

#include <stdbool.h>
#include <stdint.h>

#include <cglm/types-struct.h>

#include "base/body_kind.h"
#include "base/color.h"
#include "base/memory.h"
#include "view/snapshot_annotations.h"
#include "view/snapshot_globes.h"
#include "view/snapshot_liquid.h"
#include "view/snapshot_meshes.h"
#include "view/snapshot_placement.h"
#include "view/snapshot_sprites.h"
#include "view/snapshot_sticks.h"

#define STAGE_RADIUS 20.0f
#define SLOT_HIDDEN UINT32_MAX

enum {
    TICKS_PER_SECOND = 60,
    MAX_WELL_SOURCES = 256,
    MAX_LIGHTS = 4,
    MAX_LABELS = 256, /* More would only hide the picture. */
    MAX_MEASURES = 8,
    MAX_BOX_CORNERS = 8,
    STATUS_BYTES = 96,
    LEGEND_TEXT_BYTES = 32,
    LEGEND_WORD_BYTES = 64,
};

/* The parts cost time to fill, so a caller asks for those it will read. */
typedef enum SnapshotParts {
    SNAPSHOT_PICTURE = 1 << 0,
    SNAPSHOT_RECORDS = 1 << 1,
    SNAPSHOT_MEASURES = 1 << 2,
    SNAPSHOT_MOTIONS = 1 << 3,
    SNAPSHOT_FORCES = 1 << 4, /* In the motions, if the model knows them. */
    /* The other parts hold only what the select keys show, and the picture has its readout. */
    SNAPSHOT_SELECTED = 1 << 5,
} SnapshotParts;

/* A line of sight in stage units. `direction` has length 1. */
typedef struct Ray {
    vec3s origin;
    vec3s direction;
} Ray;

typedef enum StageShape {
    STAGE_DISC,  /* Spread about the xy plane: seen from above, at a slant. */
    STAGE_BALL,  /* As deep as it is wide: all of it is kept in view. */
    STAGE_SHEET, /* In the xy plane, seen square on with y up. `extent` is kept in view. */
    STAGE_TANK, /* The same, but `extent` fills the window, and drags and arrows go to the model. */
} StageShape;

/* What a camera should show when nobody steers it. A model moves it smoothly, if at all. */
typedef struct Framing {
    StageShape shape;
    vec3s center;
    float radius;
    vec2s extent; /* Half the width and height of a sheet or tank. */
    float turn;   /* Radians about z by which the camera has drifted so far. */
} Framing;

typedef enum Surface {
    SURFACE_PLANET, /* Lit; casts and takes shadows. */
    SURFACE_STAR,   /* Unlit and glowing; `color` is that of its bright patches. */
    SURFACE_PLAIN,  /* Lit, in one even colour, with no shadows: an atom, a hard disc. */
    SURFACE_SPARK,  /* One of a great many points of light, which add up. */
} Surface;

typedef struct Sphere {
    vec3s center;
    float radius; /* The renderer enlarges one that would be too small to see. */
    LinearRgb color;
    Surface surface;
    uint32_t id; /* The same from tick to tick. */
} Sphere;

typedef struct Light {
    vec3s position;
    LinearRgb color;
} Light;

/* A mass that sinks the well grid. The weights of all of them add up to 1. */
typedef struct WellSource {
    vec3s position;
    float weight;
} WellSource;

/* A body's recent path: `count` of the snapshot's trail points, oldest first. */
typedef struct Trail {
    uint32_t first;
    uint32_t count;
    LinearRgb color;
    bool guide; /* Not a path but an aiming line: drawn even when trails are off. */
} Trail;

/* A straight line that is always drawn: a graph's edge, the side of a box. */
typedef struct Wire {
    vec3s from;
    vec3s to;
    LinearRgb color;
    float opacity;
} Wire;

/* The particles that have one name or one value in a column. */
typedef struct LegendCategory {
    char word[LEGEND_WORD_BYTES]; /* The column's; "" for no category. */
    size_t column;
    const char *name; /* NULL for a number. */
    double value;
} LegendCategory;

/* A line of the key to the colours. One with no swatch is a heading. */
typedef struct LegendRow {
    bool has_swatch;
    LinearRgb color;
    char text[LEGEND_TEXT_BYTES];
    LegendCategory category;
    bool hidden; /* By select.where. */
} LegendRow;

typedef struct OptionalId {
    bool is_set;
    uint32_t id;
} OptionalId;

/* Where the body that the camera follows is, or would be if it were shown. */
typedef struct FollowedBody {
    OptionalId body;
    vec3s center;
    float radius;
} FollowedBody;

/* A name beside a body of this radius. Where two would overlap, the earlier is shown. */
typedef struct Label {
    vec3s position;
    float radius;
    LinearRgb color;
    const char *text;
} Label;

/* One row of the csv format, in the scene's own units. */
typedef struct BodyRecord {
    uint32_t id;
    uint32_t id_high; /* The rest of a file's id of 64 bits. */
    uint32_t index;   /* Among the model's particles. */
    uint32_t group;
    BodyKind kind;
    bool fixed;
    bool has_color; /* Its own, which `w` keeps. */
    Rgb color;
    const char *name; /* "" when it has none. */
    double position[3];
    double velocity[3];
    double mass;
    double radius;
} BodyRecord;

static inline uint64_t record_id(const BodyRecord *record)
{
    return (uint64_t)record->id_high << 32 | record->id;
}

/* A column that a model adds to --stats. */
typedef struct Measure {
    const char *column;
    double value;
} Measure;

typedef LIST_OF(Sphere) SphereList;
typedef LIST_OF(Light) LightList;
typedef LIST_OF(WellSource) WellSourceList;
typedef LIST_OF(Trail) TrailList;
typedef LIST_OF(vec3s) PointList;
typedef LIST_OF(Label) LabelList;
typedef LIST_OF(Wire) WireList;
typedef LIST_OF(LegendRow) LegendRowList;
typedef LIST_OF(double) ExtraList;
typedef LIST_OF(BodyRecord) BodyRecordList;

typedef struct Snapshot {
    /* Always filled. */
    uint64_t tick;
    double time; /* In the scene's units; 0 at tick 0. */
    size_t body_count;
    char status[STATUS_BYTES]; /* The model's part of the status line. */

    /* For the model to read as it fills: look.colormap, and for each of its particles the place
     * among those that are shown, or SLOT_HIDDEN. NULL if all are, and after the fill. */
    unsigned colormap;
    const uint32_t *slots;

    /* SNAPSHOT_SELECTED */
    bool is_selected;   /* Some key may hide bodies, */
    size_t shown_count; /* and so many are left. */
    FollowedBody followed;

    /* SNAPSHOT_PICTURE */
    Framing framing;
    StagePlacement placement;
    SphereList spheres;
    size_t particle_spheres; /* During the fill, so many are the particles', one for each. */
    /* By id: the body that it merged into, or itself. An id past the end has not merged. */
    LIST_OF(uint32_t) absorbers;
    LightList lights;     /* Brightest first. With none, the light comes from beside the camera. */
    WellSourceList wells; /* With none there is no grid. It spans STAGE_RADIUS. */
    TrailList trails;
    PointList trail_points;
    GlobeList globes;
    LabelList labels;
    WireList wires;
    LegendRowList legend;
    Sticks sticks;
    Sprites sprites;
    Meshes meshes;
    Liquid liquid;
    Annotations annotations; /* A model sets only the clock, and need not. */

    /* SNAPSHOT_MOTIONS: of the bodies for which motion_is_shown. Their places need the picture. */
    BodyMotionList motions;
    Vector motion_axes[3]; /* The stage's, in the scene; all zeros if they are the same. */
    bool knows_forces;

    /* SNAPSHOT_RECORDS, in id order */
    BodyRecordList records;
    const char *const *extra_columns; /* What the model adds to the csv format. */
    size_t extra_count;
    ExtraList extras; /* `extra_count` values for each record. */
    LIST_OF(const char *)
    extra_texts; /* None, or as many: each stands for its value, or is NULL. */

    /* SNAPSHOT_MEASURES; the same columns at every tick */
    double energy;
    double drift; /* See drift.h. */
    Measure measures[MAX_MEASURES];
    size_t measure_count;
} Snapshot;

/* The index that a particle's sphere or sprite will have once the hidden ones are taken out. */
static inline uint32_t snapshot_slot(const Snapshot *snapshot, size_t particle)
{
    return snapshot->slots ? snapshot->slots[particle] : (uint32_t)particle;
}

static inline bool snapshot_shows(const Snapshot *snapshot, size_t particle)
{
    return snapshot_slot(snapshot, particle) != SLOT_HIDDEN;
}

/* A plot is at the bottom left, except in a tank, where it would hide the water. */
static inline bool snapshot_plots_above(const Snapshot *snapshot)
{
    return snapshot->framing.shape == STAGE_TANK;
}

/* Empties the snapshot and keeps its room. */
void snapshot_clear(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* Such as "t = 27.30 d". `unit` may be "". */
void snapshot_set_clock(Snapshot *snapshot, double time, const char *unit);

/* These fail when memory is short. */
bool snapshot_add_motion(Snapshot *snapshot, BodyMotion motion);
bool snapshot_add_guide(Snapshot *snapshot, vec3s from, vec3s to, LinearRgb color);

#endif
