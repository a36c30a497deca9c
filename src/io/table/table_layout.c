#include "io/table/table_layout.h"

#include <string.h>

#include "base/bounds.h"
#include "base/text.h"
#include "io/table/table_number.h"

#define NAME_THEM "name the columns with --columns, as in --columns mass,x,y,-,vx,vy"

#define OR_NO_TABLE "; if it is no table, name its format with --input-format"

enum {
    /* Lines that are no comment. A file with more of them above its numbers is no table. */
    MAX_TITLE_LINES = 100,
    /* A count may have a time and a number of dimensions after it. */
    WIDEST_COUNT_LINE = 3,
    /* Mass, position and velocity. */
    STANDARD_WIDTH = 7,
};

typedef enum Verdict {
    LINE_SKIPPED,
    LINE_IS_BODY,
    LINE_REFUSED,
} Verdict;

/* The line above the numbers, in case it is a header whose names are not known. */
typedef struct Title {
    size_t line;
    size_t widths[SEPARATOR_COUNT];
} Title;

typedef struct Search {
    Layout *layout;
    Record *record;
    size_t title_count;
    Title title;
    /* Numbers in no known layout. They were a title if a header follows, and else are the fault. */
    size_t stray_line;
    size_t stray_width;
    size_t fault_line;
    Error *error;
} Search;

/* How a line splits into the most numbers. */
typedef struct Shape {
    Separator separator;
    size_t width;
    size_t numbers;
} Shape;

static Shape shape_under(Record *record, const char *text, Separator separator)
{
    record_split(record, text, separator);
    Shape shape = {separator, 0, 0};
    const size_t filled = record_filled(record);
    while (shape.width < filled &&
           (shape.width == 0 || strcmp(record_field(record, shape.width), "#") != 0)) {
        shape.numbers += number_is_one(record_field(record, shape.width++));
    }
    return shape;
}

/* Leaves the record split that way. Decimal commas split a row of "1,5;2,5" into numbers too, so
 * it counts against a separator when it leaves fields that are none. */
static Shape best_shape(Record *record, const char *text)
{
    Separator best = SEPARATOR_BLANKS;
    double best_score = 0.0;
    for (Separator separator = 0; separator < SEPARATOR_COUNT; separator++) {
        const Shape shape = shape_under(record, text, separator);
        const double numbers = (double)shape.numbers;
        const double score = shape.width > 1 ? numbers * numbers / (double)shape.width : 0.0;
        if (score > best_score) {
            best = separator;
            best_score = score;
        }
    }
    return shape_under(record, text, best);
}

/* "x and y are in km" has the words, but neither side by side nor for the most part. */
static bool reads_as_prose(const Columns *columns, Separator separator)
{
    return separator == SEPARATOR_BLANKS && 2 * columns->known <= columns->width &&
           columns->of[ROLE_Y].index != columns->of[ROLE_X].index + 1;
}

/* Passes over a label such as "columns:" before the names. */
static const char *skip_label(const char *text)
{
    text += strspn(text, " ");
    const size_t length = strcspn(text, ": \t,;|");
    return text[length] == ':' ? text + length + 1 : text;
}

/* Runs of tabs between the names only line them up. */
static bool is_padded_with_tabs(const char *text)
{
    const char *run = strstr(text + strspn(text, "\t"), "\t\t");
    return run && run[strspn(run, "\t")] != '\0';
}

/* Takes the line as the header when it is a better one than any so far. */
static bool try_header(Search *search, const char *text, NamesSource source, size_t line)
{
    Layout *layout = search->layout;
    Title title = {.line = line};
    bool taken = false;
    for (Separator separator = is_padded_with_tabs(text); separator < SEPARATOR_COUNT;
         separator++) {
        Columns columns;
        record_split(search->record, text, separator);
        columns_from_header(&columns, search->record);
        const bool plain_comment =
            source == NAMES_FROM_COMMENT && separator == SEPARATOR_BLANKS && columns.known < 2;
        title.widths[separator] = plain_comment ? 0 : columns.width;

        const bool better = source != layout->source ? source > layout->source
                            : taken                  ? columns.known > layout->columns.known
                                                     : columns.known >= layout->columns.known;
        if (better && columns_have_position(&columns) && !reads_as_prose(&columns, separator)) {
            *layout = (Layout){columns, source, line, separator, .count_line = 0};
            search->stray_line = 0;
            taken = true;
        }
    }
    if (best_shape(search->record, text).numbers == 0) {
        search->title = title;
    }
    return taken;
}

