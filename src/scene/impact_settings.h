/* The values of the impact model's scene keys. */
#ifndef GRAVITTY_SCENE_IMPACT_SETTINGS_H
#define GRAVITTY_SCENE_IMPACT_SETTINGS_H

typedef struct ImpactSettings {
    int none;
} ImpactSettings;

#endif
