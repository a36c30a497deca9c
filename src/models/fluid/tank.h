/* The fluid model's state: the solver, and all that acts on it from outside. Beyond the solver
 * lengths and times are the scene's, with the origin still in the middle of the tank.
 *
 * A tick is taken in intervals of a few steps. Before each, the hand, the bodies' own play and the
 * rules against tangling decide what pushes on what. The solver is settled between calls. */
#ifndef GRAVITTY_MODELS_FLUID_TANK_H
#define GRAVITTY_MODELS_FLUID_TANK_H

#include "base/random.h"
#include "models/fluid/obstacles/obstacles.h"
#include "models/fluid/solver.h"
#include "models/model.h"
#include "view/particle_view.h"

/* The water stays this many spacings from a ring, less its own half: the body reaches that far. */
#define SKIN_SPACINGS 0.6f

#define FULLEST_SHARE 0.8

typedef enum HandMode {
    HAND_IDLE,
    HAND_HOLDING,
    HAND_STIRRING,
    HAND_POURING,
} HandMode;

typedef struct Hand {
    HandMode mode;
    vec2s pointer;
    vec2s position; /* It follows the pointer, which moves in jumps, smoothly. */
    vec2s velocity;
    float time_left; /* Until it lets go; infinite while a button is down. */
    float time_in_use;
    size_t blob;   /* The one it holds, */
    vec2s offset;  /* and where that one's centre belongs, from the hand. */
    float outflow; /* The length of stream that has left the spout and is not yet particles. */
} Hand;

typedef enum PenMode {
    PEN_UP,
    PEN_DRAWING,
    PEN_ERASING,
} PenMode;

/* Its places are in the tank's coordinates. */
typedef struct WallPen {
    bool chosen; /* The mouse works the pen, and not the hand. */
    PenMode mode;
    PlanePoint pointer;
    PlanePoint tip;   /* It trails the pointer. */
    PlanePoint first; /* The ends of the wall so far. */
    PlanePoint last;
    bool joined; /* That wall is the newest obstacle. */
} WallPen;

typedef enum Stunt {
    STUNT_NONE,
    STUNT_DIVE,
    STUNT_LEAP,
} Stunt;

typedef struct Performer {
    Stunt stunt;
    float time_left;
    float heading; /* Sideways, from -1 to 1. */
} Performer;

typedef struct Autoplay {
    Performer performers[MAX_BLOBS];
    float pause; /* Until the next stunt. */
    size_t star; /* The last to perform, whom the rest watch. */
} Autoplay;

typedef struct Tank {
    Model model;
    const Scene *scene;
    Solver solver;
    Random random;
    ParticleView view; /* Of the particles as dots. */
    DataFrame *dot_columns;
    size_t first_color; /* Of the soft bodies. */

    /* One of the solver's units, in the scene's. */
    float length_unit;
    float speed_unit;
    float acceleration_unit;

    vec2s half_size;
    float wanted_half_width;
    bool fixed;      /* Things have been placed in it, so it no longer follows the window. */
    bool has_window; /* A live one, or that of a take. A saved tank fits itself to no other. */
    float picture_aspect;
    vec2s gravity;
    vec2s wanted_gravity;
    float swell; /* From 0 to 1: how hard the tank rocks. */
    bool waves;
    bool dots;
    bool touched; /* The user has found the mouse, and needs no hint. */

    RingState states[MAX_BLOBS];                  /* In the solver's units, as of the last step. */
    const BlobSettings *blob_sections[MAX_BLOBS]; /* NULL for a body that has none. */
    Obstacles obstacles;
    Hand hand;
    WallPen pen;
    Autoplay play;
    uint64_t full_until; /* The tick until which the status line says that there is no room. */
} Tank;

/* Makes an empty tank. All of these are false when memory is short. */
bool tank_start(Tank *tank, const ModelConfig *config);
bool tank_advance(Tank *tank, size_t steps);

/* Brings the units, the rules and the bodies' masses into line with the scene's keys. */
bool tank_follow_keys(Tank *tank);

/* Call it after changing the obstacles, and then settle. */
bool tank_follow_obstacles(Tank *tank);

