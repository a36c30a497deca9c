/* What the script and the user do to the running scene. Each deed goes in the take. */
#ifndef GRAVITTY_APP_DRIVER_ACTING_H
#define GRAVITTY_APP_DRIVER_ACTING_H

#include "app/driver.h"

/* Whether it sets a key that changes only the picture. */
bool action_sets_view(const Action *action);

bool driver_act_for_user(Driver *driver, Action action, Error *error);

/* Those that have fallen due. */
bool driver_follow_cues(Driver *driver, Error *error);

bool driver_tell_of_window(Driver *driver, Error *error);

#endif
