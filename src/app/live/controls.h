/* What the keys do, and what the help says of them. */
#ifndef GRAVITTY_APP_LIVE_CONTROLS_H
#define GRAVITTY_APP_LIVE_CONTROLS_H

#include "app/live/show.h"

/* Any key or mouse event. */
void controls_handle(Show *show, const UserInput *input);

/* The lists that make up the help, in turn; NULL past the last. */
const ControlHelp *controls_help(const Show *show, size_t index);

#endif
