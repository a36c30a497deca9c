#include "io/binary/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/system/signals.h"

#define BASE_SECONDS 1.5
#define BASE_BYTES 128e6

#ifdef __APPLE__
#define RESIDENT_UNIT 1.0
#else
#define RESIDENT_UNIT 1024.0
#endif

enum {
    CHILD_SOCKET = 3,
    MAX_DESCRIPTORS = 4096, /* Any of the parent's beyond these are files that it is reading. */
    MAX_SIGNALS = 64,
    WATCH_MICROSECONDS = 10000,
    NAP_MILLISECONDS = 20,
    EXIT_TOO_SLOW = 101,
    EXIT_TOO_LARGE = 102,
};

typedef struct Usage {
    double seconds;
    double bytes;
} Usage;

/* The child's. It watches itself, since a resource limit would count what it has inherited. */
static volatile Usage limit;
static double inherited_bytes;

static Usage usage_so_far(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (Usage){(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                       1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec),
                   RESIDENT_UNIT * (double)usage.ru_maxrss};
}

static void watch(int number)
{
    (void)number;
    const Usage usage = usage_so_far();
    if (usage.seconds > limit.seconds || usage.bytes > limit.bytes) {
        _exit(usage.bytes > limit.bytes ? EXIT_TOO_LARGE : EXIT_TOO_SLOW);
    }
}

/* The system reports only the peak, so the allowance of memory never falls. */
void worker_allow(double seconds, double bytes)
{
    limit.seconds = usage_so_far().seconds + BASE_SECONDS + seconds;
    if (inherited_bytes + BASE_BYTES + bytes > limit.bytes) {
        limit.bytes = inherited_bytes + BASE_BYTES + bytes;
    }
}

/* Leaves the child no way to the terminal, and none of the handlers that tidy up for the parent. */
static void isolate(int socket)
{
    setsid();
    dup2(socket, CHILD_SOCKET);
    for (int descriptor = 0; descriptor < MAX_DESCRIPTORS; descriptor++) {
        if (descriptor != CHILD_SOCKET) {
            close(descriptor);
        }
    }
    dup2(open("/dev/null", O_RDWR), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int number = 1; number <= MAX_SIGNALS; number++) {
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    }
}

static void start_watching(void)
{
    inherited_bytes = usage_so_far().bytes;
    worker_allow(0.0, 0.0);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = watch, .sa_flags = SA_RESTART}, NULL);
    const struct timeval period = {.tv_usec = WATCH_MICROSECONDS};
    setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
    const sigset_t held = signals_to_stop();
    signals_restore(&held);
}

bool worker_start(Worker *worker, const char *library, WorkerFunction *function,
                  const void *context, Error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0) {
        return error_runtime(error, "cannot start a process for %s: %s", library, strerror(errno));
    }
    fcntl(sockets[0], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, a child leaves no status. */
    const sigset_t before = signals_block();
    const pid_t process = fork();
    const int failure = errno;
    if (process == 0) {
        isolate(sockets[1]);
        start_watching();
        function(context);
        _exit(0);
    }
    signals_restore(&before);
    close(sockets[1]);
    if (process < 0) {
        close(sockets[0]);
        return error_runtime(error, "cannot start a process for %s: %s", library,
                             strerror(failure));
    }
    *worker = (Worker){process, sockets[0], library};
    return true;
}

/* Returns its status, as waitpid gives it. */
static int reap(Worker *worker)
{
    int status = 0;
    close(worker->socket);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) {
    }
    worker->process = 0;
    return status;
}

void worker_stop(Worker *worker)
{
    if (worker->process > 0) {
        kill(worker->process, SIGKILL);
        reap(worker);
    }
}

static bool send_all(int socket, const char *bytes, size_t length)
{
    while (length > 0) {
        const ssize_t count = send(socket, bytes, length, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool receive_all(int socket, char *bytes, size_t length)
{
    while (length > 0) {
        const ssize_t count = read(socket, bytes, length);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        bytes += count > 0 ? count : 0;
        length -= count > 0 ? (size_t)count : 0;
    }
    return true;
}

void worker_request(Worker *worker, uint64_t request)
{
    send_all(worker->socket, (const char *)&request, sizeof request);
}

bool worker_wait(const Worker *worker, const _Atomic bool *interrupted)
{
    while (!*interrupted) {
        if (poll(&(struct pollfd){worker->socket, POLLIN, 0}, 1, NAP_MILLISECONDS) > 0) {
            return true;
        }
    }
    return false;
}

bool worker_receive(Worker *worker, void *bytes, size_t length, Error *error)
{
    if (receive_all(worker->socket, bytes, length)) {
        return true;
    }
    int status = reap(worker); /* On macOS, the macros cast away a const. */
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        return error_runtime(error, "the process that was reading it was killed");
    }
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    return error_input(error, "the file is damaged: it made %s %s", worker->library,
                       code == EXIT_TOO_SLOW    ? "hang"
                       : code == EXIT_TOO_LARGE ? "take far too much memory"
                                                : "crash");
}

uint64_t worker_next_request(void)
{
    uint64_t request;
    if (!receive_all(CHILD_SOCKET, (char *)&request, sizeof request)) {
        _exit(0);
    }
    return request;
}

void worker_send(const void *bytes, size_t length)
{
    if (!send_all(CHILD_SOCKET, bytes, length)) {
        _exit(0);
    }
}
