#include "term/kitty.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/scalar.h"
#include "term/tmux.h"

enum {
    CHUNK_BYTES = 3072, /* In base64, the 4096 characters that a chunk may hold. */
    FIRST_COLOR = 16,
    /* The top byte is a combining mark. These are so old that everything gives them no width. */
    TOP_BYTES = 30,
    BLOCKS_PER_TOP_BYTE = (256 - FIRST_COLOR) / KITTY_IMAGE_IDS,
};

uint32_t kitty_first_id(bool placeholders)
{
    const uint32_t block = (uint32_t)getpid() % (BLOCKS_PER_TOP_BYTE * TOP_BYTES);
    const uint32_t color = FIRST_COLOR + block % BLOCKS_PER_TOP_BYTE * KITTY_IMAGE_IDS;
    return placeholders ? block / BLOCKS_PER_TOP_BYTE << 24 | color : 1;
}

void kitty_delete_images(bool placeholders, Buffer *bytes)
{
    if (!placeholders) { /* All on the alternate screen are ours. */
        buffer_append_text(bytes, "\033_Ga=d,d=A,q=2\033\\");
        return;
    }
    Buffer commands = {0};
    buffer_append_text(&commands, "\033\\"); /* An image may have been cut short. */
    for (uint32_t i = 0; i < KITTY_IMAGE_IDS; i++) {
        buffer_printf(&commands, "\033_Ga=d,d=I,q=2,i=%u\033\\", kitty_first_id(true) + i);
    }
    tmux_pass_through(bytes, &commands);
    buffer_release(&commands);
}

static void append_base64(Buffer *text, const uint8_t *bytes, size_t length)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t digit_count = 4 * divide_up(length, 3);
    uint8_t *out = buffer_reserve(text, digit_count);
    if (!out) {
        return;
    }
    for (size_t at = 0; at < length; at += 3) {
        const unsigned second = at + 1 < length ? bytes[at + 1] : 0;
        const unsigned third = at + 2 < length ? bytes[at + 2] : 0;
        const unsigned group = (unsigned)bytes[at] << 16 | second << 8 | third;
        for (int shift = 18; shift >= 0; shift -= 6) {
            *out++ = (uint8_t)DIGITS[group >> shift & 63];
        }
    }
    const size_t padding = round_up(length, 3) - length;
    memset(out - padding, '=', padding);
    text->length += digit_count;
}

void kitty_command(const char *keys, const uint8_t *payload, size_t length, Buffer *bytes)
{
    for (size_t at = 0; at < length; at += CHUNK_BYTES) {
        const size_t piece = min_size(CHUNK_BYTES, length - at);
        buffer_printf(bytes, "\033_G%s,m=%d;", at == 0 ? keys : "q=2", at + piece < length);
        append_base64(bytes, payload + at, piece);
        buffer_append_text(bytes, "\033\\");
    }
}

/* Without printf, for the sake of a signal handler. */
static void shared_name(int slot, char name[KITTY_NAME_BYTES])
{
    char *end = stpcpy(name, "/gravitty-");
    for (int place = 10000000; place > 0; place /= 10) {
        *end++ = (char)('0' + getpid() / place % 10);
    }
    *end++ = (char)('a' + slot);
    *end = '\0';
}

bool kitty_share(const uint8_t *bytes, size_t length, char name[KITTY_NAME_BYTES])
{
    int file = -1;
    for (int slot = 0; file < 0 && slot < KITTY_SHARED_NAMES; slot++) {
        shared_name(slot, name);
        file = shm_open(name, O_WRONLY | O_CREAT | O_EXCL, 0600);
    }
    if (file < 0) {
        return false;
    }
    const bool whole = write(file, bytes, length) == (ssize_t)length;
    close(file);
    if (!whole) {
        shm_unlink(name);
    }
    return whole;
}

void kitty_unshare(void)
{
    for (int slot = 0; slot < KITTY_SHARED_NAMES; slot++) {
        char name[KITTY_NAME_BYTES];
        shared_name(slot, name);
        shm_unlink(name);
    }
}
