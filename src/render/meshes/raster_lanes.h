/* Finding which facet is nearest at each sample of a tile. For *_kernel.c files only.
 *
 * A tile is 16 by 4 blocks of 4 by 4 pixels, and a vector holds some rows of one block. Facets are
 * small, so a square meets far fewer of them than a strip does. */
#ifndef GRAVITTY_RENDER_MESHES_RASTER_LANES_H
#define GRAVITTY_RENDER_MESHES_RASTER_LANES_H

#include "render/meshes/facets.h"
#include "render/tile_lanes.h"

enum {
    SAMPLES = 4,
    NO_FACET = INT32_MAX,
    BLOCK_SIDE = 4,
    BLOCKS_ACROSS = TILE_WIDTH / BLOCK_SIDE,
    BLOCKS = TILE_PIXELS / (BLOCK_SIDE * BLOCK_SIDE),
    ROWS_PER_VECTOR = LANES / BLOCK_SIDE,
    VECTORS_PER_BLOCK = BLOCK_SIDE / ROWS_PER_VECTOR,
};

/* A bit for each block, row by row. */
typedef uint64_t Blocks;
_Static_assert(BLOCKS == 64 && BLOCKS_ACROSS == 16, "a tile's blocks are the bits of a word");

/* A bit in the first block of each row. */
#define FIRST_COLUMN UINT64_C(0x0001000100010001)

/* Sets `vector` to each of those in the given blocks. */
#define FOR_EACH_VECTOR(blocks)                                                \
    for (Blocks left = (blocks); left; left &= left - 1)                       \
        for (int part = 0, vector = __builtin_ctzll(left) * VECTORS_PER_BLOCK; \
             part < VECTORS_PER_BLOCK; part++, vector++)

/* From a pixel's centre: a turned square, so that no two share a row or a column. The other two
 * are opposite these. */
static const float SAMPLE_X[SAMPLES / 2] = {-0.125f, 0.375f};
static const float SAMPLE_Y[SAMPLES / 2] = {-0.375f, -0.125f};

typedef struct Raster {
    FloatLanes nearness[TILE_PIXELS / LANES][SAMPLES];
    IntLanes facets[TILE_PIXELS / LANES][SAMPLES];
    float farthest[BLOCKS]; /* No sample of the block has less nearness. */
    Blocks open;            /* In the others, the samples hold nothing of meaning. */
    Box box;
} Raster;

typedef struct Places {
    FloatLanes x, y;
} Places;

/* Of a vector's first pixel, in a tile's planes. */
SPECIALIZED int vector_offset(int vector)
{
    const unsigned block = (unsigned)vector / VECTORS_PER_BLOCK;
    const unsigned row =
        block / BLOCKS_ACROSS * BLOCK_SIDE + (unsigned)vector % VECTORS_PER_BLOCK * ROWS_PER_VECTOR;
    return (int)(row * TILE_WIDTH + block % BLOCKS_ACROSS * BLOCK_SIDE);
}

/* The centres of a vector's pixels, in the picture. */
SPECIALIZED Places vector_places(const Raster *raster, int vector)
{
    const unsigned offset = (unsigned)vector_offset(vector);
    return (Places){lanes_from_int((lanes_index() & (BLOCK_SIDE - 1)) +
                                   (raster->box.left + (int)(offset % TILE_WIDTH))) +
                        0.5f,
                    lanes_from_int(lanes_index() / BLOCK_SIDE +
                                   (raster->box.top + (int)(offset / TILE_WIDTH))) +
                        0.5f};
}

/* Writes a vector's rows, `stride` apart. */
SPECIALIZED void store_rows(float *to, ptrdiff_t stride, FloatLanes lanes)
{
    typedef float Row __attribute__((vector_size(BLOCK_SIDE * sizeof(float))));
    const union {
        FloatLanes all;
        Row rows[ROWS_PER_VECTOR];
    } split = {lanes};
    for (int row = 0; row < ROWS_PER_VECTOR; row++) {
        memcpy(to + row * stride, &split.rows[row], sizeof(Row));
    }
}

