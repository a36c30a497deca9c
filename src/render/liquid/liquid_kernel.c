#include "render/liquid/liquid_kernel.h"

#include "render/liquid/flat_color_lanes.h"

/* Levels of the fields at which one colour gives way to the next. */
#define EDGE_LEVEL 0.68f
#define FROTH_LEVEL 0.19f
#define FOAM_LEVEL 0.36f
static const float band_levels[DEPTH_BANDS - 1] = {0.56f, 0.7f, 0.82f, 0.905f};

/* The fields rise by about this much over a drop's reach, where they are cut. */
#define SURFACE_SLOPE 1.1f
#define FOAM_SLOPE 0.5f

/* In pixels. However small the picture, air must stay clear and deep water plain. */
#define MIN_SHARPNESS 4.0f

/* Spray would vanish where a pixel is wider than a drop. So from the first size to the second, a
 * drop is strengthened until it stands as high as one that reaches only this many spacings. */
#define SPRAY_SIZE 1.5f
#define LONE_SIZE 2.0f
#define LONE_REACH 1.9f

typedef struct Splat {
    float x, y; /* In cells. */
    float reach;
    float amount;
    float foam;
} Splat;

static inline void add_splat(const Field *field, Splat splat, int top, int bottom)
{
    const int first_row = max_int((int)(splat.y - splat.reach + 1.0f), top);
    const int end_row = min_int((int)(splat.y + splat.reach) + 1, bottom);
    const int end = min_int((int)(splat.x + splat.reach) + 1, field->fine.columns);
    const float narrowness = 1.0f / (splat.reach * splat.reach);
    for (int x = first_lane(max_int((int)(splat.x - splat.reach), 0)); x < end; x += LANES) {
        const FloatLanes across = lanes_from_int(lanes_index() + x) - splat.x;
        const FloatLanes within = 1.0f - across * across * narrowness;
        for (int row = first_row; row < end_row; row++) {
            const float down = (float)row - splat.y;
            const FloatLanes rest = lanes_max(within - down * down * narrowness, lanes_splat(0.0f));
            const FloatLanes weight = rest * rest * rest;
            float *amount = field->amount.items + row * field->fine.stride + x;
            lanes_store(amount, lanes_load(amount) + splat.amount * weight);
            if (splat.foam > 0.0f) {
                float *foam = field->foam.items + row * field->fine.stride + x;
                lanes_store(foam, lanes_load(foam) + splat.foam * weight);
            }
        }
    }
}

/* Writes a coordinate, and its image in the nearer wall if that is in reach. Returns how many. */
static inline int with_image(float place, float far_wall, float reach, float places[2])
{
    places[0] = place;
    places[1] = place < reach ? -place : 2.0f * far_wall - place;
    return place < reach || place > far_wall - reach ? 2 : 1;
}

/* The walls are mirrors, so that the liquid meets them with no edge. */
static void splat(const Field *field, const Liquid *liquid, int top, int bottom)
{
    const float cells = 1.0f / field->fine.cell;
    const float reach = field->reach * cells;
    const float spacings = field->reach / liquid->spacing;
    const float share = 4.0f / (float)PI / (spacings * spacings);
    const float spray_gain = spacings * spacings / (LONE_REACH * LONE_REACH);
    const vec2s half = liquid->half_size;
    for (size_t i = 0; i < liquid->drops.count; i++) {
        const Drop drop = liquid->drops.items[i];
        const float y = (half.y - drop.position.y) * cells;
        if (y + reach < (float)top || y - reach > (float)bottom) {
            continue;
        }
        const float spray = smooth_step(SPRAY_SIZE, LONE_SIZE, drop.size);
        const float amount = share * drop.size * mix_float(1.0f, spray_gain, spray);
        float xs[2];
        float ys[2];
        const int across =
            with_image((drop.position.x + half.x) * cells, 2.0f * half.x * cells, reach, xs);
        const int down = with_image(y, 2.0f * half.y * cells, reach, ys);
        for (int row = 0; row < down; row++) {
            for (int column = 0; column < across; column++) {
                add_splat(field, (Splat){xs[column], ys[row], reach, amount, amount * drop.foam},
                          top, bottom);
            }
        }
    }
}

/* Reads a field down a column of vectors, keeping the two rows that it is between. */
typedef struct Probe {
    const float *samples;
    int stride;
    IntLanes column;
    FloatLanes rightward;
    float first_row; /* Where the picture's top row of pixels lies, and each one after it. */
    float row_step;
    float last_row;
    int row;
    FloatLanes upper, lower;
} Probe;

static inline Probe probe_begin(const Frame *frame, const Field *field, Lattice lattice,
                                const Samples *samples, int x)
{
    const Placement placement = field->placement;
    const vec2s half = frame->snapshot->liquid.half_size;
    const vec2s corner = placement_pixel(placement, (vec2s){{-half.x, half.y}});
    const FloatLanes place =
        lanes_clamp((pixel_centers(x) - corner.x) * (1.0f / (placement.scale.x * lattice.cell)),
                    0.0f, (float)lattice.columns - 1.001f);
    const IntLanes column = lanes_to_int(place);
    const float row_step = 1.0f / (placement.scale.y * lattice.cell);
    return (Probe){.samples = samples->items,
                   .stride = lattice.stride,
                   .column = column,
                   .rightward = place - lanes_from_int(column),
                   .first_row = (0.5f - corner.y) * row_step,
                   .row_step = row_step,
                   .last_row = (float)lattice.rows - 1.001f,
                   .row = -2};
}

