/* Keeping what the user asks for during a live show. Each writes the first of gravitty-001.EXT,
 * gravitty-002.EXT... that the current folder does not hold, and leaves nothing behind on failure.
 * Either way, the message of `outcome` says what happened. */
#ifndef GRAVITTY_APP_SAVE_H
#define GRAVITTY_APP_SAVE_H

#include "app/viewer.h"
#include "models/model.h"
#include "output/output.h"

/* An opaque PNG of this size. `backdrop` is what shows through a clear background. */
void save_picture(Renderer *renderer, const Viewer *viewer, const Snapshot *snapshot, Area area,
                  Rgb backdrop, Compute compute, Error *outcome);

/* A body table and, of a simulation, its state and the scene file that resumes it. */
void save_table(Model *model, const Scene *scene, Compute compute, Error *outcome);

#endif
