#include "app/live/knobs/prompt.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

#define CONTROL(letter) ((letter)&0x1F)

enum {
    WORD_GAP = 2
};

static void set_text(Prompt *prompt, const char *text)
{
    snprintf(prompt->text, sizeof prompt->text, "%s", text);
    prompt->cursor = strlen(prompt->text);
}

void prompt_open(Prompt *prompt, const char *text)
{
    prompt->open = true;
    prompt->cycling = false;
    prompt->recalled = 0;
    set_text(prompt, text);
}

static bool is_continuation(char byte)
{
    return (byte & 0xC0) == 0x80;
}

static size_t character_before(const Prompt *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && is_continuation(prompt->text[--at])) {
    }
    return at;
}

static size_t character_after(const Prompt *prompt)
{
    size_t at = prompt->cursor;
    while (prompt->text[at] && is_continuation(prompt->text[++at])) {
    }
    return at;
}

/* A section, a key and a value are each a word. */
static size_t word_before(const Prompt *prompt)
{
    const char *equals = strchr(prompt->text, '=');
    size_t at = character_before(prompt);
    const bool in_value = equals && prompt->text + at > equals;
    while (at > 0 && !strchr(in_value ? "= /" : ". ", prompt->text[at - 1])) {
        at--;
    }
    return at;
}

static void erase(Prompt *prompt, size_t from, size_t to)
{
    memmove(prompt->text + from, prompt->text + to, strlen(prompt->text + to) + 1);
    prompt->cursor = from;
}

/* The bytes of the UTF-8 character that begins with `first`. */
static size_t character_length(char first)
{
    const unsigned char byte = (unsigned char)first;
    return byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : byte >= 0xC0 ? 2 : 1;
}

/* A character comes byte by byte, and goes in whole or not at all. */
static bool accepts(const Prompt *prompt, char byte)
{
    const size_t last = character_before(prompt);
    const bool is_awaited =
        prompt->cursor > 0 && prompt->cursor - last < character_length(prompt->text[last]);
    return strlen(prompt->text) + character_length(byte) < sizeof prompt->text &&
           (is_awaited || !is_continuation(byte));
}

static void insert(Prompt *prompt, char byte)
{
    char *at = prompt->text + prompt->cursor;
    if (accepts(prompt, byte)) {
        memmove(at + 1, at, strlen(at) + 1);
        *at = byte;
        prompt->cursor++;
    }
}

static void recall(Prompt *prompt, size_t place)
{
    if (place <= prompt->history_count) {
        if (prompt->recalled == 0) {
            memcpy(prompt->history[0], prompt->text, SETTING_BYTES);
        }
        prompt->recalled = place;
        set_text(prompt, prompt->history[place]);
    }
}

static void remember(Prompt *prompt)
{
    if (strcmp(prompt->history[1], prompt->text) != 0) {
        memcpy(prompt->history[0], prompt->text, SETTING_BYTES);
        memmove(prompt->history[1], prompt->history[0], (size_t)HISTORY_LINES * SETTING_BYTES);
        prompt->history_count = min_size(prompt->history_count + 1, HISTORY_LINES);
    }
}

static size_t common_length(const Completions *found)
{
    size_t length = strlen(found->words[0]);
    for (size_t i = 1; i < found->count; i++) {
        while (strncmp(found->words[0], found->words[i], length) != 0) {
            length--;
        }
    }
    return length;
}

/* As far as the completions agree; and from there, each of them in turn. */
static void complete(Prompt *prompt, const Scene *scene, bool backwards)
{
    if (!prompt->cycling) {
        memcpy(prompt->stem, prompt->text, SETTING_BYTES);
    }
    Completions found;
    completions_find(scene, prompt->stem, &found);
    if (found.count == 0) {
        return;
    }
    const char *typed = prompt->stem + found.start;
    size_t length = common_length(&found);
    const bool extends =
        length > strlen(typed) && strncasecmp(found.words[0], typed, strlen(typed)) == 0;
    if (found.count == 1 || (extends && !prompt->cycling)) {
        prompt->chosen = 0;
    } else {
        const size_t before = prompt->cycling ? prompt->chosen : backwards ? 0 : found.count - 1;
        prompt->chosen = (before + (backwards ? found.count - 1 : 1)) % found.count;
        prompt->cycling = true;
        length = SETTING_BYTES;
    }
    snprintf(prompt->text + found.start, SETTING_BYTES - found.start, "%.*s", (int)length,
             found.words[prompt->chosen]);
    prompt->cursor = strlen(prompt->text);
}

