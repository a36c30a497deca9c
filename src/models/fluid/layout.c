#include "models/fluid/layout.h"

#include "models/fluid/lattice.h"
#include "models/fluid/obstacles/clearing.h"

/* In spacings. A perfect lattice would stand balanced, and then give way all at once. */
#define LATTICE_JITTER 0.01

/* In spacings: water starts at least this far from an obstacle. */
#define OBSTACLE_MARGIN 0.4

/* Between bodies at the start, and between them and the water. */
#define BLOB_GAP 0.3f

/* With fluid.thin_out, bodies cover at most this share of the water. More jam into a lid. */
#define WIDEST_COVER 0.6f

typedef struct Rectangle {
    vec2s corner; /* The lower left. */
    vec2s size;
} Rectangle;

/* The water's height follows from its width. */
static Rectangle water_rectangle(const Tank *tank)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const float area =
        LATTICE_ROOM * (float)((double)fluid->particles * fluid->spacing * fluid->spacing);
    if (fluid->layout == FLUID_DROP) {
        const float side = sqrtf(area);
        return (Rectangle){{{-0.5f * side, -0.5f * side}}, {{side, side}}};
    }
    const float width = fluid->layout == FLUID_DAM ? sqrtf(0.5f * area) : 2.0f * tank->half_size.x;
    return (Rectangle){glms_vec2_negate(tank->half_size),
                       {{width, area > 0.0f ? area / width : 0.0f}}};
}

/* Adds a particle, unless an obstacle or a body is there. */
static bool lay_drop(Tank *tank, vec2s place)
{
    const double spacing = fluid_settings(tank->scene)->spacing;
    bool taken =
        obstacles_hold(&tank->obstacles, tank_from_stage(tank, place), OBSTACLE_MARGIN * spacing);
    for (size_t blob = 0; blob < tank->solver.rings.count; blob++) {
        taken |= glms_vec2_distance(tank_blob_center(tank, blob), place) <
                 (tank->solver.rings.blobs[blob].radius + 1.5f * SKIN_SPACINGS * REST_SPACING) *
                     tank->length_unit;
    }
    return taken || tank_add_water(tank, place, (vec2s){0});
}

static bool lay_block(Tank *tank, Rectangle block)
{
    const size_t count = fluid_settings(tank->scene)->particles;
    const float spacing = (float)fluid_settings(tank->scene)->spacing;
    const size_t columns = max_size((size_t)(block.size.x / spacing + 0.5f), 1);
    const float across = block.size.x / (float)columns;
    const float up = LATTICE_ROOM * spacing * spacing / across;
    for (size_t i = 0; i < count; i++) {
        /* A top row that is not full is spread over the whole width. */
        const size_t row = i / columns;
        const size_t in_row = min_size(count - row * columns, columns);
        const size_t column = (2 * (i % columns) + 1) * columns / (2 * in_row);
        const float jitter = (float)random_between(&tank->random, -LATTICE_JITTER, LATTICE_JITTER);
        const vec2s place = {{((float)column + 0.5f + jitter) * across, ((float)row + 0.5f) * up}};
        if (!lay_drop(tank, glms_vec2_add(block.corner, place))) {
            return false;
        }
    }
    return true;
}

static bool fill_site(void *context, PlanePoint site)
{
    Tank *tank = context;
    site.x += fluid_settings(tank->scene)->spacing *
              random_between(&tank->random, -LATTICE_JITTER, LATTICE_JITTER);
    return lay_drop(tank, tank_to_stage(tank, site));
}

/* Above a pool, and to the right of anything else. */
static Rectangle air_rectangle(const Tank *tank, Rectangle water)
{
    const vec2s far = glms_vec2_add(water.corner, water.size);
    const vec2s corner = fluid_settings(tank->scene)->layout == FLUID_POOL
                             ? (vec2s){{-tank->half_size.x, far.y}}
                             : (vec2s){{far.x, -tank->half_size.y}};
    return (Rectangle){corner, glms_vec2_sub(tank->half_size, corner)};
}

