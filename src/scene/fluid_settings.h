/* The values of the fluid model's scene keys. */
#ifndef GRAVITTY_SCENE_FLUID_SETTINGS_H
#define GRAVITTY_SCENE_FLUID_SETTINGS_H

typedef struct FluidSettings {
    int none;
} FluidSettings;

#endif
