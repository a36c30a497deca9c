/* Tells when a scene has settled, from how the distances between its bodies change from one look to
 * the next. A crystal that only turns has settled. All zeros has seen nothing. */
#ifndef GRAVITTY_APP_TOUR_STILLNESS_H
#define GRAVITTY_APP_TOUR_STILLNESS_H

#include "view/snapshot.h"

enum {
    STILLNESS_SLOTS = 1021 /* A prime above MAX_MOTIONS. Bodies that share one are not compared. */
};

typedef struct Sighting {
    bool seen;
    uint32_t id;
    vec3s position;
} Sighting;

typedef struct Stillness {
    Sighting sightings[STILLNESS_SLOTS];
} Stillness;

/* The root mean square of those changes since the last call, in radii of the framing; INFINITY
 * if no two bodies were seen both times. The snapshot has its picture and its motions. */
float stillness_measure(Stillness *stillness, const Snapshot *snapshot);

#endif
