#include <math.h>

#include "base/color.h"
#include "base/portable_math.h"
#include "base/random.h"
#include "support/unit.h"

enum {
    SAMPLES = 20000
};

TEST(trigonometry_matches_the_c_library)
{
    Random random = {1};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_between(&random, -1000.0, 1000.0);
        const double y = random_between(&random, -1000.0, 1000.0);
        assert_near(portable_sin(x), sin(x), 1e-15);
        assert_near(portable_cos(x), cos(x), 1e-15);
        assert_near(portable_atan2(y, x), atan2(y, x), 2e-15);
    }
    assert_near(portable_atan2(0.0, 0.0), 0.0, 0.0);
}

TEST(exponentials_match_the_c_library)
{
    Random random = {2};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_between(&random, -700.0, 700.0);
        const double base = random_between(&random, 0.01, 10.0);
        assert_near(portable_exp(x) / exp(x), 1.0, 1e-15);
        assert_near(portable_log(exp(x)), log(exp(x)), 1e-15 * (1.0 + fabs(x)));
        assert_near(portable_pow(base, 60.0) / pow(base, 60.0), 1.0, 2e-13);
    }
    assert_near(portable_pow(0.0, 2.4), 0.0, 0.0);
    assert_true(isinf(portable_exp(1e300)));
}

TEST(normal_numbers_have_the_moments_of_a_gaussian)
{
    Random random = {3};
    double sums[3] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double x = random_normal(&random);
        sums[0] += x;
        sums[1] += x * x;
        sums[2] += x * x * x * x;
    }
    assert_near(sums[0] / SAMPLES, 0.0, 0.03);
    assert_near(sums[1] / SAMPLES, 1.0, 0.04);
    assert_near(sums[2] / SAMPLES, 3.0, 0.25);
}

TEST(every_srgb_byte_survives_linear_light)
{
    assert_near(color_decode(0.5), 0.214041, 1e-6);
    for (int level = 0; level < 256; level++) {
        assert_near(255.0 * color_encode(color_decode(level / 255.0)), level, 1e-9);
    }
}

TEST(hues_run_from_red_through_green_to_blue)
{
    assert_memory_equal((Rgb[]){color_from_hsv(0.0f, 1.0f, 1.0f)}, "\xff\0\0", 3);
    assert_memory_equal((Rgb[]){color_from_hsv(1.0f / 3.0f, 1.0f, 1.0f)}, "\0\xff\0", 3);
    assert_memory_equal((Rgb[]){color_from_hsv(2.0f / 3.0f, 0.8f, 1.0f)}, "\x33\x33\xff", 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_matches_the_c_library),
        cmocka_unit_test(exponentials_match_the_c_library),
        cmocka_unit_test(normal_numbers_have_the_moments_of_a_gaussian),
        cmocka_unit_test(every_srgb_byte_survives_linear_light),
        cmocka_unit_test(hues_run_from_red_through_green_to_blue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
