#include "term/sequence.h"

#include <math.h>
#include <string.h>

enum {
    ESCAPE = '\033',
    BELL = '\a',
    OLD_MOUSE_REPORT_BYTES = 3,
};

/* A network may split a reply anywhere, so both are long. Only the Escape key waits for them. */
static const double ESCAPE_TIMEOUT = 0.3;
static const double SEQUENCE_TIMEOUT = 2.0;

static void keep(Sequence *sequence, char byte)
{
    if (sequence->length < SEQUENCE_BYTES - 1) {
        sequence->bytes[sequence->length++] = byte;
    }
}

static bool finish(Splitter *splitter, Sequence *whole)
{
    *whole = splitter->partial;
    splitter->partial = (Sequence){0};
    splitter->state = SPLITTER_IDLE;
    return true;
}

static bool expect(Splitter *splitter, int bytes)
{
    splitter->state = SPLITTER_COUNTED;
    splitter->bytes_left = bytes;
    return false;
}

/* An escape ends a string or a lone escape, and cancels anything else. The terminator of a string
 * then comes out as a sequence of its own, which means nothing. */
static bool begin_escape(Splitter *splitter, Sequence *whole)
{
    const bool ends = splitter->state == SPLITTER_STRING || splitter->state == SPLITTER_ESCAPE;
    finish(splitter, whole);
    keep(&splitter->partial, ESCAPE);
    splitter->state = SPLITTER_ESCAPE;
    return ends;
}

static bool follow_escape(Splitter *splitter, char byte, Sequence *whole)
{
    switch (byte) {
    case '[':
        splitter->state = SPLITTER_CONTROL;
        return false;
    case ']':
    case 'P':
    case '_':
        splitter->state = SPLITTER_STRING;
        return false;
    case 'O':
        return expect(splitter, 1);
    default:
        return finish(splitter, whole);
    }
}

static bool follow_control(Splitter *splitter, char byte, Sequence *whole)
{
    if (strcmp(splitter->partial.bytes, "\033[M") == 0) {
        return expect(splitter, OLD_MOUSE_REPORT_BYTES);
    }
    if (strcmp(splitter->partial.bytes, "\033[[") == 0) {
        return expect(splitter, 1); /* The Linux console's F1 to F5. */
    }
    const bool is_parameter = byte >= ' ' && byte <= '?';
    return !is_parameter && finish(splitter, whole);
}

bool splitter_feed(Splitter *splitter, char byte, double now, Sequence *whole)
{
    splitter->heard_at = now;
    if (byte == ESCAPE) {
        return begin_escape(splitter, whole);
    }
    if (byte == BELL && splitter->state == SPLITTER_STRING) {
        return finish(splitter, whole);
    }
    keep(&splitter->partial, byte);
    switch (splitter->state) {
    case SPLITTER_IDLE:
        return finish(splitter, whole);
    case SPLITTER_ESCAPE:
        return follow_escape(splitter, byte, whole);
    case SPLITTER_CONTROL:
        return follow_control(splitter, byte, whole);
    case SPLITTER_COUNTED:
        return --splitter->bytes_left == 0 && finish(splitter, whole);
    case SPLITTER_STRING:
        break;
    }
    return false;
}

double splitter_deadline(const Splitter *splitter)
{
    if (splitter->state == SPLITTER_IDLE) {
        return INFINITY;
    }
    const bool may_be_a_key = splitter->state == SPLITTER_ESCAPE;
    return splitter->heard_at + (may_be_a_key ? ESCAPE_TIMEOUT : SEQUENCE_TIMEOUT);
}

bool splitter_expire(Splitter *splitter, double now, Sequence *whole)
{
    if (now < splitter_deadline(splitter)) {
        return false;
    }
    const bool is_key = splitter->state == SPLITTER_ESCAPE;
    finish(splitter, whole);
    return is_key;
}