static bool try_count(Search *search, Shape shape, size_t line)
{
    Layout *layout = search->layout;
    uint64_t count;
    if (layout->count_line > 0 || search->stray_line > 0 || shape.width > WIDEST_COUNT_LINE ||
        shape.numbers != shape.width || shape.width == layout->columns.width ||
        !text_to_count(record_field(search->record, 0), &count)) {
        return false;
    }
    layout->count_line = line;
    layout->count = count;
    return true;
}

/* R's write.table begins each row with a quoted name, over which the header has none. Between
 * commas, one field too many may be a number cut in two, so there the name must be R's own "1". */
static bool has_row_names(const Layout *layout, const char *text, const Record *record)
{
    const TableColumn *name = &layout->columns.of[ROLE_NAME];
    const bool by_blanks =
        layout->separator == SEPARATOR_BLANKS || layout->separator == SEPARATOR_TAB;
    /* `"Sun" 1 234 0 0` under name, mass, x and y is only a long row. */
    if (name->present && name->index == 0 && number_is_one(record_field(record, 1))) {
        return false;
    }
    return layout->source == NAMES_FROM_HEADER && layout->columns.room == layout->columns.width &&
           record_filled(record) == layout->columns.width + 1 && text[0] == '"' &&
           (by_blanks || strcmp(record_field(record, 0), "1") == 0);
}

/* The rows may be split otherwise than the header: NumPy writes whatever header it is given. */
static Verdict judge_under_names(Search *search, const char *text, size_t line)
{
    Layout *layout = search->layout;
    const Shape shape = best_shape(search->record, text);
    const bool listed = layout->source == NAMES_FROM_LIST;
    if (layout->source != NAMES_FROM_HEADER && try_count(search, shape, line)) {
        return LINE_SKIPPED;
    }
    const bool fits = shape.width == layout->columns.width;
    const size_t own_width = shape_under(search->record, text, layout->separator).width;
    if (listed || (fits && own_width < shape.width && search->record->fields.count < shape.width)) {
        layout->separator = shape.separator;
        record_split(search->record, text, shape.separator);
    }
    if (listed) {
        const bool is_title = shape.numbers == 0 || (layout->count_line > 0 && shape.width == 1) ||
                              (!fits && 2 * shape.numbers <= shape.width);
        return is_title ? LINE_SKIPPED : LINE_IS_BODY;
    }
    if (has_row_names(layout, text, search->record)) {
        columns_shift(&layout->columns);
    }
    return columns_take_units(&layout->columns, search->record) ? LINE_SKIPPED : LINE_IS_BODY;
}

static Verdict refuse_as_headerless(Search *search)
{
    const Title *title = &search->title;
    search->fault_line = search->stray_line ? search->stray_line : title->line;
    if (search->stray_line > 0) {
        error_input(
            search->error,
            "%zu columns and no header that names x and y: add one, or " NAME_THEM OR_NO_TABLE,
            search->stray_width);
    } else if (search->layout->count_line > 0 || search->title_count > 0) {
        error_input(search->error,
                    "no header that names x and y, and no rows of numbers" OR_NO_TABLE);
    } else {
        search->fault_line = 0;
        error_input(search->error, "the table is empty");
    }
    return LINE_REFUSED;
}

/* pandas heads columns that have no names with their numbers. */
static bool is_numbered_header(const char *text)
{
    return strncmp(text + (text[0] == ','), "0,1,2,3,4,5,6", strlen("0,1,2,3,4,5,6")) == 0;
}

