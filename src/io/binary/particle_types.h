/* What the numbered types of particle in a snapshot are called, and the colours of those names. */
#ifndef GRAVITTY_IO_BINARY_PARTICLE_TYPES_H
#define GRAVITTY_IO_BINARY_PARTICLE_TYPES_H

#include <stdbool.h>
#include <stddef.h>

#include "base/color.h"

/* Each code, and each kind of run, has its own use for some numbers. */
typedef enum TypeScheme {
    SCHEME_GALAXY,
    SCHEME_COSMOLOGY,
    SCHEME_SWIFT,
} TypeScheme;

/* "" for a number that has no usual name. */
const char *particle_type_name(TypeScheme scheme, size_t type);

/* NULL for any other name. */
const Rgb *particle_type_color(const char *name);

/* Whether it names matter that gives no light. */
bool particle_type_is_dark(const char *name);

#endif
