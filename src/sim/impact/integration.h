/* The fourth phase of a step, and the kick that gravity gives before the contacts are solved. */
#ifndef GRAVITTY_SIM_IMPACT_INTEGRATION_H
#define GRAVITTY_SIM_IMPACT_INTEGRATION_H

#include "sim/impact/contact_solver.h"

void integration_kick(Rigids *rigids, double dt);

/* Moves and turns each body, with its nudge. */
void integration_move(Rigids *rigids, const Nudge *nudges, double dt, Pool *pool);

/* Angular momentum stays as it is, so a lopsided body tumbles. */
void integration_turn(Rigid *rigid, Vector extra_spin, double dt);

#endif
