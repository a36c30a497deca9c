#include "view/camera.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/portable_math.h"
#include "base/scalar.h"
#include "base/vector.h"
#include "view/targets.h"

/* Half the window's diagonal at distance 1. The pointer camera's lens is wide, so that near planets
 * loom; the orbit camera's keeps shapes true; and on a flat stage even discs at the edge are round.
 */
static const float WIDE_LENS = 0.68f;
static const float LEVEL_LENS = 0.45f;
static const float FLAT_LENS = 0.05f;

/* An orthographic view is one through a lens so long that depth moves nothing by 1/1000 of the
 * window. Zooming in brings the eye no nearer than this many framing radii. */
static const float LONG_LENS = 0.001f;
static const float NEAREST_LONG_SHOT = 200.0f;

static const double RADIANS_PER_DEGREE = PI / 180.0;

static const double GAP_KEPT_EACH_TICK = 0.9;
static const float AT_REST = 1e-4f; /* About a tenth of a pixel. */

static const float YAW_PER_WIDTH = 5.0f;
static const float PITCH_PER_HEIGHT = 2.5f;
static const float STEEPEST_PITCH = 1.5707962f; /* The last float before the pole. */
static const float ZOOM_PER_NOTCH = 0.14f;
static const float FARTHEST_ZOOM = -2.5f;
static const float CLOSEST_ZOOM = 5.0f;
static const float WIDEST_PAN = 4.0f;

/* Where the eye is, and what it looks at. Lengths are in framing radii. */
typedef struct Pose {
    float yaw;
    float pitch;
    float distance;
    float drop; /* How far below the centre it aims. */
} Pose;

/* For the pointer at the window's corners, edges and middle. Upwards it climbs over the disc;
 * downwards it comes in low, among the planets. */
static const Pose pointer_poses[3][3] = {
    {{0.9f, 1.15f, 1.75f, 0.03f}, {0.0f, 1.35f, 1.90f, 0.00f}, {-0.9f, 1.15f, 1.75f, 0.03f}},
    {{1.1f, 0.48f, 1.10f, 0.06f}, {0.0f, 0.58f, 1.32f, 0.08f}, {-1.1f, 0.48f, 1.10f, 0.06f}},
    {{1.3f, 0.10f, 0.85f, 0.03f}, {0.0f, 0.16f, 0.55f, 0.03f}, {-1.3f, 0.10f, 0.85f, 0.03f}},
};

/* In a long thin window, back off until this much of a disc's radius fits half the short side. */
static const float DISC_ACROSS = 0.40f;

/* A level camera keeps all of a disc in view. Its near half looks the larger, so it aims lower. */
static const float LEVEL_DROP = 0.11f;
static const float LEVEL_SIDE_MARGIN = 1.06f;

static const float SHEET_MARGIN = 1.06f;

static Pose mix_poses(Pose from, Pose to, float amount)
{
    return (Pose){mix_float(from.yaw, to.yaw, amount), mix_float(from.pitch, to.pitch, amount),
                  mix_float(from.distance, to.distance, amount),
                  mix_float(from.drop, to.drop, amount)};
}

static Pose pointer_pose(const float *controls)
{
    const float x = controls[CONTROL_POINTER_X];
    const float y = controls[CONTROL_POINTER_Y];
    const int column = x < 0.0f ? 0 : 2;
    const Pose *middle = pointer_poses[1];
    const Pose *edge = pointer_poses[y < 0.0f ? 0 : 2];
    return mix_poses(mix_poses(middle[1], middle[column], fabsf(x)),
                     mix_poses(edge[1], edge[column], fabsf(x)), fabsf(y));
}

void camera_reset(Camera *camera, CameraMode mode)
{
    *camera = (Camera){.settings = {.target = {NAN, NAN, NAN}, .follow = "none"}};
    camera_set_mode(camera, mode);
    camera->now[CONTROL_LEVEL] = camera->goal[CONTROL_LEVEL];
}

void camera_set_mode(Camera *camera, CameraMode mode)
{
    camera->settings.mode = mode;
    camera->goal[CONTROL_LEVEL] = mode == CAMERA_ORBIT ? 1.0f : 0.0f;
    camera->goal[CONTROL_POINTER_X] = 0.0f;
    camera->goal[CONTROL_POINTER_Y] = 0.0f;
}

