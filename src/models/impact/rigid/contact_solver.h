/* The third phase of a step: the impulses at the contacts, with restitution and friction. They
 * keep momentum and angular momentum, and never add kinetic energy; what they take becomes heat.
 * Overlaps are undone by moving the bodies, not by speeding them up. All zeros is ready for use. */
#ifndef GRAVITTY_MODELS_IMPACT_RIGID_CONTACT_SOLVER_H
#define GRAVITTY_MODELS_IMPACT_RIGID_CONTACT_SOLVER_H

#include "models/impact/rigid/colouring.h"

typedef struct Material {
    double restitution;
    double friction;
    double rest_speed; /* Slower impacts neither bounce nor make heat. */
} Material;

/* Position correction: added to a body's velocity and spin for this step's move only. */
typedef struct PseudoVelocity {
    Vector velocity;
    Vector spin;
} PseudoVelocity;

typedef LIST_OF(Motion) MotionList;

typedef struct ContactSolver {
    LIST_OF(PseudoVelocity) pseudo_velocities; /* The result, by body. */

    Colouring colouring;
    MotionList before;
    MotionList after;
    MotionList scratch;
    LIST_OF(InverseInertia) inverse_inertias;
} ContactSolver;

/* False when memory is short. */
bool contact_solver_run(ContactSolver *solver, Contacts *contacts, Rigids *rigids,
                        const Material *material, double dt, Compute compute);

void contact_solver_release(ContactSolver *solver);

#endif