/* Each body has a stall of its own, and a random place within it. */
static bool lay_blobs(Tank *tank, Rectangle air, Error *error)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const float diameter = 2.0f * (float)fluid->blob_radius;
    const float pitch = diameter + BLOB_GAP;
    const size_t most_across = (size_t)(air.size.x / pitch);
    const size_t most = most_across * (size_t)(air.size.y / pitch);
    size_t count = fluid->blobs;
    if (fluid->thin_out) {
        const size_t afloat = (size_t)(WIDEST_COVER * 2.0f * tank->half_size.x / diameter);
        count = min_size(count, max_size(min_size(afloat, most), 1));
    }
    if (count > most) {
        return error_input(
            error,
            "%zu soft bodies of radius %g do not fit: a tank of %.1f by %.1f has "
            "room for %zu clear of the water; lower fluid.blobs or fluid.blob_radius",
            count, fluid->blob_radius, 2.0 * tank->half_size.x, 2.0 * tank->half_size.y, most);
    }
    for (size_t blob = 0; blob < count; blob++) {
        const size_t rows = divide_up(count, most_across);
        const size_t columns = divide_up(count, rows);
        const size_t row = blob / columns;
        const vec2s stall = {{air.size.x / (float)columns, air.size.y / (float)rows}};
        const float across = (float)random_between(&tank->random, 0.25, 0.75);
        const float up = (float)random_unit(&tank->random);
        const vec2s place = {
            {(float)(blob % columns) * stall.x + 0.5f * pitch + across * (stall.x - pitch),
             (float)row * stall.y + 0.5f * pitch + up * (stall.y - pitch)}};
        if (!tank_add_blob(tank, NULL, glms_vec2_add(air.corner, place), 1.0f)) {
            return error_no_memory(error);
        }
    }
    return true;
}

static bool lay_stated_blobs(Tank *tank, Error *error)
{
    FOR_EACH_SECTION (section, tank->scene, "blob") {
        const BlobSettings *blob = section->values;
        if (!tank_add_blob(tank, blob, tank_to_stage(tank, blob->center), 1.0f)) {
            return error_no_memory(error);
        }
    }
    return true;
}

bool layout_make_way(Tank *tank, Error *error)
{
    for (size_t i = 0; i < tank->obstacles.count; i++) {
        const NamedRegion *obstacle = &tank->obstacles.items[i];
        if (!clearing_move_blobs(tank, &obstacle->region)) {
            return error_input(error, "[obstacle %s] leaves a soft body no room", obstacle->name);
        }
        if (!tank_settle(tank) || !clearing_move_water(tank, &obstacle->region, 0.0)) {
            return error_no_memory(error);
        }
    }
    return true;
}

bool layout_fill(Tank *tank, Error *error)
{
    const bool stated_water = scene_next_section(tank->scene, "water", NULL) != NULL;
    const Rectangle water = water_rectangle(tank);
    const Rectangle upper_half = {{{-tank->half_size.x, 0.0f}},
                                  {{2.0f * tank->half_size.x, tank->half_size.y}}};
    const bool has_blobs =
        scene_next_section(tank->scene, "blob", NULL)
            ? lay_stated_blobs(tank, error)
            : lay_blobs(tank, stated_water ? upper_half : air_rectangle(tank, water), error);
    if (!has_blobs || !(tank_settle(tank) || error_no_memory(error)) ||
        !layout_make_way(tank, error)) {
        return false;
    }
    if (!(stated_water ? lattice_visit(tank->scene, fill_site, tank) : lay_block(tank, water)) ||
        !tank_settle(tank)) {
        return error_no_memory(error);
    }
    if (tank->solver.water_count == 0 && fluid_settings(tank->scene)->particles > 0) {
        warnings_add(tank->scene->warnings,
                     "obstacles and bodies cover all of the water; a polygon is solid unless it "
                     "has closed = off");
    }
    return true;
}
