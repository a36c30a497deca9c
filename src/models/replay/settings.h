/* The values of the replay model's scene keys. */
#ifndef GRAVITTY_MODELS_REPLAY_SETTINGS_H
#define GRAVITTY_MODELS_REPLAY_SETTINGS_H

#include "models/scene_data.h"

typedef struct ReplaySettings {
    char size_by[SETTING_WORD_BYTES];
    double scale;
    double color_min; /* When the two are equal, each frame has its own range. */
    double color_max;
    bool box;
    bool legend;
} ReplaySettings;

static inline const ReplaySettings *replay_settings(const Scene *scene)
{
    return scene->own;
}

#endif
