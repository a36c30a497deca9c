/* The values of the replay model's scene keys. */
#ifndef GRAVITTY_MODELS_REPLAY_SETTINGS_H
#define GRAVITTY_MODELS_REPLAY_SETTINGS_H

#include "models/scene_data.h"

typedef enum Periodic {
    PERIODIC_AS_IS,
    PERIODIC_WRAP,
    PERIODIC_UNWRAP,
    PERIODIC_WHOLE,
    PERIODIC_AUTO,
} Periodic;

typedef struct ReplaySettings {
    char size_by[SETTING_WORD_BYTES];
    double scale;
    double color_min; /* When the two are equal, each frame has its own range. */
    double color_max;
    bool box;
    bool legend;
    Periodic periodic;
    bool loop;
} ReplaySettings;

static inline const ReplaySettings *replay_settings(const Scene *scene)
{
    return scene->own;
}

#endif
