/* A key's list of points in the plane, written "x y, x y, ...". */
#ifndef GRAVITTY_CONFIG_POINTS_H
#define GRAVITTY_CONFIG_POINTS_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    MAX_LISTED_POINTS = 1000
};

typedef struct PlanePoint {
    double x, y;
} PlanePoint;

typedef struct Polyline {
    size_t count;
    PlanePoint items[MAX_LISTED_POINTS];
} Polyline;

/* No coordinate may be farther than `farthest` from 0. The error begins with the key's `name`. */
bool points_parse(const char *name, const char *text, double farthest, Polyline *list,
                  Error *error);

void points_print(const PlanePoint *points, size_t count, Buffer *text);

#endif
