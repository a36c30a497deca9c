#include "io/binary/particle_types.h"

#include <string.h>

#include "base/scalar.h"

enum {
    NAMED_TYPES = 7
};

/* GADGET's manual has the first row, but for type 5, which codes since have given to black holes.
 * Zoom runs fill types 2 and 3 with the coarse dark matter round the region of interest. */
static const char *const names[][NAMED_TYPES] = {
    [SCHEME_GALAXY] = {"gas", "dark matter", "disk", "bulge", "stars", "black holes", ""},
    [SCHEME_COSMOLOGY] = {"gas", "dark matter", "background", "boundary", "stars", "black holes",
                          ""},
    [SCHEME_SWIFT] = {"gas", "dark matter", "background", "sinks", "stars", "black holes",
                      "neutrinos"},
};

typedef struct TypeLook {
    const char *name;
    Rgb color;
    bool dark;
} TypeLook;

/* Their light adds up, so what is everywhere is dim, and what is rare is bright. */
static const TypeLook looks[] = {
    {"gas", {235, 110, 70}, false},          {"disk", {150, 215, 255}, false},
    {"bulge", {255, 200, 110}, false},       {"stars", {255, 240, 170}, false},
    {"black holes", {120, 255, 170}, false}, {"sinks", {255, 130, 220}, false},
    {"dark matter", {85, 105, 215}, true},   {"background", {85, 80, 140}, true},
    {"boundary", {90, 105, 115}, true},      {"neutrinos", {70, 135, 120}, true},
};

const char *particle_type_name(TypeScheme scheme, size_t type)
{
    return type < NAMED_TYPES ? names[scheme][type] : "";
}

static const TypeLook *look_of(const char *name)
{
    for (const TypeLook *look = looks; look < looks + COUNT_OF(looks); look++) {
        if (strcmp(name, look->name) == 0) {
            return look;
        }
    }
    return NULL;
}

const Rgb *particle_type_color(const char *name)
{
    const TypeLook *look = look_of(name);
    return look ? &look->color : NULL;
}

bool particle_type_is_dark(const char *name)
{
    const TypeLook *look = look_of(name);
    return look && look->dark;
}