SPECIALIZED FloatLanes slope_at(Slope slope, Places at)
{
    return slope.per_x * at.x + (slope.per_y * at.y + slope.at_origin);
}

SPECIALIZED FloatLanes at_sample(FloatLanes at_center, Slope slope, int sample, int samples)
{
    const float step = slope.per_x * SAMPLE_X[sample % 2] + slope.per_y * SAMPLE_Y[sample % 2];
    return samples == 1 ? at_center : sample < 2 ? at_center + step : at_center - step;
}

/* Those that a box in the picture touches. */
SPECIALIZED Blocks blocks_under(const Raster *raster, Box box)
{
    const unsigned left = (unsigned)clamp_int(box.left - raster->box.left, 0, TILE_WIDTH);
    const unsigned right = (unsigned)clamp_int(box.right - raster->box.left, 0, TILE_WIDTH);
    const unsigned top = (unsigned)clamp_int(box.top - raster->box.top, 0, TILE_HEIGHT);
    const unsigned bottom = (unsigned)clamp_int(box.bottom - raster->box.top, 0, TILE_HEIGHT);
    static const Blocks rows_above[] = {0, 1, 0x10001, 0x100010001, FIRST_COLUMN};
    return ((1U << (right + BLOCK_SIDE - 1) / BLOCK_SIDE) - (1U << left / BLOCK_SIDE)) *
           (rows_above[(bottom + BLOCK_SIDE - 1) / BLOCK_SIDE] - rows_above[top / BLOCK_SIDE]);
}

/* The middles of as many blocks as a vector has lanes. */
SPECIALIZED Places block_places(const Raster *raster, int first)
{
    const int left = raster->box.left + first % BLOCKS_ACROSS * BLOCK_SIDE + BLOCK_SIDE / 2;
    const int top = raster->box.top + first / BLOCKS_ACROSS * BLOCK_SIDE + BLOCK_SIDE / 2;
    return (Places){lanes_from_int(lanes_index() * BLOCK_SIDE + left), lanes_splat((float)top)};
}

/* The most by which it differs within a block from its value in the middle. */
SPECIALIZED float block_swing(Slope slope)
{
    return 0.5f * BLOCK_SIDE * (fabsf(slope.per_x) + fabsf(slope.per_y));
}

/* Where something this near might be seen. */
SPECIALIZED Blocks blocks_behind(const Raster *raster, Slope nearness)
{
    Blocks behind = 0;
    for (int first = 0; first < BLOCKS; first += LANES) {
        const FloatLanes nearest =
            slope_at(nearness, block_places(raster, first)) + block_swing(nearness);
        behind |= (Blocks)lanes_bits(lanes_load(raster->farthest + first) < nearest) << first;
    }
    return behind;
}

typedef struct Cover {
    Blocks some;
    Blocks all;
} Cover;

SPECIALIZED Cover blocks_covered(const Raster *raster, const Side *sides, size_t count)
{
    FloatLanes best[BLOCKS / LANES], worst[BLOCKS / LANES];
    for (int i = 0; i < BLOCKS / LANES; i++) {
        best[i] = worst[i] = lanes_splat(1.0f);
    }
    for (const Side *side = sides; side < sides + count; side++) {
        const float swing = block_swing(side->inside);
        for (int i = 0; i < BLOCKS / LANES; i++) {
            const FloatLanes inside = slope_at(side->inside, block_places(raster, i * LANES));
            best[i] = lanes_min(best[i], inside + swing);
            worst[i] = lanes_min(worst[i], inside - swing);
        }
    }
    Cover cover = {0};
    for (int i = 0; i < BLOCKS / LANES; i++) {
        cover.some |= (Blocks)lanes_bits(best[i] > 0.0f) << i * LANES;
        cover.all |= (Blocks)lanes_bits(worst[i] > 0.0f) << i * LANES;
    }
    return cover;
}

