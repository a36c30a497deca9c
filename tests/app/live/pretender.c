#include "app/live/pretender.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/scalar.h"

#define ESCAPE '\033'

const Persona xterm_persona = {.attributes = "?63;1;2;4;6;9;15;22c",
                               .version = "XTerm(379)",
                               .largest_image = "?2;0;1000;1000S",
                               .registers = "?1;0;1024S"};
const Persona mlterm_persona = {.attributes = "?63;1;2;3;4;6;9;15;18;22;29c",
                                .version = "mlterm(3.9.0)",
                                .cell_size = "6;20;10t",
                                .largest_image = "?2;3;0S",
                                .registers = "?1;0;1024S"};
const Persona kitty_persona = {
    .attributes = "?62;c", .version = "kitty(0.26.5)", .cell_size = "6;20;10t", .kitty = true};
const Persona text_persona = {.attributes = "?62;22c"};

Pretender pretender_create(Persona persona, int columns, int rows)
{
    return (Pretender){.persona = persona,
                       .screen = screen_create(columns, rows),
                       .sixel_mode = persona.sixel_mode};
}

void pretender_release(Pretender *pretender)
{
    screen_destroy(pretender->screen);
    buffer_release(&pretender->replies);
    buffer_release(&pretender->text);
}

static void reply(Pretender *self, const char *introducer, const char *body, const char *end)
{
    if (self->persona.attributes && body) {
        buffer_printf(&self->replies, "\033%s%s%s", introducer, body, end);
    }
}

static int number_after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? (int)strtol(found + strlen(mark), NULL, 10) : 0;
}

static void note_mode(Pretender *self)
{
    const int mode = number_after(self->head, "[?");
    const char action = self->head[strlen(self->head) - 1];
    bool *flag = mode == 80     ? &self->sixel_mode
                 : mode == 1006 ? &self->sgr_mouse
                 : mode == 1016 ? &self->pixel_mouse
                 : mode == 2026 ? &self->holds_paint
                                : NULL;
    if (flag && action == 'p' && self->persona.attributes) {
        buffer_printf(&self->replies, "\033[?%d;%d$y", mode, *flag ? 1 : 2);
    } else if (flag && (action == 'h' || action == 'l')) {
        self->unmatched_holds += flag == &self->holds_paint && *flag == (action == 'h');
        *flag = action == 'h';
    }
}

static void acknowledge(Pretender *self)
{
    self->frames += self->bytes - self->acknowledged_bytes > self->length + strlen("\033\\\033");
    self->acknowledged_bytes = self->bytes;
}

static void end_control(Pretender *self)
{
    const Persona *persona = &self->persona;
    const char *const answers[][2] = {
        {"[c", persona->attributes},
        {"[5n", "0n"},
        {"[6n", "1;1R"},
        {"[16t", persona->cell_size},
        {"[?2;4;0S", persona->largest_image},
        {"[?1;1;0S", persona->registers},
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (strcmp(self->head, answers[i][0]) == 0) {
            reply(self, "[", answers[i][1], "");
        }
    }
    if (strcmp(self->head, "[>q") == 0) {
        reply(self, "P>|", persona->version, "\033\\");
    } else if (strcmp(self->head, "[5n") == 0) {
        acknowledge(self);
    } else if (strncmp(self->head, "[?1;3;", strlen("[?1;3;")) == 0) {
        self->registers_set = number_after(self->head, "[?1;3;");
        buffer_printf(&self->replies, "\033[?1;0;%dS", self->registers_set);
    }
    note_mode(self);
    self->cursor_restores += strcmp(self->head, "[u") == 0;
    buffer_printf(&self->text, "\033%s", self->head);
}

static void end_sixel(Pretender *self)
{
    char *raster = strchr(self->head, '"');
    int values[4] = {0};
    for (size_t i = 0; raster && i < COUNT_OF(values); i++) {
        values[i] = (int)strtol(raster + 1, &raster, 10);
    }
    self->sixels++;
    self->sixels_at_corner += self->sixel_mode;
    self->sixel_registers = self->registers_set;
    self->sixel_width = values[2];
    self->sixel_height = values[3];
    self->widest_sixel = max_int(self->widest_sixel, values[2]);
}

