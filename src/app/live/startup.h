/* Starting the simulator, which can take minutes: a model runs its warm-up as it is created. */
#ifndef GRAVITTY_APP_LIVE_STARTUP_H
#define GRAVITTY_APP_LIVE_STARTUP_H

#include "app/live/simulator.h"
#include "term/terminal.h"

/* As simulator_start. If that is slow, this acquires the terminal to say so, and ends the process
 * should the user quit. */
Simulator *startup_await(const SimulatorConfig *config, Terminal *terminal, Error *error);

#endif
