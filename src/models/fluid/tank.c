#include "models/fluid/tank.h"

#include "base/portable_math.h"
#include "models/fluid/autoplay.h"
#include "models/fluid/currents.h"
#include "models/fluid/hand.h"
#include "models/fluid/tangles.h"

/* In the solver's units at the standard step. They are the same at any spacing, so a drop is
 * always a few particles across, and finer water is livelier. With much more cohesion a drop
 * sets before it is round; with much less, the curvature term boils its surface away. */
#define COHESION 0.6e-4
#define CURVATURE 5.0e-4
#define VISCOSITY 0.01

/* Any faster, in kernel radii a step, and a drop could pass through a ring. */
#define FASTEST_DRIFT 0.25f

/* These are in the scene's units. A rate is the share of the way covered in a second. */
#define FOAM_SPEED 4.0
#define FOAM_RISE_RATE 2.5
#define FOAM_FADE_RATE 1.6
#define WALL_DRAG_RATE 12.0
#define RING_DAMPING_RATE 2.0
#define SHAPE_MEMORY_STIFFNESS 30.0
#define WALL_SPEED 3.0f
#define WALL_EASING_RATE 4.0f
#define GRAVITY_EASING_RATE 6.0f
#define SWELL_EASING_RATE 1.0f
#define BLOB_GROWTH_RATE 7.0f
#define BLOB_REPULSION 150.0f
#define EVICTION_SPEED 5.0f

/* Waves come from leaning gravity to and fro. At the pool's own period, about 4.5, they would
 * grow until they hit the lid. */
#define WAVE_LEAN 0.28f
#define WAVE_PERIOD 3.3

/* A tank keeps to these shapes. The dam's holds five widths of its column, and its height. */
#define NARROWEST_ASPECT 0.3f
#define WIDEST_ASPECT 6.0f
#define DAM_NARROWEST_ASPECT 1.67f
#define DAM_WIDEST_ASPECT 3.2f

/* Among obstacles, a body swells only while it has this share of the area that it tries for. */
#define CRAMPED_SHARE 0.97f

enum {
    LONGEST_INTERVAL = 10,
    FEWEST_RING_PARTICLES = 10,
};

void tank_reshape(Tank *tank, float aspect)
{
    tank->picture_aspect = aspect;
    if (tank->fixed) {
        return;
    }
    aspect = fluid_settings(tank->scene)->layout == FLUID_DAM
                 ? clamp_float(aspect, DAM_NARROWEST_ASPECT, DAM_WIDEST_ASPECT)
                 : clamp_float(aspect, NARROWEST_ASPECT, WIDEST_ASPECT);
    tank->wanted_half_width = 0.5f * sqrtf((float)TANK_AREA * aspect);
}

static void set_half_width(Tank *tank, float half_width)
{
    tank->half_size = (vec2s){{half_width, 0.25f * (float)TANK_AREA / half_width}};
    tank->solver.rules.half_size = glms_vec2_divs(tank->half_size, tank->length_unit);
}

float tank_ring_radius(const Tank *tank, const BlobSettings *section)
{
    return (float)blob_radius_of(fluid_settings(tank->scene), section) / tank->length_unit -
           SKIN_SPACINGS * REST_SPACING;
}

static StepRules rules_for(const Tank *tank)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const TimeSettings *time = &tank->scene->time;
    const double dt = time->dt;
    const double pace = dt / STANDARD_STEP * STANDARD_SPACING / fluid->spacing;
    const float speed_limit = (float)min_double(time->speed_limit / tank->speed_unit, 1.0);
    return (StepRules){
        .top_speed = speed_limit > 0.0f ? min_float(speed_limit, FASTEST_DRIFT) : FASTEST_DRIFT,
        .cohesion = (float)(COHESION * fluid->tension * pace * pace),
        .curvature = (float)(CURVATURE * fluid->tension * pace * pace),
        .viscosity = (float)(VISCOSITY * fluid->viscosity * min_double(pace, 1.0)),
        .wall_drag = (float)(WALL_DRAG_RATE * dt),
        .foam_speed = (float)FOAM_SPEED / tank->speed_unit,
        .foam_gain = (float)(FOAM_RISE_RATE * dt),
        .foam_kept = (float)(1.0 - FOAM_FADE_RATE * dt),
        .shape_memory = (float)(SHAPE_MEMORY_STIFFNESS * dt * dt),
        .ring_damping = (float)(RING_DAMPING_RATE * dt),
    };
}

