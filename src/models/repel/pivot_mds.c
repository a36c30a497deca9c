#include "models/repel/pivot_mds.h"

#include <stdlib.h>

#include "base/portable_math.h"

enum {
    PIVOTS = 24,
    POWER_ROUNDS = 60,
    SMALLEST_PART = 6, /* A smaller one cannot tangle. */
};

/* A direction this much thinner than the widest is rounding error, as across a chain. */
#define THINNEST 0.01

typedef struct Row {
    float to[PIVOTS];
} Row;

/* One connected part. Its rows go with its members; the other arrays are by node. */
typedef struct PivotMds {
    const Graph *graph;
    const uint32_t *members;
    size_t count;
    size_t pivots;
    Row *rows;
    uint32_t *hops;
    uint32_t *nearest; /* The hops to the nearest pivot so far. */
    uint32_t *queue;
} PivotMds;

/* Each pivot is the node farthest from those before it. Rows get the squared distances. */
static void measure(const PivotMds *mds)
{
    uint32_t pivot = mds->members[mds->count - 1];
    for (size_t p = 0; p < mds->pivots; p++) {
        for (size_t i = 0; i < mds->count; i++) {
            mds->hops[mds->members[i]] = UNREACHED;
        }
        graph_search(mds->graph, pivot, mds->hops, mds->queue);
        uint32_t farthest = 0;
        for (size_t i = 0; i < mds->count; i++) {
            const uint32_t node = mds->members[i];
            const uint32_t hops = mds->hops[node];
            mds->rows[i].to[p] = (float)hops * (float)hops;
            if (p == 0 || hops < mds->nearest[node]) {
                mds->nearest[node] = hops;
            }
            if (mds->nearest[node] > farthest) {
                farthest = mds->nearest[node];
                pivot = node;
            }
        }
    }
}

/* Takes out the mean of each column, and then of each row. */
static void center(const PivotMds *mds)
{
    double means[PIVOTS] = {0};
    for (size_t i = 0; i < mds->count; i++) {
        for (size_t p = 0; p < mds->pivots; p++) {
            means[p] += mds->rows[i].to[p] / (double)mds->count;
        }
    }
    for (size_t i = 0; i < mds->count; i++) {
        float *row = mds->rows[i].to;
        double mean = 0.0;
        for (size_t p = 0; p < mds->pivots; p++) {
            mean += (row[p] - means[p]) / (double)mds->pivots;
        }
        for (size_t p = 0; p < mds->pivots; p++) {
            row[p] = (float)(row[p] - means[p] - mean);
        }
    }
}

/* Sets `axis` to the leading eigenvector, removes it from the matrix, and returns its value. */
static double take_eigenvector(double matrix[PIVOTS][PIVOTS], size_t size, Random *random,
                               double axis[PIVOTS])
{
    double value = 0.0;
    for (size_t p = 0; p < size; p++) {
        axis[p] = random_between(random, -1.0, 1.0);
    }
    for (int round = 0; round < POWER_ROUNDS; round++) {
        double image[PIVOTS] = {0};
        double square = 0.0;
        for (size_t p = 0; p < size; p++) {
            for (size_t q = 0; q < size; q++) {
                image[p] += matrix[p][q] * axis[q];
            }
            square += image[p] * image[p];
        }
        value = sqrt(square);
        for (size_t p = 0; p < size; p++) {
            axis[p] = value > 0.0 ? image[p] / value : 0.0;
        }
    }
    for (size_t p = 0; p < size; p++) {
        for (size_t q = 0; q < size; q++) {
            matrix[p][q] -= value * axis[p] * axis[q];
        }
    }
    return value;
}

/* The widest direction becomes x, as windows are wide. */
static void project(const PivotMds *mds, size_t dimensions, Random *random, Bodies *bodies)
{
    double products[PIVOTS][PIVOTS] = {{0}};
    for (const Row *row = mds->rows; row < mds->rows + mds->count; row++) {
        for (size_t p = 0; p < mds->pivots; p++) {
            for (size_t q = 0; q < mds->pivots; q++) {
                products[p][q] += (double)row->to[p] * row->to[q];
            }
        }
    }
    double widest = 0.0;
    for (size_t d = 0; d < dimensions; d++) {
        double axis[PIVOTS];
        /* A projection grows as the square of the extent, and its value as the fourth power. */
        const double extent = sqrt(sqrt(take_eigenvector(products, mds->pivots, random, axis)));
        widest = max_double(widest, extent);
        for (size_t i = 0; extent > THINNEST * widest && i < mds->count; i++) {
            double sum = 0.0;
            for (size_t p = 0; p < mds->pivots; p++) {
                sum += mds->rows[i].to[p] * axis[p];
            }
            bodies->position[d][mds->members[i]] = sum / extent;
        }
    }
}

/* At rest, the springs' virial, the sum of w d^3 / k, equals the repulsion's: k^2 for each pair. */
static void scale_to_rest(const PivotMds *mds, double length, Bodies *bodies)
{
    const Graph *graph = mds->graph;
    double cubes = 0.0;
    for (size_t i = 0; i < mds->count; i++) {
        const uint32_t node = mds->members[i];
        const Link *links = graph->links.items + graph->link_starts.items[node];
        for (size_t j = 0; j < graph_degree(graph, node); j++) {
            const double d = vector_distance(vector_at(bodies->position, node),
                                             vector_at(bodies->position, links[j].node));
            cubes += links[j].weight * d * d * d;
        }
    }
    const double pairs = (double)mds->count * (double)(mds->count - 1);
    const double scale = cubes > 0.0 ? length * portable_pow(pairs / cubes, 1.0 / 3.0) : 0.0;
    for (size_t i = 0; i < mds->count; i++) {
        const uint32_t node = mds->members[i];
        vector_set_at(bodies->position, node,
                      vector_scale(vector_at(bodies->position, node), scale));
    }
}

bool pivot_mds_place(const Graph *graph, size_t dimensions, double length, Random *random,
                     Bodies *bodies)
{
    PivotMds mds = {.graph = graph,
                    .rows = NEW_ARRAY(Row, graph->node_count),
                    .hops = NEW_ARRAY(uint32_t, graph->node_count),
                    .nearest = NEW_ARRAY(uint32_t, graph->node_count),
                    .queue = NEW_ARRAY(uint32_t, graph->node_count)};
    const bool ready = mds.rows && mds.hops && mds.nearest && mds.queue;
    for (size_t part = 0; ready && part + 1 < graph->part_starts.count; part++) {
        mds.members = graph->members.items + graph->part_starts.items[part];
        mds.count = graph->part_starts.items[part + 1] - graph->part_starts.items[part];
        mds.pivots = min_size(mds.count, PIVOTS);
        if (mds.count >= SMALLEST_PART) {
            measure(&mds);
            center(&mds);
            project(&mds, dimensions, random, bodies);
            scale_to_rest(&mds, length, bodies);
        }
    }
    free(mds.rows);
    free(mds.hops);
    free(mds.nearest);
    free(mds.queue);
    return ready;
}