void camera_point(Camera *camera, float x, float y)
{
    if (camera->settings.mode == CAMERA_POINTER && camera->settings.view == VIEW_AUTO) {
        camera->goal[CONTROL_POINTER_X] = clamp_float(2.0f * x - 1.0f, -1.0f, 1.0f);
        camera->goal[CONTROL_POINTER_Y] = clamp_float(2.0f * y - 1.0f, -1.0f, 1.0f);
    }
}

void camera_hold_still(Camera *camera)
{
    camera->goal[CONTROL_POINTER_X] = camera->now[CONTROL_POINTER_X];
    camera->goal[CONTROL_POINTER_Y] = camera->now[CONTROL_POINTER_Y];
}

/* A key may have put it past the limits already. */
static void nudge(Camera *camera, CameraControl control, float amount, float low, float high)
{
    const float before = camera->goal[control];
    camera->goal[control] =
        clamp_float(before + amount, min_float(low, before), max_float(high, before));
}

void camera_orbit(Camera *camera, float dx, float dy)
{
    camera->goal[CONTROL_YAW] -= YAW_PER_WIDTH * dx;
    camera->goal[CONTROL_PITCH] += PITCH_PER_HEIGHT * dy;
}

void camera_pan(Camera *camera, float dx, float dy)
{
    const float scale = (float)portable_exp(-camera->goal[CONTROL_ZOOM]);
    const float widest = WIDEST_PAN * max_float(scale, 1.0f);
    nudge(camera, CONTROL_PAN_X, dx * scale, -widest, widest);
    nudge(camera, CONTROL_PAN_Y, dy * scale, -widest, widest);
}

void camera_zoom(Camera *camera, float notches)
{
    nudge(camera, CONTROL_ZOOM, ZOOM_PER_NOTCH * notches, FARTHEST_ZOOM, CLOSEST_ZOOM);
}

static bool find_followed(const Camera *camera, const Snapshot *snapshot, Target *target)
{
    return camera->following && target_find(snapshot, camera->followed_id, target);
}

static bool is_along_axis(const CameraSettings *settings, const Framing *framing)
{
    return settings->view != VIEW_AUTO && !(framing_is_flat(framing) && settings->view == VIEW_Z) &&
           framing->shape != STAGE_TANK;
}

/* Whether it starts from a pose above the scene's plane. */
static bool is_posed(const CameraSettings *settings, const Framing *framing)
{
    return settings->view == VIEW_AUTO && !framing_is_flat(framing);
}

/* From 0 at a disc's usual slant to 1 over either pole, where a disc fits the window as a ball
 * does. */
static float steepness(const float *controls)
{
    const float usual = pointer_poses[1][1].pitch;
    const float pitch = fabsf(usual + controls[CONTROL_PITCH]);
    return controls[CONTROL_LEVEL] * clamp_float((pitch - usual) / (STEEPEST_PITCH - usual), 0, 1);
}

/* The point that the camera turns about. It rises to the centre as the camera zooms in on that. */
static vec3s pivot(const Camera *camera, const Snapshot *snapshot)
{
    Target target;
    if (find_followed(camera, snapshot, &target)) {
        return target.center;
    }
    if (camera->following && camera->has_seen) {
        return camera->followed_at;
    }
    if (!isnan(camera->settings.target[0])) {
        return placement_to_stage(&snapshot->placement, vector_of(camera->settings.target));
    }
    const Framing *framing = &snapshot->framing;
    const float *now = camera->now;
    const float drop = mix_float(pointer_pose(now).drop, LEVEL_DROP, now[CONTROL_LEVEL]) *
                       (float)portable_exp(-max_float(now[CONTROL_ZOOM], 0.0f)) *
                       (1.0f - steepness(now));
    const bool drops = framing->shape == STAGE_DISC && is_posed(&camera->settings, framing);
    return vec3f_subtract(framing->center,
                          vec3f(0.0f, 0.0f, drops ? drop * framing->radius : 0.0f));
}

/* Turns to `target`, or back to the framing for NULL, with no jump in the view. */
static void follow(Camera *camera, const Snapshot *snapshot, const Target *target)
{
    const vec3s before = pivot(camera, snapshot);
    camera->following = camera->has_seen = target != NULL;
    snprintf(camera->settings.follow, sizeof camera->settings.follow, "none");
    if (target) {
        snprintf(camera->settings.follow, sizeof camera->settings.follow, "%u", target->id);
        camera->followed_id = target->id;
        camera->followed_at = target->center;
        camera->goal[CONTROL_PAN_X] = 0.0f;
        camera->goal[CONTROL_PAN_Y] = 0.0f;
    }
    const vec3s jump = vec3f_subtract(before, pivot(camera, snapshot));
    for (int axis = 0; axis < 3; axis++) {
        camera->now[CONTROL_SLIP_X + axis] += jump.raw[axis];
    }
}

