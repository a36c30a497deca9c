/* A section's `kind` and `color`, which are read as a table's are. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_STYLES_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_STYLES_H

#include <strings.h>

#include "config/scene_builder.h"
#include "io/table/table_row.h"

/* What is auto is left as it is in `body`. */
static inline bool style_read(const SceneBuilder *builder, const Section *section, const char *kind,
                              const char *color, TableBody *body, Error *error)
{
    double of_kind = body->kind;
    double of_color = NAN;
    if (strcasecmp(kind, "auto") != 0 && !row_read_kind(kind, &of_kind, error)) {
        return builder_blame_section(builder, section, "kind", error);
    }
    if (strcasecmp(color, "auto") != 0 && !row_read_color(color, &of_color, error)) {
        return builder_blame_section(builder, section, "color", error);
    }
    body->kind = (BodyKind)min_double(of_kind, BODY_PARTICLE);
    body->has_color |= !isnan(of_color);
    body->color = isnan(of_color) ? body->color : color_from_bits((uint32_t)of_color);
    return true;
}

#endif
