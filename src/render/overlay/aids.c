#include "render/overlay/aids.h"

#include "base/portable_math.h"
#include "render/overlay/style.h"

_Static_assert((int)MAX_IMAGE_PINS >= (int)MAX_PINS && (int)MAX_IMAGE_PINS >= (int)MAX_RULERS,
               "the image lists them all");

/* In ems. */
static const float STROKE = 0.13f;
static const float CASING = 0.11f; /* A dark edge, which parts a stroke from the bodies. */
static const float SMALLEST_RING = 0.4f;
static const float LETTER_DISC = 1.25f;
static const float AXIS_LENGTH = 2.1f;
static const float AXES_ROOM = 3.3f; /* From their origin to the edge of their letters. */
static const float TIMELINE_HEIGHT = 2.0f;
static const float TIME_ROOM = 6.5f;
static const float KNOB = 0.75f;
static const float NAME_ROOM = 8.0f;
static const float VALUE_ROOM = 5.5f; /* At least, so that the panel holds still. */

static const float LETTER_WEIGHT = 100.0f; /* To cover a letter is worse than to cover a ring. */

static const float CASING_OPACITY = 0.8f;
static const float CASED_PALENESS = 0.3f;
static const float TRACK_OPACITY = 0.45f;

static const LinearRgb PICK_INK = {1.0f, 0.8f, 0.1f};
static const Rgb axis_colors[3] = {{255, 105, 97}, {110, 220, 110}, {100, 165, 255}};

enum {
    RING_SIDES = 32
};

/* False if it is behind the eye, or far outside the picture. Its z is its radius in pixels. */
static bool project(const Frame *frame, vec3s position, float radius, vec3s *seen)
{
    const vec3s center = frame_to_eye(frame, position);
    if (center.z < radius + NEAREST_DEPTH) {
        return false;
    }
    *seen = frame_project(frame, center);
    seen->z = clamp_float(radius * seen->z * frame->focal_x, frame->least_radius, frame->size);
    return fabsf(seen->x) < 16.0f * (float)frame->spec.width &&
           fabsf(seen->y) < 16.0f * (float)frame->spec.height;
}

static void project_ruler(const Frame *frame, const Ruler *ruler, ImageAids *aids)
{
    vec3s from;
    vec3s to;
    if (!project(frame, ruler->from, ruler->radius, &from) ||
        !project(frame, ruler->to, 0.0f, &to)) {
        return;
    }
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    const float rise = dy * frame->spec.pixel_aspect;
    const float rim = from.z / sqrtf(dx * dx + rise * rise + 1e-6f);
    if (rim < 1.0f) {
        aids->rulers[aids->ruler_count++] = (ImageArrow){from.x + rim * dx, from.y + rim * dy,
                                                         (1.0f - rim) * dx, (1.0f - rim) * dy};
    }
}

static void project_axes(const Frame *frame, ImageAids *aids)
{
    float depths[3];
    for (size_t axis = 0; axis < 3; axis++) {
        double unit[3] = {0};
        unit[axis] = 1.0;
        const vec3s seen =
            frame_turn_to_eye(frame, placement_turn(&frame->snapshot->placement, vector_of(unit)));
        size_t place = aids->axis_count++;
        for (; place > 0 && depths[place - 1] < seen.z; place--) {
            depths[place] = depths[place - 1];
            aids->axes[place] = aids->axes[place - 1];
        }
        depths[place] = seen.z;
        aids->axes[place] = (ImageAxis){seen.x, seen.y, "xyz"[axis], axis_colors[axis]};
    }
}

ImageAids aids_project(const Frame *frame)
{
    const Readout *readout = &frame->snapshot->annotations.readout;
    ImageAids aids = {.pin_count = 0};
    for (const Pin *pin = readout->pins; pin < readout->pins + readout->pin_count; pin++) {
        vec3s seen;
        if (project(frame, pin->position, pin->radius, &seen)) {
            aids.pins[aids.pin_count++] = (ImagePin){seen.x, seen.y, seen.z, pin->letter};
        }
    }
    for (size_t i = 0; i < readout->ruler_count; i++) {
        project_ruler(frame, &readout->rulers[i], &aids);
    }
    if (frame->snapshot->annotations.has_axes) {
        project_axes(frame, &aids);
    }
    return aids;
}

static float stroke_width(const Shapes *shapes)
{
    return max_float(STROKE * shapes->em, 1.6f);
}

static float ring_radius(const Shapes *shapes, const ImagePin *pin)
{
    return max_float(pin->radius + 0.5f * stroke_width(shapes), SMALLEST_RING * shapes->em);
}

static void add_ring(Shapes *shapes, const ImagePin *pin, float width)
{
    const float radius = ring_radius(shapes, pin);
    vec2s last = {{pin->x + radius, pin->y}};
    for (int side = 1; side <= RING_SIDES; side++) {
        const double angle = 2.0 * PI * side / RING_SIDES;
        const vec2s next = {{pin->x + radius * (float)portable_cos(angle),
                             pin->y + radius * (float)portable_sin(angle)}};
        shapes_add_line(shapes, last, next, width);
        last = next;
    }
}

