/* A child process in which a library reads a user's file. On bad bytes a library may crash, spin,
 * take all the memory or print; here none of that reaches the user. One thread at a time may use a
 * worker, and all zeros is one that is not running. */
#ifndef GRAVITTY_IO_BINARY_WORKER_H
#define GRAVITTY_IO_BINARY_WORKER_H

#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct Worker {
    pid_t process;
    int socket;
    const char *library; /* For messages. */
} Worker;

/* Runs in the child, with a copy of the parent's memory and none of its descriptors. */
typedef void WorkerFunction(const void *context);

bool worker_start(Worker *worker, const char *library, WorkerFunction *function,
                  const void *context, Error *error);
void worker_stop(Worker *worker);

/* If the child has gone, the next worker_receive says why. */
void worker_request(Worker *worker, uint64_t request);

/* Waits for the child's next bytes, or its end. False as soon as `interrupted` is set. */
bool worker_wait(const Worker *worker, const _Atomic bool *interrupted);

/* If the child ends first, the error says why and names no file. */
bool worker_receive(Worker *worker, void *bytes, size_t length, Error *error);

/* The rest are for the child. These two end it if the parent has gone. */
uint64_t worker_next_request(void);
void worker_send(const void *bytes, size_t length);

/* Beyond a small allowance, the child may from now on use so much more CPU time, and hold so much
 * memory. A slow disk or a busy machine takes nothing from either. */
void worker_allow(double seconds, double bytes);

#endif
