/* --record: writes a run as a scene file that plays it again. Each line goes to the file as it
 * happens, so a take that is cut off plays up to the cut. It belongs to the driver, whose clock the
 * counts are on. All zeros records nothing. A failure to write is a warning, and ends the take. */
#ifndef GRAVITTY_APP_SCRIPT_TAKE_H
#define GRAVITTY_APP_SCRIPT_TAKE_H

#include <stdio.h>

#include "models/model.h"

enum {
    HASH_TEXT_BYTES = 17,
    /* A drag that goes on is recorded in one tick of so many, which bounds a take's size. */
    TICKS_PER_RECORDED_MOVE = 3,
};

typedef struct Take {
    FILE *file; /* NULL when nothing is being recorded. */
    char path[PATH_MAX];
    bool is_new; /* There was no file of that name. */
    bool begun;
    bool worth_keeping;
    const Scene *scene;
    double rate;
    uint64_t heading; /* The count in the last [at]. */
    uint64_t hashed;
    uint64_t sampled;
    uint64_t stated_at[32]; /* For each key that eases. */
    Scene *stated;          /* The camera and the cut, as the file has them so far. */
    Buffer text;
} Take;

/* Opens a run's take. The first goes to `path`; the next to the first free name of PATH-2,
 * PATH-3..., unless the one before was over in a moment. */
bool take_open(Take *take, const char *path, const Scene *scene, TakeHeader header, double rate,
               Error *error);

/* Call it once the run has been shown. Until then the lines are held and an old file is untouched,
 * since the run may yet be refused. Harmless the second time. */
void take_begin(Take *take);

/* Writes an action on the model, and rounds it to what the file says. */
void take_action(Take *take, uint64_t count, const Binding *bindings, Action *action);

/* Writes a key's new value. Those of the camera, and the cut's numbers, are sampled instead. */
void take_setting(Take *take, uint64_t count, const char *name);

/* Call it often. It samples the view and hashes the state, each when that is due. */
void take_keep_up(Take *take, uint64_t count, Model *model);

/* States the view now, as is due before the take is closed. */
void take_sample(Take *take, uint64_t count);

/* Ends with the hash. */
void take_close(Take *take, uint64_t count, Model *model);

/* Of each body's id, place, velocity, mass and radius. Takes of every version hold this hash, so it
 * must never change. */
bool take_hash(Model *model, char text[HASH_TEXT_BYTES], Error *error);

#endif
