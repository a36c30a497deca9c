#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "support/unit.h"

enum {
    ITEMS = 1003,
    CHUNK_SIZE = 10,
    THREADS = 7,
    ROUNDS = 200,
};

typedef struct Tally {
    Pool *pool;
    int visits[ITEMS];
    atomic_bool busy[THREADS];
    atomic_int faults;
} Tally;

static void count_visits(void *context, Chunk chunk)
{
    Tally *tally = context;
    if (chunk.begin != chunk.index * CHUNK_SIZE || chunk.worker >= THREADS ||
        atomic_exchange(&tally->busy[chunk.worker], true)) {
        tally->faults++;
        return;
    }
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        tally->visits[i]++;
    }
    tally->busy[chunk.worker] = false;
}

static void *run_rounds(void *context)
{
    Tally *tally = context;
    for (int round = 0; round < ROUNDS; round++) {
        parallel_for(tally->pool, ITEMS, CHUNK_SIZE, count_visits, tally);
    }
    return NULL;
}

TEST(concurrent_callers_each_have_every_item_visited_once)
{
    Pool *pool = unit_compute(THREADS).pool;
    Tally tallies[3] = {{.pool = pool}, {.pool = pool}, {.pool = pool}};
    pthread_t callers[COUNT_OF(tallies)];
    Error error;
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        assert_true(thread_start(&callers[i], run_rounds, &tallies[i], &error));
    }
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(tallies[i].faults, 0);
        for (size_t item = 0; item < ITEMS; item++) {
            assert_int_equal(tallies[i].visits[item], ROUNDS);
        }
    }
    pool_destroy(pool);
}

typedef struct Gate {
    Pool *pool;
    atomic_int waiting;
    atomic_bool open;
} Gate;

static void wait_at_gate(void *context, Chunk chunk)
{
    (void)chunk;
    Gate *gate = context;
    gate->waiting++;
    while (!gate->open) {
        clock_sleep_until(clock_seconds() + 1e-3);
    }
}

static void *occupy_pool(void *context)
{
    Gate *gate = context;
    parallel_for(gate->pool, THREADS, 1, wait_at_gate, gate);
    return NULL;
}

TEST(a_job_ends_while_another_holds_every_worker)
{
    Gate gate = {.pool = unit_compute(THREADS).pool};
    pthread_t hog;
    Error error;
    assert_true(thread_start(&hog, occupy_pool, &gate, &error));
    const double deadline = clock_seconds() + 60.0;
    while (gate.waiting < THREADS && clock_seconds() < deadline) {
        clock_sleep_until(clock_seconds() + 1e-3);
    }
    assert_int_equal(gate.waiting, THREADS);

    Tally tally = {0};
    parallel_for(gate.pool, ITEMS, CHUNK_SIZE, count_visits, &tally);
    assert_int_equal(tally.visits[ITEMS - 1], 1);
    gate.open = true;
    pthread_join(hog, NULL);
    pool_destroy(gate.pool);
}

static void note_thread(void *context, Chunk chunk)
{
    (void)chunk;
    *(pthread_t *)context = pthread_self();
}

TEST(one_chunk_runs_in_the_caller_and_no_items_run_nothing)
{
    Pool *pool = unit_compute(THREADS).pool;
    pthread_t runner = 0;
    parallel_for(pool, 0, CHUNK_SIZE, note_thread, &runner);
    assert_int_equal(runner, 0);
    parallel_for(pool, CHUNK_SIZE, CHUNK_SIZE, note_thread, &runner);
    assert_true(pthread_equal(runner, pthread_self()));
    pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(concurrent_callers_each_have_every_item_visited_once),
        cmocka_unit_test(a_job_ends_while_another_holds_every_worker),
        cmocka_unit_test(one_chunk_runs_in_the_caller_and_no_items_run_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
