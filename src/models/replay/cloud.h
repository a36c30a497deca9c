/* What to frame of an astrophysical snapshot. A galaxy is a speck in its dark halo, and that may be
 * a speck in its box, so the view goes by the matter that shines. Each call looks at a sample. */
#ifndef GRAVITTY_MODELS_REPLAY_CLOUD_H
#define GRAVITTY_MODELS_REPLAY_CLOUD_H

#include "view/stage.h"

/* Whether it has a box, and that matter is spread through it. */
bool cloud_fills_box(const ParticleData *data);

/* Most of that matter, and a stage round it. `flat`: all lies in one plane of z. */
Bulk cloud_bulk(const ParticleData *data);
Stage cloud_stage(const ParticleData *data, bool flat);

#endif
