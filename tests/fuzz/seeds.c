/* Stands in for libFuzzer's main: the program NAME_fuzzer runs on each file of seeds/NAME. */
#include <glob.h>
#include <limits.h>
#include <string.h>

#include "fuzz/harness.h"

enum {
    LARGEST_SEED = 1 << 16
};

int main(int argc, char **argv)
{
    static uint8_t bytes[LARGEST_SEED];
    const char *name = basename(argv[0]);
    const char *source = getenv("SOURCE_DIR");
    REQUIRE(argc == 1 && source);
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/tests/fuzz/seeds/%.*s/*", source, (int)strcspn(name, "_"),
             name);
    glob_t seeds;
    REQUIRE(glob(pattern, 0, NULL, &seeds) == 0);
    printf("1..%zu\n", seeds.gl_pathc);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        FILE *file = fopen(seeds.gl_pathv[i], "rbe");
        REQUIRE(file);
        LLVMFuzzerTestOneInput(bytes, fread(bytes, 1, sizeof bytes, file));
        fclose(file);
        printf("ok %zu - %s\n", i + 1, basename(seeds.gl_pathv[i]));
    }
    globfree(&seeds);
    return 0;
}
