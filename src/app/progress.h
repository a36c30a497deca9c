/* A line on standard error that tells how far a long batch run has come. */
#ifndef GRAVITTY_APP_PROGRESS_H
#define GRAVITTY_APP_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    bool wanted;
    bool on_screen;
    double next_update;
    const char *stage;
    double stage_start;
} Progress;

/* It stays silent unless standard error is a terminal that the frames do not go to. */
Progress progress_begin(bool frames_on_standard_output);

/* `total` is 0 when there is no end. Stages are told apart by the address of `stage`. */
void progress_update(Progress *progress, const char *stage, uint64_t done, uint64_t total);

/* Replaces the line, if there is one. */
void progress_note(const Progress *progress, const char *note);

/* Wipes the line. */
void progress_end(Progress *progress);

#endif