/* A casing is behind it, so on a clear picture it need not be dulled to suit any page. */
static Rgb cased_ink(const Frame *frame, LinearRgb color)
{
    return frame->light_background ? shapes_ink(frame, color)
                                   : frame_srgb(whiten(color, CASED_PALENESS));
}

/* On a disc of the background's colour. */
static void add_letter(Shapes *shapes, char letter, vec2s center, Rgb ink)
{
    const char text[] = {letter, '\0'};
    const TextStyle style = {shapes->em, ink, INFINITY};
    shapes_add_line(shapes, center, center, LETTER_DISC * shapes->em);
    shapes_fill(shapes, shapes->frame->background, CASING_OPACITY);
    shapes_add_text(shapes, text, style, center.x - 0.5f * shapes_text_width(shapes, text, style),
                    center.y);
}

static void add_outlines(Shapes *shapes, bool picked, float width)
{
    const ImageAids *aids = &shapes->frame->image->aids;
    for (size_t i = 0; picked && i < aids->ruler_count; i++) {
        const ImageArrow ruler = aids->rulers[i];
        shapes_add_line(shapes, (vec2s){{ruler.x, ruler.y}},
                        (vec2s){{ruler.x + ruler.dx, ruler.y + ruler.dy}}, width);
    }
    for (size_t i = 0; i < aids->pin_count; i++) {
        if ((aids->pins[i].letter != '\0') == picked) {
            add_ring(shapes, &aids->pins[i], width);
        }
    }
}

static float depth_within(vec2s point, vec2s center, float radius)
{
    const float dx = point.x - center.x;
    const float dy = point.y - center.y;
    return max_float(radius - sqrtf(dx * dx + dy * dy), 0.0f);
}

/* Beside its ring: at the upper right, or else the first place that is clear of the letters so far
 * and of the other picks, or else the clearest. */
static vec2s place_letter(const Shapes *shapes, const ImagePin *pin, const vec2s *letters,
                          size_t count)
{
    static const float ways[][2] = {{0.7071f, -0.7071f},
                                    {-0.7071f, -0.7071f},
                                    {0.7071f, 0.7071f},
                                    {-0.7071f, 0.7071f},
                                    {1, 0},
                                    {-1, 0},
                                    {0, -1},
                                    {0, 1}};
    const ImageAids *aids = &shapes->frame->image->aids;
    const float disc = LETTER_DISC * shapes->em;
    const float away = ring_radius(shapes, pin) + 0.7f * shapes->em;
    vec2s best = {{pin->x, pin->y}};
    float least = INFINITY;
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        const vec2s at = {{pin->x + away * ways[way][0], pin->y + away * ways[way][1]}};
        float overlap = 0.0f;
        for (size_t i = 0; i < count; i++) {
            overlap += LETTER_WEIGHT * depth_within(at, letters[i], disc);
        }
        for (const ImagePin *other = aids->pins; other < aids->pins + aids->pin_count; other++) {
            if (other != pin && other->letter) {
                overlap += depth_within(at, (vec2s){{other->x, other->y}},
                                        ring_radius(shapes, other) + 0.5f * disc);
            }
        }
        if (overlap < least) {
            least = overlap;
            best = at;
        }
    }
    return best;
}

void aids_add_pins(Shapes *shapes)
{
    const ImageAids *aids = &shapes->frame->image->aids;
    const Rgb inks[] = {style_text(shapes, 1.0f, true).ink, cased_ink(shapes->frame, PICK_INK)};
    for (size_t picked = 0; picked < COUNT_OF(inks) && aids->pin_count > 0; picked++) {
        add_outlines(shapes, picked, stroke_width(shapes) + 2.0f * CASING * shapes->em);
        shapes_fill(shapes, shapes->frame->background, CASING_OPACITY);
        add_outlines(shapes, picked, stroke_width(shapes));
        shapes_fill(shapes, inks[picked], 1.0f);
    }
    vec2s letters[MAX_IMAGE_PINS] = {0};
    size_t count = 0;
    for (const ImagePin *pin = aids->pins; pin < aids->pins + aids->pin_count; pin++) {
        if (pin->letter) {
            letters[count] = place_letter(shapes, pin, letters, count);
            add_letter(shapes, pin->letter, letters[count++], inks[1]);
        }
    }
}

