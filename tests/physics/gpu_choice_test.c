/* Choosing among OpenCL devices, on machines that are described and not at hand. */
#include <string.h>

#include "base/scalar.h"
#include "physics/attraction/gpu/choice.h"
#include "support/unit.h"

static DeviceList workstation(void)
{
    return (DeviceList){
        .items =
            {
                {.name = "pthread-Xeon",
                 .type = CL_DEVICE_TYPE_CPU,
                 .compute_units = 128,
                 .is_ready = true,
                 .has_doubles = true,
                 .shares_memory = true},
                {.name = "llvmpipe (LLVM 15)",
                 .type = CL_DEVICE_TYPE_GPU,
                 .compute_units = 8,
                 .is_ready = true},
                {.name = "Iris Xe",
                 .type = CL_DEVICE_TYPE_GPU,
                 .compute_units = 96,
                 .is_ready = true,
                 .shares_memory = true},
                {.name = "Small Card",
                 .type = CL_DEVICE_TYPE_GPU,
                 .compute_units = 10,
                 .is_ready = true,
                 .has_doubles = true},
                {.name = "Busy Card",
                 .type = CL_DEVICE_TYPE_GPU,
                 .compute_units = 200,
                 .has_doubles = true},
                {.name = "Large Card",
                 .type = CL_DEVICE_TYPE_GPU,
                 .compute_units = 60,
                 .is_ready = true},
            },
        .count = 6,
    };
}

TEST(real_gpus_come_first)
{
    static const char *const order[] = {"Large Card", "Small Card", "Iris Xe", "pthread-Xeon",
                                        "llvmpipe (LLVM 15)"};
    Error error;
    DeviceList devices = workstation();
    assert_true(devices_choose(&devices, "", PRECISION_SINGLE, &error));
    assert_int_equal(devices.count, COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_string_equal(devices.items[i].name, order[i]);
    }
}

TEST(a_device_without_doubles_is_passed_over_when_they_are_needed)
{
    Error error;
    DeviceList devices = workstation();
    assert_true(devices_choose(&devices, "", PRECISION_DOUBLE, &error));
    assert_int_equal(devices.count, 2);
    assert_string_equal(devices.items[0].name, "Small Card");
}

TEST(a_name_overrides_the_choice)
{
    Error error;
    DeviceList devices = workstation();
    assert_true(devices_choose(&devices, "XEON", PRECISION_SINGLE, &error));
    assert_int_equal(devices.count, 1);
    assert_string_equal(devices.items[0].name, "pthread-Xeon");
}

TEST(a_refusal_gives_the_cause)
{
    static const char *const cases[][2] = {
        {"iris", "Iris Xe has no double precision"},
        {"busy", "Busy Card is not available"},
        {"abacus", "there are: pthread-Xeon; llvmpipe (LLVM 15); Iris Xe"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        DeviceList devices = workstation();
        assert_false(devices_choose(&devices, cases[i][0], PRECISION_DOUBLE, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_gpus_come_first),
        cmocka_unit_test(a_device_without_doubles_is_passed_over_when_they_are_needed),
        cmocka_unit_test(a_name_overrides_the_choice),
        cmocka_unit_test(a_refusal_gives_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
