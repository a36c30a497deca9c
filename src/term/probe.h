/* The questions put to a terminal, and its answers as given. Nothing here reads or writes. */
#ifndef GRAVITTY_TERM_PROBE_H
#define GRAVITTY_TERM_PROBE_H

#include <stdbool.h>

#include "base/grade.h"

#define ASK_VERSION "\033[>q"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_REGISTERS "\033[?1;1;0S"
#define ASK_LARGEST_IMAGE "\033[?2;4;0S"
#define ASK_SIZES "\033[?2;1;0S\033[16t"
#define ASK_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define KITTY_SHARED_QUERY "i=32,s=1,v=1,a=q,t=s,f=24"
#define ASK_STATUS "\033[5n"
#define ASK_SIXEL_MODE "\033[?80$p"
#define ASK_PIXEL_MOUSE "\033[?1016$p"
#define ASK_PALETTE "\033]4;%d;?\033\\"
#define SET_REGISTERS "\033[?1;3;%dS"

/* Answers come in order and nearly every terminal answers this, so it ends a round of questions. */
#define ASK_ATTRIBUTES "\033[c"

typedef struct PixelSize {
    int width;
    int height;
} PixelSize;

/* Zero where there was no answer. */
typedef struct Answers {
    bool attributes;
    bool sixel;
    bool kitty;
    bool kitty_shared_memory;
    bool sixel_mode;  /* DECSDM is set. */
    bool pixel_mouse; /* The mouse is reported in pixels. */
    char version[64]; /* Safe to show. */
    bool has_background;
    Rgb background;
    unsigned palette_told; /* A bit for each entry. */
    Rgb palette[CORNER_COUNT];
    int registers;
    PixelSize largest_image;
    PixelSize image_room; /* The window, or the largest image if that is smaller. */
    PixelSize cell;
} Answers;

typedef enum Reply {
    REPLY_NONE, /* Not a reply: a key or the mouse. */
    REPLY_FACT,
    REPLY_STATUS,
    REPLY_PALETTE,
    REPLY_ATTRIBUTES,
} Reply;

/* Notes what a whole sequence says. */
Reply answers_read(Answers *answers, const char *sequence);

#endif
