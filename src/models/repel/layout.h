/* The forces of Fruchterman and Reingold (1991) on a graph's nodes. With k the scene's range, every
 * pair pushes apart with k^2 / d, and an edge pulls with its weight times d^2 / k. */
#ifndef GRAVITTY_MODELS_REPEL_LAYOUT_H
#define GRAVITTY_MODELS_REPEL_LAYOUT_H

#include "base/compute.h"
#include "base/random.h"
#include "models/repel/graph.h"
#include "models/repel/settings.h"
#include "physics/bodies.h"

enum {
    COOLING_STEPS = 900
};

typedef struct GraphLayout GraphLayout;

typedef struct Cooling {
    double size; /* Of the layout at the start; the temperature is a share of it. */
    size_t steps_left;
} Cooling;

/* Gives the bodies, one for each node and all at the origin, their first places. NULL when memory
 * is short. */
GraphLayout *layout_create(const Scene *scene, Random *random, Bodies *bodies, Compute compute);
void layout_destroy(GraphLayout *layout);

/* Sets the accelerations, and cools by a step. Once cold it costs next to nothing. False when
 * memory is short. */
bool layout_accelerate(GraphLayout *layout, Bodies *bodies);

/* The farthest that a node may move in this step; above 0. */
double layout_temperature(const GraphLayout *layout);

void layout_reheat(GraphLayout *layout);
Cooling layout_cooling(const GraphLayout *layout);
void layout_set_cooling(GraphLayout *layout, Cooling cooling);

/* Takes up a new range and strength, and reheats. */
void layout_follow_keys(GraphLayout *layout, const RepelSettings *repel);

const Graph *layout_graph(const GraphLayout *layout);

/* What is stored in the edges: the sum of weight * d^3 / 3k. */
double layout_energy(const GraphLayout *layout, const Bodies *bodies);

#endif
