#include "io/graph/edge_line.h"

#include <string.h>

#include "io/graph/edge_list.h"
#include "io/line_reader.h"

/* How far a line has been read, and where the next byte of a field goes. */
typedef struct Cursor {
    const char *line;
    const char *from;
    char *to;
    char separator;
} Cursor;

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool at_separator(const Cursor *cursor)
{
    return cursor->separator == ' ' ? is_blank(*cursor->from) : *cursor->from == cursor->separator;
}

static void skip_blanks(Cursor *cursor)
{
    while (is_blank(*cursor->from) && (cursor->separator == ' ' || !at_separator(cursor))) {
        cursor->from++;
    }
}

static bool at_word_start(const Cursor *cursor)
{
    return cursor->from == cursor->line || is_blank(cursor->from[-1]);
}

static bool at_end(const Cursor *cursor)
{
    return *cursor->from == '\0' || (*cursor->from == '#' && at_word_start(cursor));
}

static void copy(Cursor *cursor, size_t length)
{
    memcpy(cursor->to, cursor->from, length);
    cursor->to += length;
    cursor->from += length;
}

static bool copy_quoted(Cursor *cursor, Error *error)
{
    do {
        cursor->from++;
        copy(cursor, strcspn(cursor->from, "\""));
        if (*cursor->from == '\0') {
            return error_input(error, "a quote is not closed");
        }
        cursor->from++;
        if (*cursor->from == '"') {
            *cursor->to++ = '"';
        }
    } while (*cursor->from == '"');
    return true;
}

/* The length of the tuple, dictionary or quotation that opens at `text`, within which a separator
 * does not count. 1 for anything else, and for one that is not closed in a name's length. */
static size_t group_length(const char *text)
{
    const int close = *text == '(' ? ')' : *text == '{' ? '}' : *text == '"' ? '"' : '\0';
    size_t depth = 1;
    for (size_t i = 1; close && text[i] != '\0' && i < MAX_NAME_BYTES; i++) {
        if (text[i] == close && --depth == 0) {
            return i + 1;
        }
        depth += text[i] == *text;
    }
    return 1;
}

/* NumPy's numbers are written as in {'weight': np.float64(4.0)}. */
static bool copy_dictionary_weight(Cursor *cursor, Error *error)
{
    const char *end = strrchr(cursor->from, '}');
    if (!end) {
        return error_input(error, "a { is not closed");
    }
    const char *key = strstr(cursor->from, "'weight':");
    key = key ? key : strstr(cursor->from, "\"weight\":");
    if (key && key < end) {
        cursor->from = key + strlen("'weight':");
        const size_t before_call = strcspn(cursor->from, "(,}");
        cursor->from += cursor->from[before_call] == '(' ? before_call + 1 : 0;
        copy(cursor, strcspn(cursor->from, "),}"));
    }
    cursor->from = end + 1;
    return true;
}

static bool copy_field(Cursor *cursor, size_t index, Error *error)
{
    if (*cursor->from == '{' && index == 2) {
        if (!copy_dictionary_weight(cursor, error)) {
            return false;
        }
    } else if (*cursor->from == '"') {
        if (!copy_quoted(cursor, error)) {
            return false;
        }
    } else if (*cursor->from == '(') {
        copy(cursor, group_length(cursor->from));
    }
    while (!at_separator(cursor) && !at_end(cursor)) {
        copy(cursor, at_word_start(cursor) ? group_length(cursor->from) : 1);
    }
    *cursor->to++ = '\0';
    return true;
}

bool edge_line_split(EdgeLine *line, const char *text, char separator, Error *error)
{
    line->count = 0;
    for (size_t i = 0; i < MAX_EDGE_FIELDS; i++) {
        line->fields[i] = "";
    }

    Cursor cursor = {text, text, line->text, separator};
    for (size_t index = 0;; index++) {
        skip_blanks(&cursor);
        if (at_end(&cursor)) {
            return true;
        }
        char *field = cursor.to;
        if (!copy_field(&cursor, index, error)) {
            return false;
        }
        field = line_trim(field);
        if (field[0] != '\0') {
            if (index >= MAX_EDGE_FIELDS) {
                return error_input(error, "there are more than %d fields", MAX_EDGE_FIELDS);
            }
            line->fields[index] = field;
            line->count = index + 1;
        }
        cursor.from += at_separator(&cursor);
    }
}
