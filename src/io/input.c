#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/system.h"
#include "io/unpacker.h"

enum {
    RAW_BYTES = 1 << 16,
    ORDER_MARK_BYTES = 2,
};

/* Between looks at a file that is growing, and for an interruption. */
static const double nap_seconds = 0.02;

typedef enum Encoding {
    ENCODING_UNKNOWN,
    ENCODING_PLAIN,
    ENCODING_PACKED,
    ENCODING_UTF16,
} Encoding;

struct Input {
    int descriptor; /* -1 for memory. */
    const char *memory;
    uint64_t size;   /* As last seen, if seekable. */
    uint64_t origin; /* Standard input may start within its file. */
    FileWatch watch;
    InputState state;

    Encoding encoding;
    Unpacker *unpacker;
    iconv_t converter;

    uint64_t fetched; /* Raw bytes so far, */
    uint64_t decoded; /* and what they have become. */
    uint64_t sought;  /* What lies before this offset is thrown away. */
    char *waiting;    /* The raw bytes that are not decoded yet. */
    size_t waiting_count;
    char raw[RAW_BYTES];
};

Input *input_from_memory(const void *bytes, size_t length, Error *error)
{
    Input *input = calloc(1, sizeof *input);
    if (!input) {
        error_no_memory(error);
        return NULL;
    }
    input->descriptor = -1;
    input->memory = bytes;
    input->size = length;
    input->state.seekable = true;
    input->waiting = input->raw;
    return input;
}

Input *input_open(const char *path, Error *error)
{
    const int descriptor = strcmp(path, "-") == 0
                               ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) {
        error_input(error, "%s", strerror(errno));
        return NULL;
    }
    Input *input = input_from_memory(NULL, 0, error);
    if (!input) {
        close(descriptor);
        return NULL;
    }
    struct stat status;
    input->descriptor = descriptor;
    input->state.seekable = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (input->state.seekable) {
        input->origin = (uint64_t)lseek(descriptor, 0, SEEK_CUR);
        input->watch.origin = input->origin;
        input->watch.path = strcmp(path, "-") == 0 ? NULL : path;
    } else {
        system_widen_pipe(descriptor);
    }
    return input;
}

static void forget_encoding(Input *input)
{
    if (input->encoding == ENCODING_PACKED) {
        unpacker_destroy(input->unpacker);
    } else if (input->encoding == ENCODING_UTF16) {
        iconv_close(input->converter);
    }
    input->encoding = ENCODING_UNKNOWN;
}

void input_close(Input *input)
{
    if (input) {
        forget_encoding(input);
        if (input->descriptor >= 0) {
            close(input->descriptor);
        }
    }
    free(input);
}

/* Leaves it unknown if the bytes so far do not tell, and more may come. */
static bool choose_encoding(Input *input, bool ended, Error *error)
{
    bool undecided = input->waiting_count < ORDER_MARK_BYTES;
    const Codec *codec = codec_of(input->waiting, input->waiting_count, &undecided);
    if (codec) {
        input->unpacker = unpacker_create(codec, error);
        input->encoding = input->unpacker ? ENCODING_PACKED : ENCODING_UNKNOWN;
        return input->unpacker != NULL;
    }
    if (input->waiting_count >= ORDER_MARK_BYTES &&
        (memcmp(input->waiting, "\xFF\xFE", ORDER_MARK_BYTES) == 0 ||
         memcmp(input->waiting, "\xFE\xFF", ORDER_MARK_BYTES) == 0)) {
        input->converter = iconv_open("UTF-8", "UTF-16");
        if ((intptr_t)input->converter == -1) {
            return error_input(error, "this system cannot read UTF-16; save the file as UTF-8");
        }
        input->encoding = ENCODING_UTF16;
        return true;
    }
    input->encoding = undecided && !ended ? ENCODING_UNKNOWN : ENCODING_PLAIN;
    return true;
}

static bool unpack(Input *input, char *bytes, size_t room, size_t *length, Error *error)
{
    Flow flow = {.in = input->waiting, .in_count = input->waiting_count, .out_room = room};
    flow.out = bytes;
    const bool unpacked = unpacker_run(input->unpacker, &flow, error);
    input->waiting = flow.in;
    input->waiting_count = flow.in_count;
    *length = room - flow.out_room;
    return unpacked;
}

/* Makes what it can of the waiting bytes, which may be nothing. */
static bool decode(Input *input, char *bytes, size_t room, size_t *length, Error *error)
{
    size_t left = room;
    *length = 0;
    switch (input->encoding) {
    case ENCODING_UNKNOWN:
        break;
    case ENCODING_PLAIN:
        *length = min_size(room, input->waiting_count);
        memcpy(bytes, input->waiting, *length);
        input->waiting += *length;
        input->waiting_count -= *length;
        break;
    case ENCODING_PACKED:
        return unpack(input, bytes, room, length, error);
    case ENCODING_UTF16:
        if (iconv(input->converter, &input->waiting, &input->waiting_count, &bytes, &left) ==
                (size_t)-1 &&
            errno == EILSEQ && left == room) {
            return error_input(error, "the UTF-16 text is damaged; save the file as UTF-8");
        }
        *length = room - left;
        break;
    }
    return true;
}

