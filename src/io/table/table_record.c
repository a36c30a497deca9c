#include "io/table/table_record.h"

#include <string.h>

#include "base/bounds.h"
#include "io/table/table_units.h"

static const char separator_bytes[SEPARATOR_COUNT] = {'\t', ';', ',', '|', ' '};

void record_init(Record *record)
{
    *record = (Record){0};
    csv_init(&record->parser, 0);
}

void record_release(Record *record)
{
    csv_free(&record->parser);
    buffer_release(&record->text);
    free(record->fields.items);
}

/* libcsv gives NULL for an empty field that has no quotes. */
static void on_field(void *bytes, size_t length, void *context)
{
    Record *record = context;
    if (!bytes && record->separator == SEPARATOR_BLANKS) {
        return;
    }
    const size_t start = record->text.length;
    buffer_append(&record->text, bytes ? bytes : "", length + 1);
    if (!record->text.failed && !LIST_APPEND(&record->fields, start)) {
        record->text.failed = true;
    }
}

static void on_row_end(int ending, void *context)
{
    Record *record = context;
    (void)ending;
    record->open = false;
}

static bool feed(Record *record, const char *bytes, size_t length)
{
    record->bytes_fed += length;
    if (csv_parse(&record->parser, bytes, length, on_field, on_row_end, record) == length) {
        return true;
    }
    record->text.failed |= csv_error(&record->parser) != CSV_EPARSE;
    return false;
}

static bool feed_line(Record *record, const char *line, unsigned char strictness)
{
    csv_set_opts(&record->parser, CSV_APPEND_NULL | CSV_EMPTY_IS_NULL | CSV_REPALL_NL | strictness);
    for (const char *tab; record->separator == SEPARATOR_BLANKS && (tab = strchr(line, '\t'));) {
        if (!feed(record, line, (size_t)(tab - line)) || !feed(record, " ", 1)) {
            return false;
        }
        line = tab + 1;
    }
    return feed(record, line, strlen(line)) && feed(record, "\n", 1);
}

void record_split(Record *record, const char *line, Separator separator)
{
    csv_set_opts(&record->parser, 0);
    csv_fini(&record->parser, NULL, NULL, NULL);
    csv_set_delim(&record->parser, (unsigned char)separator_bytes[separator]);
    record->separator = separator;
    record->text.length = 0;
    record->fields.count = 0;
    record->bytes_fed = 0;
    record->open = true;
    feed_line(record, line, 0);
}

/* Strict, for otherwise a lost quote would swallow whole rows up to the next one. */
bool record_continue(Record *record, const char *line)
{
    return feed_line(record, line, CSV_STRICT) && record->bytes_fed <= MAX_LINE_BYTES;
}

const char *record_field(const Record *record, size_t index)
{
    return index < record->fields.count
               ? (const char *)record->text.bytes + record->fields.items[index]
               : "";
}

size_t record_filled(const Record *record)
{
    size_t count = record->fields.count;
    while (count > 0 && record_field(record, count - 1)[0] == '\0') {
        count--;
    }
    return count;
}

const char *record_unguarded(const char *field)
{
    return field + (field[0] == '\'' && field[1] && strchr("=+-@'", field[1]));
}

bool record_is_void(const char *line)
{
    return line[strspn(line, " \t\f\x1a,;|\"-=+:`")] == '\0';
}

const char *record_comment(const char *line)
{
    line += strspn(line, " ");
    static const char errors[] = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! ";
    if (line[0] == '#' && unit_word_listed(errors, line, strcspn(line, "\t;,| "))) {
        return NULL; /* A spreadsheet's error in the first column. */
    }
    const size_t mark = strncmp(line, "//", 2) == 0 ? 2 : strspn(line, "#%");
    return mark > 0 ? line + mark : NULL;
}
