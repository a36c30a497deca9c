/* A libFuzzer target: any bytes are refused with a message, or give a sound graph whose layout
 * stays finite. docs/repel.md says how to run it. */
#include <assert.h>
#include <string.h>

#include "sim/repel/swarm.h"

enum {
    STEPS = 3
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length); /* NOLINT(*-identifier-naming) */

static void check_graph(const EdgeList *list)
{
    for (size_t i = 0; i < list->edges.count; i++) {
        const Edge edge = list->edges.items[i];
        assert(edge.from < edge.to && edge.to < list->name_starts.count);
        assert(isfinite(edge.weight) && edge.weight >= 0.0);
    }
    for (size_t node = 0; node < list->name_starts.count; node++) {
        const char *name = edge_list_name(list, node);
        assert(name[0] != '\0' && strlen(name) <= MAX_NAME_BYTES && !strchr(name, '\x1b'));
        assert(edge_list_find(list, name) != NO_NODE);
    }
}

static void check_layout(const Scene *scene)
{
    Error error;
    Swarm swarm = {0};
    const Compute compute = {pool_create(1, &error), SIMD_BASELINE};
    bool ran = swarm_start(&swarm, scene, 1, compute, &error);
    for (int step = 0; ran && step < STEPS; step++) {
        ran = swarm_step(&swarm, &error);
    }
    assert(ran);
    for (size_t node = 0; node < swarm.bodies.count; node++) {
        assert(isfinite(vector_length(vector_at(swarm.bodies.position, node))));
    }
    swarm_release(&swarm);
    pool_destroy(compute.pool);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) /* NOLINT(*-identifier-naming) */
{
    Error error = {0};
    Scene scene = {.dimensions = 2 + length % 2,
                   .edges_path = "fuzz",
                   .time.dt = 1.0,
                   .repel = {.range = 50.0, .strength = 1.0, .radius = 200.0, .drag = 0.9}};
    LineReader *reader = line_reader_from_memory("fuzz", bytes, length, &error);
    assert(reader);
    if (edge_list_read(&scene.repel.graph, reader, &error)) {
        check_graph(&scene.repel.graph);
        check_layout(&scene);
    } else {
        assert(error.kind == ERROR_INPUT && strncmp(error.message, "fuzz:", strlen("fuzz:")) == 0);
    }
    edge_list_release(&scene.repel.graph);
    line_reader_close(reader);
    return 0;
}
