/* The air and the rings round planets, over the solids that are already drawn. */
#include <stdlib.h>

#include "render/pass.h"
#include "render/planets/globes_kernel.h"
#include "render/planets/planet.h"

/* Radii in pixels. */
static const float SMALLEST_RINGED = 1.5f;
static const float SMALLEST_WITH_AIR = 12.0f;

typedef struct Globes {
    LIST_OF(Surround) surrounds;
    Bins bins;
    Lighting lighting; /* With no casters. */
} Globes;

static bool add_surround(Globes *globes, const Frame *frame, const Globe *globe)
{
    const Sphere sphere = {globe->center, globe->radius, .surface = SURFACE_PLANET};
    const Ball ball = ball_of(frame, &sphere);
    const Surround surround = {
        globe, ball,
        .has_air = globe->atmosphere > 0.0f && frame->spec.shading == SHADING_SMOOTH &&
                   globe->radius > SMALLEST_WITH_AIR * ball.pixel,
        .has_rings = globe_has_rings(globe) && globe->radius > SMALLEST_RINGED * ball.pixel};
    if (!(surround.has_air || surround.has_rings) || ball_is_mark(frame, &sphere, ball)) {
        return true;
    }
    Ball whole = ball;
    whole.radius *= max_float(surround.has_rings ? globe->ring_outer : 0.0f, 1.0f + AIR_HEIGHT);
    return LIST_APPEND(&globes->surrounds, surround) &&
           LIST_APPEND(&globes->bins.boxes, ball_box(frame, whole));
}

static bool prepare(void *state, const Frame *frame)
{
    Globes *globes = state;
    globes->surrounds.count = globes->bins.boxes.count = 0;
    for (size_t i = 0; i < frame->snapshot->globes.count; i++) {
        if (!add_surround(globes, frame, &frame->snapshot->globes.items[i])) {
            return false;
        }
    }
    if (globes->surrounds.count > 0) {
        Frame unshadowed = *frame;
        unshadowed.look.shadows = false;
        lighting_prepare(&globes->lighting, &unshadowed);
    }
    return bins_sort(&globes->bins, frame);
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    const Globes *globes = state;
    const Bin bin = bins_of_tile(&globes->bins, tile);
    for (size_t i = 0; i < bin.count; i++) {
        tile_open(tile);
        SIMD_SELECT(globe_kernels, frame->compute.simd)
            ->draw(&globes->surrounds.items[bin.items[i]], &globes->lighting, frame,
                   box_overlap(globes->bins.boxes.items[bin.items[i]], tile->box), tile);
    }
}

static void release(void *state)
{
    Globes *globes = state;
    free(globes->surrounds.items);
    bins_release(&globes->bins);
}

const Pass globe_pass = {sizeof(Globes), prepare, draw, release};
