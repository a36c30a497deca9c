#include "app/live/choice.h"

#include "base/scalar.h"
#include "output/fb/device.h"
#include "output/formats.h"

static Verdict judge_kitty(const Survey *survey)
{
    return (Verdict){&kitty_format, survey->traits.kitty, survey->kitty_reason};
}

static Verdict judge_sixel(const Survey *survey)
{
    return (Verdict){&sixel_format, survey->traits.sixel, survey->sixel_reason};
}

static Verdict judge_fb(const Survey *survey)
{
    Error error;
    if (!survey->traits.linux_console) {
        return (Verdict){&fb_format, false, "this is not a Linux console"};
    }
    const bool opens = fb_device_check(&error);
    return (Verdict){&fb_format, opens,
                     opens ? "the framebuffer opens"
                           : "no usable framebuffer, or you are not in the 'video' group"};
}

static Verdict judge_unicode(const Survey *survey, const OutputType *format)
{
    const bool unicode = survey->traits.unicode;
    return (Verdict){format, unicode,
                     unicode ? "the locale is UTF-8" : "the locale is not UTF-8, or not installed"};
}

static Verdict judge_blocks(const Survey *survey)
{
    if (survey->traits.unicode && survey->traits.color_depth < COLOR_DEPTH_256) {
        return (Verdict){&blocks_format, false, "it needs 256 colours to look right"};
    }
    return judge_unicode(survey, &blocks_format);
}

static Verdict judge_ascii(const Survey *survey)
{
    (void)survey;
    return (Verdict){&ascii_format, true, "it works everywhere"};
}

static Verdict judge_braille(const Survey *survey)
{
    return judge_unicode(survey, &braille_format);
}

static Verdict (*const judges[])(const Survey *survey) = {
    judge_kitty, judge_sixel, judge_fb, judge_blocks, judge_ascii, judge_braille,
};

Verdict choice_verdict(const Survey *survey, size_t index)
{
    return index < COUNT_OF(judges) ? judges[index](survey) : (Verdict){0};
}

static size_t place_of(const Survey *survey, const OutputType *format)
{
    size_t place = 0;
    while (place < COUNT_OF(judges) && judges[place](survey).format != format) {
        place++;
    }
    return place;
}

/* There always is one: ascii. */
static const OutputType *first_that_works(const Survey *survey, size_t place)
{
    for (;; place++) {
        const Verdict verdict = judges[place % COUNT_OF(judges)](survey);
        if (verdict.works) {
            return verdict.format;
        }
    }
}

const OutputType *choice_best(const Survey *survey)
{
    return first_that_works(survey, 0);
}

const OutputType *choice_best_text(const Survey *survey)
{
    return first_that_works(survey, place_of(survey, &blocks_format));
}

const OutputType *choice_after(const Survey *survey, const OutputType *format)
{
    return first_that_works(survey, place_of(survey, format) + 1);
}

const OutputType *choice_named(const Survey *survey, const OutputType *named, const char **doubt)
{
    const Verdict verdict = choice_verdict(survey, place_of(survey, named));
    const bool is_text = named->medium == MEDIUM_TERMINAL_CELLS;
    /* The framebuffer is the machine's own screen, whatever the terminal. */
    *doubt = verdict.works || named == &fb_format || (is_text && survey->traits.unicode)
                 ? NULL
                 : verdict.reason;
    /* A terminal may have more than it admits to, but a multiplexer drops what it does not list,
     * or spills it as text. */
    const bool listed = named == &sixel_format && survey->answers.sixel;
    const bool hopeless = is_text || (survey->multiplexed && !listed);
    return *doubt && hopeless ? choice_best(survey) : named;
}
