/* Bodies are drawn far larger than life, so a moon would be hidden inside its planet. Its orbit is
 * therefore drawn magnified about the planet, true in shape and phase. The same goes for a tight
 * pair of stars, and for a planet that skims its star. Only the picture changes. */
#ifndef GRAVITTY_VIEW_PLANETS_MOONS_H
#define GRAVITTY_VIEW_PLANETS_MOONS_H

#include "base/memory.h"
#include "view/sizes.h"

typedef struct Moon {
    uint32_t id;
    uint32_t host; /* An id too. */
    double axis;   /* Semi-major, of its true orbit. */
    double magnification;
} Moon;

typedef LIST_OF(Moon) Moons; /* In order of id. Release it with free(moons->items). */

/* Finds the bodies that orbit a heavier one too closely to be seen. If G is NaN, each is taken to
 * be on a circle. Fails when memory is short. */
bool moons_find(Moons *moons, const ParticleData *data, const Sizes *sizes,
                double gravity_constant);

/* NULL if the body is no moon. */
const Moon *moons_entry(const Moons *moons, uint32_t id);

/* Where in the world to draw any body, once drawn sizes have grown by `widening`. A moon that
 * leaves its orbit slides back to its true place. */
Vector moons_place(const Moons *moons, const ParticleData *data, size_t body, double widening);

#endif
