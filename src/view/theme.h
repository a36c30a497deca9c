/* The colours of each look.theme. Models and passes draw in the default ones, and the renderer puts
 * all that they draw through the theme's grade. */
#ifndef GRAVITTY_VIEW_THEME_H
#define GRAVITTY_VIEW_THEME_H

#include "base/grade.h"
#include "config/settings.h"

typedef struct Theme {
    Grade grade;
    bool has_background; /* Otherwise it is clear. */
    Rgb background;
} Theme;

/* As look.theme takes them; NULL-terminated. */
extern const char *const theme_names[];

/* `palette` is the terminal's red to cyan, by Corner, and `backdrop` its background. Where it has
 * not told them, the first is NULL and the second is black. */
Theme theme_make(ThemeChoice choice, const Rgb *palette, Rgb backdrop);

#endif
