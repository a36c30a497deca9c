/* The chemical elements, for drawing atoms. */
#ifndef GRAVITTY_IO_TRAJECTORY_ELEMENTS_H
#define GRAVITTY_IO_TRAJECTORY_ELEMENTS_H

#include <stddef.h>

#include "base/color.h"

enum {
    HYDROGEN = 1,
    CARBON = 6,
    OXYGEN = 8,
    ELEMENT_COUNT = 119,
};

typedef struct Element {
    char symbol[3];
    Rgb color;
    float radius;  /* Covalent, in angstroms. */
    double weight; /* In daltons. */
} Element;

/* By atomic number; 0 is the placeholder X. */
extern const Element elements[ELEMENT_COUNT];

/* By atomic number. The metalloids from boron to tellurium are not. */
static inline bool element_is_metal(size_t number)
{
    return number == 3 || number == 4 || (number >= 11 && number <= 13) ||
           (number >= 19 && number <= 31) || (number >= 37 && number <= 50) ||
           (number >= 55 && number <= 84) || number >= 87;
}

/* The element of a name such as "Fe", "FE" or "Fe2", or NULL. */
const Element *element_named(const char *name);

/* The element up to bismuth whose weight this is, as force fields round it; or NULL. */
const Element *element_of_weight(double weight);

#endif
