/* The text of select.where: comparisons of a column with a value, parted by commas, all of which
 * must hold. This knows no particles, so any word may be a column. */
#ifndef GRAVITTY_VIEW_INSPECT_WHERE_H
#define GRAVITTY_VIEW_INSPECT_WHERE_H

#include "base/error.h"
#include "config/settings.h"

enum {
    MAX_COMPARISONS = 64
};

/* The outcomes that satisfy a comparison, as bits. */
typedef enum Relation {
    RELATION_LESS = 1 << 0,
    RELATION_EQUAL = 1 << 1,
    RELATION_GREATER = 1 << 2,
    RELATION_UNORDERED = 1 << 3, /* An unknown number, or another name. */
    RELATION_UNEQUAL = RELATION_LESS | RELATION_GREATER | RELATION_UNORDERED,
} Relation;

typedef struct Comparison {
    char column[SETTING_WORD_BYTES];
    Relation relation;
    char value[SETTING_WORD_BYTES];
} Comparison;

typedef struct Where {
    Comparison items[MAX_COMPARISONS];
    size_t count;
} Where;

/* An empty text, or "all", has no comparisons. */
bool where_parse(const char *text, Where *where, Error *error);

/* A text that parses to the same. False if it does not fit. */
bool where_print(const Where *where, char *text, size_t room);

const char *relation_sign(Relation relation);

static inline bool relation_holds(Relation relation, double value, double against)
{
    const Relation outcome = value < against    ? RELATION_LESS
                             : value > against  ? RELATION_GREATER
                             : value == against ? RELATION_EQUAL
                                                : RELATION_UNORDERED;
    return (relation & outcome) != 0;
}

/* Letter case does not matter. */
bool comparison_holds_for_name(const Comparison *comparison, const char *name);

#endif
