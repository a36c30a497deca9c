/* The chemical elements, for drawing atoms. */
#ifndef GRAVITTY_IO_TRAJECTORY_ELEMENTS_H
#define GRAVITTY_IO_TRAJECTORY_ELEMENTS_H

#include "base/color.h"

enum {
    ELEMENT_COUNT = 119
};

typedef struct Element {
    char symbol[3];
    Rgb color;
    float radius;  /* Covalent, in angstroms. */
    double weight; /* In daltons. */
} Element;

/* By atomic number; 0 is the placeholder X. */
extern const Element elements[ELEMENT_COUNT];

/* The element of a name such as "Fe", "FE" or "Fe2", or NULL. */
const Element *element_named(const char *name);

#endif