/* Whether some window would give a tank of that size. */
bool tank_may_be(vec2s half_size);

extern const Binding fluid_bindings[];
void fluid_transfer(Model *model, StateFile *file);
void fluid_print_resumed(const Model *model, const Scene *resumed, Buffer *text);

/* Call it after adding or removing anything. */
bool tank_settle(Tank *tank);

/* A body's ring when it is full grown, in the solver's units. `section` may be NULL. */
float tank_ring_radius(const Tank *tank, const BlobSettings *section);
Blob tank_make_blob(const Tank *tank, const BlobSettings *section);

/* A new body has this share of its radius, and swells to the whole. */
bool tank_add_blob(Tank *tank, const BlobSettings *section, vec2s center, float size);

static inline float tank_blob_radius(const Tank *tank, size_t blob)
{
    return (float)blob_radius_of(fluid_settings(tank->scene), tank->blob_sections[blob]);
}

/* Between the tank's coordinates, which start at its lower left corner, and the other two. */
static inline vec2s tank_to_stage(const Tank *tank, PlanePoint point)
{
    return (vec2s){{(float)(point.x - tank->half_size.x), (float)(point.y - tank->half_size.y)}};
}

static inline PlanePoint tank_from_stage(const Tank *tank, vec2s point)
{
    return (PlanePoint){(double)point.x + tank->half_size.x, (double)point.y + tank->half_size.y};
}

static inline vec2s tank_to_solver(const Tank *tank, PlanePoint point)
{
    return glms_vec2_divs(tank_to_stage(tank, point), tank->length_unit);
}

static inline PlanePoint tank_from_solver(const Tank *tank, vec2s point)
{
    return tank_from_stage(tank, glms_vec2_scale(point, tank->length_unit));
}

static inline bool tank_add_water(Tank *tank, vec2s position, vec2s velocity)
{
    return solver_add_water(&tank->solver, glms_vec2_divs(position, tank->length_unit),
                            glms_vec2_divs(velocity, tank->speed_unit));
}

/* Whether that much more water and that many more bodies would still leave room to play. */
static inline bool tank_has_room(const Tank *tank, size_t water, size_t blobs)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    water += tank->solver.water_count;
    double filled = (double)water * fluid->spacing * fluid->spacing +
                    (double)blobs * PI * fluid->blob_radius * fluid->blob_radius;
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        filled += PI * tank_blob_radius(tank, blob) * tank_blob_radius(tank, blob);
    }
    return water <= 2 * (size_t)MAX_FLUID_PARTICLES &&
           tank->solver.rings.count + blobs <= MAX_BLOBS && filled <= FULLEST_SHARE * TANK_AREA;
}

/* Sets the walls moving towards the shape that best fills a picture of this one. */
void tank_reshape(Tank *tank, float aspect);

/* The nearest place to `point` that is `margin` from every wall. */
static inline vec2s tank_confine(const Tank *tank, vec2s point, float margin)
{
    const vec2s reach = glms_vec2_subs(tank->half_size, margin);
    return (vec2s){
        {clamp_float(point.x, -reach.x, reach.x), clamp_float(point.y, -reach.y, reach.y)}};
}

static inline double tank_time(const Tank *tank)
{
    return model_time(&tank->model, tank->scene);
}

/* Records list the water, and then each ring in turn. */
static inline size_t tank_record_id(const Tank *tank, size_t slot)
{
    const Particles *particles = &tank->solver.particles;
    return particles->id[slot] +
           (category_is_ring(particles->category[slot]) ? tank->solver.water_count : 0);
}

static inline vec2s tank_blob_center(const Tank *tank, size_t blob)
{
    return glms_vec2_scale(tank->states[blob].center, tank->length_unit);
}

static inline vec2s tank_blob_velocity(const Tank *tank, size_t blob)
{
    return glms_vec2_scale(tank->states[blob].velocity, tank->speed_unit);
}

/* `vector`, shortened to `longest` if it is longer. */
static inline vec2s limit_length(vec2s vector, float longest)
{
    const float length = glms_vec2_norm(vector);
    return length > longest ? glms_vec2_scale(vector, longest / length) : vector;
}

#endif
