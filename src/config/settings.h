/* The values of the scene keys that several models read, one struct per section. */
#ifndef GRAVITTY_CONFIG_SETTINGS_H
#define GRAVITTY_CONFIG_SETTINGS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/color.h"

/* Each has a `name_integrator` (physics/integrators/integrator.h). */
/* clang-format off */
#define FOR_EACH_INTEGRATOR(row)       \
    row(INTEGRATOR_EULER, euler)       \
    row(INTEGRATOR_VERLET, verlet)     \
    row(INTEGRATOR_RADAU, radau)       \
    row(INTEGRATOR_HERMITE, hermite)

/* Each has a `name_solver` (physics/attraction/solver.h). */
#define FOR_EACH_SOLVER(row) row(SOLVER_DIRECT, direct) row(SOLVER_TREE, tree) row(SOLVER_GPU, gpu)
/* clang-format on */

#define ROW_KIND(kind, name) kind,
#define ROW_NAME(kind, name) #name,
typedef enum IntegratorKind {
    INTEGRATOR_AUTO,
    FOR_EACH_INTEGRATOR(ROW_KIND)
} IntegratorKind;

typedef enum Precision {
    PRECISION_SINGLE,
    PRECISION_DOUBLE,
} Precision;

/* Wide enough for atoms and for galaxies in SI units, yet their squares are far from overflow. */
#define SMALLEST_STEP 1e-100
#define LARGEST_STEP 1e100

typedef struct TimeSettings {
    double dt;
    size_t substeps;
    size_t warmup;
    IntegratorKind integrator;
    double speed_limit; /* 0: none. */
    Precision precision;
} TimeSettings;

typedef enum BackgroundKind {
    BACKGROUND_AUTO, /* The theme's. */
    BACKGROUND_CLEAR,
    BACKGROUND_COLOR,
} BackgroundKind;

typedef struct Background {
    BackgroundKind kind;
    Rgb color;
} Background;

/* Each has a row of colours in view/theme.c. */
/* clang-format off */
#define FOR_EACH_THEME(row)      \
    row(THEME_DEFAULT, default)  \
    row(THEME_DUSK, dusk)        \
    row(THEME_NEON, neon)        \
    row(THEME_EMBER, ember)      \
    row(THEME_FROST, frost)      \
    row(THEME_PAPER, paper)      \
    row(THEME_TERMINAL, terminal)
/* clang-format on */

typedef enum ThemeChoice {
    FOR_EACH_THEME(ROW_KIND) THEME_COUNT
} ThemeChoice;

enum {
    SETTING_WORD_BYTES = 64,
    SETTING_TEXT_BYTES = 1024,
};

/* An index into plot_columns (models/registry.h). The models' own come after these. */
typedef enum PlotColumn {
    PLOT_NONE,
    PLOT_BODIES,
    PLOT_ENERGY,
    PLOT_DRIFT,
    MAX_PLOT_COLUMNS = 22,
} PlotColumn;

typedef enum ArrowChoice {
    ARROWS_NONE,
    ARROWS_VELOCITY,
    ARROWS_FORCE,
} ArrowChoice;

typedef enum Colormap {
    COLORMAP_AUTO,
    COLORMAP_VIRIDIS,
    COLORMAP_PLASMA,
    COLORMAP_INFERNO,
    COLORMAP_MAGMA,
    COLORMAP_CIVIDIS,
    COLORMAP_COOLWARM,
    COLORMAP_COUNT,
} Colormap;

/* Auto is on for a recording that plays live. */
typedef enum AidChoice {
    AID_AUTO,
    AID_ON,
    AID_OFF,
} AidChoice;

typedef enum BondChoice {
    BONDS_AUTO,
    BONDS_ON,
    BONDS_OFF,
} BondChoice;

typedef struct LookSettings {
    bool bloom;
    bool grid;
    bool shadows;
    bool trails;
    bool labels;
    bool stars;
    ThemeChoice theme;
    Background background;
    char color_by[SETTING_WORD_BYTES]; /* The model says which words it knows. */
    char title[SETTING_TEXT_BYTES];
    bool clock;
    PlotColumn plot;
    ArrowChoice arrows;
    Colormap colormap;
    AidChoice axes;
    AidChoice timeline;
    BondChoice bonds;
} LookSettings;

/* The side that is cut away. */
typedef enum CutChoice {
    CUT_NONE,
    CUT_X,
    CUT_Y,
    CUT_Z,
    CUT_MINUS_X,
    CUT_MINUS_Y,
    CUT_MINUS_Z,
    CUT_SIGHT,
} CutChoice;

typedef struct SelectSettings {
    char where[SETTING_TEXT_BYTES];
    CutChoice cut;
    double position; /* NaN is auto. */
    double thickness;
    char pick[SETTING_WORD_BYTES];
} SelectSettings;

typedef enum SixelEncoderChoice {
    SIXEL_ENCODER_AUTO,
    SIXEL_ENCODER_LIBSIXEL,
    SIXEL_ENCODER_LIVE,
} SixelEncoderChoice;

typedef enum SymbolsChoice {
    SYMBOLS_AUTO,
    SYMBOLS_QUADRANTS,
    SYMBOLS_SEXTANTS,
    SYMBOLS_OCTANTS,
} SymbolsChoice;

typedef enum CameraMode {
    CAMERA_POINTER,
    CAMERA_ORBIT,
} CameraMode;

/* The axis from which the camera looks. */
typedef enum CameraView {
    VIEW_AUTO,
    VIEW_X,
    VIEW_Y,
    VIEW_Z,
    VIEW_MINUS_X,
    VIEW_MINUS_Y,
    VIEW_MINUS_Z,
} CameraView;

typedef enum Projection {
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHOGRAPHIC,
} Projection;

/* Angles are in degrees, and NaN is auto. */
typedef struct CameraSettings {
    CameraMode mode;
    CameraView view;
    Projection projection;
    double azimuth;
    double elevation;
    double roll;
    double zoom;
    double spin;
    double target[3];
    double pan[2]; /* In framing radii, rightwards and upwards. */
    double pointer[2];
    char follow[SETTING_WORD_BYTES];
} CameraSettings;

typedef enum GravityLaw {
    GRAVITY_SHIFTED,
    GRAVITY_NEWTON,
} GravityLaw;

typedef enum GravitySolver {
    SOLVER_AUTO,
    FOR_EACH_SOLVER(ROW_KIND)
} GravitySolver;

typedef struct GravitySettings {
    double constant; /* gravity.G */
    GravityLaw law;
    double shift;
    double softening;
    GravitySolver solver;
    double theta;
    char device[SETTING_TEXT_BYTES];
    bool softened; /* The softening is the program's own choice, and not 0. */
} GravitySettings;

/* time.integrator=auto takes each for up to this many bodies with mass. */
enum {
    RADAU_MAX_BODIES = 50,
    HERMITE_MAX_BODIES = 5000,
};

/* Whether `auto` leaves the forces to the tree or the GPU, and so to a shared step. */
static inline bool gravity_needs_tree(const GravitySettings *gravity, size_t massive)
{
    return gravity->solver == SOLVER_AUTO ? massive > HERMITE_MAX_BODIES
                                          : gravity->solver != SOLVER_DIRECT;
}

#endif
