/* Bodies under their own gravity, with walls and collisions. */
#ifndef GRAVITTY_SIM_GRAVITY_GRAVITY_H
#define GRAVITTY_SIM_GRAVITY_GRAVITY_H

#include "sim/model.h"

extern const ModelType gravity_model;

#endif
