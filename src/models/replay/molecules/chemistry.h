/* Whether a recording is of molecules, and so by which rule its atoms are bonded. */
#ifndef GRAVITTY_MODELS_REPLAY_MOLECULES_CHEMISTRY_H
#define GRAVITTY_MODELS_REPLAY_MOLECULES_CHEMISTRY_H

#include "models/replay/molecules/bonds.h"

typedef struct Chemistry {
    bool has_elements;  /* Its names are elements, and its distances suit them in angstroms. */
    bool has_molecules; /* It has covalent bonds, or its file lists some. */
    BondRule rule;      /* For those bonds alone. */
} Chemistry;

/* Judges by a recording's first frame, and leaves that frame's bonds. Fails when memory is short.
 */
bool chemistry_judge(Chemistry *chemistry, Bonds *bonds, const DataFrame *frame);

/* The rule that bonds all near neighbours: metals, ions and grains too. `spacing` is the usual
 * distance to the nearest. */
BondRule chemistry_rule_for_all(const Chemistry *chemistry, double spacing);

/* Whether its elements leave room for half of it to be water, and for a solute. */
bool chemistry_may_be_solution(const Bonds *bonds);

/* What stands for an angstrom, to go by the lengths of some of the bonds. 0 if there are none. */
double chemistry_unit(const Bonds *bonds, const DataFrame *frame);

#endif
