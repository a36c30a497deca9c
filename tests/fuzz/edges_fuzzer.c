/* Any bytes are refused with a message, or give a sound graph. */
#include <math.h>
#include <string.h>

#include "fuzz/harness.h"
#include "io/graph/edge_list.h"

static void require_sound(const EdgeList *list)
{
    for (size_t i = 0; i < list->edges.count; i++) {
        const Edge edge = list->edges.items[i];
        REQUIRE(edge.from < edge.to && edge.to < list->names.strings.count);
        REQUIRE(isfinite(edge.weight) && edge.weight >= 0.0);
    }
    REQUIRE(list->names.strings.count > 0);
    for (size_t node = 0; node < list->names.strings.count; node++) {
        const char *name = edge_list_name(list, node);
        REQUIRE(name[0] != '\0' && strlen(name) <= MAX_NAME_BYTES && !strchr(name, '\x1b'));
        REQUIRE(edge_list_find(list, name) != NO_NODE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    Error error = {0};
    EdgeList list = {0};
    LineReader *reader = line_reader_from_memory("fuzz", bytes, length, &error);
    REQUIRE(reader);
    if (edge_list_read(&list, reader, &error)) {
        require_sound(&list);
    } else {
        require_refusal(&error);
    }
    edge_list_release(&list);
    line_reader_close(reader);
    return 0;
}
