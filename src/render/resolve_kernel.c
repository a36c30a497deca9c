#include "render/resolve_kernel.h"

#include "render/blur_lanes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels are packed with red lowest");

/* The share of a halo that is held back where a body is, so that it keeps its contrast. */
static const float HALO_HELD_BACK = 0.9f;

/* The image's background, as sRGB from 0 to 1 and as an empty pixel. */
typedef struct Backing {
    ColorLanes color;
    IntLanes empty;
    bool straight; /* Pixels are not blended over it. */
    Grade grade;   /* Of what goes over it. */
} Backing;

static inline Backing backing_of(const Frame *frame)
{
    const Rgb color = frame->background;
    return (Backing){
        .color = colors_from((LinearRgb){color.red, color.green, color.blue},
                             lanes_splat(1.0f / 255.0f)),
        .empty = (IntLanes){0} + (color.red | color.green << 8 | color.blue << 16),
        .straight = frame->spec.keep_alpha && !frame->look.opaque,
        .grade = frame->look.grade,
    };
}

static inline IntLanes to_byte(FloatLanes lanes)
{
    return lanes_to_int(lanes_clamp(lanes * 255.0f + 0.5f, 0.0f, 255.0f));
}

static inline FloatLanes from_byte(IntLanes pixels, int shift)
{
    return lanes_from_int(pixels >> shift & 255) * (1.0f / 255.0f);
}

static inline IntLanes select_pixels(IntLanes mask, IntLanes yes, IntLanes no)
{
    return (mask & yes) | (~mask & no);
}

static inline FloatLanes reciprocal(FloatLanes alpha)
{
    return 1.0f / lanes_max(alpha, lanes_splat(1e-6f));
}

/* `color` is sRGB multiplied by alpha, as image viewers blend it. */
static inline IntLanes pack(const Backing *backing, ColorLanes color, FloatLanes alpha)
{
    color = backing->straight ? colors_scale(color, reciprocal(alpha))
                              : colors_add(color, colors_scale(backing->color, 1.0f - alpha));
    const IntLanes opacity = to_byte(alpha);
    const IntLanes pixels = to_byte(color.red) | to_byte(color.green) << 8 |
                            to_byte(color.blue) << 16 | (IntLanes)((BitLanes)opacity << 24);
    return select_pixels(opacity > 0, pixels, backing->empty);
}

static inline ColorLanes unpack(const Backing *backing, IntLanes pixels, FloatLanes alpha)
{
    const ColorLanes color = {from_byte(pixels, 0), from_byte(pixels, 8), from_byte(pixels, 16)};
    return backing->straight ? colors_scale(color, alpha)
                             : colors_add(color, colors_scale(backing->color, alpha - 1.0f));
}

/* Pixels past the picture's right edge belong to the next row, and to another thread. */
static inline void copy_pixels(void *to, const void *from, int room)
{
    if (room >= LANES) {
        memcpy(to, from, LANES * sizeof(Pixel));
    } else {
        memcpy(to, from, (size_t)room * sizeof(Pixel));
    }
}

static inline ColorLanes add_corner(ColorLanes sum, const Grade *grade, Corner corner,
                                    FloatLanes share)
{
    const float *color = grade->corners[corner];
    return (ColorLanes){sum.red + color[0] * share, sum.green + color[1] * share,
                        sum.blue + color[2] * share};
}

/* As grade_apply, for a colour that is multiplied by `alpha`. Light that only adds has none. */
static inline ColorLanes graded(const Grade *grade, ColorLanes color, FloatLanes alpha)
{
    if (!grade->active) {
        return color;
    }
    const FloatLanes white = lanes_min(color.red, lanes_min(color.green, color.blue));
    const FloatLanes value = lanes_max(color.red, lanes_max(color.green, color.blue));
    const FloatLanes yellow = lanes_min(color.red, color.green) - white;
    const FloatLanes magenta = lanes_min(color.red, color.blue) - white;
    const FloatLanes cyan = lanes_min(color.green, color.blue) - white;
    const FloatLanes none = lanes_splat(0.0f);
    ColorLanes sum = {none, none, none};
    sum = add_corner(sum, grade, CORNER_BLACK, lanes_max(alpha - value, none));
    sum = add_corner(sum, grade, CORNER_RED, color.red - white - yellow - magenta);
    sum = add_corner(sum, grade, CORNER_GREEN, color.green - white - yellow - cyan);
    sum = add_corner(sum, grade, CORNER_YELLOW, yellow);
    sum = add_corner(sum, grade, CORNER_BLUE, color.blue - white - magenta - cyan);
    sum = add_corner(sum, grade, CORNER_MAGENTA, magenta);
    sum = add_corner(sum, grade, CORNER_CYAN, cyan);
    return add_corner(sum, grade, CORNER_WHITE, white);
}