bool camera_toggle_follow(Camera *camera, const Snapshot *snapshot, Ray ray)
{
    Target target;
    const bool picked = !camera->following && target_pick(snapshot, ray, &target);
    follow(camera, snapshot, picked ? &target : NULL);
    return camera->following;
}

/* A tank does not turn, and can be zoomed into and panned only as far as it fills the window. */
static void confine_to_tank(float *controls)
{
    controls[CONTROL_YAW] = 0.0f;
    controls[CONTROL_PITCH] = 0.0f;
    controls[CONTROL_ZOOM] = max_float(controls[CONTROL_ZOOM], 0.0f);
    const float slack = 0.5f - 0.5f * (float)portable_exp(-controls[CONTROL_ZOOM]);
    controls[CONTROL_PAN_X] = clamp_float(controls[CONTROL_PAN_X], -slack, slack);
    controls[CONTROL_PAN_Y] = clamp_float(controls[CONTROL_PAN_Y], -slack, slack);
}

/* Brings the controls within what the stage allows. */
static void confine(float *controls, const CameraSettings *settings, const Framing *framing)
{
    const float pitch = is_posed(settings, framing) ? pointer_pose(controls).pitch : 0.0f;
    controls[CONTROL_PITCH] =
        clamp_float(controls[CONTROL_PITCH], -STEEPEST_PITCH - pitch, STEEPEST_PITCH - pitch);
    if (framing->shape == STAGE_TANK) {
        confine_to_tank(controls);
    }
}

bool camera_advance(Camera *camera, const Snapshot *snapshot, double seconds)
{
    Target target;
    if (find_followed(camera, snapshot, &target)) {
        camera->followed_at = target.center;
        camera->has_seen = true;
    } else if (camera->following && camera->has_seen) {
        follow(camera, snapshot, NULL);
    }

    confine(camera->goal, &camera->settings, &snapshot->framing);

    const float kept = (float)portable_pow(GAP_KEPT_EACH_TICK, seconds * TICKS_PER_SECOND);
    bool moving = false;
    for (int control = 0; control < CONTROL_COUNT; control++) {
        const float gap = camera->now[control] - camera->goal[control];
        const float left = fabsf(gap) > AT_REST * (1.0f + fabsf(camera->goal[control])) ? gap : 0;
        camera->now[control] = camera->goal[control] + left * kept;
        moving |= gap != 0.0f;
    }
    return moving;
}

/* The window's size and the three axes, for an eye in this direction from what it looks at. */
static View aim(double yaw, double pitch, float aspect, float lens, double roll)
{
    const float half_height = lens / sqrtf(1.0f + aspect * aspect);
    const float sin_roll = (float)portable_sin(roll);
    const float cos_roll = (float)portable_cos(roll);
    const vec3s right = vec3f((float)portable_cos(yaw), (float)portable_sin(yaw), 0.0f);
    const vec3s ahead = vec3f(-right.y, right.x, 0.0f);
    const float rise = (float)portable_sin(pitch);
    const float run = (float)portable_cos(pitch);
    const vec3s up = vec3f(ahead.x * rise, ahead.y * rise, run);
    return (View){
        .right = vec3f_along(vec3f_scale(right, cos_roll), up, -sin_roll),
        .up = vec3f_along(vec3f_scale(up, cos_roll), right, sin_roll),
        .forward = vec3f(ahead.x * run, ahead.y * run, -rise),
        .half_width = half_height * aspect,
        .half_height = half_height,
    };
}

/* From how far a unit circle just fits within this slope. */
static float tangent_distance(float slope)
{
    return sqrtf(1.0f + slope * slope) / slope;
}

/* From how far a level camera at rest has a unit disc's sides, near edge and far edge in view. */
static float whole_disc_distance(const View *view)
{
    const float rise = (float)portable_sin(pointer_poses[1][1].pitch);
    const float run = (float)portable_cos(pointer_poses[1][1].pitch);
    const float near = (rise - LEVEL_DROP * run) / view->half_height + run;
    const float far = (rise + LEVEL_DROP * run) / view->half_height - run;
    const float sides = LEVEL_SIDE_MARGIN * tangent_distance(view->half_width);
    return max_float(sides, max_float(near, far) + LEVEL_DROP * rise);
}

