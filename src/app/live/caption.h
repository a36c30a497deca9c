/* The words round the picture: the status line, the help, and alerts, which are warnings and
 * the reason for a halt. */
#ifndef GRAVITTY_APP_LIVE_CAPTION_H
#define GRAVITTY_APP_LIVE_CAPTION_H

#include "app/live/show.h"

/* The width that the help would like. */
int caption_help_columns(const Show *show);

/* The rows that the alerts take in this window. */
int caption_alert_rows(const Show *show);

/* Puts them all on the display, where the layout has room for them. */
void caption_draw(const Show *show);

/* The same words for a format that draws them itself. Each appends text and a NUL. */
void caption_status_text(const Show *show, Buffer *text);
void caption_help_text(const Show *show, Buffer *text);

#endif
