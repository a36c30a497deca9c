/* A select.where whose words have been found among the particles' columns. All zeros lets every
 * particle through. */
#ifndef GRAVITTY_VIEW_INSPECT_FILTER_H
#define GRAVITTY_VIEW_INSPECT_FILTER_H

#include "base/warnings.h"
#include "view/channel.h"
#include "view/inspect/where.h"
#include "view/snapshot.h"

typedef struct Operand {
    Channel channel;
    bool is_text;
    double number;
    bool is_id; /* It may have more digits than a double holds. */
    uint64_t id;
} Operand;

typedef struct Filter {
    char source[SETTING_TEXT_BYTES];
    Where where;
    Operand operands[MAX_COMPARISONS];
    bool is_tried; /* By filter_warn_if_empty. */
} Filter;

/* Does nothing if it has this text already. A text that is refused changes nothing. */
bool filter_compile(Filter *filter, const char *text, const ParticleData *data, Error *error);

/* Clears `passes[k]` for each particle `first + k` that fails. Any thread may call it. */
void filter_test(const Filter *filter, const ParticleData *data, size_t first, size_t count,
                 bool *passes);

/* If no particle passes, says which comparison is to blame. It looks once at each text. */
void filter_warn_if_empty(Filter *filter, const ParticleData *data, Warnings *warnings);

/* Whether it hides every particle of a row of the legend, by that column alone. */
bool filter_hides(const Filter *filter, const LegendCategory *category);

/* The text that shows the category if it is hidden, and otherwise hides it. */
bool filter_toggle(const Filter *filter, const LegendCategory *category, char *text, size_t room,
                   Error *error);

#endif
