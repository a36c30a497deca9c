#include "render/liquid/figure_kernel.h"

#include "render/liquid/flat_color_lanes.h"

/* Below this radius in pixels a face is two dots. */
#define SMALLEST_FULL_FACE 14.0f

/* The face, on a disc of radius 1. It slides by FACE_TURN towards what the body looks at. */
#define FACE_TURN 0.16f
#define EYE_X 0.3f
#define EYE_Y 0.15f
#define EYE_WIDTH 0.2f
#define EYE_HEIGHT 0.24f
#define PUPIL_RADIUS 0.125f
#define PUPIL_TURN 0.08f
#define MOUTH_Y (-0.17f)
#define STROKE 0.035f

/* The edges of an outline that matter to one tile: those level with it, or nearly. */
typedef struct Edge {
    vec2s from;
    vec2s along;
    float inverse_square;
    float end_y;
} Edge;

typedef struct Edges {
    Edge items[OUTLINE_POINTS];
    int count;
} Edges;

/* Some pixels, as places on the face. */
typedef struct FaceLanes {
    FloatLanes x, y;
} FaceLanes;

static void gather_edges(const Figure *figure, float top, float bottom, Edges *edges)
{
    const float margin = figure->outline_width + 1.0f;
    edges->count = 0;
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        const vec2s from = figure->outline[i];
        const vec2s to = figure->outline[i + 1];
        if (max_float(from.y, to.y) >= top - margin && min_float(from.y, to.y) <= bottom + margin) {
            const vec2s along = {{to.x - from.x, to.y - from.y}};
            edges->items[edges->count++] =
                (Edge){from, along, 1.0f / (along.x * along.x + along.y * along.y + 1e-12f), to.y};
        }
    }
}

/* The distance inside the outline: negative outside, and right only within its width of it. */
static inline FloatLanes depth_inside(const Edges *edges, FloatLanes x, float y)
{
    FloatLanes nearest = lanes_splat(1e12f);
    IntLanes inside = {0};
    for (int i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        const FloatLanes across = x - edge->from.x;
        const float down = y - edge->from.y;
        const FloatLanes share = lanes_clamp(
            (across * edge->along.x + down * edge->along.y) * edge->inverse_square, 0.0f, 1.0f);
        const FloatLanes off_x = across - share * edge->along.x;
        const FloatLanes off_y = down - share * edge->along.y;
        nearest = lanes_min(nearest, off_x * off_x + off_y * off_y);
        if ((edge->from.y > y) != (edge->end_y > y)) {
            inside ^= across < down * edge->along.x / edge->along.y;
        }
    }
    const FloatLanes distance = lanes_sqrt(nearest);
    return lanes_select(inside, distance, -distance);
}

/* About how far inside an upright ellipse. */
static inline FloatLanes in_ellipse(FaceLanes at, float x, float y, float width, float height)
{
    const FloatLanes across = (at.x - x) * (1.0f / width);
    const FloatLanes up = (at.y - y) * (1.0f / height);
    return (1.0f - lanes_sqrt(across * across + up * up)) * min_float(width, height);
}

/* A stroke along the part of a circle that is more than `cut` above its centre, or below if
 * `cut` is negative. */
static inline FloatLanes in_arc(FaceLanes at, float x, float y, float radius, float cut)
{
    const FloatLanes past = cut > 0.0f ? at.y - (y + cut) : (y + cut) - at.y;
    return lanes_min(STROKE - lanes_abs(in_ellipse(at, x, y, radius, radius)), past);
}

typedef struct Brush {
    const Frame *frame;
    const Figure *figure;
    ColorLanes color;
} Brush;

static inline void dab(Brush *brush, FlatColor flat_color, FloatLanes inside)
{
    brush->color = flat_color_over(brush->color, flat_color,
                                   edge_coverage(brush->frame, inside * brush->figure->radius));
}

static inline void dab_faintly(Brush *brush, FlatColor flat_color, FloatLanes inside)
{
    brush->color =
        flat_color_over(brush->color, flat_color,
                        faint_edge_coverage(brush->frame, inside * brush->figure->radius));
}