/* From how many framing radii the stage fills the window, with a lens so many times `longer` than
 * usual. */
static float fitting_distance(const View *view, StageShape shape, float level, float longer)
{
    const float short_side = min_float(view->half_width, view->half_height);
    if (shape == STAGE_BALL) {
        return tangent_distance(short_side);
    }
    const float rolled = max_float(longer * pointer_poses[1][1].distance, DISC_ACROSS / short_side);
    return mix_float(rolled, whole_disc_distance(view), level);
}

/* A view before it is panned and zoomed: `view.eye` is not set yet. */
typedef struct Shot {
    View view;
    float distance;
} Shot;

static float lens_of(const Camera *camera, float usual)
{
    return camera->settings.projection == PROJECTION_ORTHOGRAPHIC ? LONG_LENS : usual;
}

static double yaw_of(const Camera *camera, const float *controls)
{
    return controls[CONTROL_YAW] + camera->spun * RADIANS_PER_DEGREE;
}

static Shot deep_shot(const Camera *camera, const float *controls, const Framing *framing,
                      float aspect)
{
    const Pose pose = pointer_pose(controls);
    const float level = controls[CONTROL_LEVEL];
    const float pitch = pose.pitch + controls[CONTROL_PITCH];
    const float usual_lens = mix_float(WIDE_LENS, LEVEL_LENS, level);
    const float lens = lens_of(camera, usual_lens);
    const double roll =
        (1.0f - level) * portable_atan2(1.0, aspect) + camera->settings.roll * RADIANS_PER_DEGREE;
    const double yaw = (double)framing->turn + pose.yaw + yaw_of(camera, controls);
    const View view = aim(yaw, pitch, aspect, lens, roll);
    const float fitting =
        mix_float(fitting_distance(&view, framing->shape, level, usual_lens / lens),
                  fitting_distance(&view, STAGE_BALL, level, 1.0f), steepness(controls));
    return (Shot){view,
                  framing_radius(framing) * fitting * pose.distance / pointer_poses[1][1].distance};
}

/* From x to the right, y ahead and z up, to the stage. */
static vec3s stand(vec3s a, vec3s right, vec3s up)
{
    return vec3f_along(vec3f_along(vec3f_scale(right, a.x), vec3f_cross(up, right), a.y), up, a.z);
}

static View aim_from(const Camera *camera, const float *controls, float aspect, float lens,
                     const vec3s axes[2], bool turns)
{
    View view = aim(turns ? yaw_of(camera, controls) : 0.0, controls[CONTROL_PITCH], aspect, lens,
                    turns ? camera->settings.roll * RADIANS_PER_DEGREE : 0.0);
    view.right = stand(view.right, axes[0], axes[1]);
    view.up = stand(view.up, axes[0], axes[1]);
    view.forward = stand(view.forward, axes[0], axes[1]);
    return view;
}

static Shot flat_shot(const Camera *camera, const float *controls, const Framing *framing,
                      float aspect)
{
    const vec3s axes[] = {vec3f(1.0f, 0.0f, 0.0f), vec3f(0.0f, 1.0f, 0.0f)};
    const bool is_sheet = framing->shape == STAGE_SHEET;
    const View view = aim_from(camera, controls, aspect,
                               is_sheet ? lens_of(camera, FLAT_LENS) : FLAT_LENS, axes, is_sheet);
    const float half_height = max_float(framing->extent.y, framing->extent.x / aspect);
    const float shown = half_height > 0.0f ? half_height : framing_radius(framing);
    return (Shot){view, (is_sheet ? SHEET_MARGIN : 1.0f) * shown / view.half_height};
}

static Shot axis_shot(const Camera *camera, const float *controls, const Snapshot *snapshot,
                      float aspect)
{
    static const Vector right_and_up[][2] = {
        [VIEW_X] = {{0, 1, 0}, {0, 0, 1}},        [VIEW_Y] = {{0, 0, 1}, {1, 0, 0}},
        [VIEW_Z] = {{1, 0, 0}, {0, 1, 0}},        [VIEW_MINUS_X] = {{0, -1, 0}, {0, 0, 1}},
        [VIEW_MINUS_Y] = {{0, 0, -1}, {1, 0, 0}}, [VIEW_MINUS_Z] = {{-1, 0, 0}, {0, 1, 0}},
    };
    const Vector *own = right_and_up[camera->settings.view];
    const vec3s axes[] = {placement_turn(&snapshot->placement, own[0]),
                          placement_turn(&snapshot->placement, own[1])};
    const View view = aim_from(camera, controls, aspect, lens_of(camera, LEVEL_LENS), axes, true);
    return (Shot){view, framing_radius(&snapshot->framing) *
                            fitting_distance(&view, STAGE_BALL, 1.0f, 1.0f)};
}

