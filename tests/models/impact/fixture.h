/* What the impact tests share: boxes, and a look inside a running model. */
#ifndef GRAVITTY_TESTS_MODELS_IMPACT_FIXTURE_H
#define GRAVITTY_TESTS_MODELS_IMPACT_FIXTURE_H

#include "models/impact/metrics.h"
#include "models/impact/state.h"
#include "models/rig.h"

static inline Hull *fixture_box(Vector half)
{
    static Polytope polytope;
    polytope_box(&polytope, half);
    Hull *hull = hull_create(&polytope);
    assert_non_null(hull);
    return hull;
}

static inline RigidWorld *fixture_world(const Rig *rig)
{
    return &((Impact *)rig->model)->world;
}

/* Momentum is measured against the asteroid's, as the whole has none. */
static inline void assert_conserved(const Rigids *rigids, Totals start, double momentum)
{
    const Totals now = metrics_totals(rigids);
    assert_near(now.mass, start.mass, 1e-6 * start.mass);
    assert_vector_near(now.momentum, start.momentum, 1e-4 * momentum);
    assert_vector_near(now.angular_momentum, start.angular_momentum,
                       0.02 * vector_length(start.angular_momentum));
}

#endif
