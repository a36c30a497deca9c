/* The two cameras. A Camera holds only its keys and what the user has done to it; the rest of a
 * View comes from the snapshot's framing. So one that nobody has touched gives the same view of a
 * tick whichever frames were drawn before.
 *
 * Places in the window run from (0, 0) at the top left to (1, 1) at the bottom right. */
#ifndef GRAVITTY_VIEW_CAMERA_H
#define GRAVITTY_VIEW_CAMERA_H

#include "config/settings.h"
#include "view/snapshot.h"

/* Where a picture is seen from. The three axes have length 1. */
typedef struct View {
    vec3s eye;
    vec3s right;
    vec3s up;
    vec3s forward;
    float half_width; /* Of the window, at distance 1 from the eye. */
    float half_height;
} View;

/* Each is zero in a pointer camera that nobody has touched. */
typedef enum CameraControl {
    CONTROL_POINTER_X, /* From -1 to 1, rightwards and downwards. */
    CONTROL_POINTER_Y,
    CONTROL_YAW, /* Radians. */
    CONTROL_PITCH,
    CONTROL_ZOOM,  /* The logarithm of the magnification. */
    CONTROL_PAN_X, /* In widths and heights of the window before any zoom. */
    CONTROL_PAN_Y,
    CONTROL_LEVEL,  /* 0 is rolled to the diagonal; 1 is level, as the orbit camera is. */
    CONTROL_SLIP_X, /* In stage units: how far it lags behind what it has turned to follow. */
    CONTROL_SLIP_Y,
    CONTROL_SLIP_Z,
    CONTROL_COUNT,
} CameraControl;

/* What follows from the keys as the show goes on. */
typedef struct CameraCourse {
    double spun; /* Degrees. */
    bool following;
    uint32_t followed_id;
    float tilt; /* A tour adds these to CONTROL_PITCH and CONTROL_ZOOM. */
    float approach;
} CameraCourse;

typedef struct Camera {
    CameraSettings settings; /* But for those that `now` stands for: see camera_settings. */
    double spun;             /* These three are its course's. */
    float tilt;
    float approach;
    float now[CONTROL_COUNT];
    float goal[CONTROL_COUNT];
    bool following;
    uint32_t followed_id;
    bool has_seen;
    vec3s followed_at; /* Where that body was last seen. */
} Camera;

static inline bool framing_is_flat(const Framing *framing)
{
    return framing->shape == STAGE_SHEET || framing->shape == STAGE_TANK;
}

static inline float framing_radius(const Framing *framing)
{
    return framing->radius > 0.0f ? framing->radius : STAGE_RADIUS;
}

void camera_reset(Camera *camera, CameraMode mode);

/* Cuts to where the keys say. */
void camera_set(Camera *camera, const CameraSettings *settings, CameraCourse course,
                const Snapshot *snapshot, float aspect);

/* The keys that give the present view, rounded to well under a pixel. */
CameraSettings camera_settings(const Camera *camera, const Snapshot *snapshot, float aspect);
bool camera_settings_equal(const CameraSettings *a, const CameraSettings *b);

/* The settings, with what auto would stand for as the elevation and the target. */
CameraSettings camera_at_rest(const CameraSettings *settings, const Snapshot *snapshot);

/* Undoes all turning and panning, so that the view is straight along its axis. */
void camera_square_up(CameraSettings *settings, CameraCourse course);

/* Glides from where it is to the other kind of camera. */
void camera_set_mode(Camera *camera, CameraMode mode);

/* The pointer moved there with no button held. */
void camera_point(Camera *camera, float x, float y);

/* Stops gliding after the pointer, so that the user can aim. */
void camera_hold_still(Camera *camera);

/* Drags, in window widths and heights. */
void camera_orbit(Camera *camera, float dx, float dy);
void camera_pan(Camera *camera, float dx, float dy);

/* Notches of the wheel; positive is closer. */
void camera_zoom(Camera *camera, float notches);

/* The same, keeping in its place what is this far right and down from the middle of the window. */
void camera_zoom_towards(Camera *camera, const Snapshot *snapshot, float aspect, float notches,
                         float x, float y);

/* Follows the body nearest to `ray`, or lets go of the one it follows. Returns whether it now
 * follows one. */
bool camera_toggle_follow(Camera *camera, const Snapshot *snapshot, Ray ray);

/* Lets `seconds` of damping pass. Returns false once it has come to rest. */
bool camera_advance(Camera *camera, const Snapshot *snapshot, double seconds);

View camera_view(const Camera *camera, const Snapshot *snapshot, float aspect);

Ray view_ray(const View *view, float x, float y);

#endif
