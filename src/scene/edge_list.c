#include "scene/edge_list.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"
#include "scene/edge_line.h"
#include "scene/name_set.h"
#include "scene/table_number.h"

/* In the order in which they are tried on the first line. */
static const char separators[] = "\t;,| ";

static const char *const source_words[] = {"source", "from", "src",    "start",  "node1", "node_1",
                                           "id1",    "id_1", "origin", "parent", "u",     NULL};
static const char *const target_words[] = {"target", "to",     "dst", "dest", "end",
                                           "node2",  "node_2", "id2", "id_2", "destination",
                                           "child",  "v",      NULL};
static const char *const weight_words[] = {"weight", "weights", "value", "count", "w", NULL};

typedef struct Columns {
    size_t source, target, weight;
    size_t count; /* A line may have this many. */
} Columns;

typedef struct Reading {
    EdgeList *list;
    char separator; /* 0 before the first line. */
    Columns columns;
    bool doubtful_header; /* The first line is two words, which may name columns or nodes. */
    DecimalMark decimal;
    EdgeLine line;
} Reading;

const char *edge_list_name(const EdgeList *list, size_t node)
{
    return (const char *)list->names.bytes + list->name_starts.items[node];
}

/* The slot that holds this name, or the empty one where it belongs.  */
static uint32_t *slot_of(const EdgeList *list, const char *name)
{
    /* Names such as n1, n2, n3 hash to a run, which the golden ratio scatters. */
    for (size_t slot = name_hash(name, strlen(name)) * 0x9E3779B97F4A7C15U >> 32;; slot++) {
        uint32_t *node = &list->slots.items[slot & (list->slots.count - 1)];
        if (*node == NO_NODE || strcmp(edge_list_name(list, *node), name) == 0) {
            return node;
        }
    }
}

uint32_t edge_list_find(const EdgeList *list, const char *name)
{
    return list->slots.count > 0 ? *slot_of(list, name) : NO_NODE;
}

/* `slots` is a power of two. */
static bool index_names(EdgeList *list, size_t slots)
{
    if (!LIST_RESIZE(&list->slots, slots)) {
        return false;
    }
    memset(list->slots.items, UINT8_MAX, slots * sizeof(uint32_t));
    for (size_t node = 0; node < list->name_starts.count; node++) {
        *slot_of(list, edge_list_name(list, node)) = (uint32_t)node;
    }
    return true;
}

static bool find_or_add_node(EdgeList *list, const char *name, uint32_t *node, Error *error)
{
    const size_t count = list->name_starts.count;
    if (2 * count >= list->slots.count && !index_names(list, max_size(4 * count, 64))) {
        return error_no_memory(error);
    }
    uint32_t *slot = slot_of(list, name);
    if (*slot == NO_NODE) {
        if (strlen(name) > MAX_NAME_BYTES) {
            return error_input(error, "a name is past the limit of %d bytes", MAX_NAME_BYTES);
        }
        if (list->names.length > (size_t)MAX_NAMES_MEBIBYTES << 20) {
            return error_input(error, "the names are past the limit of %d MiB in all",
                               MAX_NAMES_MEBIBYTES);
        }
        if (count == MAX_BODIES) {
            return error_input(error, "the graph is past the limit of %d nodes", MAX_BODIES);
        }
        const size_t start = list->names.length;
        buffer_append(&list->names, name, strlen(name) + 1);
        if (list->names.failed || !LIST_APPEND(&list->name_starts, start)) {
            return error_no_memory(error);
        }
        *slot = (uint32_t)count;
    }
    *node = *slot;
    return true;
}

