#include "render/spheres/relief.h"

#include <stdlib.h>
#include <string.h>

#include "base/portable_math.h"
#include "render/lighting.h"

enum {
    FEWEST_SPHERES = 500,
    SLICES = 4, /* Each sums its share of the spheres on a lattice of its own. */
    SMALLEST_SIDE = 12,
    LARGEST_SIDE = 44,
};

static const float REACH = 1.3f;         /* In framing radii. */
static const double SIDE_PER_ROOT = 0.9; /* Of the count's cube root: two or three atoms a step. */

/* Shares of the volume. A crowd this dense has a surface, and this dense is half dark inside. */
static const float THIN_PACKING = 0.04f;
static const float SHADY_PACKING = 0.5f;

static const float SURFACE_CONTRAST = 0.85f;
static const float FILL_LIGHT = 0.35f; /* From the camera, for whichever face a cut bares. */
static const float BRIGHTEST = 1.35f;

/* The node at a point's lower corner, and how far the point lies towards the next ones. */
typedef struct Place {
    size_t node;
    vec3s onward;
} Place;

static size_t node_count(const Relief *relief)
{
    return (size_t)relief->side * (size_t)relief->side * (size_t)relief->side;
}

static inline Place place_of(const Relief *relief, vec3s position)
{
    Place place = {0};
    for (int axis = 2; axis >= 0; axis--) {
        const float steps = (position.raw[axis] - relief->corner.raw[axis]) * relief->per_step;
        const float inside = clamp_float(steps, 0.0f, (float)relief->side - 1.001f);
        const int whole = (int)inside;
        place.node = place.node * (size_t)relief->side + (size_t)whole;
        place.onward.raw[axis] = inside - (float)whole;
    }
    return place;
}

static inline void share_along_x(float *pair, float amount, float onward)
{
    pair[0] += amount - amount * onward;
    pair[1] += amount * onward;
}

/* Each sphere's volume is shared among the eight nodes round it, so a crystal makes no moire. */
static void sum_volumes(void *context, Chunk chunk)
{
    const Relief relief = *(const Relief *)context;
    const Sphere *spheres = relief.frame->snapshot->spheres.items;
    const size_t row = (size_t)relief.side;
    float *nodes = relief.nodes.items + chunk.index * node_count(&relief);
    memset(nodes, 0, node_count(&relief) * sizeof *nodes);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        if (spheres[i].surface != SURFACE_PLAIN) {
            continue;
        }
        const Place place = place_of(&relief, spheres[i].center);
        const float radius = min_float(spheres[i].radius * relief.per_step, 1.0f);
        const float volume = 4.0f / 3.0f * (float)PI * radius * radius * radius;
        const float layers[] = {volume - volume * place.onward.z, volume * place.onward.z};
        for (size_t z = 0; z < 2; z++) {
            float *pair = nodes + place.node + z * row * row;
            share_along_x(pair, layers[z] - layers[z] * place.onward.y, place.onward.x);
            share_along_x(pair + row, layers[z] * place.onward.y, place.onward.x);
        }
    }
}

/* The weights 1 2 1 along one axis. The lattice's rim is all but empty, so rows may run on into
 * each other. */
static void smooth(const float *restrict from, float *restrict to, size_t count, size_t step)
{
    memcpy(to, from, step * sizeof *to);
    memcpy(to + count - step, from + count - step, step * sizeof *to);
    for (size_t i = step; i + step < count; i++) {
        to[i] = 0.5f * from[i] + 0.25f * (from[i - step] + from[i + step]);
    }
}

static void light_nodes(const Relief *relief, const float *restrict packing, float *restrict light)
{
    const View *view = &relief->frame->view;
    const vec3s lamp =
        vec3f_along(vec3f_along(vec3f_scale(view->right, TO_HEADLAMP.x), view->up, -TO_HEADLAMP.y),
                    view->forward, 0.4f * TO_HEADLAMP.z);
    const vec3s fill =
        relief->frame->snapshot->is_selected ? vec3f_scale(view->forward, -FILL_LIGHT) : lamp;
    const size_t count = node_count(relief);
    const size_t row = (size_t)relief->side;
    const size_t sheet = row * row;
    for (size_t i = 0; i < sheet; i++) {
        light[i] = light[count - 1 - i] = 1.0f;
    }
    for (size_t i = sheet; i + sheet < count; i++) {
        const vec3s outward =
            vec3f(packing[i - 1] - packing[i + 1], packing[i - row] - packing[i + row],
                  packing[i - sheet] - packing[i + sheet]);
        const float doubt = 0.25f * packing[i] + THIN_PACKING;
        const float facing = max_float(vec3f_dot(outward, lamp), vec3f_dot(outward, fill)) /
                             sqrtf(vec3f_dot(outward, outward) + doubt * doubt);
        light[i] = min_float((1.0f + SURFACE_CONTRAST * facing) /
                                 (1.0f + packing[i] * (1.0f / SHADY_PACKING)),
                             BRIGHTEST);
    }
}

static bool is_plain_crowd(const Snapshot *snapshot, size_t solid_count)
{
    if (solid_count < FEWEST_SPHERES || framing_is_flat(&snapshot->framing)) {
        return false;
    }
    size_t plain = 0;
    for (size_t i = 0; plain < FEWEST_SPHERES && i < snapshot->spheres.count; i++) {
        plain += snapshot->spheres.items[i].surface == SURFACE_PLAIN;
    }
    return plain == FEWEST_SPHERES;
}

bool relief_prepare(Relief *relief, const Frame *frame, size_t solid_count)
{
    const Snapshot *snapshot = frame->snapshot;
    relief->side = 0;
    if (!is_plain_crowd(snapshot, solid_count)) {
        return true;
    }
    const size_t spheres = snapshot->spheres.count;
    const float reach = REACH * framing_radius(&snapshot->framing);
    relief->side = clamp_int((int)(SIDE_PER_ROOT * portable_pow((double)spheres, 1.0 / 3.0)),
                             SMALLEST_SIDE, LARGEST_SIDE);
    relief->corner = vec3f_subtract(snapshot->framing.center, vec3f(reach, reach, reach));
    relief->per_step = (float)(relief->side - 1) / (2.0f * reach);
    relief->frame = frame;
    const size_t count = node_count(relief);
    if (!LIST_RESERVE(&relief->nodes, SLICES * count)) {
        return false;
    }
    parallel_for(frame->compute.pool, spheres, divide_up(spheres, SLICES), sum_volumes, relief);

    float *first = relief->nodes.items;
    float *second = first + count;
    for (size_t slice = 1; slice < SLICES; slice++) {
        for (size_t i = 0; i < count; i++) {
            first[i] += first[slice * count + i];
        }
    }
    const size_t row = (size_t)relief->side;
    smooth(first, second, count, 1);
    smooth(second, first, count, row);
    smooth(first, second, count, row * row);
    light_nodes(relief, second, first);
    return true;
}

float relief_light(const Relief *relief, vec3s position)
{
    if (relief->side == 0) {
        return 1.0f;
    }
    const Place place = place_of(relief, position);
    const size_t row = (size_t)relief->side;
    float layers[2];
    for (size_t z = 0; z < 2; z++) {
        const float *pair = relief->nodes.items + place.node + z * row * row;
        layers[z] = mix_float(mix_float(pair[0], pair[1], place.onward.x),
                              mix_float(pair[row], pair[row + 1], place.onward.x), place.onward.y);
    }
    return mix_float(layers[0], layers[1], place.onward.z);
}

void relief_release(Relief *relief)
{
    free(relief->nodes.items);
}
