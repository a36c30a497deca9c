/* look.stars: a made-up sky, behind everything. It is infinitely far, so it moves only when the
 * camera turns. */
#include <stdlib.h>

#include "base/random_vector.h"
#include "render/bins.h"
#include "render/pass.h"

enum {
    SKY_STARS = 24000,
    THRIFTY_STARS = 2500, /* The brightest, for a link that is short of bytes. */
    SKY_SEED = 1054,
};

/* The sky has a lens of its own, or an orthographic view would show none of it. */
static const float FOCAL_PER_SIZE = 1.5f;
static const float FULL_SKY_SIZE = 900.0f; /* A smaller picture has fewer stars. */
static const double GALAXY_TILT = 60.0;

/* From hot to cool. */
static const LinearRgb star_tints[] = {{0.7f, 0.8f, 1.0f},
                                       {0.88f, 0.92f, 1.0f},
                                       {1.0f, 1.0f, 1.0f},
                                       {1.0f, 0.93f, 0.8f},
                                       {1.0f, 0.8f, 0.62f}};

typedef struct SeenStar {
    float x, y;
    float reach; /* In pixels. */
    float opacity;
    LinearRgb tint; /* As sRGB. */
} SeenStar;

typedef struct Sky {
    PointList directions; /* Brightest first. */
    LIST_OF(SeenStar) seen;
    Bins bins;
} Sky;

/* The fainter a star, the likelier it is to lie in the band of the galaxy. */
static bool make_sky(Sky *sky)
{
    if (!LIST_RESIZE(&sky->directions, SKY_STARS) || !LIST_RESERVE(&sky->seen, SKY_STARS) ||
        !LIST_RESERVE(&sky->bins.boxes, SKY_STARS)) {
        return false;
    }
    Random random = {.state = SKY_SEED};
    for (size_t i = 0; i < SKY_STARS; i++) {
        Vector direction = random_normal_vector(&random, 3);
        direction.z *= random_unit(&random) * SKY_STARS < (double)i ? 0.15 : 1.0;
        sky->directions.items[i] =
            vec3f_of(vector_tilt(vector_direction(direction, (Vector){0, 0, 1}), GALAXY_TILT));
    }
    return true;
}

/* Text has no glyph that could not be taken for a body, and flat tones have no bytes to spare. */
static size_t count_shown(const Frame *frame)
{
    if (!frame->look.stars || frame->light_background || frame->spec.want_layers ||
        frame->spec.shading != SHADING_SMOOTH || framing_is_flat(&frame->snapshot->framing)) {
        return 0;
    }
    const size_t most = frame->spec.line_levels > 0 ? THRIFTY_STARS : SKY_STARS;
    const float share = min_float(frame->size / FULL_SKY_SIZE, 1.0f);
    return min_size((size_t)(share * share * SKY_STARS), most);
}

static bool prepare(void *state, const Frame *frame)
{
    Sky *sky = state;
    const size_t count = count_shown(frame);
    if (count > 0 && sky->seen.capacity == 0 && !make_sky(sky)) {
        return false;
    }
    const float focal = FOCAL_PER_SIZE * frame->size;
    const float scale = max_float(frame->size / FULL_SKY_SIZE, 1.0f);
    sky->seen.count = sky->bins.boxes.count = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s way = frame_turn_to_eye(frame, sky->directions.items[i]);
        if (way.z < 0.1f) {
            continue;
        }
        const float brightness = 18.0f / sqrtf((float)i + 150.0f);
        const SeenStar star = {frame->center_x + focal * way.x / way.z,
                               frame->center_y + focal * way.y / (way.z * frame->spec.pixel_aspect),
                               scale * (1.15f + 0.6f * brightness),
                               min_float(0.1f + brightness, 1.0f),
                               star_tints[i % COUNT_OF(star_tints)]};
        const Box box = frame_box(frame, star.x - star.reach, star.y - star.reach,
                                  star.x + star.reach, star.y + star.reach);
        if (!box_is_empty(box) &&
            !(LIST_APPEND(&sky->seen, star) && LIST_APPEND(&sky->bins.boxes, box))) {
            return false;
        }
    }
    return bins_sort(&sky->bins, frame);
}

static void draw_star(const SeenStar *star, Box box, Tile *tile)
{
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const float dx = ((float)x + 0.5f - star->x) / star->reach;
            const float dy = ((float)y + 0.5f - star->y) / star->reach;
            const float within = max_float(1.0f - dx * dx - dy * dy, 0.0f);
            const int at = tile_offset(tile, x, y);
            const float added = star->opacity * within * within * (1.0f - tile->coverage[at]);
            tile->color.red[at] += added * star->tint.red;
            tile->color.green[at] += added * star->tint.green;
            tile->color.blue[at] += added * star->tint.blue;
            tile->coverage[at] += added;
        }
    }
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const Sky *sky = state;
    const Bin bin = bins_of_tile(&sky->bins, tile);
    (void)frame;
    for (size_t i = 0; i < bin.count; i++) {
        tile_open(tile);
        draw_star(&sky->seen.items[bin.items[i]],
                  box_overlap(sky->bins.boxes.items[bin.items[i]], tile->box), tile);
    }
}

static void release(void *state)
{
    Sky *sky = state;
    free(sky->directions.items);
    free(sky->seen.items);
    bins_release(&sky->bins);
}

const Pass sky_pass = {sizeof(Sky), prepare, draw, release};
