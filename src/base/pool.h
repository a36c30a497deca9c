/* The one thread pool. Any number of threads may call parallel_for at once. Each works on its
 * own job, and the pool's threads help whichever job has the fewest helpers, so one slow caller
 * cannot starve another. Idle threads sleep, and take no signals. */
#ifndef GRAVITTY_BASE_POOL_H
#define GRAVITTY_BASE_POOL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

typedef struct Pool Pool;

/* Items [begin, end) of a job. The cuts depend on the job alone, not on the thread count. */
typedef struct Chunk {
    size_t begin;
    size_t end;
    size_t index;  /* Keep partial results by this, and combine them in order. */
    size_t worker; /* Below pool_threads(), and not in use elsewhere in this job: for scratch. */
} Chunk;

typedef void ChunkFunction(void *context, Chunk chunk);

/* `threads` counts the caller, so 1 starts none. */
Pool *pool_create(size_t threads, Error *error);
void pool_destroy(Pool *pool);

size_t pool_threads(const Pool *pool);

/* Runs `function` over `count` items, `chunk_size` at a time, and returns when all are done.
 * A job of one chunk runs in the caller, and wakes nobody. */
void parallel_for(Pool *pool, size_t count, size_t chunk_size, ChunkFunction *function,
                  void *context);

/* The CPUs that this process may use. */
size_t pool_available_cpus(void);

/* Starts a thread that leaves the signals sent to the process to the main thread. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *context, Error *error);

#endif
