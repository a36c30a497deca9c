/* The fourth phase of a step, and the kick that gravity gives before the contacts are solved. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_INTEGRATION_H
#define GRAVITTY_MODELS_IMPACT_RIGID_INTEGRATION_H

#include "models/impact/rigid/contact_solver.h"

void integration_kick(Rigids *rigids, double dt);

/* Moves and turns each body, with its pseudo-velocity. */
void integration_move(Rigids *rigids, const PseudoVelocity *pseudo_velocities, double dt,
                      Pool *pool);

/* Angular momentum stays as it is, so a lopsided body tumbles. */
void integration_turn(Rigid *rigid, Vector extra_spin, double dt);

#endif
