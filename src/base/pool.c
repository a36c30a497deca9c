#include "base/pool.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/bounds.h"
#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/system.h"

enum {
    STACK_BYTES = 8 << 20, /* As is usual with glibc. musl would give 128 KiB, and macOS 512. */
};

/* A step is many short jobs in a row. Waiting this long for the next costs about what one
 * sleep and wake-up would. */
static const double spin_seconds = 40e-6;

/* Lives on its caller's stack, until it is off the list and has no helpers. */
typedef struct Job {
    ChunkFunction *function;
    void *context;
    size_t count;
    size_t chunk_size;
    size_t chunks;
    atomic_size_t next_chunk;
    atomic_size_t helpers; /* Changed under the pool's lock. */
    struct Job *next;
} Job;

typedef struct Worker {
    Pool *pool;
    pthread_t thread;
    size_t number;
} Worker;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t job_posted;
    pthread_cond_t helper_left;
    Job *jobs;
    atomic_size_t posts; /* Changed under the lock; spinning workers watch it. */
    bool stopping;
    bool may_spin; /* With more threads than CPUs, spinning takes time from real work. */
    size_t worker_count;
    Worker workers[];
};

static void relax_cpu(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

/* Waits a moment, without the lock, for `watched` to move on from `value`. */
static void spin_while_equal(const Pool *pool, const atomic_size_t *watched, size_t value)
{
    if (!pool->may_spin) {
        return;
    }
    const double deadline = clock_seconds() + spin_seconds;
    while (atomic_load(watched) == value && clock_seconds() < deadline) {
        relax_cpu();
    }
}

/* The lock is held for a few instructions, so try it for a while before sleeping on it. */
static void lock_pool(Pool *pool)
{
    enum {
        TRIES = 64
    };
    for (int attempt = 0; attempt < TRIES; attempt++) {
        if (pthread_mutex_trylock(&pool->lock) == 0) {
            return;
        }
        relax_cpu();
    }
    pthread_mutex_lock(&pool->lock);
}

static void run_chunks(Job *job, size_t worker)
{
    for (size_t index; (index = atomic_fetch_add(&job->next_chunk, 1)) < job->chunks;) {
        const size_t begin = index * job->chunk_size;
        const size_t end = min_size(begin + job->chunk_size, job->count);
        job->function(job->context, (Chunk){begin, end, index, worker});
    }
}

static Job *neediest_job(const Pool *pool)
{
    Job *best = NULL;
    for (Job *job = pool->jobs; job; job = job->next) {
        if (job->next_chunk < job->chunks && (!best || job->helpers < best->helpers)) {
            best = job;
        }
    }
    return best;
}

/* Called with the lock held, and returns with it held. */
static void wait_for_post(Pool *pool)
{
    const size_t seen = pool->posts;
    pthread_mutex_unlock(&pool->lock);
    spin_while_equal(pool, &pool->posts, seen);
    lock_pool(pool);
    while (pool->posts == seen) {
        pthread_cond_wait(&pool->job_posted, &pool->lock);
    }
}

static void *work(void *context)
{
    const Worker *worker = context;
    Pool *pool = worker->pool;
    lock_pool(pool);
    while (!pool->stopping) {
        Job *job = neediest_job(pool);
        if (!job) {
            wait_for_post(pool);
            continue;
        }
        job->helpers++;
        pthread_mutex_unlock(&pool->lock);
        run_chunks(job, worker->number);
        lock_pool(pool);
        if (--job->helpers == 0) {
            pthread_cond_broadcast(&pool->helper_left);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void post_job(Pool *pool, Job *job)
{
    lock_pool(pool);
    job->next = pool->jobs;
    pool->jobs = job;
    pool->posts++;
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < min_size(job->chunks - 1, pool->worker_count); i++) {
        pthread_cond_signal(&pool->job_posted);
    }
}

static void retire_job(Pool *pool, Job *job)
{
    const size_t helpers = job->helpers;
    if (helpers > 0) {
        spin_while_equal(pool, &job->helpers, helpers);
    }
    lock_pool(pool);
    Job **link = &pool->jobs;
    while (*link != job) {
        link = &(*link)->next;
    }
    *link = job->next;
    while (job->helpers > 0) {
        pthread_cond_wait(&pool->helper_left, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

void parallel_for(Pool *pool, size_t count, size_t chunk_size, ChunkFunction *function,
                  void *context)
{
    if (count <= chunk_size) {
        if (count > 0) {
            function(context, (Chunk){.end = count});
        }
        return;
    }
    Job job = {.function = function,
               .context = context,
               .count = count,
               .chunk_size = chunk_size,
               .chunks = divide_up(count, chunk_size)};
    if (pool->worker_count == 0) {
        run_chunks(&job, 0);
        return;
    }
    post_job(pool, &job);
    run_chunks(&job, 0);
    retire_job(pool, &job);
}

Pool *pool_create(size_t threads, Error *error)
{
    Pool *pool = calloc(1, sizeof *pool + threads * sizeof(Worker));
    if (!pool) {
        error_no_memory(error);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->job_posted, NULL);
    pthread_cond_init(&pool->helper_left, NULL);
    pool->may_spin = threads <= pool_available_cpus();
    for (; pool->worker_count + 1 < threads; pool->worker_count++) {
        Worker *worker = &pool->workers[pool->worker_count];
        *worker = (Worker){.pool = pool, .number = pool->worker_count + 1};
        if (!thread_start(&worker->thread, work, worker, error)) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool) {
        return;
    }
    lock_pool(pool);
    pool->stopping = true;
    pool->posts++;
    pthread_cond_broadcast(&pool->job_posted);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->worker_count; i++) {
        pthread_join(pool->workers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->helper_left);
    pthread_cond_destroy(&pool->job_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

size_t pool_threads(const Pool *pool)
{
    return pool->worker_count + 1;
}

size_t pool_available_cpus(void)
{
    return min_size(system_cpu_count(), MAX_THREADS);
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context, Error *error)
{
    /* A thread's own faults must still reach the handler that restores the terminal. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sigdelset(&blocked, faults[i]);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int failure = pthread_create(thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure == 0 || error_runtime(error, "cannot start a thread: %s", strerror(failure));
}
