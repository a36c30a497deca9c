/* The values of the replay model's scene keys. */
#ifndef GRAVITTY_MODELS_REPLAY_SETTINGS_H
#define GRAVITTY_MODELS_REPLAY_SETTINGS_H

#include "config/settings.h"

typedef enum RecordingFormat {
    RECORDING_AUTO,
    RECORDING_TABLE,
    RECORDING_XYZ,
    RECORDING_LAMMPS,
    RECORDING_HORIZONS,
} RecordingFormat;

typedef struct ReplaySettings {
    RecordingFormat format;
    char size_by[SETTING_WORD_BYTES];
    double scale;
    double color_min; /* When the two are equal, each frame has its own range. */
    double color_max;
    bool box;
    bool legend;
} ReplaySettings;

#endif