/* Like read(), but fails with EAGAIN when a pipe stays empty for `seconds`. */
static ssize_t read_raw(Input *input, char *bytes, size_t room, double seconds)
{
    struct stat status;
    if (input->descriptor < 0) {
        const size_t length = min_size(room, input->size - input->fetched);
        memcpy(bytes, length > 0 ? input->memory + input->fetched : "", length);
        return (ssize_t)length;
    }
    if (input->state.seekable) {
        if (fstat(input->descriptor, &status) == 0) {
            input->size =
                (uint64_t)status.st_size - min_size((size_t)status.st_size, input->origin);
        }
        const ssize_t count =
            pread(input->descriptor, bytes, room, (off_t)(input->origin + input->fetched));
        if (input->state.follows && count >= 0) {
            input->state.fate = file_watch_check(&input->watch, input->descriptor, input->fetched,
                                                 bytes, (size_t)count);
        }
        return input->state.fate == FILE_UNCHANGED ? count : 0;
    }
    struct pollfd request = {.fd = input->descriptor, .events = POLLIN};
    if (poll(&request, 1, (int)(1e3 * seconds + 0.999)) <= 0) {
        errno = EAGAIN;
        return -1;
    }
    return read(input->descriptor, bytes, room);
}

bool input_is_interrupted(const Input *input)
{
    return input->state.interrupted || (input->state.leader && input->state.leader->interrupted);
}

static ReadResult fetch(Input *input, double deadline, Error *error)
{
    input->waiting = memmove(input->raw, input->waiting, input->waiting_count);
    for (;;) {
        const double now = clock_seconds();
        const double patience = clamp_double(deadline - now, 0.0, nap_seconds);
        const ssize_t count = read_raw(input, input->raw + input->waiting_count,
                                       RAW_BYTES - input->waiting_count, patience);
        input->state.starved = count <= 0;
        if (count > 0) {
            input->waiting_count += (size_t)count;
            input->fetched += (uint64_t)count;
            return READ_OK;
        }
        if (count < 0 && errno != EAGAIN && errno != EINTR) {
            error_input(error, "%s", strerror(errno));
            return READ_FAILED;
        }
        if (count == 0 && (!input->state.follows || input->state.fate != FILE_UNCHANGED)) {
            return READ_END;
        }
        if (now >= deadline || input_is_interrupted(input)) {
            return READ_PENDING;
        }
        if (count == 0) {
            clock_sleep_until(now + patience);
        }
    }
}

static bool ends_whole(const Input *input, Error *error)
{
    return input->encoding == ENCODING_PACKED
               ? unpacker_finish(input->unpacker, error)
               : input->waiting_count == 0 || error_input(error, "the UTF-16 data is cut short");
}

static ReadResult read_decoded(Input *input, char *bytes, size_t room, size_t *length,
                               double deadline, Error *error)
{
    for (;;) {
        if (!decode(input, bytes, room, length, error)) {
            return READ_FAILED;
        }
        if (*length > 0) {
            input->decoded += *length;
            return READ_OK;
        }
        const ReadResult result = fetch(input, deadline, error);
        if (input->encoding == ENCODING_UNKNOWN && (result == READ_OK || result == READ_END)) {
            if (!choose_encoding(input, result == READ_END, error)) {
                return READ_FAILED;
            }
            input->state.decodes = input->encoding > ENCODING_PLAIN;
        } else if (result == READ_END && !ends_whole(input, error)) {
            input->state.cut = true;
            return READ_FAILED;
        } else if (result != READ_OK) {
            return result;
        }
    }
}

ReadResult input_read(Input *input, char *bytes, size_t room, size_t *length, double deadline,
                      Error *error)
{
    input->state.starved = input->state.cut = false;
    while (!input_is_interrupted(input)) {
        const ReadResult result = read_decoded(input, bytes, room, length, deadline, error);
        if (result != READ_OK) {
            return result;
        }
        if (input->decoded > input->sought) {
            const size_t wanted = min_size(*length, input->decoded - input->sought);
            if (wanted < *length) {
                memmove(bytes, bytes + *length - wanted, wanted);
                *length = wanted;
            }
            return READ_OK;
        }
    }
    return READ_PENDING;
}

void input_seek(Input *input, uint64_t offset)
{
    input->sought = offset;
    if (input->encoding == ENCODING_PLAIN) {
        input->fetched = input->decoded = offset;
        input->waiting_count = 0;
    } else if (offset < input->decoded) {
        forget_encoding(input);
        input->fetched = input->decoded = 0;
        input->waiting_count = 0;
    }
}

InputState *input_state(Input *input)
{
    return &input->state;
}

double input_length(const Input *input)
{
    const uint64_t used = input->fetched - input->waiting_count;
    return (double)input->size * (used > 0 ? (double)input->decoded / (double)used : 1.0);
}

size_t input_memory(const Input *input)
{
    return sizeof *input +
           (input->encoding == ENCODING_PACKED ? unpacker_memory(input->unpacker) : 0);
}
