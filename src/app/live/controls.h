/* From keys and the mouse to actions, and the player's own bindings. */
#ifndef GRAVITTY_APP_LIVE_CONTROLS_H
#define GRAVITTY_APP_LIVE_CONTROLS_H

#include "app/live/player.h"

extern const Binding player_bindings[];

void controls_handle(Player *player, UserInput input);

/* Ends a drag whose release will not be heard. */
void controls_let_go(Player *player);

#endif