Rect aids_add_timeline(Shapes *shapes)
{
    const Frame *frame = shapes->frame;
    const Timeline *timeline = &frame->snapshot->annotations.timeline;
    const float em = shapes->em;
    const float width = (float)frame->spec.width;
    const float height = (float)frame->spec.height;
    const float left = (MARGIN + PADDING) * em;
    const float right = width - (TIME_ROOM + 2.0f * (MARGIN + PADDING)) * em;
    if (!timeline->is_shown || right - left < TIME_ROOM * em) {
        return (Rect){0};
    }
    const Rect panel = {-em, height - TIMELINE_HEIGHT * em, width + em, height + em};
    const float middle = floorf(height - 0.5f * TIMELINE_HEIGHT * em) + 0.5f;
    const vec2s start = {{left, middle}};
    const vec2s knob = {{mix_float(left, right, timeline->share), middle}};
    TextStyle style = style_text(shapes, 1.0f, true);
    style.max_width = (TIME_ROOM + MARGIN) * em;
    shapes_add_panel(shapes, panel, BEHIND_PANEL);
    shapes_add_line(shapes, start, (vec2s){{right, middle}}, 1.5f * stroke_width(shapes));
    shapes_fill(shapes, style_text(shapes, 1.0f, false).ink, TRACK_OPACITY);
    shapes_add_line(shapes, start, knob, 1.5f * stroke_width(shapes));
    shapes_add_line(shapes, knob, knob, KNOB * em);
    shapes_fill(shapes, shapes_ink(frame, CURVE_INK), 1.0f);
    shapes_add_text(shapes, timeline->time, style, right + left, middle);
    frame->image->hotspots.timeline = (Hotspot){left / width, panel.top / height, right / width, 1};
    return panel;
}

Rect aids_add_axes(Shapes *shapes, float floor)
{
    const Frame *frame = shapes->frame;
    const ImageAids *aids = &frame->image->aids;
    const float em = shapes->em;
    const float room = AXES_ROOM * em;
    const vec2s origin = {{(float)frame->spec.width - MARGIN * em - room, floor - room}};
    if (aids->axis_count == 0 || min_float(origin.x, origin.y) < 2.0f * room) {
        return (Rect){0};
    }
    for (const ImageAxis *axis = aids->axes; axis < aids->axes + aids->axis_count; axis++) {
        const Rgb ink = cased_ink(frame, color_to_linear(axis->color));
        const float length = sqrtf(axis->dx * axis->dx + axis->dy * axis->dy);
        const vec2s tip = {
            {origin.x + AXIS_LENGTH * em * axis->dx, origin.y + AXIS_LENGTH * em * axis->dy}};
        /* One that is seen end on has its letter below and to the left. */
        const vec2s out = length > 0.15f ? (vec2s){{axis->dx / length, axis->dy / length}}
                                         : (vec2s){{-0.8f, 0.8f}};
        add_letter(shapes, axis->letter,
                   (vec2s){{tip.x + 0.65f * em * out.x, tip.y + 0.65f * em * out.y - 0.1f * em}},
                   ink);
        shapes_add_line(shapes, origin, tip, stroke_width(shapes) + 2.0f * CASING * em);
        shapes_fill(shapes, frame->background, CASING_OPACITY);
        shapes_add_line(shapes, origin, tip, stroke_width(shapes));
        shapes_fill(shapes, ink, 1.0f);
    }
    return (Rect){origin.x - room, origin.y - room, origin.x + room, origin.y + room};
}

Rect aids_add_readout(Shapes *shapes, float ceiling, float floor)
{
    const Readout *readout = &shapes->frame->snapshot->annotations.readout;
    const float em = shapes->em;
    const float pitch = floorf(LINE_PITCH * em);
    const float start = ceiling + (MARGIN + PADDING) * em;
    const size_t rows =
        min_size(readout->line_count, (size_t)max_float((floor - start) / pitch, 0.0f));
    TextStyle names = style_text(shapes, 1.0f, false);
    const TextStyle values = style_text(shapes, 1.0f, true);
    names.max_width = NAME_ROOM * em;
    float name_width = 0.0f;
    float value_width = VALUE_ROOM * em;
    for (const ReadoutLine *line = readout->lines; line < readout->lines + rows; line++) {
        name_width = max_float(name_width, shapes_text_width(shapes, line->name, names));
        value_width = max_float(value_width, shapes_text_width(shapes, line->value, values));
    }
    const float right = (float)shapes->frame->spec.width - (MARGIN + PADDING) * em;
    const float left = right - value_width - em - name_width;
    if (rows == 0) {
        return (Rect){0};
    }
    const Rect panel = {left - PADDING * em, start - PADDING * em, right + PADDING * em,
                        start + (float)rows * pitch};
    shapes_add_panel(shapes, panel, 0.5f * BEHIND_PANEL);
    for (size_t i = 0; i < rows; i++) {
        const float middle = floorf(start + 0.4f * em) + (float)i * pitch;
        TextStyle style = names;
        style.ink = i < readout->pick_lines ? shapes_ink(shapes->frame, PICK_INK) : names.ink;
        shapes_add_text(shapes, readout->lines[i].name, style, left, middle);
        shapes_add_text(shapes, readout->lines[i].value, values, right - value_width, middle);
    }
    return panel;
}
