/* The last phase of a step. Contacts are made for the motion that the bodies had before the solver
 * changed it. A chunk that is struck or set spinning can therefore end the step inside a neighbour
 * that it had no contact with, or with a corner that was no point of the contact. This compares the
 * hulls where they have ended up, and moves apart those that overlap deeply. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_DEPENETRATION_H
#define GRAVITTY_MODELS_IMPACT_RIGID_DEPENETRATION_H

#include "models/impact/rigid/contacts.h"

/* After a move of `dt`. It changes no velocity, and leaves the centre of mass where it is. */
void depenetrate(Contacts *contacts, Rigids *rigids, double dt, Compute compute);

#endif