static inline IntLanes resolve(const Backing *backing, const Tile *tile, int offset)
{
    const ColorLanes color = {lanes_load(tile->color.red + offset),
                              lanes_load(tile->color.green + offset),
                              lanes_load(tile->color.blue + offset)};
    const FloatLanes alpha = lanes_load(tile->coverage + offset);
    return pack(backing, graded(&backing->grade, color, alpha), alpha);
}

static void write_layers(const Image *image, const Tile *tile)
{
    const Box box = tile->box;
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *row = image->layers + (size_t)y * (size_t)image->width + box.left;
        const float *layers = tile->layer + tile_offset(tile, box.left, y);
        if (!tile->drawn) {
            memset(row, LAYER_EMPTY, (size_t)(box.right - box.left));
            continue;
        }
        for (int x = 0; x < box.right - box.left; x++) {
            row[x] = (uint8_t)layers[x];
        }
    }
}

static void split_off_species(const Image *image, Box box)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int at = y * image->width + box.left; at < y * image->width + box.right; at++) {
            image->species[at] = image->layers[at] >> SPECIES_SHIFT;
            image->layers[at] &= (1 << SPECIES_SHIFT) - 1;
        }
    }
}

static void write_tile(const Frame *frame, const Tile *tile)
{
    const Image *image = frame->image;
    const Backing backing = backing_of(frame);
    const Box box = tile->box;
    for (int y = box.top; y < box.bottom; y++) {
        Pixel *row = image->pixels + (size_t)y * (size_t)image->width;
        for (int x = box.left; x < box.right; x += LANES) {
            const IntLanes pixels =
                tile->drawn ? resolve(&backing, tile, tile_offset(tile, x, y)) : backing.empty;
            copy_pixels(row + x, &pixels, box.right - x);
        }
    }
    if (image->layers) {
        write_layers(image, tile);
    }
    if (image->layers && image->species) {
        split_off_species(image, box);
    }
}

/* The halo is screened on, and is as opaque as its brightest channel. Over black that is added
 * light; over white, where added light would vanish, it is a tint. */
static inline IntLanes screen(const Backing *backing, IntLanes pixels, ColorLanes halo)
{
    const FloatLanes alpha = from_byte(pixels, 24);
    const ColorLanes under = unpack(backing, pixels, alpha);
    halo = colors_scale(halo, 1.0f - HALO_HELD_BACK * alpha * alpha);
    const FloatLanes strength = lanes_max(halo.red, lanes_max(halo.green, halo.blue));
    const ColorLanes color = {under.red + halo.red * (1.0f - under.red),
                              under.green + halo.green * (1.0f - under.green),
                              under.blue + halo.blue * (1.0f - under.blue)};
    return select_pixels(strength > 0.0f, pack(backing, color, alpha + strength * (1.0f - alpha)),
                         pixels);
}

static void add_halo(const Frame *frame, Box box, const Blur *bloom)
{
    Halo halo;
    if (!blur_halo(bloom, box, &halo)) {
        return;
    }
    const Backing backing = backing_of(frame);
    for (int y = box.top; y < box.bottom; y++) {
        Pixel *row = frame->image->pixels + (size_t)y * (size_t)frame->image->width;
        for (int x = box.left; x < box.right; x += LANES) {
            const ColorLanes light = graded(
                &backing.grade, halo_at(&halo, x - box.left, y - box.top), lanes_splat(0.0f));
            IntLanes pixels = {0};
            copy_pixels(&pixels, row + x, box.right - x);
            pixels = screen(&backing, pixels, light);
            copy_pixels(row + x, &pixels, box.right - x);
        }
    }
}

static void fade(const Frame *frame, Box box)
{
    const Backing backing = backing_of(frame);
    const FloatLanes kept = lanes_splat(1.0f - frame->look.fade);
    for (int y = box.top; y < box.bottom; y++) {
        Pixel *row = frame->image->pixels + (size_t)y * (size_t)frame->image->width;
        for (int x = box.left; x < box.right; x += LANES) {
            IntLanes pixels = {0};
            copy_pixels(&pixels, row + x, box.right - x);
            const FloatLanes alpha = from_byte(pixels, 24);
            pixels =
                pack(&backing, colors_scale(unpack(&backing, pixels, alpha), kept), alpha * kept);
            copy_pixels(row + x, &pixels, box.right - x);
        }
    }
}

const ResolveKernels SIMD_NAME(resolve_kernels) = {write_tile, add_halo, fade};
