#include "render/spheres/haze_kernel.h"

#include "render/blur_lanes.h"

/* The share of a spark's light that stays a point. The blur's weights have the rest. */
static const float POINT_SHARE = 0.3f;

/* Brightness rises with the logarithm of the light, as on a photographic plate, from about this
 * much light and over this many doublings. */
static const float FAINT_LIGHT = 0.16f;
static const float DOUBLINGS = 7.6f;
static const float SHOULDER = 0.55f; /* From this brightness it eases off towards 1. */

static const float INK_BOOST = 1.4f; /* Faint ink on white is harder to see than faint light. */

/* Fainter haze is cut off, so that it ends and the background stays flat. */
static const float FAINTEST_SHOWN = 0.012f;

/* From what brightness haze takes a pixel's layer from the background, and from the grid. */
static const float FAINTEST_IN_LAYER = 0.02f;
static const float FAINTEST_OVER_GRID = 0.3f;

enum {
    ONE_PIXEL = 1 << SPARK_FRACTION_BITS,
    SUM_STRIDE = TILE_WIDTH + 2,
};

/* A tile's sum, with a border of one pixel. A row is cleared when a spark first falls on it. */
typedef struct Sum {
    LightCell cells[(TILE_HEIGHT + 2) * SUM_STRIDE];
    uint32_t lit_rows;
} Sum;

static inline LightCell spark_light(const Spark *spark)
{
    typedef uint16_t Halves __attribute__((vector_size(8)));
    typedef uint32_t Wholes __attribute__((vector_size(16)));
    Halves halves;
    memcpy(&halves, spark->light, sizeof halves);
    return (LightCell)(__builtin_convertvector(halves, Wholes) << 16);
}

static void feed(const Haze *haze, const Frame *frame, size_t tile)
{
    const Blur *blur = &haze->blur;
    LightCell *cells = blur_open_tile(blur, tile_box(frame, tile));
    const ptrdiff_t stride = blur->levels[0].stride;
    const int x_shift = SPARK_FRACTION_BITS + __builtin_ctz((unsigned)blur->cell_width);
    const int y_shift = SPARK_FRACTION_BITS + __builtin_ctz((unsigned)blur->cell_height);
    const float per_area = 1.0f / (float)(blur->cell_width * blur->cell_height);
    for (size_t slice = 0; slice < haze->slice_count; slice++) {
        const SparkRun run = haze_run(haze, slice, tile, SPARK_INNER, SPARK_EDGE);
        for (const Spark *spark = run.begin; spark < run.end; spark++) {
            cells[(spark->y >> y_shift) * stride + (spark->x >> x_shift)] +=
                spark_light(spark) * per_area;
        }
    }
}

/* For sparks whose home lies `right` and `down` pixels from the tile. */
static inline void add_run(Sum *sum, const Tile *tile, SparkRun run, int right, int down)
{
    const bool solids = tile->drawn;
    for (const Spark *spark = run.begin; spark < run.end; spark++) {
        const int x = right + spark->x / ONE_PIXEL;
        const int y = down + spark->y / ONE_PIXEL;
        if (x > TILE_WIDTH || y > TILE_HEIGHT) {
            continue;
        }
        const int offset = min_int(y, TILE_HEIGHT - 1) * TILE_WIDTH + min_int(x, TILE_WIDTH - 1);
        if (solids && spark->nearness < tile->nearness[offset]) {
            continue;
        }
        const LightCell light = spark_light(spark);
        const LightCell lower = light * ((float)(spark->y % ONE_PIXEL) * (1.0f / ONE_PIXEL));
        const LightCell upper = light - lower;
        const float rightward = (float)(spark->x % ONE_PIXEL) * (1.0f / ONE_PIXEL);
        for (uint32_t dark = 3U << y & ~sum->lit_rows; dark; dark &= dark - 1) {
            memset(sum->cells + __builtin_ctz(dark) * SUM_STRIDE, 0, SUM_STRIDE * sizeof(LightCell));
        }
        sum->lit_rows |= 3U << y;
        LightCell *cells = sum->cells + y * SUM_STRIDE + x;
        cells[0] += upper * (1.0f - rightward);
        cells[1] += upper * rightward;
        cells[SUM_STRIDE] += lower * (1.0f - rightward);
        cells[SUM_STRIDE + 1] += lower * rightward;
    }
}

/* Returns a bit for each row that it has set. The others have no points. */
static uint32_t sum_points(const Haze *haze, const Frame *frame, const Tile *tile, ColorPlanes *points)
{
    Sum sum;
    sum.lit_rows = 0;
    const size_t index = tile->index;
    const size_t below = index + tile_columns(frame);
    const bool has_right = tile->box.right < frame->spec.width;
    const bool has_below = tile->box.bottom < frame->spec.height;
    for (size_t slice = 0; slice < haze->slice_count; slice++) {
        add_run(&sum, tile, haze_run(haze, slice, index, SPARK_INNER, SPARK_EDGE), 0, 0);
        if (has_right) {
            add_run(&sum, tile, haze_run(haze, slice, index + 1, SPARK_EDGE, SPARK_EDGE),
                    TILE_WIDTH, 0);
        }
        if (has_below) {
            add_run(&sum, tile, haze_run(haze, slice, below, SPARK_EDGE, SPARK_EDGE), 0,
                    TILE_HEIGHT);
        }
        if (has_right && has_below) {
            add_run(&sum, tile, haze_run(haze, slice, below + 1, SPARK_EDGE, SPARK_EDGE),
                    TILE_WIDTH, TILE_HEIGHT);
        }
    }
    const uint32_t rows = sum.lit_rows >> 1 & ((1U << TILE_HEIGHT) - 1);
    for (uint32_t left = rows; left; left &= left - 1) {
        const int y = __builtin_ctz(left);
        const float *row = (const float *)(sum.cells + (y + 1) * SUM_STRIDE + 1);
        for (int x = 0; x < TILE_WIDTH; x++) {
            points->red[y * TILE_WIDTH + x] = POINT_SHARE * row[4 * x];
            points->green[y * TILE_WIDTH + x] = POINT_SHARE * row[4 * x + 1];
            points->blue[y * TILE_WIDTH + x] = POINT_SHARE * row[4 * x + 2];
        }
    }
    return rows;
}

