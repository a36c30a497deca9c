/* Cutting a terminal's bytes into sequences, and telling replies from keys. */
#include <string.h>

#include "base/random.h"
#include "support/unit.h"
#include "term/probe.h"
#include "term/sequence.h"

typedef struct Listener {
    Splitter splitter;
    Answers answers;
    char keys[256]; /* What was not a reply, each followed by a space. */
} Listener;

static void hear(Listener *listener, const char *bytes, double now)
{
    Sequence sequence;
    for (; *bytes; bytes++) {
        if (splitter_feed(&listener->splitter, *bytes, now, &sequence) &&
            answers_read(&listener->answers, sequence.bytes) == REPLY_NONE) {
            const size_t used = strlen(listener->keys);
            *(char *)mempcpy(listener->keys + used, sequence.bytes, sequence.length) = ' ';
        }
    }
}

TEST(keys_between_replies_come_out_and_replies_do_not)
{
    Listener listener = {0};
    hear(&listener,
         "a\033[0n\033P>|foot(1.13)\033\\\033OA\033]11;rgb:ffff/8080/00\a\033[?1;0;1024S"
         "\033[<35;2;3M\033[?2;0;1000;800S\033[6;17;8t\033_Gi=31;OK\033\\\033[M q!\033[?62;4cz",
         0.0);
    assert_string_equal(listener.keys, "a \033OA \033[<35;2;3M \033[M q! z ");
    const Answers *answers = &listener.answers;
    assert_string_equal(answers->version, "foot(1.13)");
    assert_memory_equal(&answers->background, &((Rgb){255, 128, 0}), sizeof(Rgb));
    assert_true(answers->sixel && answers->kitty && answers->registers == 1024);
    assert_true(answers->largest_image.width == 1000 && answers->largest_image.height == 800);
    assert_true(answers->cell.width == 8 && answers->cell.height == 17);
}

TEST(a_lone_escape_is_a_key_but_half_a_reply_waits_for_the_rest)
{
    Listener listener = {0};
    Sequence sequence;
    hear(&listener, "\033[?6", 0.0);
    assert_false(splitter_expire(&listener.splitter, 1.0, &sequence));
    hear(&listener, "2;4c\033", 1.0);
    assert_true(listener.answers.sixel);
    assert_false(splitter_expire(&listener.splitter, 1.1, &sequence));
    assert_true(splitter_expire(&listener.splitter, 2.0, &sequence));
    assert_string_equal(sequence.bytes, "\033");
}

TEST(a_terminals_name_cannot_carry_controls)
{
    Answers answers = {0};
    answers_read(&answers, "\033P>|a\r\233b");
    assert_string_equal(answers.version, "a??b");
}

TEST(keys_are_heard_again_after_any_noise)
{
    static const char alphabet[] = "\033\033\033[[]P_O?;;0149999cSntM>|rgb:/f\\\a\377";
    Random random = {.state = 1};
    for (int round = 0; round < 2000; round++) {
        Listener listener = {0};
        Sequence sequence;
        for (int i = 0; i < 300; i++) {
            const char byte = alphabet[random_bits(&random) % (sizeof alphabet - 1)];
            if (splitter_feed(&listener.splitter, byte, 0.0, &sequence)) {
                answers_read(&listener.answers, sequence.bytes);
            }
        }
        splitter_expire(&listener.splitter, 10.0, &sequence);
        hear(&listener, "q", 10.0);
        assert_string_equal(listener.keys, "q ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_between_replies_come_out_and_replies_do_not),
        cmocka_unit_test(a_lone_escape_is_a_key_but_half_a_reply_waits_for_the_rest),
        cmocka_unit_test(a_terminals_name_cannot_carry_controls),
        cmocka_unit_test(keys_are_heard_again_after_any_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