bool tank_may_be(vec2s half_size)
{
    return min_float(half_size.x, half_size.y) > 1.0f &&
           max_float(half_size.x, half_size.y) < (float)WIDEST_TANK;
}

static void set_rules(Tank *tank)
{
    const double dt = tank->scene->time.dt;
    tank->speed_unit = (float)(tank->length_unit / dt);
    tank->acceleration_unit = (float)(tank->length_unit / (dt * dt));
    tank->solver.rules = rules_for(tank);
}

/* A ring is hollow: its particles share the mass of the whole disc. */
Blob tank_make_blob(const Tank *tank, const BlobSettings *section)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const float radius = tank_ring_radius(tank, section);
    const size_t count =
        max_size((size_t)(2.0 * PI * radius / REST_SPACING) + 1, FEWEST_RING_PARTICLES);
    const double spacings = blob_radius_of(fluid, section) / fluid->spacing;
    const double mass = blob_density_of(fluid, section) * PI * spacings * spacings / (double)count;
    return (Blob){.count = (uint32_t)count, .inverse_mass = 1.0f / (float)mass, .radius = radius};
}

bool tank_follow_keys(Tank *tank)
{
    Solver *solver = &tank->solver;
    const vec2s fall = solver->rules.gravity;
    const float old_unit = tank->speed_unit;
    set_rules(tank);
    set_half_width(tank, tank->half_size.x);
    const float ratio = old_unit / tank->speed_unit;
    solver->rules.gravity = glms_vec2_scale(fall, ratio * ratio);
    Blob *blobs = solver->rings.blobs;
    for (size_t blob = 0; blob < solver->rings.count; blob++) {
        blobs[blob].inverse_mass = tank_make_blob(tank, tank->blob_sections[blob]).inverse_mass;
    }
    const Particles *particles = &solver->particles;
    for (size_t slot = 0; slot < particles->count; slot++) {
        if (category_is_ring(particles->category[slot])) {
            particles->inverse_mass[slot] =
                blobs[blob_of_category(particles->category[slot])].inverse_mass;
        }
        if (ratio != 1.0f) { /* A velocity holds the next step's fall already. */
            particles->vx[slot] = (particles->vx[slot] - fall.x) * ratio + solver->rules.gravity.x;
            particles->vy[slot] = (particles->vy[slot] - fall.y) * ratio + solver->rules.gravity.y;
        }
    }
    return tank_settle(tank);
}

bool tank_follow_obstacles(Tank *tank)
{
    Barriers *barriers = &tank->solver.barriers;
    barriers_clear(barriers);
    tank->solver.stale = true;
    if (tank->obstacles.count > 0) {
        tank->fixed = true;
        tank->wanted_half_width = tank->half_size.x;
    }
    for (size_t i = 0; i < tank->obstacles.count; i++) {
        const Region *region = &tank->obstacles.items[i].region;
        for (size_t edge = 0; edge < region_edge_count(region); edge++) {
            if (!barriers_add(barriers, tank_to_solver(tank, region->points[edge]),
                              tank_to_solver(tank, region_edge_end(region, edge)),
                              (float)region->radius / tank->length_unit)) {
                return false;
            }
        }
    }
    return true;
}

bool tank_start(Tank *tank, const ModelConfig *config)
{
    const FluidSettings *fluid = fluid_settings(config->scene);
    tank->scene = config->scene;
    tank->random.state = config->seed;
    tank->length_unit = (float)fluid->spacing / REST_SPACING;
    tank->gravity = tank->wanted_gravity = (vec2s){{0.0f, (float)-fluid->gravity}};
    tank->waves = fluid->waves;
    tank->dots = fluid->dots;
    autoplay_hush(&tank->play);

    solver_start(&tank->solver, config->compute);
    set_rules(tank);
    tank->wanted_half_width = (float)(0.5 * sections_tank_width(tank->scene));
    tank->fixed = tank->wanted_half_width > 0.0f;
    tank->has_window = config->live || tank->scene->script.take.aspect > 0.0f;
    tank_reshape(tank, config->aspect);
    set_half_width(tank, tank->wanted_half_width);
    FOR_EACH_SECTION (section, tank->scene, "obstacle") {
        const Region region = section_region(section);
        if (!obstacles_add(&tank->obstacles, section->label, &region)) {
            return false;
        }
    }
    return tank_follow_obstacles(tank);
}