static Verdict judge_with_no_names(Search *search, const char *text, size_t line)
{
    Layout *layout = search->layout;
    const Shape shape = best_shape(search->record, text);
    if (try_count(search, shape, line) || shape.numbers < 2 || search->stray_line > 0) {
        return LINE_SKIPPED;
    }
    if (search->title.widths[shape.separator] == shape.width && 2 * shape.numbers > shape.width) {
        search->fault_line = search->title.line;
        error_input(
            search->error,
            "the header has no x and y columns, nor an orbit's a and e: rename them, or " NAME_THEM
                OR_NO_TABLE);
        return LINE_REFUSED;
    }
    layout->id_first = shape.width == STANDARD_WIDTH + 1;
    if ((shape.width != STANDARD_WIDTH && !layout->id_first) || 2 * shape.numbers <= shape.width ||
        is_numbered_header(text)) {
        search->stray_line = line;
        search->stray_width = shape.width;
        return LINE_SKIPPED;
    }
    layout->source = NAMES_FROM_WIDTH;
    layout->separator = shape.separator;
    const char *list = layout->id_first ? "id,mass,x,y,z,vx,vy,vz" : "mass,x,y,z,vx,vy,vz";
    return columns_from_list(&layout->columns, list, search->record, search->error) ? LINE_IS_BODY
                                                                                    : LINE_REFUSED;
}

static Verdict judge(Search *search, const Line *line)
{
    Layout *layout = search->layout;
    const char *comment = record_comment(line->text);
    if (record_is_void(line->text)) {
        return LINE_SKIPPED;
    }
    if (comment && (best_shape(search->record, line->text).numbers < 2 ||
                    !columns_fit_marked_row(&layout->columns, search->record))) {
        try_header(search, skip_label(comment), NAMES_FROM_COMMENT, line->number);
        return LINE_SKIPPED;
    }
    if (++search->title_count > MAX_TITLE_LINES) {
        return refuse_as_headerless(search);
    }
    if (try_header(search, line->text, NAMES_FROM_HEADER, line->number)) {
        return LINE_SKIPPED;
    }
    return layout->source == NAMES_UNKNOWN ? judge_with_no_names(search, line->text, line->number)
                                           : judge_under_names(search, line->text, line->number);
}

/* Checks what was found, when the first body or the end of the file has been reached. */
static bool conclude(Search *search, ReadResult result)
{
    const Layout *layout = search->layout;
    const bool named = layout->source == NAMES_FROM_HEADER || layout->source == NAMES_FROM_COMMENT;
    if (result == READ_END && !named) {
        refuse_as_headerless(search);
        return false;
    }
    if (layout->columns.doubt.kind != ERROR_NONE) {
        search->fault_line = layout->header_line;
        return error_input(search->error, "%s: rename it, or use --columns",
                           layout->columns.doubt.message);
    }
    search->fault_line = layout->count_line;
    return layout->count <= MAX_BODIES ||
           error_input(search->error, "a count of %zu is past the limit of %d bodies",
                       layout->count, MAX_BODIES);
}

ReadResult layout_find(Layout *layout, LineReader *reader, const char *list, Record *scratch,
                       Line *line, Error *error)
{
    *layout = (Layout){.source = list[0] ? NAMES_FROM_LIST : NAMES_UNKNOWN};
    if (list[0] && !columns_from_list(&layout->columns, list, scratch, error)) {
        error_locate(error, "--columns", 0);
        return READ_FAILED;
    }
    Search search = {.layout = layout, .record = scratch, .error = error};
    Verdict verdict = LINE_SKIPPED;
    ReadResult result = READ_OK;
    while (verdict == LINE_SKIPPED && (result = line_reader_next(reader, line, error)) == READ_OK) {
        verdict = judge(&search, line);
    }
    if (result != READ_FAILED && (verdict == LINE_REFUSED || !conclude(&search, result))) {
        error_locate(error, reader->name, search.fault_line);
        return READ_FAILED;
    }
    return result;
}
