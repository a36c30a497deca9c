#include "render/sticks/sticks_kernel.h"

#include "render/spheres/plain_lanes.h"

/* The square of the sine of the least angle between a rod and a ray. */
static const float END_ON = 1e-6f;

typedef struct Axis {
    vec3s direction;
    float length;
} Axis;

/* Where a ray meets a cylinder, it meets the sphere about the nearest point of the axis. With that
 * point kept between the ends, the same goes for the caps. `along` is its distance from the start.
 */
static inline Hits cast_rays(const Frame *frame, const Rod *rod, Axis axis, int x, int y,
                             FloatLanes *along)
{
    const VectorLanes sight = sight_through(frame, x, y);
    const VectorLanes start = vector_lanes_splat(rod->ends[0]);
    const VectorLanes direction = vector_lanes_splat(axis.direction);
    const FloatLanes start_depth = vector_lanes_dot(start, sight);
    const FloatLanes lean = vector_lanes_dot(direction, sight);

    /* As seen along the ray, which is then a point. */
    const VectorLanes to_ray = vector_lanes_subtract(vector_lanes_scale(sight, start_depth), start);
    const VectorLanes flat = vector_lanes_along(direction, sight, -lean);
    const FloatLanes per_square =
        1.0f / lanes_max(vector_lanes_dot(flat, flat), lanes_splat(END_ON));
    const FloatLanes nearest = vector_lanes_dot(to_ray, flat) * per_square;
    const VectorLanes off_line = vector_lanes_along(to_ray, flat, -nearest);
    const VectorLanes off_rod =
        vector_lanes_along(to_ray, flat, -lanes_clamp(nearest, 0.0f, axis.length));
    const float square = rod->radius * rod->radius;
    const FloatLanes room =
        lanes_max(square - vector_lanes_dot(off_line, off_line), lanes_splat(0.0f));
    *along = lanes_clamp(nearest - lean * lanes_sqrt(room * per_square), 0.0f, axis.length);

    const VectorLanes aside = vector_lanes_along(to_ray, flat, -*along);
    const Ball ball = {.radius = rod->radius, .pixel = rod->pixel};
    Hits hits = hits_on_ball(frame, ball, sight, start_depth + lean * *along, aside);
    hits.coverage = rim_coverage(frame, ball, lanes_sqrt(vector_lanes_dot(off_rod, off_rod)));
    return hits;
}

static void draw_rod(const Solids *solids, const Frame *frame, Solid solid, Box box, Tile *tile)
{
    const Rod rod = rod_of(frame, solid.index);
    const vec3s way = vec3f_subtract(rod.ends[1], rod.ends[0]);
    const float length = vec3f_length(way);
    const Axis axis = {vec3f_scale(way, 1.0f / length), length};
    const float split = rod_split(&rod, length) * length;
    const Ball thickness = {.radius = rod.radius, .pixel = rod.pixel};
    const float spread = sqrtf(way.x * way.x + way.y * way.y) / length;
    const Ball seam = {.radius = split, .pixel = rod.pixel / max_float(spread, 0.25f)};
    Paint paints[2];
    int layers[2];
    for (int half = 0; half < 2; half++) {
        const Sphere *sphere = rod.spheres[half];
        paints[half] = plain_paint(solids, frame, sphere,
                                   (Ball){.center = frame_to_eye(frame, sphere->center)});
        layers[half] = plain_layer(frame, sphere);
    }

    for (; box.left < box.right; box.left += LANES) {
        const int x = lanes_start(tile, box.left);
        for (int y = box.top; y < box.bottom; y++) {
            const IntLanes open = open_pixels(tile, box, x, y, solid.nearness);
            if (!lanes_bits(open)) {
                continue;
            }
            FloatLanes along;
            const Hits hits = cast_rays(frame, &rod, axis, x, y, &along);
            /* Where the halves meet, they share a pixel. */
            const FloatLanes second = 1.0f - rim_coverage(frame, seam, along);
            const FloatLanes coverage = lanes_keep(open, hits.coverage);
            const int offset = tile_offset(tile, x, y);
            if (!lanes_bits(coverage > 0.0f)) {
                continue;
            }
            const Claim claim = tile_claim(tile, offset, coverage, hits.nearness, layers[0]);
            plane_set(tile->layer + offset, (claim.added >= 0.5f) & (second >= 0.5f),
                      lanes_splat((float)layers[1]));
            const Claim claims[] = {{offset, claim.added * (1.0f - second), claim.kept},
                                    {offset, claim.added * second, lanes_splat(1.0f)}};
            for (int half = 0; half < 2; half++) {
                if (frame->spec.shading == SHADING_SMOOTH) {
                    paint_plain(paints[half], &hits, claims[half], tile);
                } else {
                    paint_flat(frame, paints[half], thickness, &hits, claims[half], tile);
                }
            }
        }
    }
}

static void draw(const Solids *solids, const Frame *frame, Tile *tile)
{
    draw_unhidden(solids, frame, tile, draw_rod);
}

const StickKernels SIMD_NAME(stick_kernels) = {draw};
