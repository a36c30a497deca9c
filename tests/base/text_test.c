#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/color.h"
#include "base/random.h"
#include "base/scalar.h"
#include "base/text.h"
#include "support/unit.h"

TEST(controls_and_broken_utf8_are_masked_and_letters_are_kept)
{
    char text[] = "B\xc3\xa9ta \033[2J \xc2\x9b \x9b \xc0\xaf \xe6\x98\x9f\n\xe6\x98";
    text_make_safe(text);
    assert_string_equal(text, "B\xc3\xa9ta ?[2J ?? ? ?? \xe6\x98\x9f???");
}

TEST(a_message_names_the_file_and_line_and_holds_no_escape)
{
    Error error;
    error_runtime(&error, "bad %s", "%s\a");
    error_locate(&error, "\033]0;x.csv", 12);
    assert_string_equal(error.message, "?]0;x.csv:12: bad %s?");
    assert_int_equal(error.kind, ERROR_RUNTIME);
}

TEST(any_double_reads_back_exactly)
{
    Random random = {1};
    char text[REAL_TEXT_BYTES];
    for (int i = 0; i < 20000; i++) {
        const uint64_t bits = random_bits(&random);
        double value;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value)) {
            text_from_real(value, text);
            assert_true(strtod(text, NULL) == value);
        }
    }
    text_from_real(0.1, text);
    assert_string_equal(text, "0.1");
}

static void check_against_printf(double value)
{
    char ours[REAL_TEXT_BYTES], theirs[REAL_TEXT_BYTES] = "nan";
    for (int digits = 15; digits <= 17 && strtod(theirs, NULL) != value; digits++) {
        snprintf(theirs, sizeof theirs, "%.*g", digits, value);
    }
    assert_int_equal(text_from_real(value, ours), strlen(theirs));
    assert_string_equal(ours, theirs);
}

TEST(reals_are_written_as_printf_does_with_the_fewest_of_15_to_17_digits)
{
    Random random = {.state = 2};
    check_against_printf(0.0);
    check_against_printf(-0.0);
    for (int power = -60; power <= 60; power++) {
        const double edges[] = {ldexp(1.0, power), pow(10.0, power), ldexp(1 + 0x1p-17, power)};
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            check_against_printf(nextafter(edges[i], 0.0));
            check_against_printf(edges[i]);
            check_against_printf(nextafter(edges[i], INFINITY));
        }
        for (int i = 0; i < 200; i++) {
            const double value = ldexp(random_between(&random, -2.0, 2.0), power);
            check_against_printf(value);
            check_against_printf((float)value);
            check_against_printf(round(value * 1000.0) / 1000.0);
        }
    }
}

TEST(only_whole_finite_numbers_are_read)
{
    static const char *const bad[] = {"", "nan", "inf", "1e999", "1x", "1 2", "--1"};
    double real;
    uint64_t count;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(text_to_real(bad[i], &real));
        assert_false(text_to_count(bad[i], &count));
    }
    assert_false(text_to_count("-1", &count));
    assert_false(text_to_count("18446744073709551616", &count));
    assert_true(text_to_real("-2.5e3", &real) && real == -2500.0);
}

TEST(a_mistyped_choice_suggests_the_nearest)
{
    static const char *const choices[] = {"euler", "verlet", NULL};
    size_t index;
    Error error;
    assert_true(text_to_choice("VERLET", choices, "integrator", &index, &error));
    assert_int_equal(index, 1);
    assert_false(text_to_choice("velret", choices, "integrator", &index, &error));
    assert_non_null(strstr(error.message, "did you mean 'verlet'"));
}

TEST(colours_are_read_as_css_writes_them)
{
    Rgb color;
    assert_true(color_parse("#AA5b32", &color));
    assert_memory_equal(&color, "\xaa\x5b\x32", 3);
    assert_true(color_parse("#f80", &color));
    assert_memory_equal(&color, "\xff\x88\x00", 3);
    assert_true(color_parse("Light blue", &color));
    assert_memory_equal(&color, "\xad\xd8\xe6", 3);
    assert_true(color_parse("aliceblue", &color) && color_parse("yellowgreen", &color));
    assert_memory_equal(&color, "\x9a\xcd\x32", 3);
    assert_false(color_parse("light", &color) || color_parse("reddish", &color));
    assert_false(color_parse("#12345", &color));
    assert_false(color_parse("#12345g", &color));
}

TEST(a_buffer_grows_to_hold_what_is_printed)
{
    Buffer buffer = {0};
    buffer_append_text(&buffer, "<");
    buffer_printf(&buffer, "%5000d>", 7);
    assert_int_equal(buffer.length, 5002);
    assert_memory_equal(buffer.bytes + 4999, " 7>", 3);
    buffer_release(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_and_broken_utf8_are_masked_and_letters_are_kept),
        cmocka_unit_test(a_message_names_the_file_and_line_and_holds_no_escape),
        cmocka_unit_test(any_double_reads_back_exactly),
        cmocka_unit_test(reals_are_written_as_printf_does_with_the_fewest_of_15_to_17_digits),
        cmocka_unit_test(only_whole_finite_numbers_are_read),
        cmocka_unit_test(a_mistyped_choice_suggests_the_nearest),
        cmocka_unit_test(colours_are_read_as_css_writes_them),
        cmocka_unit_test(a_buffer_grows_to_hold_what_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
