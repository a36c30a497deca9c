#include "view/camera.h"

#include <math.h>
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

static const double GAP_KEPT_EACH_TICK = 0.9;
static const float AT_REST = 1e-4f; /* About a tenth of a pixel. */

static const float YAW_PER_WIDTH = 5.0f;
static const float PITCH_PER_HEIGHT = 2.5f;
static const float STEEPEST_PITCH = 1.55f; /* Just short of the pole, where up is undefined. */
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
    *camera = (Camera){0};
    camera_set_mode(camera, mode);
    camera->now[CONTROL_LEVEL] = camera->goal[CONTROL_LEVEL];
}

void camera_set_mode(Camera *camera, CameraMode mode)
{
    camera->mode = mode;
    camera->goal[CONTROL_LEVEL] = mode == CAMERA_ORBIT ? 1.0f : 0.0f;
    camera->goal[CONTROL_POINTER_X] = 0.0f;
    camera->goal[CONTROL_POINTER_Y] = 0.0f;
}

void camera_point(Camera *camera, float x, float y)
{
    if (camera->mode == CAMERA_POINTER) {
        camera->goal[CONTROL_POINTER_X] = clamp_float(2.0f * x - 1.0f, -1.0f, 1.0f);
        camera->goal[CONTROL_POINTER_Y] = clamp_float(2.0f * y - 1.0f, -1.0f, 1.0f);
    }
}

static void nudge(Camera *camera, CameraControl control, float amount, float low, float high)
{
    camera->goal[control] = clamp_float(camera->goal[control] + amount, low, high);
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

/* The point that the camera turns about. It rises to the centre as the camera zooms in on that. */
static vec3s pivot(const Camera *camera, const Snapshot *snapshot)
{
    if (!camera->following) {
        const Framing *framing = &snapshot->framing;
        const float *now = camera->now;
        const float drop = mix_float(pointer_pose(now).drop, LEVEL_DROP, now[CONTROL_LEVEL]) *
                           (float)portable_exp(-max_float(now[CONTROL_ZOOM], 0.0f));
        const float depth = framing->shape == STAGE_DISC ? drop * framing->radius : 0.0f;
        return vec3f_subtract(framing->center, vec3f(0.0f, 0.0f, depth));
    }
    Target target;
    return find_followed(camera, snapshot, &target) ? target.center : camera->followed_at;
}

/* Turns to `target`, or back to the framing for NULL, with no jump in the view. */
static void follow(Camera *camera, const Snapshot *snapshot, const Target *target)
{
    const vec3s before = pivot(camera, snapshot);
    camera->following = target != NULL;
    if (target) {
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
static void confine(float *controls, const Framing *framing)
{
    const float pitch = framing_is_flat(framing) ? 0.0f : pointer_pose(controls).pitch;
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
    } else if (camera->following) {
        follow(camera, snapshot, NULL);
    }

    confine(camera->goal, &snapshot->framing);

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
static View aim(double yaw, double pitch, float aspect, float lens, float roll_share)
{
    const float half_height = lens / sqrtf(1.0f + aspect * aspect);
    const double roll = roll_share * portable_atan2(1.0, aspect);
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

/* From how many framing radii the stage fills the window. */
static float fitting_distance(const View *view, StageShape shape, float level)
{
    const float short_side = min_float(view->half_width, view->half_height);
    if (shape == STAGE_BALL) {
        return tangent_distance(short_side);
    }
    const float rolled = max_float(pointer_poses[1][1].distance, DISC_ACROSS / short_side);
    return mix_float(rolled, whole_disc_distance(view), level);
}

/* A view before it is panned and zoomed: `view.eye` is not set yet. */
typedef struct Shot {
    View view;
    float distance;
} Shot;

static Shot deep_shot(const float *controls, const Framing *framing, float aspect)
{
    const Pose pose = pointer_pose(controls);
    const float level = controls[CONTROL_LEVEL];
    const float pitch = pose.pitch + controls[CONTROL_PITCH];
    const View view = aim((double)framing->turn + pose.yaw + controls[CONTROL_YAW], pitch, aspect,
                          mix_float(WIDE_LENS, LEVEL_LENS, level), 1.0f - level);
    const float distance = framing_radius(framing) *
                           fitting_distance(&view, framing->shape, level) * pose.distance /
                           pointer_poses[1][1].distance;
    return (Shot){view, distance};
}

/* From (x, y, z) with z up to the same with y up and z towards the viewer. */
static vec3s stand_up(vec3s a)
{
    return vec3f(a.x, a.z, -a.y);
}

static Shot flat_shot(const float *controls, const Framing *framing, float aspect)
{
    View view = aim(controls[CONTROL_YAW], controls[CONTROL_PITCH], aspect, FLAT_LENS, 0.0f);
    view.right = stand_up(view.right);
    view.up = stand_up(view.up);
    view.forward = stand_up(view.forward);

    const float half_height = max_float(framing->extent.y, framing->extent.x / aspect);
    const float margin = framing->shape == STAGE_SHEET ? SHEET_MARGIN : 1.0f;
    const float shown = half_height > 0.0f ? half_height : framing_radius(framing);
    return (Shot){view, margin * shown / view.half_height};
}

View camera_view(const Camera *camera, const Snapshot *snapshot, float aspect)
{
    const Framing *framing = &snapshot->framing;
    float now[CONTROL_COUNT];
    memcpy(now, camera->now, sizeof now);
    confine(now, framing);
    const Shot shot = (framing_is_flat(framing) ? flat_shot : deep_shot)(now, framing, aspect);
    View view = shot.view;

    const vec3s slip = vec3f(now[CONTROL_SLIP_X], now[CONTROL_SLIP_Y], now[CONTROL_SLIP_Z]);
    vec3s target = vec3f_add(pivot(camera, snapshot), slip);
    const float width = 2.0f * view.half_width * shot.distance;
    const float height = 2.0f * view.half_height * shot.distance;
    target = vec3f_along(target, view.right, -now[CONTROL_PAN_X] * width);
    target = vec3f_along(target, view.up, now[CONTROL_PAN_Y] * height);
    view.eye =
        vec3f_along(target, view.forward, -shot.distance * (float)portable_exp(-now[CONTROL_ZOOM]));
    return view;
}

Ray view_ray(const View *view, float x, float y)
{
    vec3s direction = vec3f_along(view->forward, view->right, (2 * x - 1) * view->half_width);
    direction = vec3f_along(direction, view->up, (1 - 2 * y) * view->half_height);
    return (Ray){view->eye, vec3f_scale(direction, 1.0f / vec3f_length(direction))};
}
