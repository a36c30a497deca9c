/* The show on a terminal, with keys and mouse. Call these from the main thread. */
#ifndef GRAVITTY_APP_LIVE_LIVE_H
#define GRAVITTY_APP_LIVE_LIVE_H

#include "app/options.h"
#include "base/compute.h"

/* Plays `scene`, which stays the caller's, on standard output until the user quits. Whatever the
 * result, the terminal is as it was found. */
bool live_run(const Options *options, Scene *scene, Compute compute, Error *error);

/* --probe: appends what the terminal can do, which format auto picks, and why. */
bool live_probe(const Options *options, Buffer *report, Error *error);

#endif
