/* The ways in which a library may behave on bad bytes, and what the parent sees of each. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/binary/worker.h"
#include "support/unit.h"

enum {
    MEBIBYTE = 1 << 20
};

static void expect_end(WorkerFunction *function, const char *cause)
{
    Worker worker = {0};
    Error error;
    char byte;
    assert_true(worker_start(&worker, "it", function, NULL, &error));
    assert_false(worker_receive(&worker, &byte, 1, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_non_null(strstr(error.message, cause));
}

static void crash(const void *context)
{
    (void)context;
    raise(SIGSEGV);
}

static void spin(const void *context)
{
    for (volatile bool forever = !context; forever;) {
    }
}

/* It answers if it gets a gibibyte. */
static void hoard(const void *context)
{
    (void)context;
    worker_allow(60.0, 0.0);
    for (int i = 0; i < 1024; i++) {
        static char *volatile block;
        block = malloc(MEBIBYTE);
        memset(block, 1, MEBIBYTE);
    }
    worker_send("", 1);
}

TEST(a_crash_a_hang_and_greed_are_errors_of_the_input)
{
    expect_end(crash, "crash");
    expect_end(spin, "hang");
    expect_end(hoard, "memory");
}

static void chatter(const void *descriptor)
{
    fputs("noise", stderr);
    (void)!write(*(const int *)descriptor, "noise", strlen("noise"));
    const uint64_t answer = worker_next_request() + 1;
    worker_send(&answer, sizeof answer);
}

TEST(only_answers_come_out_of_a_worker)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const int own = dup(STDERR_FILENO);
    const int inherited = dup(ends[1]);
    dup2(ends[1], STDERR_FILENO);
    Worker worker = {0};
    Error error;
    const bool started = worker_start(&worker, "it", chatter, &inherited, &error);
    dup2(own, STDERR_FILENO);
    close(inherited);
    close(ends[1]);
    assert_true(started);

    uint64_t answer;
    worker_request(&worker, 41);
    assert_true(worker_receive(&worker, &answer, sizeof answer, &error));
    assert_int_equal(answer, 42);
    assert_int_equal(read(ends[0], &answer, sizeof answer), 0);
    worker_stop(&worker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_a_hang_and_greed_are_errors_of_the_input),
        cmocka_unit_test(only_answers_come_out_of_a_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
