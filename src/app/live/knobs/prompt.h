/* The line that : opens: editing, history, completion, and the hints above it. It draws nothing.
 * All zeros is closed, with no history. */
#ifndef GRAVITTY_APP_LIVE_PROMPT_H
#define GRAVITTY_APP_LIVE_PROMPT_H

#include "app/live/knobs/completion.h"
#include "term/input.h"

enum {
    HISTORY_LINES = 50,
    HINT_ROWS = 2,
};

typedef struct Prompt {
    bool open;
    char text[SETTING_BYTES];
    size_t cursor; /* In bytes. */

    char history[HISTORY_LINES + 1][SETTING_BYTES]; /* The new line, then the latest first. */
    size_t history_count;
    size_t recalled;

    bool cycling; /* Tab goes through what may follow `stem`, and is at `chosen`. */
    char stem[SETTING_BYTES];
    size_t chosen;
} Prompt;

typedef struct Hints {
    char rows[HINT_ROWS][SETTING_BYTES];
    int chosen_row; /* Where the completion that Tab is at stands, in bytes. */
    int chosen_start;
    int chosen_length; /* 0 for none. */
} Hints;

void prompt_open(Prompt *prompt, const char *text);

/* Returns true when the key has entered `text`, which closes the prompt. */
bool prompt_press(Prompt *prompt, const Scene *scene, Button key);

Hints prompt_hints(const Prompt *prompt, const Scene *scene, int columns);

#endif