SPECIALIZED void raster_open(Raster *raster, Blocks blocks, int samples)
{
    FOR_EACH_VECTOR(blocks & ~raster->open)
    {
        for (int sample = 0; sample < samples; sample++) {
            raster->nearness[vector][sample] = (FloatLanes){0};
            if (samples > 1) {
                raster->facets[vector][sample] = (IntLanes){0} + NO_FACET;
            }
        }
    }
    raster->open |= blocks;
}

SPECIALIZED void raster_vector(Raster *raster, int vector, int32_t id, Slope depth,
                               const Side *sides, size_t side_count, int samples)
{
    const Places at = vector_places(raster, vector);
    FloatLanes nearness[SAMPLES], inside[SAMPLES];
    for (int sample = 0; sample < samples; sample++) {
        nearness[sample] = at_sample(slope_at(depth, at), depth, sample, samples);
        inside[sample] = nearness[sample] - raster->nearness[vector][sample];
    }
    for (const Side *side = sides; side < sides + side_count; side++) {
        const FloatLanes distance = slope_at(side->inside, at);
        for (int sample = 0; sample < samples; sample++) {
            inside[sample] =
                lanes_min(inside[sample], at_sample(distance, side->inside, sample, samples));
        }
    }
    for (int sample = 0; sample < samples; sample++) {
        const IntLanes won = inside[sample] > 0.0f;
        raster->nearness[vector][sample] =
            lanes_select(won, nearness[sample], raster->nearness[vector][sample]);
        if (samples > 1) {
            raster->facets[vector][sample] = (won & id) | (~won & raster->facets[vector][sample]);
        }
    }
}

/* Returns the blocks that it may have changed. */
SPECIALIZED Blocks raster_facet(Raster *raster, const Facets *facets, int32_t id, Blocks blocks,
                                int samples)
{
    const Facet *facet = &facets->facets.items[id];
    const Slope depth = facet->nearness;
    const Side *sides = facets->sides.items + facet->first_side;
    const size_t side_count = facet->side_count;
    const Cover cover = blocks_covered(raster, sides, side_count);
    blocks &= cover.some & blocks_behind(raster, depth);
    raster_open(raster, blocks, samples);
    FOR_EACH_VECTOR(blocks & cover.all)
    {
        raster_vector(raster, vector, id, depth, sides, 0, samples);
    }
    FOR_EACH_VECTOR(blocks & ~cover.all)
    {
        raster_vector(raster, vector, id, depth, sides, side_count, samples);
    }
    return blocks;
}

SPECIALIZED void find_farthest(Raster *raster, Blocks blocks, int samples)
{
    for (; blocks; blocks &= blocks - 1) {
        const int block = __builtin_ctzll(blocks);
        FloatLanes least = lanes_splat(INFINITY);
        for (int i = 0; i < VECTORS_PER_BLOCK * samples; i++) {
            least = lanes_min(
                least, raster->nearness[block * VECTORS_PER_BLOCK + i / samples][i % samples]);
        }
        raster->farthest[block] = lanes_least(least);
    }
}

/* With one sample, at each pixel's centre, only the nearness is kept. */
SPECIALIZED void raster_draw(Raster *raster, const Facets *facets, Bin bin, Box tile, int samples)
{
    raster->box = tile;
    raster->open = 0;
    memset(raster->farthest, 0, sizeof raster->farthest);
    for (size_t i = 0; i < bin.count; i++) {
        const Piece *piece = &facets->pieces.items[bin.items[i]];
        const Blocks seen = blocks_under(raster, facets->bins.boxes.items[bin.items[i]]) &
                            blocks_behind(raster, (Slope){.at_origin = piece->nearness});
        Blocks changed = 0;
        const uint32_t first = piece->mesh->first_face;
        for (uint32_t id = first; seen && id < first + piece->facet_count; id++) {
            const Blocks blocks = seen & blocks_under(raster, facets->facets.items[id].box);
            changed |= blocks ? raster_facet(raster, facets, (int32_t)id, blocks, samples) : 0;
        }
        find_farthest(raster, i + 1 < bin.count ? changed : 0, samples);
    }
}

#endif