bool tank_add_blob(Tank *tank, const BlobSettings *section, vec2s center, float size)
{
    Blob blob = tank_make_blob(tank, section);
    blob.radius *= size;
    tank->play.performers[tank->solver.rings.count] = (Performer){0};
    tank->blob_sections[tank->solver.rings.count] = section;
    return solver_add_blob(&tank->solver, blob, glms_vec2_divs(center, tank->length_unit));
}

bool tank_settle(Tank *tank)
{
    Solver *solver = &tank->solver;
    if (!solver_settle(solver)) {
        return false;
    }
    for (size_t blob = 0; blob < solver->rings.count; blob++) {
        tank->states[blob] = rings_measure(&solver->rings, blob, &solver->particles);
    }
    return true;
}

/* Moves a share of the way, and arrives: a value that only ever neared 0 would turn subnormal. */
static float ease(float value, float goal, float share)
{
    return fabsf(goal - value) < 1e-4f ? goal : mix_float(value, goal, share);
}

static void lean_gravity(Tank *tank, float seconds)
{
    const float share = GRAVITY_EASING_RATE * seconds;
    tank->gravity.x = ease(tank->gravity.x, tank->wanted_gravity.x, share);
    tank->gravity.y = ease(tank->gravity.y, tank->wanted_gravity.y, share);
    tank->swell = ease(tank->swell, tank->waves ? 1.0f : 0.0f, SWELL_EASING_RATE * seconds);
    const float lean =
        tank->swell * WAVE_LEAN * (float)portable_sin(2.0 * PI * tank_time(tank) / WAVE_PERIOD);
    const vec2s gravity = {
        {tank->gravity.x - lean * tank->gravity.y, tank->gravity.y + lean * tank->gravity.x}};
    tank->solver.rules.gravity = glms_vec2_divs(gravity, tank->acceleration_unit);
}

/* No wall moves faster than WALL_SPEED, the floor of a narrow tank included. */
static void move_walls(Tank *tank, float seconds)
{
    const vec2s half = tank->half_size;
    const float fastest = WALL_SPEED * min_float(half.x / half.y, 1.0f);
    const float speed = WALL_EASING_RATE * (tank->wanted_half_width - half.x);
    set_half_width(tank, half.x + clamp_float(speed, -fastest, fastest) * seconds);
}

static void swell(Tank *tank, size_t blob, float seconds)
{
    Blob *body = &tank->solver.rings.blobs[blob];
    const float rest_area = ring_rest_area(rings_get(&tank->solver.rings, blob), body->radius);
    if (tank->obstacles.count == 0 || tank->states[blob].area > CRAMPED_SHARE * rest_area) {
        body->radius = ease(body->radius, tank_ring_radius(tank, tank->blob_sections[blob]),
                            BLOB_GROWTH_RATE * seconds);
    }
}

static bool steer(Tank *tank, float seconds)
{
    Rings *rings = &tank->solver.rings;
    for (size_t blob = 0; blob < rings->count; blob++) {
        rings->blobs[blob].thrust = rings->blobs[blob].pull = (vec2s){0};
        rings->blobs[blob].pulled_at = 0;
        swell(tank, blob, seconds);
    }
    currents_drag(tank, seconds);
    lean_gravity(tank, seconds);
    autoplay_steer(tank, seconds);
    if (!hand_steer(tank, seconds) || !solver_settle(&tank->solver)) {
        return false;
    }
    tangles_undo(&tank->solver, tank->states,
                 (TangleRules){.repulsion = BLOB_REPULSION / tank->acceleration_unit,
                               .eviction = EVICTION_SPEED / tank->speed_unit});
    return true;
}

static bool take_interval(Tank *tank, size_t steps)
{
    const float dt = (float)tank->scene->time.dt;
    if (!steer(tank, (float)steps * dt)) {
        return false;
    }
    Paddle *paddle = &tank->solver.rules.paddle;
    for (size_t i = 0; i < steps; i++) {
        move_walls(tank, dt);
        paddle->position = glms_vec2_add(paddle->position, paddle->velocity);
        if (!solver_step(&tank->solver)) {
            return false;
        }
    }
    tank->model.steps += steps;
    return tank_settle(tank);
}

bool tank_advance(Tank *tank, size_t steps)
{
    /* The hand's spring is stable if it is updated about once per tick. */
    const size_t interval = (size_t)clamp_double(
        round(1.0 / (TICKS_PER_SECOND * tank->scene->time.dt)), 1.0, LONGEST_INTERVAL);
    for (size_t done = 0; done < steps; done += interval) {
        if (!take_interval(tank, min_size(interval, steps - done))) {
            return false;
        }
    }
    return true;
}
