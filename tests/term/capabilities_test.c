/* What is made of a terminal's name, of tmux's account of its clients, and of the link. */
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "support/unit.h"
#include "term/link.h"

#define PANE "pane|/dev/pts/3|$0|@1|off|0\n"
#define XTERM_CLIENT "client|0|$0|@1|1|10|,256,RGB,sixel,|xterm|XTerm(379)\n"
#define KITTY_CLIENT "client|0|$0|@1|1|10|,title,|xterm-kitty|kitty(0.41.0)\n"

static const Environment in_tmux = {.term = "tmux-256color",
                                    .colorterm = "truecolor",
                                    .multiplexed = true,
                                    .unicode = true,
                                    .terminfo_colors = 256};
static const Answers tmux_answers = {.attributes = true, .sixel = true, .version = "tmux 3.6a"};

static TmuxStatus status_of(const char *answer)
{
    char text[512];
    TmuxStatus status = {0};
    snprintf(text, sizeof text, "%s", answer);
    tmux_status_read(&status, text, "/dev/pts/3");
    return status;
}

static TerminalTraits traits_of(const char *answer)
{
    const TmuxStatus status = status_of(answer);
    return capabilities_detect(&in_tmux, &tmux_answers, &status, (WindowSize){80, 24, {0}}).traits;
}

TEST(glyphs_follow_the_terminals_version)
{
    const struct {
        const char *version;
        GlyphSet glyphs;
    } cases[] = {
        {"kitty(0.39.1)", GLYPHS_SEXTANTS}, {"kitty(0.40.0)", GLYPHS_OCTANTS},
        {"kitty(1.0)", GLYPHS_OCTANTS},     {"foot(1.9.2)", GLYPHS_SEXTANTS},
        {"foot(1.20.2)", GLYPHS_OCTANTS},   {"ghostty 1.1.3", GLYPHS_SEXTANTS},
        {"ghostty 1.2.0", GLYPHS_OCTANTS},  {"VTE(7600)", GLYPHS_SEXTANTS},
        {"VTE(7802)", GLYPHS_OCTANTS},      {"XTerm(390)", GLYPHS_QUADRANTS},
        {"kitty", GLYPHS_SEXTANTS},         {"", GLYPHS_QUADRANTS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Quirks quirks;
        quirks_find(cases[i].version, &quirks);
        assert_int_equal(quirks.glyphs, cases[i].glyphs);
    }
}

TEST(a_pane_gets_what_all_its_clients_have)
{
    const TerminalTraits xterm = traits_of(PANE XTERM_CLIENT);
    assert_true(xterm.sixel && !xterm.kitty && xterm.color_depth == COLOR_DEPTH_TRUE);
    const TerminalTraits kitty = traits_of("pane|/dev/pts/3|$0|@1|on|0\n" KITTY_CLIENT);
    assert_true(!kitty.sixel && kitty.kitty_placeholders && kitty.glyphs == GLYPHS_SEXTANTS);
    assert_false(traits_of(PANE KITTY_CLIENT).kitty);
    const TerminalTraits both = traits_of("pane|/dev/pts/3|$0|@1|1|0\n" KITTY_CLIENT XTERM_CLIENT);
    assert_true(!both.sixel && !both.kitty && both.glyphs == GLYPHS_QUADRANTS);
    /* Without the size of a cell, tmux draws a box of text instead. */
    assert_false(traits_of(PANE "client|0|$0|@1|1|0|,sixel,|xterm|\n").sixel);
    assert_int_equal(traits_of(PANE "client|0|$0|@1|1|0|,,|xterm|\n").color_depth, COLOR_DEPTH_256);
}

TEST(clients_that_look_elsewhere_do_not_count)
{
    assert_true(traits_of(PANE "client|0|$7|@9|0|0|,,|vt100|\n" XTERM_CLIENT).sixel);
    const TmuxStatus hidden = status_of("pane|/dev/pts/3|$0|@2|off|0\n" XTERM_CLIENT);
    assert_true(!hidden.visible && hidden.clients.sixel);
    assert_false(status_of("pane|/dev/pts/3|$0|@1|off|1\n" XTERM_CLIENT).visible);
    assert_int_equal(status_of("pane|/dev/pts/4|$0|@1|off|0\n" XTERM_CLIENT).clients.count, 0);
}

TEST(any_cut_of_tmuxs_answer_is_survived)
{
    const char whole[] = PANE "allow-passthrough off\n" XTERM_CLIENT;
    assert_int_equal(status_of(whole).passthrough, PASSTHROUGH_REFUSED);
    for (int length = 0; length < (int)sizeof whole; length++) {
        char part[sizeof whole];
        snprintf(part, sizeof part, "%.*s", length, whole);
        assert_in_range(status_of(part).clients.count, 0, 1);
    }
}

/* Frames of 20 KB, as soon as they are due, for ten seconds in which no reply comes. */
static double bytes_per_second(Link *link)
{
    double bytes = 0.0;
    for (double now = 1.0; (now = max_double(now, pacer_due(&link->pacer))) < 11.0; bytes += 20e3) {
        pacer_frame_made(&link->pacer, now, now);
        pacer_sent(&link->pacer, 20000, now);
    }
    return bytes / 10.0;
}

TEST(over_ssh_a_link_without_replies_is_kept_under_a_megabit)
{
    const Capabilities remote = {.remote = true};
    for (int relayed = 0; relayed < 2; relayed++) {
        Link link = {.pacer.interval = 1.0 / 30, .near.answered = relayed};
        link_choose(&link, &remote, relayed, false, 1.0);
        assert_between(bytes_per_second(&link), 50e3, 0.8 * 1e6 / 8);
    }
    Link nearby = {.pacer.interval = 1.0 / 30};
    link_choose(&nearby, &(Capabilities){0}, false, false, 1.0);
    assert_between(bytes_per_second(&nearby), 29 * 20e3, 31 * 20e3);
}

TEST(the_outer_terminals_replies_count_only_while_it_alone_sees_the_pane)
{
    Capabilities caps = {.remote = true, .clients.count = 1};
    Link link = {.pacer.interval = 1.0 / 30, .near.answered = true, .outer = {1.0, true, 0.1}};
    link_choose(&link, &caps, true, false, 2.0);
    assert_true(link.pacer.expects_replies && link.pacer.round_trip == 0.1);
    link_choose(&link, &caps, true, true, 2.0);
    assert_true(!link.pacer.expects_replies && link.pacer.byte_rate > 0.0);
    caps.clients.count = 2;
    link_choose(&link, &caps, true, false, 2.0);
    assert_true(!link.pacer.expects_replies && link.pacer.byte_rate > 0.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_follow_the_terminals_version),
        cmocka_unit_test(a_pane_gets_what_all_its_clients_have),
        cmocka_unit_test(clients_that_look_elsewhere_do_not_count),
        cmocka_unit_test(any_cut_of_tmuxs_answer_is_survived),
        cmocka_unit_test(over_ssh_a_link_without_replies_is_kept_under_a_megabit),
        cmocka_unit_test(the_outer_terminals_replies_count_only_while_it_alone_sees_the_pane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
