#include "render/frame.h"

/* The defaults grow with the picture, so that a larger one is sharper and not emptier. */
static const float SMALLEST_RADIUS_PER_SIZE = 1.0f / 360.0f;
static const float LINE_WIDTH_PER_SIZE = 1.0f / 1000.0f;

/* Any closer, and the far side of the grid is a haze. */
static const float GRID_SPACING = 14.0f;

/* Below this size, lines a whole pixel wide would outshine the planets. */
static const float FULL_GRID_SIZE = 600.0f;
static const float FAINTEST_GRID = 0.6f;

/* Spheres are enlarged only until they would cover this share of the picture. */
static const float CROWD_COVER = 0.04f;

/* A sphere is too small to draw when it is under a pixel across, or under this share of the least
 * radius that the medium asks for. */
static const float HAZE_SHARE = 0.3f;

enum {
    FEWEST_IN_CROWD = 1000
};

/* Atoms whose discs add up to this share of the picture hide each other. They are a mass, with a
 * surface to shade, and no longer marks. */
static const float MASS_COVER = 0.6f;

/* Balls that would be too small to see may swell to this share of a bond, however many they are. */
static const float FULLEST_BALL = 0.55f;

/* In mark radii. A shorter bond is no line, and a longer has room for balls. */
static const float SHORTEST_SKELETAL = 0.8f;
static const float LONGEST_SKELETAL = 5.0f;

static float or_default(float value, float fallback)
{
    return value > 0.0f ? value : fallback;
}

static uint8_t channel_byte(float light)
{
    const float linear = clamp_float(light, 0.0f, 1.0f);
    const float root = sqrtf(linear);
    const float encoded = linear < SRGB_KNEE ? linear * SRGB_SLOPE : SRGB_FROM_ROOT(root);
    return (uint8_t)(255.0f * encoded + 0.5f);
}

Rgb frame_srgb(LinearRgb color)
{
    return (Rgb){channel_byte(color.red), channel_byte(color.green), channel_byte(color.blue)};
}

Rgb frame_flat_color(const Frame *frame, LinearRgb color, float on_light)
{
    return frame_srgb(scale_color(color, frame->light_background ? on_light : 1.0f));
}

static bool suits_marks(const Frame *frame)
{
    const SphereList *spheres = &frame->snapshot->spheres;
    if (spheres->count + frame->snapshot->sprites.points.count > frame->spec.max_marks) {
        return false;
    }
    const float scale = frame->focal_x / max_float(frame->stage_depth, NEAREST_DEPTH);
    float cover = 0.0f;
    for (size_t i = 0; i < spheres->count; i++) {
        const float radius = min_float(spheres->items[i].radius * scale, frame->spec.mark_radius);
        cover += spheres->items[i].surface == SURFACE_PLAIN ? (float)PI * radius * radius : 0.0f;
    }
    return cover < MASS_COVER * frame->size * frame->size;
}

Frame frame_begin(const RenderRequest *request, Compute compute, Image *image)
{
    ImageSpec spec = request->spec;
    const float width = (float)spec.width;
    const float height = (float)spec.height;
    spec.pixel_aspect = or_default(spec.pixel_aspect, 1.0f);
    const float size = sqrtf(width * height * spec.pixel_aspect);
    spec.smallest_radius =
        or_default(spec.smallest_radius, max_float(1.2f, size * SMALLEST_RADIUS_PER_SIZE));
    spec.line_width = or_default(spec.line_width, max_float(1.0f, size * LINE_WIDTH_PER_SIZE));
    spec.grid_spacing = or_default(spec.grid_spacing, GRID_SPACING);

    const size_t spheres = request->snapshot->spheres.count;
    const float fair_radius = size * sqrtf(CROWD_COVER / ((float)PI * (float)max_size(spheres, 1)));
    const float haze_radius = max_float(0.5f, HAZE_SHARE * spec.smallest_radius);
    const Sticks *sticks = &request->snapshot->sticks;
    const bool hazy =
        spheres >= FEWEST_IN_CROWD && fair_radius < haze_radius && sticks->radius == 0.0f;

    const bool bare = spec.shading == SHADING_FLAT && request->snapshot->meshes.list.count > 0;
    Look look = request->look;
    look.bloom &= !bare;
    const Rgb background = request->look.opaque ? request->look.background : spec.backdrop;
    Frame frame = {
        .snapshot = request->snapshot,
        .view = request->view,
        .look = look,
        .spec = spec,
        .compute = compute,
        .background = background,
        .light_background = color_is_light(background),
        .bare_solids = bare,
        .size = size,
        .least_radius = min_float(spec.smallest_radius, max_float(fair_radius, haze_radius)),
        .haze_radius = hazy ? haze_radius : 0.0f,
        .species = spec.want_species ? species_find(request->snapshot) : (Species){.count = 0},
        .grid_strength = request->spec.line_width > 0.0f
                             ? 1.0f
                             : clamp_float(size / FULL_GRID_SIZE, FAINTEST_GRID, 1.0f),
        .center_x = 0.5f * width,
        .center_y = 0.5f * height,
        .focal_x = 0.5f * width / request->view.half_width,
        .focal_y = 0.5f * height / request->view.half_height,
        .stage_depth =
            vec3f_dot(vec3f_subtract(request->snapshot->framing.center, request->view.eye),
                      request->view.forward),
        .image = image,
    };
    const float bond = sticks->length * frame.focal_x / max_float(frame.stage_depth, NEAREST_DEPTH);
    frame.least_radius =
        max_float(min_float(FULLEST_BALL * bond, spec.smallest_radius), frame.least_radius);
    frame.skeletal = sticks->symbols.count > 0 && bond > SHORTEST_SKELETAL * spec.mark_radius &&
                     bond < LONGEST_SKELETAL * spec.mark_radius;
    frame.mark_radius = frame.skeletal ? INFINITY : suits_marks(&frame) ? spec.mark_radius : 0.0f;
    return frame;
}