/* `at` is measured from the middle of the nearer eye. */
static inline void paint_eye(Brush *brush, FaceLanes at)
{
    const SoftBody *body = brush->figure->body;
    const BodyColors *colors = &brush->figure->colors;
    if (body->eyes_shut) {
        dab(brush, colors->feature, in_arc(at, 0.0f, -0.1f, 0.16f, 0.04f));
        return;
    }
    const float x = PUPIL_TURN * body->gaze.x;
    const float y = PUPIL_TURN * body->gaze.y;
    dab(brush, colors->white, in_ellipse(at, 0.0f, 0.0f, EYE_WIDTH, EYE_HEIGHT));
    dab(brush, colors->feature, in_ellipse(at, x, y, PUPIL_RADIUS, 1.15f * PUPIL_RADIUS));
    dab(brush, colors->white, in_ellipse(at, x - 0.04f, y + 0.055f, 0.04f, 0.04f));
}

static inline void paint_mouth(Brush *brush, FaceLanes at)
{
    const BodyColors *colors = &brush->figure->colors;
    const float gape = brush->figure->body->gape;
    if (gape < SMALLEST_GAPE) {
        dab(brush, colors->feature, in_arc(at, 0.0f, MOUTH_Y + 0.03f, 0.17f, -0.07f));
        return;
    }
    const float height = 0.12f + 0.2f * gape;
    const FloatLanes open =
        lanes_min(in_ellipse(at, 0.0f, MOUTH_Y, 0.2f, height), (MOUTH_Y - 0.02f) - at.y);
    dab(brush, colors->feature, open);
    dab(brush, colors->cheek,
        lanes_min(open - STROKE, in_ellipse(at, 0.0f, MOUTH_Y - height, 0.15f, 0.5f * height)));
}

static inline void paint_face(Brush *brush, FaceLanes at)
{
    const Figure *figure = brush->figure;
    at.x -= FACE_TURN * figure->body->gaze.x;
    at.y -= FACE_TURN * figure->body->gaze.y;
    const FaceLanes by_eye = {
        at.x - lanes_select(at.x < 0.0f, lanes_splat(-EYE_X), lanes_splat(EYE_X)), at.y - EYE_Y};
    if (figure->radius < SMALLEST_FULL_FACE) {
        dab(brush, figure->colors.feature, in_ellipse(by_eye, 0.0f, 0.0f, 0.15f, 0.2f));
        return;
    }
    dab_faintly(brush, figure->colors.cheek,
                in_ellipse((FaceLanes){lanes_abs(at.x), at.y}, 0.53f, -0.2f, 0.13f, 0.085f));
    paint_eye(brush, by_eye);
    paint_mouth(brush, at);
}

static inline ColorLanes paint(const Frame *frame, const Figure *figure, FloatLanes x, float y)
{
    const FloatLanes across = x - figure->center.x;
    const float down = y - figure->center.y;
    const FaceLanes at = {across * figure->to_right.x + down * figure->to_right.y,
                          across * figure->to_up.x + down * figure->to_up.y};
    Brush brush = {frame, figure, flat_color_splat(figure->colors.shade)};
    dab_faintly(&brush, figure->colors.fill, in_ellipse(at, -0.12f, 0.2f, 1.0f, 0.98f));
    const FaceLanes slanted = {0.8f * at.x + 0.6f * at.y, 0.8f * at.y - 0.6f * at.x};
    dab_faintly(&brush, figure->colors.gloss, in_ellipse(slanted, 0.0f, 0.72f, 0.22f, 0.09f));
    if (figure->radius >= max_float(SMALLEST_FACE, frame->spec.face_radius)) {
        paint_face(&brush, at);
    }
    return brush.color;
}

static void draw(const Frame *frame, const Figure *figure, Tile *tile)
{
    const Box box = box_overlap(figure->box, tile->box);
    const float tall = frame->spec.pixel_aspect;
    Edges edges;
    gather_edges(figure, (float)box.top * tall, (float)box.bottom * tall, &edges);
    for (int row = box.top; row < box.bottom; row++) {
        const float y = ((float)row + 0.5f) * tall;
        for (int x = first_lane(box.left); x < box.right; x += LANES) {
            const FloatLanes inside = depth_inside(&edges, pixel_centers(x), y);
            const FloatLanes coverage =
                lanes_keep(in_columns(box, x), edge_coverage(frame, inside));
            if (lanes_bits(coverage > 0.0f) != 0) {
                const ColorLanes color = flat_color_over(
                    paint(frame, figure, pixel_centers(x), y), figure->colors.outline,
                    faint_edge_coverage(frame, figure->outline_width - inside));
                tile_cover(tile, tile_offset(tile, x, row), coverage, color,
                           lanes_splat(LAYER_BODY));
            }
        }
    }
}

const FigureKernels SIMD_NAME(figure_kernels) = {draw};
