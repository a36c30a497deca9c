#include <stdlib.h>
#include <string.h>

#include "base/warnings.h"
#include "support/unit.h"

TEST(held_warnings_are_printed_once_and_later_ones_at_once)
{
    Error error;
    Warnings *warnings = warnings_create(&error);
    char *printed = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&printed, &length);
    warnings_add(warnings, "%s", "first\033");
    warnings_print_to(warnings, stream);
    warnings_print_to(warnings, stream);
    warnings_add(warnings, "second");
    fclose(stream);
    assert_string_equal(printed, "gravitty: warning: first?\ngravitty: warning: second\n");
    free(printed);
    warnings_destroy(warnings);
}

static void warn_of_each(void *context, Chunk chunk)
{
    warnings_add(context, "always the same");
    warnings_add(context, "body %zu", chunk.begin);
}

TEST(warnings_from_many_threads_are_not_repeated_without_end)
{
    Error error;
    Warnings *warnings = warnings_create(&error);
    const Compute compute = unit_compute(4);
    parallel_for(compute.pool, 1000, 1, warn_of_each, warnings);
    assert_string_equal(warnings_at(warnings, 0), "always the same");
    assert_non_null(strstr(warnings_at(warnings, MAX_WARNINGS_OF_A_KIND + 1), "no more of these"));
    assert_null(warnings_at(warnings, MAX_WARNINGS_OF_A_KIND + 2));
    pool_destroy(compute.pool);
    warnings_destroy(warnings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(held_warnings_are_printed_once_and_later_ones_at_once),
        cmocka_unit_test(warnings_from_many_threads_are_not_repeated_without_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
