/* Follows a scene's script through one run: which cue is due, and where the camera and the cut
 * have been eased to. It belongs to the driver. Its clock counts ticks, or a trajectory's frames.
 */
#ifndef GRAVITTY_APP_SCRIPT_DIRECTOR_H
#define GRAVITTY_APP_SCRIPT_DIRECTOR_H

#include "app/script/keyframes.h"
#include "models/model.h"
#include "view/camera.h"

/* How a frame is to be looked at: a copy of the scene's keys, for another thread. */
typedef struct Direction {
    double seconds; /* Of the show. */
    CameraSettings camera;
    CameraCourse course;
    LookSettings look;
    float fade;              /* A tour's: from 0 for none to 1 for an empty picture. */
    bool held;               /* The user's touch is holding the tour. */
    uint64_t camera_changes; /* So far, but for those that the viewer made itself. */
    uint64_t look_changes;
} Direction;

/* A key that the script changes, and its value before. */
typedef struct Undo {
    const Key *key;
    Buffer value;
} Undo;

typedef struct Director {
    Scene *scene;
    double rate; /* Of the clock, in counts a second. */
    size_t next_cue;
    LIST_OF(Track) tracks;
    LIST_OF(Undo) undos;
    Direction direction;
    uint64_t spun_to;               /* The count up to which `spun` is summed, */
    double spun;                    /* in degrees times `rate`. */
    char found[SETTING_WORD_BYTES]; /* The camera.follow that `direction.course` is for. */
    CutChoice cut_to_face;          /* The one that a recording opens with, until it is seen. */
    bool warned_of_tank;
} Director;

/* Refuses an action that the model lacks. Call director_stop whether or not this succeeds. */
bool director_start(Director *director, Scene *scene, const Model *model, int fps, Error *error);

/* Puts back the keys that the script changes, so that the scene can start again. */
void director_rewind(const Director *director);

/* Harmless on all zeros. The counts of changes go on in the next run. */
void director_stop(Director *director);

/* When the next cue is due; UINT64_MAX if there is none. Eased keys have no cues. */
uint64_t director_next_due(Director *director);
const Cue *director_take_cue(Director *director);

/* Puts a cue's file and line before the message already set, and returns false. */
bool director_blame(const Director *director, const Cue *cue, Error *error);

/* Call it when a key has been set. */
void director_note_change(Director *director, const char *name);

/* After a snapshot is filled. `moment` is on the clock, and may fall between counts. */
void director_aim_camera(Director *director, double moment, const Snapshot *snapshot);

/* `middle` is what auto stands for in select.position. */
void director_ease_cut(Director *director, double moment, double middle);

/* Finds the body that camera.follow names, if that has changed. */
bool director_find_followed(Director *director, Model *model, Error *error);

/* Refuses an id in camera.follow that no body has now. */
bool director_check_followed(const Director *director, Model *model, Error *error);

#endif
