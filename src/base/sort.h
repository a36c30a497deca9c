/* Sorting numbers, for a median or a percentile. None may be NaN. */
#ifndef GRAVITTY_BASE_SORT_H
#define GRAVITTY_BASE_SORT_H

#include <stdlib.h>

static inline int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static inline void sort_doubles(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
}

/* Sorts them. 0 if there are none. */
static inline double median(double *values, size_t count)
{
    sort_doubles(values, count);
    return count > 0 ? values[count / 2] : 0.0;
}

#endif
