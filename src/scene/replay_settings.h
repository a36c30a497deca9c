/* The values of the replay model's scene keys. */
#ifndef GRAVITTY_SCENE_REPLAY_SETTINGS_H
#define GRAVITTY_SCENE_REPLAY_SETTINGS_H

typedef struct ReplaySettings {
    int none;
} ReplaySettings;

#endif
