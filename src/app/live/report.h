/* The words of --probe: what was found, which format auto picks and why, and what would help. */
#ifndef GRAVITTY_APP_LIVE_REPORT_H
#define GRAVITTY_APP_LIVE_REPORT_H

#include "base/buffer.h"
#include "term/capabilities.h"
#include "term/pacer.h"

void report_write(const Capabilities *caps, const Pacer *pacer, Buffer *text);

#endif
