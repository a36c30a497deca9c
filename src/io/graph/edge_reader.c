#include "io/graph/edge_list.h"

#include <stdlib.h>
#include <string.h>

#include "io/graph/edge_line.h"
#include "io/table/table_number.h"
#include "io/table/table_units.h"

/* In the order in which they are tried on the first line. */
static const char separators[] = "\t;,| ";

#define SOURCE_WORDS "source from src start node1 id1 origin parent u "
#define TARGET_WORDS "target to dst dest end node2 id2 destination child v "
#define WEIGHT_WORDS "weight weights value count w "
#define ARROWS "-> -- <-> --> => - → "

/* Shorter ones, as in "n1" and "n2", are what nodes are called. */
enum {
    SHORTEST_STEM = 4
};

/* Two names, a weight and a time. */
enum {
    STAMPED_WIDTH = 4
};

typedef struct EdgeColumns {
    size_t source, target, weight;
    size_t count; /* A line may have this many. */
} EdgeColumns;

typedef struct Reading {
    EdgeList *list;
    char separator; /* 0 before the first line. */
    EdgeColumns columns;
    bool doubtful_header; /* The first line is two words, which may name columns or nodes. */
    bool stamped;         /* Each line ends with a time, as in KONECT's files. It is not read. */
    DecimalMark decimal;
    EdgeLine line;
} Reading;

static bool is_one_of(const char *text, const char *words)
{
    char word[UNIT_NAME_BYTES];
    unit_squeeze(text, strlen(text), word);
    return unit_word_listed(words, word, strlen(word));
}

/* The first field that is one of the words, or the count of fields. */
static size_t find_column(const EdgeLine *line, const char *words)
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
    EdgeColumns named = {find_column(line, SOURCE_WORDS), find_column(line, TARGET_WORDS),
                         find_column(line, WEIGHT_WORDS), line->count};
    const bool ends_named = named.source < line->count && named.target < line->count;
    if (line->count == 2 || number_is_one(line->fields[2])) {
        reading->doubtful_header =
            line->count == 2 && !number_is_one(line->fields[0]) && !number_is_one(line->fields[1]);
        reading->stamped = line->count == STAMPED_WIDTH && number_is_one(line->fields[3]);
        reading->columns.count += reading->stamped;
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
    const EdgeLine *line = &reading->line;
    const char *source = line->fields[reading->columns.source];
    const char *target = line->fields[reading->columns.target];
    if (source[0] == '\0' || target[0] == '\0') {
        return error_input(error, "an edge needs two names, and this line has %s%s",
                           source[0] || target[0] ? "one" : "none",
                           separator_hint(reading->separator));
    }
    if (line->count > 2 && unit_word_listed(ARROWS, target, strlen(target)) &&
        reading->separator == ' ') {
        return error_input(error, "an edge is two names with no arrow: remove the '%s'", target);
    }
    if (line->count > reading->columns.count || (reading->stamped && line->count < STAMPED_WIDTH)) {
        return error_input(
            error,
            "%zu fields, where an edge is two names and an optional weight, which a time may "
            "follow on every line; "
            "quote names that hold spaces, or name the columns in a header",
            line->count);
    }
    double weight;
    return read_weight(reading, line_number, &weight, error) &&
           edge_list_add(reading->list, source, target, weight, error);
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

/* As in "Person A" and "Person B", when no other node is a "Person". */
static bool opens_with_lettered_pair(const EdgeList *list)
{
    const char *first = edge_list_name(list, 0);
    const char *second = edge_list_name(list, 1);
    const size_t stem = strlen(first) - 1;
    bool is_pair = stem >= SHORTEST_STEM && strncmp(first, second, stem) == 0 &&
                   strchr("Aa1", first[stem]) && second[stem] == first[stem] + 1 &&
                   !second[stem + 1];
    for (size_t node = 2; is_pair && node < list->names.strings.count; node++) {
        is_pair = strncmp(edge_list_name(list, node), first, stem) != 0;
    }
    return is_pair;
}

/* Two words that no other line names are a header, if they are usual names for the columns or if
 * all the other nodes are numbers. */
static bool opens_with_header(const EdgeList *list)
{
    bool is_header = list->edges.count > 1 && list->edges.items[0].to == 1;
    for (size_t i = 1; is_header && i < list->edges.count; i++) {
        is_header = list->edges.items[i].from > 1;
    }
    if (!is_header || opens_with_lettered_pair(list) ||
        (is_one_of(edge_list_name(list, 0), SOURCE_WORDS) &&
         is_one_of(edge_list_name(list, 1), TARGET_WORDS))) {
        return is_header;
    }
    for (size_t node = 2; is_header && node < list->names.strings.count; node++) {
        is_header = number_is_one(edge_list_name(list, node));
    }
    return is_header;
}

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
        edge_list_drop_first(list);
    }
    edge_list_finish(list);
    return true;
}

static bool read_lines(Reading *reading, LineReader *reader, Error *error)
{
    Line line;
    ReadResult result;
    while ((result = line_reader_next(reader, &line, error)) == READ_OK) {
        if (!read_line(reading, &line, error)) {
            return error_locate(error, reader->name, line.number);
        }
    }
    return result == READ_END && finish(reading, reader->name, error);
}

bool edge_list_read(EdgeList *list, LineReader *reader, Error *error)
{
    Reading *reading = calloc(1, sizeof *reading);
    if (!reading) {
        return error_no_memory(error);
    }
    reading->list = list;
    reading->columns = (EdgeColumns){.source = 0, .target = 1, .weight = 2, .count = 3};
    const bool read = read_lines(reading, reader, error);
    free(reading);
    return read;
}
