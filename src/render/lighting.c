#include "render/lighting.h"

#include <string.h>

/* Under a star's pure colour a blue planet would be black, so its light is mostly white. */
static const float WHITENESS = 0.6f;
static const float BRIGHTNESS = 1.35f;

static const float HEADLAMP_DISTANCE = 1e6f;

enum {
    SIZE_CLASSES = 1 << 11
};

static LinearRgb lamp_color(LinearRgb color, float strength)
{
    return scale_color(whiten(color_hue(color), WHITENESS), strength);
}

/* Rises with how large the sphere looks from `light`, in eighths of an octave of area; 0 for one
 * that casts no shadow. */
static uint32_t size_class(const Sphere *sphere, vec3s light)
{
    if (sphere->surface != SURFACE_PLANET) {
        return 0;
    }
    const vec3s offset = vec3f_subtract(sphere->center, light);
    const float area = sphere->radius * sphere->radius / vec3f_dot(offset, offset);
    uint32_t bits;
    memcpy(&bits, &area, sizeof bits);
    return area < 1.0f ? bits >> 20 : 0;
}

/* The class of the largest sphere that does not fit among the casters; 0 when all do. */
static uint32_t class_left_out(const SphereList *spheres, vec3s light, size_t *room_left)
{
    *room_left = 0;
    if (spheres->count <= MAX_CASTERS) {
        return 0;
    }
    uint32_t counts[SIZE_CLASSES] = {0};
    for (size_t i = 0; i < spheres->count; i++) {
        counts[size_class(&spheres->items[i], light)]++;
    }
    size_t room = MAX_CASTERS;
    for (uint32_t size = SIZE_CLASSES - 1; size > 0; size--) {
        if (counts[size] > room) {
            *room_left = room;
            return size;
        }
        room -= counts[size];
    }
    return 0;
}

static void choose_casters(Lamp *lamp, const Frame *frame, vec3s light)
{
    const SphereList *spheres = &frame->snapshot->spheres;
    size_t spare;
    const uint32_t cut = class_left_out(spheres, light, &spare);
    for (size_t i = 0; i < spheres->count; i++) {
        const Sphere *sphere = &spheres->items[i];
        const uint32_t size = size_class(sphere, light);
        if (size < cut || (size == cut && spare == 0)) {
            continue;
        }
        spare -= size == cut;
        const vec3s offset = vec3f_subtract(frame_to_eye(frame, sphere->center), lamp->position);
        const size_t slot = lamp->caster_count++;
        lamp->caster_x[slot] = offset.x;
        lamp->caster_y[slot] = offset.y;
        lamp->caster_z[slot] = offset.z;
        lamp->caster_radius[slot] = sphere->radius;
        lamp->caster_index[slot] = (uint32_t)i;
    }
}

static Lamp *add_lamp(Lighting *lighting, vec3s position, LinearRgb color)
{
    Lamp *lamp = &lighting->lamps[lighting->lamp_count++];
    lamp->position = position;
    lamp->color = color;
    lamp->caster_count = 0;
    return lamp;
}

void lighting_prepare(Lighting *lighting, const Frame *frame)
{
    const LightList *lights = &frame->snapshot->lights;
    const size_t count = min_size(lights->count, MAX_LIGHTS);
    float total = 0.0f;
    for (size_t i = 0; i < count; i++) {
        total += brightest_channel(lights->items[i].color);
    }

    /* Lights share one exposure. Each lights another side, so they share it by square roots. */
    lighting->lamp_count = 0;
    for (size_t i = 0; i < count; i++) {
        const Light *light = &lights->items[i];
        const float share = brightest_channel(light->color) / total;
        if (share > 0.0f) {
            Lamp *lamp = add_lamp(lighting, frame_to_eye(frame, light->position),
                                  lamp_color(light->color, BRIGHTNESS * sqrtf(share)));
            if (frame->look.shadows) {
                choose_casters(lamp, frame, light->position);
            }
        }
    }
    if (lighting->lamp_count == 0) {
        add_lamp(lighting, vec3f_scale(TO_HEADLAMP, HEADLAMP_DISTANCE),
                 (LinearRgb){1.0f, 1.0f, 1.0f});
    }
}
