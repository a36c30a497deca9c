#include "view/inspect/where.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"

#define BLANKS " \t"
#define SIGNS "=!<>"

/* Of two that mean the same, the first is printed. */
static const struct {
    const char *sign;
    Relation relation;
} operators[] = {
    {"=", RELATION_EQUAL},
    {"==", RELATION_EQUAL},
    {"!=", RELATION_UNEQUAL},
    {"<", RELATION_LESS},
    {"<=", RELATION_LESS | RELATION_EQUAL},
    {">", RELATION_GREATER},
    {">=", RELATION_GREATER | RELATION_EQUAL},
};

/* Takes a word in double quotes, or one that runs to any of `stops`, and the blanks round it. */
static bool take_word(const char **text, const char *stops, char word[SETTING_WORD_BYTES])
{
    const char *start = *text + strspn(*text, BLANKS);
    const bool quoted = *start == '"';
    start += quoted;
    size_t length = strcspn(start, quoted ? "\"" : stops);
    if (quoted && start[length] != '"') {
        return false;
    }
    *text = start + length + quoted;
    *text += strspn(*text, BLANKS);
    while (!quoted && length > 0 && strchr(BLANKS, start[length - 1])) {
        length--;
    }
    snprintf(word, SETTING_WORD_BYTES, "%.*s", (int)length, start);
    return length < SETTING_WORD_BYTES && (quoted || length > 0);
}

static bool take_operator(const char **text, Relation *relation)
{
    const size_t length = strspn(*text, SIGNS);
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (strlen(operators[i].sign) == length && strncmp(*text, operators[i].sign, length) == 0) {
            *relation = operators[i].relation;
            *text += length;
            return true;
        }
    }
    return false;
}

bool where_parse(const char *text, Where *where, Error *error)
{
    where->count = 0;
    if (strcasecmp(text, "all") == 0) {
        return true;
    }
    while (*(text += strspn(text, BLANKS ","))) {
        if (where->count == MAX_COMPARISONS) {
            return error_input(error, "select.where is past the limit of %d comparisons",
                               MAX_COMPARISONS);
        }
        const char *start = text;
        Comparison *comparison = &where->items[where->count++];
        if (!take_word(&text, SIGNS ",\"", comparison->column) ||
            !take_operator(&text, &comparison->relation) ||
            !take_word(&text, SIGNS ",\"", comparison->value) || (*text && *text != ',')) {
            return error_input(error,
                               "select.where: cannot read '%.*s'; expected a column, one of "
                               "= != < <= > >=, and a value, with commas between: type=2, z<10",
                               (int)min_size(strcspn(start, ","), SETTING_WORD_BYTES), start);
        }
    }
    return true;
}

static const char *quote_for(const char *word)
{
    const bool bare = word[0] && !strpbrk(word, SIGNS ",") && !strchr(BLANKS, word[0]) &&
                      !strchr(BLANKS, word[strlen(word) - 1]);
    return bare ? "" : "\"";
}

const char *relation_sign(Relation relation)
{
    size_t row = 0;
    while (operators[row].relation != relation) {
        row++;
    }
    return operators[row].sign;
}

bool where_print(const Where *where, char *text, size_t room)
{
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < where->count && length < room; i++) {
        const Comparison *comparison = &where->items[i];
        const char *first = quote_for(comparison->column);
        const char *second = quote_for(comparison->value);
        length +=
            (size_t)snprintf(text + length, room - length, "%s%s%s%s%s%s%s%s", i > 0 ? ", " : "",
                             first, comparison->column, first, relation_sign(comparison->relation),
                             second, comparison->value, second);
    }
    return length < room;
}

bool comparison_holds_for_name(const Comparison *comparison, const char *name)
{
    return (strcasecmp(name, comparison->value) == 0) == (comparison->relation == RELATION_EQUAL);
}