static Shot shot_of(const Camera *camera, const float *controls, const Snapshot *snapshot,
                    float aspect)
{
    const Framing *framing = &snapshot->framing;
    if (is_along_axis(&camera->settings, framing)) {
        return axis_shot(camera, controls, snapshot, aspect);
    }
    return (framing_is_flat(framing) ? flat_shot : deep_shot)(camera, controls, framing, aspect);
}

View camera_view(const Camera *camera, const Snapshot *snapshot, float aspect)
{
    float now[CONTROL_COUNT];
    memcpy(now, camera->now, sizeof now);
    now[CONTROL_PITCH] += is_posed(&camera->settings, &snapshot->framing) ? camera->tilt : 0.0f;
    now[CONTROL_ZOOM] += camera->approach;
    confine(now, &camera->settings, &snapshot->framing);
    const Shot shot = shot_of(camera, now, snapshot, aspect);
    View view = shot.view;

    const vec3s slip = vec3f(now[CONTROL_SLIP_X], now[CONTROL_SLIP_Y], now[CONTROL_SLIP_Z]);
    vec3s target = vec3f_add(pivot(camera, snapshot), slip);
    const float width = 2.0f * view.half_width * shot.distance;
    const float height = 2.0f * view.half_height * shot.distance;
    target = vec3f_along(target, view.right, -now[CONTROL_PAN_X] * width);
    target = vec3f_along(target, view.up, now[CONTROL_PAN_Y] * height);
    float distance = shot.distance * (float)portable_exp(-now[CONTROL_ZOOM]);
    const float nearest = NEAREST_LONG_SHOT * framing_radius(&snapshot->framing);
    if (view.half_height < LONG_LENS && distance < nearest) {
        view.half_width *= distance / nearest;
        view.half_height *= distance / nearest;
        distance = nearest;
    }
    view.eye = vec3f_along(target, view.forward, -distance);
    return view;
}

/* The size of the window before any zoom, where it meets the target. */
static vec2s window_size(const Shot *shot)
{
    return (vec2s){{2.0f * shot->view.half_width * shot->distance,
                    2.0f * shot->view.half_height * shot->distance}};
}

/* What is followed stays in the middle. Otherwise the pan makes up for the pivot's rise too. */
void camera_zoom_towards(Camera *camera, const Snapshot *snapshot, float aspect, float notches,
                         float x, float y)
{
    Camera before = *camera;
    memcpy(before.now, before.goal, sizeof before.now);
    camera_zoom(camera, notches);
    if (camera->following || (x == 0.0f && y == 0.0f)) {
        return;
    }
    Camera after = before;
    after.now[CONTROL_ZOOM] = camera->goal[CONTROL_ZOOM];
    const Shot shot = shot_of(&after, after.now, snapshot, aspect);
    const vec3s rise = vec3f_subtract(pivot(&after, snapshot), pivot(&before, snapshot));
    const float lost =
        (float)(portable_exp(-before.now[CONTROL_ZOOM]) - portable_exp(-after.now[CONTROL_ZOOM])) +
        vec3f_dot(rise, shot.view.forward) / shot.distance;
    const vec2s size = window_size(&shot);
    camera->goal[CONTROL_PAN_X] -= x * lost - vec3f_dot(rise, shot.view.right) / size.x;
    camera->goal[CONTROL_PAN_Y] -= y * lost + vec3f_dot(rise, shot.view.up) / size.y;
}

static double rest_pitch(const CameraSettings *settings, const Framing *framing)
{
    return is_posed(settings, framing) ? pointer_poses[1][1].pitch : 0.0;
}

/* A pan of one window, in framing radii. */
static vec2s pan_unit(const Camera *camera, const Snapshot *snapshot, float aspect)
{
    const Shot shot = shot_of(camera, camera->now, snapshot, aspect);
    const float radius = framing_radius(&snapshot->framing);
    return (vec2s){{-window_size(&shot).x / radius, window_size(&shot).y / radius}};
}

