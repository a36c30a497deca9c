#include "render/grid_kernel.h"

#include "base/lanes.h"
#include "base/scalar.h"

/* Sources are taken four at a time over one denominator, as division is what costs. */
enum {
    GROUP = 4
};

/* Beyond this a source does nothing, and the product of four denominators still fits a float. */
static const float FARTHEST = 1e4f;

typedef struct LineSource {
    float place;  /* Along the line. */
    float spread; /* 1 + its squared distance from the line. */
    float weight;
} LineSource;

static inline FloatLanes denominator(LineSource source, FloatLanes places)
{
    return (places - source.place) * (places - source.place) + source.spread;
}

static void sink(const WellSourceList *wells, GridLine line, float *depths)
{
    LineSource sources[MAX_WELL_SOURCES + GROUP];
    size_t count = min_size(wells->count, MAX_WELL_SOURCES);
    for (size_t i = 0; i < count; i++) {
        const vec3s position = wells->items[i].position;
        const float aside = position.raw[1 - line.axis] - line.offset;
        sources[i] = (LineSource){
            clamp_float(position.raw[line.axis], -FARTHEST, FARTHEST),
            min_float(1.0f + aside * aside + position.z * position.z, FARTHEST * FARTHEST),
            wells->items[i].weight};
    }
    for (size_t i = 0; i < GROUP; i++) {
        sources[count + i] = (LineSource){0.0f, 1.0f, 0.0f};
    }

    for (int first = 0; first < line.count; first += LANES) {
        const FloatLanes places = line.start + line.step * lanes_from_int(lanes_index() + first);
        FloatLanes sum = {0};
        for (const LineSource *s = sources; s < sources + count; s += GROUP) {
            const FloatLanes a = denominator(s[0], places);
            const FloatLanes b = denominator(s[1], places);
            const FloatLanes c = denominator(s[2], places);
            const FloatLanes d = denominator(s[3], places);
            sum += ((s[0].weight * b + s[1].weight * a) * (c * d) +
                    (s[2].weight * d + s[3].weight * c) * (a * b)) /
                   ((a * b) * (c * d));
        }
        lanes_store(depths + first, lanes_sqrt(lanes_max(sum, lanes_splat(0.0f))));
    }
}

const GridKernels SIMD_NAME(grid_kernels) = {sink};
