#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/library.h"
#include "support/unit.h"

unsigned long crc32(unsigned long crc, const unsigned char *bytes, unsigned length);

#define FOR_EACH_FUNCTION(X) X(crc32)
#define ROW(name) LIBRARY_FUNCTION(Zlib, name)

typedef struct Zlib {
    FOR_EACH_FUNCTION(LIBRARY_MEMBER)
} Zlib;

static const LibraryFunction functions[] = {FOR_EACH_FUNCTION(ROW){0}};
static const char *const zlib_files[] = {"libgravitty-none.so", "libz.so.1", "libz.1.dylib", NULL};
static const Library zlib = {"zlib", zlib_files, functions, "install it"};

TEST(the_first_file_that_is_there_fills_the_table)
{
    Zlib table;
    Error error;
    assert_true(library_load(&zlib, &table, &error));
    /* The check value of CRC-32. */
    assert_int_equal(table.crc32(0, (const unsigned char *)"123456789", 9), 0xCBF43926);
}

TEST(a_missing_function_is_named)
{
    const LibraryFunction others[] = {{"crc33", 0}, {0}};
    Zlib table;
    Error error;
    assert_false(library_load(&(Library){"zlib", zlib_files, others, "renew it"}, &table, &error));
    assert_non_null(strstr(error.message, "lacks crc33: renew it"));
}

TEST(a_library_is_sought_in_a_conda_environment_but_not_in_the_current_folder)
{
    const char *const files[] = {"libgravitty-test.so", NULL};
    const Library library = {"test", files, functions, "install it"};
    char prefix[] = "/tmp/gravitty-library-XXXXXX";
    assert_true(mkdtemp(prefix) && chdir(prefix) == 0 && mkdir("lib", 0700) == 0);
    assert_int_equal(chdir("lib"), 0);
    FILE *file = fopen(files[0], "w");
    assert_non_null(file);
    fclose(file);

    Zlib table;
    Error error;
    setenv("CONDA_PREFIX", "..", 1);
    assert_false(library_load(&library, &table, &error));
    assert_string_equal(error.message,
                        "this needs the test library, which was not found: install it");
    setenv("CONDA_PREFIX", prefix, 1);
    assert_false(library_load(&library, &table, &error));
    assert_non_null(strstr(error.message, prefix));

    assert_true(unlink(files[0]) == 0 && chdir(prefix) == 0 && rmdir("lib") == 0);
    assert_int_equal(rmdir(prefix), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_file_that_is_there_fills_the_table),
        cmocka_unit_test(a_missing_function_is_named),
        cmocka_unit_test(a_library_is_sought_in_a_conda_environment_but_not_in_the_current_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
