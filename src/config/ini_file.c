/* inih tells sections, keys and comments apart. It is shown each line without its indentation,
 * which it would take for a continuation, and only as much as its small buffer holds. The value
 * comes from the whole line. */
#include "config/ini_file.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

#include "config/quoting.h"
#include "config/settings.h"

typedef struct IniFile {
    IniHandler handler;
    LineReader *reader;
    Line line;
    bool awaits_key; /* The line is no section or comment, and has not given a key yet. */
    bool failed;     /* `error` is set. */
    Error *error;
} IniFile;

static ReadResult read_line(IniFile *file)
{
    const IniHandler *handler = &file->handler;
    const ReadResult result = line_reader_next(file->reader, &file->line, file->error);
    if (result != READ_OK) {
        return result;
    }
    file->line.text = line_trim(file->line.text);
    return handler->preview ? handler->preview(handler->context, &file->line, file->error)
                            : READ_OK;
}

/* inih reads on past a bad line, so the end of the file comes early after one. */
static char *next_line(char *head, int room, void *context)
{
    IniFile *file = context;
    if (file->failed || file->awaits_key) {
        return NULL;
    }
    const ReadResult result = read_line(file);
    file->failed = result == READ_FAILED;
    if (result != READ_OK) {
        return NULL;
    }
    file->awaits_key = file->line.text[0] != '\0' && !strchr("[;#", file->line.text[0]);
    /* One byte spare: some versions take a full buffer for part of a longer line. */
    snprintf(head, (size_t)room - 1, "%s", file->line.text);
    return head;
}

static bool pass_on(IniFile *file, const char *section, const char *key)
{
    const char *value = quoting_read(strpbrk(file->line.text, "=:") + 1, file->error);
    if (!value) {
        return error_locate(file->error, file->reader->name, file->line.number);
    }
    char section_copy[SETTING_WORD_BYTES];
    snprintf(section_copy, sizeof section_copy, "%s", section);
    const char *heading = line_trim(section_copy);
    char name[2 * SETTING_WORD_BYTES];
    snprintf(name, sizeof name, "%s%s%s", heading, section[0] ? "." : "", key);
    const IniEntry entry = {heading, key, line_trim(name), value, file->line.number};
    return file->handler.take(file->handler.context, &entry, file->error);
}

static int on_key(void *context, const char *section, const char *key, const char *cut_value)
{
    IniFile *file = context;
    (void)cut_value;
    file->awaits_key = false;
    file->failed = !pass_on(file, section, key);
    return true;
}

bool ini_file_read(LineReader *reader, IniHandler handler, Error *error)
{
    IniFile file = {.handler = handler, .reader = reader, .error = error};
    const int bad_line = ini_parse_stream(next_line, &file, on_key, &file);
    if (bad_line < 0) {
        return error_no_memory(error);
    }
    if (bad_line > 0 || file.awaits_key) {
        error_input(error, "expected [section] or key = value");
        return error_locate(error, reader->name,
                            bad_line > 0 ? (size_t)bad_line : file.line.number);
    }
    return !file.failed;
}
