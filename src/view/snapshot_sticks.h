/* The bonds of a ball-and-stick picture. Each half of a stick has the colour of its sphere. */
#ifndef GRAVITTY_VIEW_SNAPSHOT_STICKS_H
#define GRAVITTY_VIEW_SNAPSHOT_STICKS_H

#include <stdint.h>

#include <cglm/types-struct.h>

#include "base/memory.h"

typedef struct Stick {
    uint32_t spheres[2];
} Stick;

/* Half a bond, whose other half is across a periodic side. */
typedef struct Stub {
    uint32_t sphere;
    vec3s end;
} Stub;

/* An atom in a skeletal formula. */
typedef struct AtomSymbol {
    char letters[2]; /* Padded with NULs. With none it is a bare corner. */
    bool left_out;   /* And so are its sticks. */
} AtomSymbol;

typedef struct Sticks {
    LIST_OF(Stick) list;
    LIST_OF(Stub) stubs;
    LIST_OF(AtomSymbol) symbols; /* For each sphere, or none if it is not fit for a formula. */
    float radius;                /* 0 when the picture is not of balls and sticks. */
    float length;                /* Of a usual bond. */
    bool misty;                  /* The sparks are water. A formula leaves out that and its box. */
    bool possible;               /* The model could show bonds, */
    bool usual;                  /* and does unless it is told otherwise. */
} Sticks;

#define FOR_EACH_STICKS_LIST(apply) \
    apply(sticks.list);             \
    apply(sticks.symbols);          \
    apply(sticks.stubs)

#endif
