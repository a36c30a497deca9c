#include "app/live/choice.h"

#include "base/scalar.h"
#include "output/fb/device.h"
#include "output/formats.h"

static Verdict judge_kitty(const Capabilities *caps)
{
    return (Verdict){&kitty_format, caps->traits.kitty, caps->kitty_reason};
}

static Verdict judge_sixel(const Capabilities *caps)
{
    return (Verdict){&sixel_format, caps->traits.sixel, caps->sixel_reason};
}

static Verdict judge_fb(const Capabilities *caps)
{
    Error error;
    if (!caps->traits.linux_console) {
        return (Verdict){&fb_format, false, "this is not a Linux console"};
    }
    const bool opens = fb_device_check(&error);
    return (Verdict){&fb_format, opens,
                     opens ? "the framebuffer opens"
                           : "no usable framebuffer, or you are not in the 'video' group"};
}

static Verdict judge_unicode(const Capabilities *caps, const OutputType *format)
{
    const bool unicode = caps->traits.unicode;
    return (Verdict){format, unicode, unicode ? "the locale is UTF-8" : "the locale is not UTF-8"};
}

static Verdict judge_mosaic(const Capabilities *caps, const OutputType *format)
{
    if (caps->traits.unicode && caps->traits.color_depth < COLOR_DEPTH_256) {
        return (Verdict){format, false, "it needs 256 colours to look right"};
    }
    return judge_unicode(caps, format);
}

static Verdict judge_symbols(const Capabilities *caps)
{
    static const char *const reasons[] = {
        [GLYPHS_QUADRANTS] = "with quadrants, which every font has",
        [GLYPHS_SEXTANTS] = "with sextants, which the terminal draws itself",
        [GLYPHS_OCTANTS] = "with octants, which the terminal draws itself",
    };
    Verdict verdict = judge_mosaic(caps, &symbols_format);
    verdict.reason = verdict.works ? reasons[caps->traits.glyphs] : verdict.reason;
    return verdict;
}

static Verdict judge_blocks(const Capabilities *caps)
{
    return judge_mosaic(caps, &blocks_format);
}

static Verdict judge_ascii(const Capabilities *caps)
{
    (void)caps;
    return (Verdict){&ascii_format, true, "it works everywhere"};
}

static Verdict judge_braille(const Capabilities *caps)
{
    return judge_unicode(caps, &braille_format);
}

static Verdict (*const judges[])(const Capabilities *caps) = {
    judge_kitty, judge_sixel, judge_fb, judge_symbols, judge_blocks, judge_ascii, judge_braille,
};

Verdict choice_verdict(const Capabilities *caps, size_t index)
{
    return index < COUNT_OF(judges) ? judges[index](caps) : (Verdict){0};
}

static size_t place_of(const Capabilities *caps, const OutputType *format)
{
    size_t place = 0;
    while (place < COUNT_OF(judges) && judges[place](caps).format != format) {
        place++;
    }
    return place;
}

/* There always is one: ascii. */
static const OutputType *first_that_works(const Capabilities *caps, size_t place)
{
    for (;; place++) {
        const Verdict verdict = judges[place % COUNT_OF(judges)](caps);
        if (verdict.works) {
            return verdict.format;
        }
    }
}

const OutputType *choice_best(const Capabilities *caps)
{
    return first_that_works(caps, 0);
}

const OutputType *choice_best_text(const Capabilities *caps)
{
    return first_that_works(caps, place_of(caps, &symbols_format));
}

const OutputType *choice_after(const Capabilities *caps, const OutputType *format)
{
    return first_that_works(caps, place_of(caps, format) + 1);
}

const OutputType *choice_named(const Capabilities *caps, const OutputType *named,
                               const char **doubt)
{
    const Verdict verdict = choice_verdict(caps, place_of(caps, named));
    const bool is_text = named->medium == MEDIUM_TERMINAL_CELLS;
    /* The framebuffer is the machine's own screen, whatever the terminal. */
    *doubt = verdict.works || named == &fb_format || (is_text && caps->traits.unicode)
                 ? NULL
                 : verdict.reason;
    /* A terminal that is silent may have anything; and a multiplexer whose clients are unknown may
     * show the sixel that it lists. */
    const Answers *answers = &caps->answers;
    const bool listed =
        named == &sixel_format ? answers->sixel && caps->clients.count == 0 : answers->kitty;
    const bool hopeless = is_text || (!listed && (answers->attributes || caps->multiplexed));
    return *doubt && hopeless ? choice_best(caps) : named;
}