void camera_set(Camera *camera, const CameraSettings *settings, CameraCourse course,
                const Snapshot *snapshot, float aspect)
{
    *camera = (Camera){*settings,
                       course.spun,
                       course.tilt,
                       course.approach,
                       .following = course.following,
                       .followed_id = course.followed_id};
    float *now = camera->now;
    const bool points = settings->mode == CAMERA_POINTER;
    now[CONTROL_LEVEL] = points ? 0.0f : 1.0f;
    now[CONTROL_POINTER_X] = points ? (float)settings->pointer[0] : 0.0f;
    now[CONTROL_POINTER_Y] = points ? (float)settings->pointer[1] : 0.0f;
    now[CONTROL_YAW] = (float)(settings->azimuth * RADIANS_PER_DEGREE);
    if (!isnan(settings->elevation)) {
        now[CONTROL_PITCH] = (float)(settings->elevation * RADIANS_PER_DEGREE -
                                     rest_pitch(settings, &snapshot->framing));
    }
    now[CONTROL_ZOOM] = (float)portable_log(settings->zoom);
    const vec2s unit = pan_unit(camera, snapshot, aspect);
    now[CONTROL_PAN_X] = (float)settings->pan[0] / unit.x;
    now[CONTROL_PAN_Y] = (float)settings->pan[1] / unit.y;
    memcpy(camera->goal, now, sizeof camera->goal);
}

/* Adding 0 turns -0 into 0. */
static double rounded(double value, double steps, double limit)
{
    return clamp_double(round(value * steps) / steps, -limit, limit) + 0.0;
}

CameraSettings camera_settings(const Camera *camera, const Snapshot *snapshot, float aspect)
{
    CameraSettings settings = camera->settings;
    const float *now = camera->now;
    const double pitch = now[CONTROL_PITCH] + rest_pitch(&settings, &snapshot->framing);
    const double zoom = portable_exp(now[CONTROL_ZOOM]);
    const vec2s unit = pan_unit(camera, snapshot, aspect);
    const double pan_steps = zoom < 10.0 ? 1e4 : 1e6;
    settings.azimuth = rounded(now[CONTROL_YAW] / RADIANS_PER_DEGREE, 1e2, 1e9);
    settings.elevation =
        now[CONTROL_PITCH] == 0.0f ? NAN : rounded(pitch / RADIANS_PER_DEGREE, 1e2, 90.0);
    settings.zoom = rounded(zoom, zoom < 1.0 ? 1e4 : 1e3, 1e4);
    settings.pan[0] = rounded(now[CONTROL_PAN_X] * unit.x, pan_steps, 1e4);
    settings.pan[1] = rounded(now[CONTROL_PAN_Y] * unit.y, pan_steps, 1e4);
    settings.pointer[0] = rounded(now[CONTROL_POINTER_X], 1e3, 1.0);
    settings.pointer[1] = rounded(now[CONTROL_POINTER_Y], 1e3, 1.0);
    return settings;
}

bool camera_settings_equal(const CameraSettings *a, const CameraSettings *b)
{
    const size_t first = offsetof(CameraSettings, azimuth);
    return a->mode == b->mode && a->view == b->view && a->projection == b->projection &&
           memcmp((const char *)a + first, (const char *)b + first,
                  offsetof(CameraSettings, follow) - first) == 0 &&
           strcmp(a->follow, b->follow) == 0;
}

CameraSettings camera_at_rest(const CameraSettings *settings, const Snapshot *snapshot)
{
    CameraSettings rest = *settings;
    rest.target[0] = NAN;
    Camera camera;
    camera_set(&camera, &rest, (CameraCourse){0}, snapshot, 1.0f);
    const Vector target = placement_from_stage(&snapshot->placement, pivot(&camera, snapshot));
    rest.target[0] = target.x;
    rest.target[1] = target.y;
    rest.target[2] = target.z;
    rest.elevation = rest_pitch(settings, &snapshot->framing) / RADIANS_PER_DEGREE;
    return rest;
}

void camera_square_up(CameraSettings *settings, CameraCourse course)
{
    settings->azimuth = 0.0 - course.spun;
    settings->elevation = NAN;
    settings->roll = settings->pan[0] = settings->pan[1] = 0.0;
}

Ray view_ray(const View *view, float x, float y)
{
    vec3s direction = vec3f_along(view->forward, view->right, (2 * x - 1) * view->half_width);
    direction = vec3f_along(direction, view->up, (1 - 2 * y) * view->half_height);
    return (Ray){view->eye, vec3f_scale(direction, 1.0f / vec3f_length(direction))};
}
