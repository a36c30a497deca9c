/* decimal_scan against the C library. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/scalar.h"
#include "io/decimal.h"
#include "support/unit.h"

static void assert_reads_as_strtod(const char *text)
{
    char *wanted_end;
    const double wanted = strtod(text, &wanted_end);
    double value;
    if (decimal_scan(text, &value) != wanted_end || value != wanted ||
        signbit(value) != signbit(wanted)) {
        fail_msg("%s gave %.17g", text, value);
    }
    /* What lies past the end must not count. */
    char padded[256];
    memset(padded, '7', sizeof padded);
    memcpy(padded, text, strlen(text) + 1);
    if (decimal_scan_padded(padded, &value) != padded + (wanted_end - text) || value != wanted ||
        signbit(value) != signbit(wanted)) {
        fail_msg("%s, padded, gave %.17g", text, value);
    }
}

TEST(random_numbers_in_each_form_give_the_bits_of_strtod)
{
    Random random = {.state = 8};
    for (int i = 0; i < 60000; i++) {
        const double fraction = (double)random_bits(&random) / 0x1p63 - 1.0;
        const double value = ldexp(fraction, (int)(random_bits(&random) % 160) - 80);
        const int digits = i % 22;
        char text[128];
        snprintf(text, sizeof text, "%.*g ", digits, value);
        assert_reads_as_strtod(text);
        snprintf(text, sizeof text, "%+.*E", digits, value);
        assert_reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*f,", digits, value);
        assert_reads_as_strtod(text);
        snprintf(text, sizeof text, "%.*f", i % 10, fraction * pow(10.0, i % 9));
        assert_reads_as_strtod(text);
    }
}

TEST(halfway_cases_and_extremes_give_the_bits_of_strtod)
{
    static const char *const texts[] = {
        "9007199254740993",
        "9007199254740995",
        "4503599627370496.5",
        "4503599627370497.5",
        "4503599627370496.501",
        "18446744073709551616",
        "0.000000000000000000000000001234",
        "1.7976931348623157e308",
        "5e-324",
        "1e-999",
        "-0",
        "-0.000000000000000000000e5",
        "1e23",
        ".5",
        "5.",
        "-0.0",
        "1234567.8",
        "1234567.89",
        "12345678.",
        "1.5\xff",
        "1e",
        "1e+",
        "0e99999999999999999999",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_reads_as_strtod(texts[i]);
    }
}

TEST(what_is_no_finite_number_is_refused)
{
    static const char *const texts[] = {"", "-", ".", "-.e1", "nan", "inf", "1e309", " 1"};
    double value;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_null(decimal_scan(texts[i], &value));
    }
    assert_non_null(decimal_scan("1.5D+30", &value));
    assert_true(value == 1.5e30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_numbers_in_each_form_give_the_bits_of_strtod),
        cmocka_unit_test(halfway_cases_and_extremes_give_the_bits_of_strtod),
        cmocka_unit_test(what_is_no_finite_number_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
