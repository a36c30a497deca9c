/* The keys and the mouse that look inside a run: pointing and picking, cuts, the legend and the
 * timeline. */
#ifndef GRAVITTY_APP_LIVE_INSPECTOR_H
#define GRAVITTY_APP_LIVE_INSPECTOR_H

#include "app/live/player.h"

extern const Binding inspector_bindings[];

/* A binding that comes before all others, as the pointer lies or while the cursor is on; or NULL.
 */
const Binding *inspector_claim(const Player *player, const char *key);

/* Returns whether the input was for the timeline. Call it before the pointer is moved. */
bool inspector_handle(Player *player, UserInput input);

/* Before each picture: finds the body under the pointer. */
void inspector_follow_pointer(Player *player);

#endif
