/* One named quantity of a set of particles. */
#ifndef GRAVITTY_BASE_COLUMN_H
#define GRAVITTY_BASE_COLUMN_H

/* It has numbers or texts, one for each particle, or neither if it is absent. */
typedef struct Column {
    const char *name;
    double *values;     /* NaN where one is not known. */
    const char **texts; /* Safe to show. Equal texts are equal pointers, but for "". */
} Column;

#endif
