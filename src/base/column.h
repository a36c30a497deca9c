/* One named quantity of a set of particles. */
#ifndef GRAVITTY_BASE_COLUMN_H
#define GRAVITTY_BASE_COLUMN_H

#include <stddef.h>
#include <stdint.h>

/* It has numbers or texts, one for each particle, or neither if it is absent. */
typedef struct Column {
    const char *name;
    double *values;     /* NaN where one is not known. */
    const char **texts; /* Safe to show. Equal texts are equal pointers, but for "". */
    /* If it is set, the texts are a short table, and this has each particle's place in that. */
    uint32_t *codes;
} Column;

static inline const char *column_text(const Column *column, size_t row)
{
    return column->texts[column->codes ? column->codes[row] : row];
}

#endif
