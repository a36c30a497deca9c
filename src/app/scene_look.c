#include "app/scene_look.h"

Look scene_look(const Scene *scene)
{
    const LookSettings *look = &scene->look;
    return (Look){.bloom = look->bloom,
                  .grid = look->grid,
                  .shadows = look->shadows,
                  .trails = look->trails,
                  .labels = look->labels,
                  .opaque = !look->background.clear,
                  .background = look->background.color};
}

CameraMode scene_camera_mode(const Scene *scene)
{
    return scene->camera == CAMERA_CHOICE_ORBIT ? CAMERA_ORBIT : CAMERA_POINTER;
}

GlyphSet scene_glyphs(const Scene *scene, GlyphSet known)
{
    const GlyphSet sets[] = {[SYMBOLS_AUTO] = known,
                             [SYMBOLS_QUADRANTS] = GLYPHS_QUADRANTS,
                             [SYMBOLS_SEXTANTS] = GLYPHS_SEXTANTS,
                             [SYMBOLS_OCTANTS] = GLYPHS_OCTANTS};
    return sets[scene->symbols];
}
