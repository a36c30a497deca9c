#include "render/bloom.h"

static const BlurStyle BLOOM_BLUR = {
    .largest_cell = 1.0f / 128.0f,
    .widest = 1.0f / 10.0f,
    .weights = {0.26f, 0.26f, 0.26f, 0.26f, 0.26f},
};

/* In text, a wide glow hides what lies near a star, and each cell of it costs bytes. */
static const BlurStyle CRISP_BLUR = {
    .largest_cell = 1.0f / 128.0f,
    .widest = 1.0f / 20.0f,
    .weights = {0.07f, 0.2f, 0.26f, 0.26f, 0.0f},
};

/* Fainter light is cut off, so that the halo ends and the background stays flat. */
static const float FAINTEST_HALO = 0.04f;

bool bloom_begin(Bloom *bloom, const Frame *frame)
{
    atomic_store(&bloom->fed, false);
    return blur_begin(&bloom->blur, frame, frame->spec.crisp ? &CRISP_BLUR : &BLOOM_BLUR);
}

/* Down each column first, which vectorizes, and then across each cell. */
static void feed_row(const Blur *blur, const ColorPlanes *glow, int top, LightCell *cells)
{
    float red[TILE_WIDTH] = {0}, green[TILE_WIDTH] = {0}, blue[TILE_WIDTH] = {0};
    for (int y = top; y < top + blur->cell_height; y++) {
        for (int x = 0; x < TILE_WIDTH; x++) {
            red[x] += glow->red[y * TILE_WIDTH + x];
            green[x] += glow->green[y * TILE_WIDTH + x];
            blue[x] += glow->blue[y * TILE_WIDTH + x];
        }
    }
    for (int left = 0; left < TILE_WIDTH; left += blur->cell_width) {
        LightCell sum = {0};
        for (int x = left; x < left + blur->cell_width; x++) {
            sum += (LightCell){red[x], green[x], blue[x], 0.0f};
        }
        *cells++ = sum / (float)(blur->cell_width * blur->cell_height);
    }
}

void bloom_feed(Bloom *bloom, const Tile *tile)
{
    const Blur *blur = &bloom->blur;
    LightCell *cells = blur_open_tile(blur, tile->box);
    if (!tile->glowing) {
        return;
    }
    for (int row = 0; row < TILE_HEIGHT / blur->cell_height; row++) {
        feed_row(blur, &tile->glow, row * blur->cell_height, cells + row * blur->levels[0].stride);
    }
    atomic_store(&bloom->fed, true);
}

/* From light to what is shown: about the sRGB curve, cut off softly below. The cut is on the
 * brightest channel, so the hue holds to the edge. Each channel eases to 1, so the core runs hot.
 */
static void expose_rows(void *context, Chunk chunk)
{
    const BlurLevel *level = context;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        LightCell *row = blur_row(level, y);
        for (int x = 0; x < level->width; x++) {
            const LightCell light = row[x];
            const float peak = max_float(light[0], max_float(light[1], light[2]));
            if (peak <= FAINTEST_HALO * FAINTEST_HALO) {
                row[x] = (LightCell){0};
                continue;
            }
            const LightCell root = {sqrtf(light[0]), sqrtf(light[1]), sqrtf(light[2]),
                                    sqrtf(light[3])};
            const float excess = sqrtf(peak) - FAINTEST_HALO;
            const LightCell cut = root * (excess * excess * (1.0f / peak));
            const LightCell spent = cut * (1.0f + cut);
            row[x] = spent / (1.0f + spent);
        }
    }
}

bool bloom_spread(Bloom *bloom, Pool *pool)
{
    const bool fed = atomic_load(&bloom->fed);
    if (fed) {
        blur_spread(&bloom->blur, pool, expose_rows);
    }
    return fed;
}
