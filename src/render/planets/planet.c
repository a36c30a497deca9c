#include "render/planets/planet.h"

#include <stdlib.h>

/* Radii in pixels, between which the surface fades in. A planet that has no look of its own may be
 * one of many, and waits longer. */
static const float MADE_UP_FROM = 18.0f;
static const float FADE_RATIO = 1.7f;

/* The least detail, in pixels. A link that is short of bytes gets less, and in two tones only the
 * largest features. */
static const float FINE_GRAIN = 1.0f;
static const float THRIFTY_GRAIN = 4.0f;
static const float TWO_TONE_FINEST = 0.07f; /* In radii. */

static const double CLOUD_SECONDS = 40.0; /* For the weather to change. */
static const double DRIFT_PERIOD = 256.0; /* That of the noise. */

static int compare_globes(const void *first, const void *second)
{
    const uint32_t a = ((const Globe *)first)->id;
    const uint32_t b = ((const Globe *)second)->id;
    return (a > b) - (a < b);
}

static Globe make_up(uint32_t id)
{
    static const PlanetSurface surfaces[] = {PLANET_BANDED, PLANET_ROCKY,  PLANET_BANDED,
                                             PLANET_HAZY,   PLANET_BANDED, PLANET_DESERT,
                                             PLANET_BANDED, PLANET_CLOUD};
    const uint32_t hash = id * 0x9e3779b1U;
    const vec3s pole =
        vec3f((float)(hash >> 24) / 255.0f - 0.5f, (float)(hash >> 16 & 255) / 255.0f - 0.5f, 1.0f);
    const PlanetSurface surface = surfaces[(hash >> 12) % COUNT_OF(surfaces)];
    return (Globe){.id = id,
                   .surface = surface,
                   .atmosphere = surface == PLANET_ROCKY ? 0.0f : 0.3f,
                   .pole = vec3f_scale(pole, 1.0f / vec3f_length(pole)),
                   .rotation = 30.0f};
}

static void set_axes(Planet *planet, const Frame *frame, double turns)
{
    const vec3s pole = planet->globe.pole;
    const vec3s across = fabsf(pole.y) < 0.9f ? vec3f(0.0f, -1.0f, 0.0f) : vec3f(1.0f, 0.0f, 0.0f);
    vec3s east = vec3f_cross(pole, across);
    east = vec3f_scale(east, 1.0f / vec3f_length(east));
    const double angle = 2.0 * PI * fmod(turns, 1.0);
    const vec3s meridian =
        vec3f_along(vec3f_scale(vec3f_cross(east, pole), (float)portable_cos(angle)), east,
                    (float)portable_sin(angle));
    planet->axes[0] = frame_turn_to_eye(frame, meridian);
    planet->axes[1] = frame_turn_to_eye(frame, vec3f_cross(pole, meridian));
    planet->axes[2] = frame_turn_to_eye(frame, pole);
}

bool planet_begin(Planet *planet, const Frame *frame, const Sphere *sphere, float pixels)
{
    const GlobeList *globes = &frame->snapshot->globes;
    const Globe *own = globes->count == 0 ? NULL
                                          : bsearch(&(Globe){.id = sphere->id}, globes->items,
                                                    globes->count, sizeof *own, compare_globes);
    const bool smooth = frame->spec.shading == SHADING_SMOOTH;
    const float from = own && smooth ? SMALLEST_TEXTURED : MADE_UP_FROM;
    if (pixels <= from) {
        return false;
    }
    planet->globe = own ? *own : make_up(sphere->id);
    planet->globe.color = sphere->color;
    planet->globe.radius = sphere->radius;
    planet->globe.surface =
        frame->spec.shading == SHADING_FLAT ? PLANET_PLAIN : planet->globe.surface;
    planet->nearness = smooth ? smooth_step(from, FADE_RATIO * from, pixels) : 1.0f;
    planet->finest = (frame->spec.line_levels > 0 ? THRIFTY_GRAIN : FINE_GRAIN) / pixels;
    planet->finest = max_float(planet->finest, smooth ? 1e-4f : TWO_TONE_FINEST);
    planet->seed = (float)(sphere->id % 31) * 7.3f;

    /* What does not move need not be sent again. */
    const bool moves = smooth && frame->spec.line_levels == 0 && !frame->spec.still_surfaces &&
                       planet->globe.rotation != 0.0f;
    const double seconds = moves ? (double)frame->snapshot->tick / TICKS_PER_SECOND : 0.0;
    planet->drift = (float)fmod(seconds / CLOUD_SECONDS, DRIFT_PERIOD);
    set_axes(planet, frame, moves ? seconds / planet->globe.rotation : 0.0);
    return true;
}
