/* Connects the prompt and the panel to a live show: they get its input first, and what they ask for
 * goes to the simulator. */
#ifndef GRAVITTY_APP_LIVE_TUNING_H
#define GRAVITTY_APP_LIVE_TUNING_H

#include "app/live/player.h"

void tuning_open_prompt(Player *player, const char *text);

/* Returns whether the input was theirs. */
bool tuning_handle(Player *player, UserInput input);

/* Call it for each frame that is taken. `is_new` says that its scene is another. */
void tuning_follow(Player *player, bool is_new);

#endif