/* The payload is the name, in base64. Removing it is the terminal's part. */
static bool take_shared_memory(const Pretender *self, const char *payload)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char name[sizeof self->head] = "";
    size_t length = 0;
    unsigned bits = 0;
    for (size_t i = 0; payload[i] && strchr(DIGITS, payload[i]); i++) {
        bits = bits << 6 | (unsigned)(strchr(DIGITS, payload[i]) - DIGITS);
        if (i % 4 > 0) {
            name[length++] = (char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return self->persona.shared_memory && shm_unlink(name) == 0;
}

static void end_kitty(Pretender *self)
{
    char *payload = self->head;
    strsep(&payload, ";");
    const bool shared = strstr(self->head, "t=s") && payload && take_shared_memory(self, payload);
    if (strstr(self->head, "a=q")) {
        const bool took = strstr(self->head, "t=s") ? shared : self->persona.kitty;
        if (self->persona.kitty) {
            buffer_printf(&self->replies, "\033_Gi=%d;%s\033\\", number_after(self->head, "i="),
                          took ? "OK" : "EBADF");
        }
    } else if (strstr(self->head, "a=d")) {
        self->kitty_shown = false;
        self->kitty_deletions++;
        self->placements[number_after(self->head, "i=") & 0xFF] = (VirtualPlacement){0};
    } else if (strstr(self->head, "a=T")) {
        self->shared_images += shared;
        const int id = number_after(self->head, "i=");
        if (strstr(self->head, "U=1")) {
            self->placements[id & 0xFF] = (VirtualPlacement){
                number_after(self->head, ",s="), number_after(self->head, ",v="),
                number_after(self->head, ",c="), number_after(self->head, ",r=")};
        }
        self->highest_kitty_id = id == 0 ? INT_MAX : max_int(self->highest_kitty_id, id);
        self->kitty_images++;
        self->kitty_shown = true;
    }
}

static void end_string(Pretender *self)
{
    self->longest_string = max_size(self->longest_string, self->length);
    if (self->head[0] == 'P') {
        end_sixel(self);
    } else if (self->head[0] == '_') {
        end_kitty(self);
    } else if (strcmp(self->head, "]11;?") == 0) {
        reply(self, "]11;",
              self->persona.background ? self->persona.background : "rgb:0000/0000/0000", "\033\\");
    } else if (strncmp(self->head, "]4;", strlen("]4;")) == 0 && self->head[4] == ';') {
        buffer_printf(&self->replies, "\033]4;%c;rgb:2020/e0e0/2020\033\\", self->head[3]);
    } else if (strncmp(self->head, "]4;", strlen("]4;")) == 0) {
        buffer_printf(&self->replies, "\033]4;%d;rgb:80/80/80\033\\",
                      number_after(self->head, ";"));
        acknowledge(self);
    }
}

static void keep(Pretender *self, char byte)
{
    if (self->length + 1 < sizeof self->head) {
        self->head[self->length] = byte;
        self->head[self->length + 1] = '\0';
    }
    self->length++;
}

static void follow_escape(Pretender *self, char byte)
{
    self->length = 0;
    keep(self, byte);
    if (byte == '[') {
        self->state = PRETENDER_CONTROL;
    } else if (byte == 'P' || byte == '_' || byte == ']') {
        self->state = PRETENDER_STRING;
    } else {
        self->state = PRETENDER_TEXT;
        self->cursor_restores += byte == '8';
        buffer_printf(&self->text, "\033%c", byte);
    }
}

static void take(Pretender *self, char byte)
{
    self->bytes++;
    self->bytes_past_ascii += (unsigned char)byte > 0x7F;
    if (byte == ESCAPE) {
        if (self->state == PRETENDER_STRING) {
            end_string(self);
        }
        self->state = PRETENDER_ESCAPE;
    } else if (self->state == PRETENDER_TEXT) {
        buffer_append(&self->text, &byte, 1);
    } else if (self->state == PRETENDER_ESCAPE) {
        follow_escape(self, byte);
    } else {
        keep(self, byte);
        if (self->state == PRETENDER_CONTROL && byte >= '@') {
            end_control(self);
            self->state = PRETENDER_TEXT;
        }
    }
}

void pretender_feed(Pretender *pretender, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        take(pretender, bytes[i]);
    }
    screen_feed(pretender->screen, pretender->text.bytes, pretender->text.length);
    buffer_clear(&pretender->text);
}
