/* An action as a scene file states it:
 *
 *     NAME [AMOUNT] [begin|move|end] [at X Y [Z]] [from X Y Z] [by X Y]
 *
 * Its line of sight runs `from` the eye through the point `at`, in stage units. With no `from`, it
 * comes straight down. */
#ifndef GRAVITTY_MODELS_ACTION_TEXT_H
#define GRAVITTY_MODELS_ACTION_TEXT_H

#include "models/action.h"

enum {
    ACTION_TEXT_BYTES = 256
};

/* Reads one of the table's actions on a model. `start` is set to `ray`. */
bool action_parse(const char *text, const Binding *table, Action *action, Error *error);

/* Rounds its numbers, so a recording must apply what action_parse makes of the text. */
void action_print(const Action *action, char text[ACTION_TEXT_BYTES]);

#endif
