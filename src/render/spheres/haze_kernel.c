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
static const float FAINTEST_LIGHT = 0.01f; /* It comes to a little less than that. */

/* From what brightness haze takes a pixel's layer from the background, and from the grid. */
static const float FAINTEST_IN_LAYER = 0.02f;
static const float FAINTEST_OVER_GRID = 0.3f;

enum {
    ONE_PIXEL = 1 << SPARK_FRACTION_BITS,
    SUM_STRIDE = TILE_WIDTH + 2,
    STRIP_ROWS = 8,
    STRIP_VECTORS = STRIP_ROWS * TILE_WIDTH / LANES,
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
            memset(sum->cells + __builtin_ctz(dark) * SUM_STRIDE, 0,
                   SUM_STRIDE * sizeof(LightCell));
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
static uint32_t sum_points(const Haze *haze, const Frame *frame, const Tile *tile,
                           ColorPlanes *points)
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

/* On a light background haze is ink, which darkens where it is strong. */
static inline ColorLanes ink_color(ColorLanes hue, FloatLanes brightness)
{
    const ColorLanes deep = {hue.red * hue.red, hue.green * hue.green, hue.blue * hue.blue};
    const FloatLanes whiteness = lanes_min(hue.red, lanes_min(hue.green, hue.blue));
    return colors_scale(colors_add(hue, deep),
                        (0.46f - 0.24f * (brightness * brightness)) * (1.0f - 0.55f * whiteness));
}

static inline FloatLanes brightness_of(FloatLanes peak)
{
    const FloatLanes density = rough_log2(1.0f + peak * (1.0f / FAINT_LIGHT)) * (1.0f / DOUBLINGS);
    const FloatLanes rising = lanes_clamp(density - FAINTEST_SHOWN, 0.0f, 2.0f - SHOULDER);
    const FloatLanes past = lanes_max(rising - SHOULDER, lanes_splat(0.0f));
    return rising - past * past * (0.25f / (1.0f - SHOULDER));
}

/* The vectors of a strip of the tile that have any haze to show. The way from light to colour is
 * one long chain, so each link is a loop of its own, in which the CPU can overlap several vectors.
 */
typedef struct Strip {
    FloatLanes colors[3][STRIP_VECTORS];  /* Light, then hue, then what is shown. */
    FloatLanes brightness[STRIP_VECTORS]; /* At first the peak of the light. */
    int offsets[STRIP_VECTORS];
    int count;
} Strip;

/* The blurred light has no depth, and is taken to lie behind the solids. */
static inline void add_row(Strip *strip, const Halo *halo, const ColorPlanes *points,
                           const Tile *tile, int y)
{
    const FloatLanes none = {0};
    int count = strip->count;
    for (int x = 0, offset = y * TILE_WIDTH; x < TILE_WIDTH; x += LANES, offset += LANES) {
        const FloatLanes open = 1.0f - lanes_keep(lanes_load(tile->nearness + offset) > 0.0f,
                                                  lanes_load(tile->coverage + offset));
        ColorLanes light = colors_scale(halo_at(halo, x, y), open);
        if (points) {
            light = colors_add(light, (ColorLanes){lanes_load(points->red + offset),
                                                   lanes_load(points->green + offset),
                                                   lanes_load(points->blue + offset)});
        }
        const FloatLanes peak =
            lanes_max(lanes_max(light.red, none), lanes_max(light.green, light.blue));
        strip->colors[0][count] = lanes_max(light.red, none);
        strip->colors[1][count] = lanes_max(light.green, none);
        strip->colors[2][count] = lanes_max(light.blue, none);
        strip->brightness[count] = peak;
        strip->offsets[count] = offset;
        count += lanes_bits(peak > FAINTEST_LIGHT) != 0;
    }
    strip->count = count;
}

static inline void expose(Strip *strip)
{
    for (int i = 0; i < strip->count; i++) {
        const FloatLanes per_peak = 1.0f / lanes_max(strip->brightness[i], lanes_splat(1e-9f));
        for (int channel = 0; channel < 3; channel++) {
            strip->colors[channel][i] *= per_peak;
        }
        strip->brightness[i] = brightness_of(strip->brightness[i]);
    }
}

/* Light is deep in colour where it is faint, and runs to white where it is strong. */
static inline void color_as_light(Strip *strip)
{
    for (int i = 0; i < strip->count; i++) {
        const FloatLanes brightness = strip->brightness[i];
        for (int channel = 0; channel < 3; channel++) {
            const FloatLanes hue = strip->colors[channel][i];
            strip->colors[channel][i] = hue * brightness + hue * hue * (1.0f - brightness);
        }
    }
    for (int i = 0; i < strip->count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            strip->colors[channel][i] = lanes_encode(strip->colors[channel][i]);
        }
    }
}

static inline void paint(const Frame *frame, const Strip *strip, Tile *tile)
{
    const bool on_light = frame->light_background, layers = frame->spec.want_layers;
    for (int i = 0; i < strip->count; i++) {
        const int offset = strip->offsets[i];
        const FloatLanes brightness = strip->brightness[i];
        ColorLanes color = {strip->colors[0][i], strip->colors[1][i], strip->colors[2][i]};
        FloatLanes opacity = brightness;
        if (on_light) {
            color = frame->spec.crisp ? vivid_ink(color) : ink_color(color, brightness);
            opacity *= INK_BOOST - (INK_BOOST - 1.0f) * brightness;
        } else {
            const FloatLanes heat = 0.8f * (brightness * brightness) * (brightness * brightness);
            color = colors_add(colors_scale(color, 1.0f - heat), (ColorLanes){heat, heat, heat});
        }
        tile_tint(tile, (Claim){offset, opacity, 1.0f - opacity}, color);
        if (layers) {
            const FloatLanes layer = lanes_load(tile->layer + offset);
            const IntLanes taken =
                ((layer == (float)LAYER_EMPTY) & (brightness > FAINTEST_IN_LAYER)) |
                ((layer == (float)LAYER_GRID) & (brightness > FAINTEST_OVER_GRID));
            plane_set(tile->layer + offset, taken, lanes_splat(LAYER_HAZE));
        }
    }
}

static void draw(const Haze *haze, const Frame *frame, Tile *tile)
{
    Halo halo;
    if (!blur_halo(&haze->blur, tile->box, &halo)) {
        return;
    }
    ColorPlanes points;
    const uint32_t lit_rows = sum_points(haze, frame, tile, &points);
    tile_open(tile);
    for (int top = 0; top < TILE_HEIGHT; top += STRIP_ROWS) {
        Strip strip;
        strip.count = 0;
        for (int y = top; y < top + STRIP_ROWS; y++) {
            add_row(&strip, &halo, lit_rows >> y & 1 ? &points : NULL, tile, y);
        }
        expose(&strip);
        if (!frame->light_background) {
            color_as_light(&strip);
        }
        paint(frame, &strip, tile);
    }
}

const HazeKernels SIMD_NAME(haze_kernels) = {feed, draw};
