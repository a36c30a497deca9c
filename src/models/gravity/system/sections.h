/* The keys of [body NAME] and [ring NAME]. A real that is auto is NaN. */
#ifndef GRAVITTY_MODELS_GRAVITY_SYSTEM_SECTIONS_H
#define GRAVITTY_MODELS_GRAVITY_SYSTEM_SECTIONS_H

#include "config/key.h"
#include "config/settings.h"
#include "io/body_details.h"

typedef struct BodySettings {
    char name[SETTING_TEXT_BYTES];
    char kind[SETTING_WORD_BYTES];
    char color[SETTING_WORD_BYTES];
    size_t group;
    bool fixed;
    double mass;
    double radius;
    double state[6];
    char around[SETTING_TEXT_BYTES];
    OrbitalElements elements;
    BodyLook look;
} BodySettings;

typedef struct RingSettings {
    char around[SETTING_TEXT_BYTES];
    double inner;
    double outer;
    size_t count;
    double mass; /* Of them all. */
    double radius;
    char kind[SETTING_WORD_BYTES];
    char color[SETTING_WORD_BYTES];
    double e;           /* The greatest. */
    double inclination; /* From here on they are in degrees. */
    double node;
    double thickness;
    double anomaly;
    double arc;
} RingSettings;

extern const Key body_keys[];
extern const Key ring_keys[];

#endif