static void edit(Prompt *prompt, int key)
{
    const size_t end = strlen(prompt->text);
    if (key == BUTTON_LEFT || key == CONTROL('B')) {
        prompt->cursor = character_before(prompt);
    } else if (key == BUTTON_RIGHT || key == CONTROL('F')) {
        prompt->cursor = character_after(prompt);
    } else if (key == BUTTON_HOME || key == CONTROL('A')) {
        prompt->cursor = 0;
    } else if (key == BUTTON_END || key == CONTROL('E')) {
        prompt->cursor = end;
    } else if (key == BUTTON_UP || key == CONTROL('P')) {
        recall(prompt, prompt->recalled + 1);
    } else if (key == BUTTON_DOWN || key == CONTROL('N')) {
        recall(prompt, prompt->recalled - 1);
    } else if (key == BUTTON_BACKSPACE) {
        prompt->open = end > 0;
        erase(prompt, character_before(prompt), prompt->cursor);
    } else if (key == BUTTON_DELETE || key == CONTROL('D')) {
        erase(prompt, prompt->cursor, character_after(prompt));
    } else if (key == CONTROL('W')) {
        erase(prompt, word_before(prompt), prompt->cursor);
    } else if (key == CONTROL('U')) {
        erase(prompt, 0, prompt->cursor);
    } else if (key == CONTROL('K')) {
        erase(prompt, prompt->cursor, end);
    } else if (key >= ' ' && key < BUTTON_OTHER_KEY) {
        insert(prompt, (char)key);
    }
}

bool prompt_press(Prompt *prompt, const Scene *scene, Button key)
{
    if (key == '\t' || key == BUTTON_SHIFT_TAB) {
        complete(prompt, scene, key == BUTTON_SHIFT_TAB);
        return false;
    }
    prompt->cycling = false;
    prompt->open = key != BUTTON_ENTER && key != BUTTON_ESCAPE && key != CONTROL('C');
    if (prompt->open) {
        edit(prompt, (int)key);
    }
    const bool entered = key == BUTTON_ENTER && prompt->text[strspn(prompt->text, " ")];
    if (entered) {
        remember(prompt);
    }
    return entered;
}

/* Keys are listed without a section that has been typed. */
static const char *listed_word(const char *stem, const char *word)
{
    return strchr(stem, '.') && !strchr(stem, '=') ? word + key_section_length(word) + 1 : word;
}

/* Fills the rows from `first_row` on with words from `first` on. Returns the first left out. */
static size_t list_from(const Prompt *prompt, const Completions *found, size_t first, int first_row,
                        int columns, Hints *hints)
{
    const char *stem = prompt->cycling ? prompt->stem : prompt->text;
    size_t i = first;
    for (int row = first_row; row < HINT_ROWS; row++) {
        const int room = columns - (row == HINT_ROWS - 1 ? (int)strlen("  ...") : 0);
        char *text = hints->rows[row];
        text[0] = '\0';
        for (int used = 0; i < found->count; i++) {
            const char *word = listed_word(stem, found->words[i]);
            const int start = used > 0 ? used + WORD_GAP : 0;
            const int length = min_int((int)strcspn(word, found->start ? "" : "="), room);
            if (start + length > room) {
                break;
            }
            used += sprintf(text + used, "%*s%.*s", start - used, "", length, word);
            if (prompt->cycling && i == prompt->chosen) {
                hints->chosen_row = row;
                hints->chosen_start = start;
                hints->chosen_length = length;
            }
        }
    }
    if (i < found->count) {
        char *last = hints->rows[HINT_ROWS - 1];
        snprintf(last + strlen(last), SETTING_BYTES - strlen(last), "  ...");
    }
    return i;
}

static void describe_number(const Scene *scene, const Key *key, char text[SETTING_BYTES])
{
    char now[SETTING_WORD_BYTES];
    scene_value(scene, key, now, sizeof now);
    snprintf(text, SETTING_BYTES, "now %s, from %g to %g%s", now, key->minimum, key->maximum,
             key->automatic ? ", or auto" : "");
}

Hints prompt_hints(const Prompt *prompt, const Scene *scene, int columns)
{
    Hints hints = {0};
    const char *stem = prompt->cycling ? prompt->stem : prompt->text;
    const Key *key = strchr(stem, '=') ? completion_key(scene, stem) : NULL;
    if (key) {
        snprintf(hints.rows[0], SETTING_BYTES, "%s%s", key->live ? "" : "(Restarts) ", key->help);
    }
    if (key && (key->type == KEY_REAL || key->type == KEY_COUNT)) {
        describe_number(scene, key, hints.rows[1]);
        return hints;
    }
    Completions found;
    completions_find(scene, stem, &found);
    columns = clamp_int(columns, 16, SETTING_BYTES - 1);
    size_t next = 0;
    do {
        next = list_from(prompt, &found, next, key != NULL, columns, &hints);
    } while (prompt->cycling && next <= prompt->chosen && next < found.count);
    return hints;
}
