/* The values of the repel model's scene keys. */
#ifndef GRAVITTY_SCENE_REPEL_SETTINGS_H
#define GRAVITTY_SCENE_REPEL_SETTINGS_H

typedef struct RepelSettings {
    int none;
} RepelSettings;

#endif