/* To within 0.008, for 1 and up: a float's bits, with a parabola across each doubling. */
static inline FloatLanes rough_log2(FloatLanes value)
{
    const IntLanes bits = (IntLanes)value - (127 << 23);
    const FloatLanes part = lanes_from_int(bits & ((1 << 23) - 1)) * 0x1p-23f;
    return lanes_from_int(bits >> 23) + part + 0.3466f * part * (1.0f - part);
}

/* Darkening a pale hue turns it to mud, which whole cells show up. This deepens it instead. */
static inline ColorLanes vivid_ink(ColorLanes hue)
{
    const FloatLanes whiteness = lanes_min(hue.red, lanes_min(hue.green, hue.blue));
    const FloatLanes grey = 0.85f * whiteness * (1.0f - whiteness * whiteness * whiteness);
    return colors_scale(colors_add(hue, (ColorLanes){-grey, -grey, -grey}),
                        (0.92f - 0.65f * whiteness * whiteness * whiteness) / (1.0f - grey));
}

/* Light is deep in colour where it is faint, and runs to white where it is strong. On a light
 * background it is ink, which darkens instead. */
static inline ColorLanes haze_color(ColorLanes hue, FloatLanes brightness, bool on_light)
{
    const FloatLanes squared = brightness * brightness;
    const ColorLanes deep = {hue.red * hue.red, hue.green * hue.green, hue.blue * hue.blue};
    if (on_light) {
        const FloatLanes whiteness = lanes_min(hue.red, lanes_min(hue.green, hue.blue));
        return colors_scale(colors_add(hue, deep),
                            (0.46f - 0.24f * squared) * (1.0f - 0.55f * whiteness));
    }
    const ColorLanes shown = colors_encode(
        colors_add(colors_scale(hue, brightness), colors_scale(deep, 1.0f - brightness)));
    const FloatLanes heat = 0.8f * squared * squared;
    return colors_add(colors_scale(shown, 1.0f - heat), (ColorLanes){heat, heat, heat});
}

static inline void expose(const Frame *frame, ColorLanes light, int offset, Tile *tile)
{
    const bool on_light = frame->light_background;
    const FloatLanes none = {0};
    light = (ColorLanes){lanes_max(light.red, none), lanes_max(light.green, none),
                         lanes_max(light.blue, none)};
    const FloatLanes peak = lanes_max(light.red, lanes_max(light.green, light.blue));
    const FloatLanes density = rough_log2(1.0f + peak * (1.0f / FAINT_LIGHT)) * (1.0f / DOUBLINGS);
    const FloatLanes rising = lanes_clamp(density - FAINTEST_SHOWN, 0.0f, 2.0f - SHOULDER);
    const FloatLanes past = lanes_max(rising - SHOULDER, lanes_splat(0.0f));
    const FloatLanes brightness = rising - past * past * (0.25f / (1.0f - SHOULDER));
    if (!lanes_bits(brightness > 0.0f)) {
        return;
    }
    const ColorLanes hue = colors_scale(light, 1.0f / lanes_max(peak, lanes_splat(1e-9f)));
    const FloatLanes opacity =
        on_light ? brightness * (INK_BOOST - (INK_BOOST - 1.0f) * brightness) : brightness;
    tile_tint(tile, (Claim){offset, opacity, 1.0f - opacity},
              on_light && frame->spec.crisp ? vivid_ink(hue)
                                            : haze_color(hue, brightness, on_light));
    const FloatLanes layer = lanes_load(tile->layer + offset);
    const IntLanes taken = ((layer == (float)LAYER_EMPTY) & (brightness > FAINTEST_IN_LAYER)) |
                           ((layer == (float)LAYER_GRID) & (brightness > FAINTEST_OVER_GRID));
    plane_set(tile->layer + offset, taken, lanes_splat(LAYER_HAZE));
}

/* The blurred light has no depth, and is taken to lie behind the solids. */
static void draw(const Haze *haze, const Frame *frame, Tile *tile)
{
    Halo halo;
    if (!blur_halo(&haze->blur, tile->box, &halo)) {
        return;
    }
    ColorPlanes points;
    const uint32_t lit_rows = sum_points(haze, frame, tile, &points);
    tile_open(tile);
    for (int y = 0; y < TILE_HEIGHT; y++) {
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            const int offset = y * TILE_WIDTH + x;
            const FloatLanes open = 1.0f - lanes_keep(lanes_load(tile->nearness + offset) > 0.0f,
                                                      lanes_load(tile->coverage + offset));
            ColorLanes light = colors_scale(halo_at(&halo, x, y), open);
            if (lit_rows >> y & 1) {
                light = colors_add((ColorLanes){lanes_load(points.red + offset), lanes_load(points.green + offset), lanes_load(points.blue + offset)}, light);
            }
            expose(frame, light, offset, tile);
        }
    }
}

const HazeKernels SIMD_NAME(haze_kernels) = {feed, draw};
