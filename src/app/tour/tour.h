/* --tour: when to leave a scene, how far it has faded, and where the camera has drifted to. It
 * belongs to the driver and goes by its ticks, which start from 0 in each scene, so a batch run
 * gives the same frames each time and nothing adds up over days. All zeros is no tour. */
#ifndef GRAVITTY_APP_TOUR_TOUR_H
#define GRAVITTY_APP_TOUR_TOUR_H

#include "app/script/director.h"
#include "app/tour/stillness.h"

enum {
    TOUR_SECONDS = 30,      /* The longest stay, unless --tour gives another. */
    TOUR_HOLD_SECONDS = 30, /* After a touch. */
};

/* The stay in one scene. */
typedef struct Visit {
    uint64_t leave_at;
    uint64_t held_until; /* 0 until the user touches it, */
    uint64_t touched_at; /* which they first did then. */
    bool fades_in;
    bool moves_camera;
    bool closes_in; /* The camera does; or else it draws back. */
    int calm_seconds;
    float top_speed; /* As stillness_measure gives it. */
    Stillness stillness;
} Visit;

typedef struct Tour {
    uint64_t stay;    /* In ticks. */
    uint64_t elapsed; /* The ticks of the scenes that it has left. */
    bool over;        /* It was to make one round, and has. */
    Visit visit;
    Snapshot scratch;
} Tour;

static inline bool tour_is_on(const Tour *tour)
{
    return tour->stay > 0;
}

Tour tour_make(double seconds);
void tour_release(Tour *tour);

/* A scene has started. Neighbouring values of `turn` give other moves of the camera. */
void tour_arrive(Tour *tour, const Scene *scene, uint64_t turn);

/* The user has done something: the scene stays, unfaded, and the camera is theirs. */
void tour_touch(Tour *tour, uint64_t clock);

/* Call it after each whole tick. It cuts the stay short once the model has settled or halted. */
bool tour_watch(Tour *tour, uint64_t clock, Model *model, Error *error);

/* Adds the fade and the camera's drift. `moment` may fall between two ticks. */
void tour_direct(const Tour *tour, double moment, const Framing *framing, Direction *direction);

#endif
