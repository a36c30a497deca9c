#include "models/fluid/layout.h"

/* A square lattice at the rest spacing is a little denser than the rest density, by the kernel's
 * measure, and would spring apart. A particle starts with this much more room. */
#define LATTICE_ROOM 1.02f

/* In spacings. A perfect lattice would stand balanced, and then give way all at once. */
#define LATTICE_JITTER 0.01

/* Between bodies at the start, and between them and the water. */
#define BLOB_GAP 0.3f

/* With fluid.thin_out, bodies cover at most this share of the water. More jam into a lid. */
#define WIDEST_COVER 0.6f

typedef struct Region {
    vec2s corner; /* The lower left. */
    vec2s size;
} Region;

/* The water's height follows from its width. */
static Region water_region(const Tank *tank)
{
    const FluidSettings *fluid = fluid_settings(tank->scene);
    const float area =
        LATTICE_ROOM * (float)((double)fluid->particles * fluid->spacing * fluid->spacing);
    if (fluid->layout == FLUID_DROP) {
        const float side = sqrtf(area);
        return (Region){{{-0.5f * side, -0.5f * side}}, {{side, side}}};
    }
    const float width = fluid->layout == FLUID_DAM ? sqrtf(0.5f * area) : 2.0f * tank->half_size.x;
    return (Region){glms_vec2_negate(tank->half_size),
                    {{width, area > 0.0f ? area / width : 0.0f}}};
}

static bool lay_water(Tank *tank, Region region)
{
    const size_t count = fluid_settings(tank->scene)->particles;
    const float spacing = (float)fluid_settings(tank->scene)->spacing;
    const size_t columns = max_size((size_t)(region.size.x / spacing + 0.5f), 1);
    const float across = region.size.x / (float)columns;
    const float up = LATTICE_ROOM * spacing * spacing / across;
    for (size_t i = 0; i < count; i++) {
        /* A top row that is not full is spread over the whole width. */
        const size_t row = i / columns;
        const size_t in_row = min_size(count - row * columns, columns);
        const size_t column = (2 * (i % columns) + 1) * columns / (2 * in_row);
        const float jitter = (float)random_between(&tank->random, -LATTICE_JITTER, LATTICE_JITTER);
        const vec2s place = {{((float)column + 0.5f + jitter) * across, ((float)row + 0.5f) * up}};
        if (!tank_add_water(tank, glms_vec2_add(region.corner, place), (vec2s){0})) {
            return false;
        }
    }
    return true;
}

/* Above a pool, and to the right of anything else. */
static Region air_region(const Tank *tank, Region water)
{
    const vec2s far = glms_vec2_add(water.corner, water.size);
    const vec2s corner = fluid_settings(tank->scene)->layout == FLUID_POOL
                             ? (vec2s){{-tank->half_size.x, far.y}}
                             : (vec2s){{far.x, -tank->half_size.y}};
    return (Region){corner, glms_vec2_sub(tank->half_size, corner)};
}

/* Each body has a stall of its own, and a random place within it. */
static bool lay_blobs(Tank *tank, Region air, Error *error)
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
        if (!tank_add_blob(tank, glms_vec2_add(air.corner, place), 1.0f)) {
            return error_no_memory(error);
        }
    }
    return true;
}

bool layout_fill(Tank *tank, Error *error)
{
    const Region water = water_region(tank);
    return lay_blobs(tank, air_region(tank, water), error) &&
           ((lay_water(tank, water) && tank_settle(tank)) || error_no_memory(error));
}