static bool is_one_of(const char *text, const char *const *words)
{
    while (*words && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

/* The first field that is one of the words, or the count of fields. */
static size_t find_column(const EdgeLine *line, const char *const *words)
{
    size_t column = 0;
    while (column < line->count && !is_one_of(line->fields[column], words)) {
        column++;
    }
    return column;
}

/* Takes the columns from a first line that cannot be an edge. */
static bool take_header(Reading *reading)
{
    const EdgeLine *line = &reading->line;
    Columns named = {find_column(line, source_words), find_column(line, target_words),
                     find_column(line, weight_words), line->count};
    const bool ends_named = named.source < line->count && named.target < line->count;
    if (line->count == 2 || number_is_one(line->fields[2])) {
        reading->doubtful_header =
            line->count == 2 && !number_is_one(line->fields[0]) && !number_is_one(line->fields[1]);
        return false;
    }
    if (!ends_named) {
        if (named.weight < 2 || named.weight == line->count) {
            return false;
        }
        named.source = 0;
        named.target = 1;
    }
    reading->columns = named;
    return true;
}

/* Whether a split in two has only cut a weight off names with spaces between them, as a comma
 * would in "a b 1,5", or a tab before the weight. */
static bool cut_at_weight(const EdgeLine *line, char separator)
{
    const char *first = line->fields[0];
    const char *last_word = strrchr(first, ' ');
    if (line->count != 2 || !last_word || !number_is_one(line->fields[1])) {
        return false;
    }
    const size_t first_gap = strcspn(first, " ");
    const bool two_words = first + first_gap + strspn(first + first_gap, " ") == last_word + 1;
    return separator == '\t' ? two_words
                             : separator == ',' && !two_words && number_is_one(last_word + 1);
}

/* A file has one separator, but spaces may stand in for tabs, as editors swap them. */
static bool split(Reading *reading, const char *text, Error *error)
{
    const char own[] = {reading->separator, reading->separator == '\t' ? ' ' : '\0', '\0'};
    for (const char *separator = own[0] ? own : separators; *separator; separator++) {
        if (!edge_line_split(&reading->line, text, *separator, error)) {
            return false;
        }
        if (reading->line.count >= 2 && (own[0] || !cut_at_weight(&reading->line, *separator))) {
            reading->separator = own[0] ? own[0] : *separator;
            break;
        }
    }
    return true;
}

static bool read_weight(Reading *reading, size_t line_number, double *weight, Error *error)
{
    const EdgeLine *line = &reading->line;
    const size_t column = reading->columns.weight;
    *weight = 1.0;
    if (column >= line->count || line->fields[column][0] == '\0') {
        return true;
    }
    return number_read(line->fields[column], "the weight", line_number, &reading->decimal, weight,
                       error) &&
           (*weight >= 0.0 || error_input(error, "the weight is negative"));
}

/* A title above the edges shows itself by splitting in another way than they do. */
static const char *separator_hint(char separator)
{
    return separator == '\0'  ? "; put # before a title"
           : separator == ' ' ? " (the first line parts names with spaces)"
                              : "";
}

static bool add_edge(Reading *reading, size_t line_number, Error *error)
{
    EdgeList *list = reading->list;
    const EdgeLine *line = &reading->line;
    const char *source = line->fields[reading->columns.source];
    const char *target = line->fields[reading->columns.target];
    if (source[0] == '\0' || target[0] == '\0') {
        return error_input(error, "an edge needs two names, and this line has %s%s",
                           source[0] || target[0] ? "one" : "none",
                           separator_hint(reading->separator));
    }
    if (line->count > reading->columns.count) {
        return error_input(error,
                           "%zu fields, where an edge is two names and an optional weight; "
                           "quote names that hold spaces, or name the columns in a header",
                           line->count);
    }
    if (list->edges.count == MAX_EDGES) {
        return error_input(error, "the graph is past the limit of %d edges", MAX_EDGES);
    }
    uint32_t one = 0;
    uint32_t other = 0;
    double weight;
    if (!read_weight(reading, line_number, &weight, error) ||
        !find_or_add_node(list, source, &one, error) ||
        !find_or_add_node(list, target, &other, error)) {
        return false;
    }
    const Edge edge = one < other ? (Edge){one, other, weight} : (Edge){other, one, weight};
    return LIST_APPEND(&list->edges, edge) || error_no_memory(error);
}

static bool read_line(Reading *reading, const Line *line, Error *error)
{
    const bool first = reading->separator == 0;
    const bool excel_hint = first && line->length == strlen("sep=;") &&
                            strncmp(line->text, "sep=", strlen("sep=")) == 0;
    if (excel_hint || record_is_void(line->text) || record_comment(line->text)) {
        return true;
    }
    return split(reading, line->text, error) &&
           (reading->line.count == 0 || (first && take_header(reading)) ||
            add_edge(reading, line->number, error));
}

/* Two words that no other line names are a header, if they are usual names for the columns or if
 * all the other nodes are numbers. */
static bool opens_with_header(const EdgeList *list)
{
    bool is_header = list->edges.count > 1 && list->edges.items[0].to == 1;
    for (size_t i = 1; is_header && i < list->edges.count; i++) {
        is_header = list->edges.items[i].from > 1;
    }
    if (!is_header || (is_one_of(edge_list_name(list, 0), source_words) &&
                       is_one_of(edge_list_name(list, 1), target_words))) {
        return is_header;
    }
    for (size_t node = 2; is_header && node < list->name_starts.count; node++) {
        is_header = number_is_one(edge_list_name(list, node));
    }
    return is_header;
}

/* The header's edge becomes a loop, which is dropped with the others. */
static void drop_header(EdgeList *list)
{
    list->name_starts.count -= 2;
    memmove(list->name_starts.items, list->name_starts.items + 2,
            list->name_starts.count * sizeof(size_t));
    list->edges.items[0].to = 0;
    for (size_t i = 1; i < list->edges.count; i++) {
        list->edges.items[i].from -= 2;
        list->edges.items[i].to -= 2;
    }
}

/* By their ends, and then the heaviest first. */
static int compare_edges(const void *first, const void *second)
{
    const Edge *a = first;
    const Edge *b = second;
    if (a->from != b->from || a->to != b->to) {
        return a->from < b->from || (a->from == b->from && a->to < b->to) ? -1 : 1;
    }
    return (a->weight < b->weight) - (a->weight > b->weight);
}

static void drop_loops_and_repeats(EdgeList *list)
{
    Edge *edges = list->edges.items;
    qsort(edges, list->edges.count, sizeof *edges, compare_edges);
    size_t kept = 0;
    for (size_t i = 0; i < list->edges.count; i++) {
        const Edge edge = edges[i];
        const bool repeat =
            kept > 0 && edge.from == edges[kept - 1].from && edge.to == edges[kept - 1].to;
        if (edge.from != edge.to && !repeat) {
            edges[kept++] = edge;
        }
    }
    list->edges.count = kept;
}

/* Names are made safe last, so that two which differ only in unsafe bytes stay two nodes. */
static bool finish(Reading *reading, const char *file, Error *error)
{
    EdgeList *list = reading->list;
    if (list->edges.count == 0) {
        error_input(error, "there are no edges; each line should be two names");
        return error_locate(error, file, 0);
    }
    const Separator separator = reading->separator == ';' ? SEPARATOR_SEMICOLON : SEPARATOR_COMMA;
    if (!number_check_mark(&reading->decimal, separator, error)) {
        return error_locate(error, file, reading->decimal.line);
    }
    if (reading->doubtful_header && opens_with_header(list)) {
        drop_header(list);
    }
    drop_loops_and_repeats(list);
    for (size_t node = 0; node < list->name_starts.count; node++) {
        text_make_safe((char *)list->names.bytes + list->name_starts.items[node]);
    }
    return index_names(list, list->slots.count) || error_no_memory(error);
}

static bool read_lines(Reading *reading, LineReader *reader, Error *error)
{
    Line line;
    ReadResult result;
    while ((result = line_reader_next(reader, &line, error)) == READ_OK) {
        if (!read_line(reading, &line, error)) {
            return error_locate(error, line_reader_name(reader), line.number);
        }
    }
    return result == READ_END && finish(reading, line_reader_name(reader), error);
}

bool edge_list_read(EdgeList *list, LineReader *reader, Error *error)
{
    Reading *reading = calloc(1, sizeof *reading);
    if (!reading) {
        return error_no_memory(error);
    }
    reading->list = list;
    reading->columns = (Columns){.source = 0, .target = 1, .weight = 2, .count = 3};
    const bool read = read_lines(reading, reader, error);
    free(reading);
    return read;
}

void edge_list_release(EdgeList *list)
{
    free(list->edges.items);
    free(list->name_starts.items);
    free(list->slots.items);
    buffer_release(&list->names);
    *list = (EdgeList){0};
}