static inline FloatLanes probe_row(const Probe *probe, int row)
{
    const float *samples = probe->samples + row * probe->stride;
    const FloatLanes left = lanes_gather(samples, probe->column);
    return left + (lanes_gather(samples + 1, probe->column) - left) * probe->rightward;
}

static inline FloatLanes probe_read(Probe *probe, int y)
{
    const float place =
        clamp_float(probe->first_row + (float)y * probe->row_step, 0.0f, probe->last_row);
    const int row = (int)place;
    if (row != probe->row) {
        probe->upper = row == probe->row + 1 ? probe->lower : probe_row(probe, row);
        probe->lower = probe_row(probe, row + 1);
        probe->row = row;
    }
    return probe->upper + (probe->lower - probe->upper) * (place - (float)row);
}

/* Whether any sample that these pixels read is above `level`. */
static bool any_above(const Frame *frame, const Field *field, const Samples *samples, Box box,
                      float level)
{
    const Probe left = probe_begin(frame, field, field->fine, samples, box.left);
    const Probe right = probe_begin(frame, field, field->fine, samples, box.right);
    const float top = left.first_row + (float)box.top * left.row_step;
    const float bottom = left.first_row + (float)box.bottom * left.row_step;
    const int last_row = (int)clamp_float(bottom, 0.0f, left.last_row) + 1;
    FloatLanes most = lanes_splat(0.0f);
    for (int row = (int)clamp_float(top, 0.0f, left.last_row); row <= last_row; row++) {
        for (int x = first_lane(left.column[0]); x <= right.column[0] + 1; x += LANES) {
            most = lanes_max(most, lanes_load(samples->items + row * left.stride + x));
        }
    }
    return lanes_bits(most > level) != 0;
}

static inline ColorLanes shade_depth(const Frame *frame, const WaterColors *colors,
                                     FloatLanes depth, float pixels_per_unit)
{
    ColorLanes color = flat_color_splat(colors->bands[0]);
    for (int band = 1; band < DEPTH_BANDS; band++) {
        const float level = band_levels[band - 1];
        const FloatLanes inside =
            (depth - level) * (pixels_per_unit * DEPTH_SCALE / (1.0f - level));
        color = flat_color_over(color, colors->bands[band], faint_edge_coverage(frame, inside));
    }
    return color;
}

static void draw_water(const Frame *frame, const Field *field, Tile *tile)
{
    const Box box = box_overlap(field->box, tile->box);
    if (box_is_empty(box) || !any_above(frame, field, &field->amount, box, 0.0f)) {
        return;
    }
    const bool foamy = any_above(frame, field, &field->foam, box, 0.0f);
    const WaterColors colors = water_colors(frame);
    const float reach = field->reach * field->placement.scale.x;
    const float sharpness = max_float(reach / SURFACE_SLOPE, MIN_SHARPNESS);
    const float foam_sharpness = max_float(reach / FOAM_SLOPE, MIN_SHARPNESS);
    for (int x = first_lane(box.left); x < box.right; x += LANES) {
        Probe amounts = probe_begin(frame, field, field->fine, &field->amount, x);
        Probe foams = probe_begin(frame, field, field->fine, &field->foam, x);
        Probe depths = probe_begin(frame, field, field->coarse, &field->depth, x);
        for (int y = box.top; y < box.bottom; y++) {
            const FloatLanes amount = probe_read(&amounts, y);
            const FloatLanes coverage = lanes_keep(
                in_columns(box, x), edge_coverage(frame, (amount - SURFACE_LEVEL) * sharpness));
            if (lanes_bits(coverage > 0.0f) == 0) {
                continue;
            }
            ColorLanes color =
                shade_depth(frame, &colors, probe_read(&depths, y), field->placement.scale.x);
            FloatLanes layer = lanes_splat(LAYER_LIQUID);
            if (foamy) {
                const FloatLanes foam = probe_read(&foams, y);
                color = flat_color_over(
                    color, colors.froth,
                    faint_edge_coverage(frame, (foam - FROTH_LEVEL) * foam_sharpness));
                color = flat_color_over(
                    color, colors.foam,
                    faint_edge_coverage(frame, (foam - FOAM_LEVEL) * foam_sharpness));
                layer = lanes_select(foam > FOAM_LEVEL, lanes_splat(LAYER_FOAM), layer);
            }
            color = flat_color_over(color, colors.edge,
                                    faint_edge_coverage(frame, (EDGE_LEVEL - amount) * sharpness));
            tile_cover(tile, tile_offset(tile, x, y), coverage, color, layer);
        }
    }
}

static void draw_hoop(const Frame *frame, const HoopMark *mark, Tile *tile)
{
    const Box box = box_overlap(tile->box, mark->box);
    for (int y = box.top; y < box.bottom; y++) {
        const float down = ((float)y + 0.5f - mark->center.y) * frame->spec.pixel_aspect;
        for (int x = first_lane(box.left); x < box.right; x += LANES) {
            tile_open(tile);
            const int offset = tile_offset(tile, x, y);
            const FloatLanes across = pixel_centers(x) - mark->center.x;
            const FloatLanes off =
                lanes_abs(lanes_sqrt(across * across + down * down) - mark->radius);
            IntLanes shown = in_columns(box, x);
            if (mark->layer == LAYER_LIQUID) {
                shown &= lanes_load(tile->layer + offset) == (float)LAYER_LIQUID;
            }
            tile_cover(tile, offset,
                       lanes_keep(shown, edge_coverage(frame, mark->half_width - off)),
                       flat_color_splat(mark->flat_color), lanes_splat((float)mark->layer));
        }
    }
}

const LiquidKernels SIMD_NAME(liquid_kernels) = {splat, draw_water, draw_hoop};
