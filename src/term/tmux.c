#include "term/tmux.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/scalar.h"
#include "base/system/environ.h"
#include "base/system/pipes.h"

/* Seconds to wait for an option to be put back, and between looks. */
static const double RESTORE_TIMEOUT = 1.0;
static const double RESTORE_POLL = 0.002;

enum {
    MAX_ARGUMENTS = 32,
    READ_BYTES = 4096,
};

/* The `tmux` on the PATH may be another version, which cannot talk to this server. */
static void find_program(Tmux *tmux, long server)
{
    char name[8] = "";
    struct stat status;
    snprintf(tmux->program, sizeof tmux->program, "/proc/%d/comm", (int)server);
    FILE *file = fopen(tmux->program, "re");
    const bool is_our_tmux = file && fgets(name, sizeof name, file) &&
                             strncmp(name, "tmux", strlen("tmux")) == 0 &&
                             fstat(fileno(file), &status) == 0 && status.st_uid == geteuid();
    if (file) {
        fclose(file);
    }
    snprintf(tmux->program, sizeof tmux->program, "/proc/%d/exe", (int)server);
    if (!is_our_tmux || access(tmux->program, X_OK) != 0) {
        snprintf(tmux->program, sizeof tmux->program, "tmux");
    }
}

void tmux_open(Tmux *tmux, int tty)
{
    const char *server = getenv("TMUX"); /* socket,pid,session */
    const char *pane = getenv("TMUX_PANE");
    const char *comma = server ? strchr(server, ',') : NULL;
    *tmux = (Tmux){0};
    if (comma && pane && pane[0] == '%' && ttyname_r(tty, tmux->tty, sizeof tmux->tty) == 0) {
        snprintf(tmux->socket, sizeof tmux->socket, "%.*s", (int)(comma - server), server);
        snprintf(tmux->pane, sizeof tmux->pane, "%%%d", (int)strtol(pane + 1, NULL, 10));
        find_program(tmux, strtol(comma + 1, NULL, 10));
    }
}

/* The command has `end` for its `stream`. In a process group of its own, it outlives a Ctrl-C or
 * a hangup. Returns 0 if it cannot start. */
static pid_t spawn(const Tmux *tmux, const char *const *words, int end, int stream)
{
    const char *arguments[MAX_ARGUMENTS] = {"tmux", "-S", tmux->socket};
    for (size_t i = 0; words[i]; i++) {
        arguments[3 + i] = words[i];
    }
    char *unqualified[MAX_ARGUMENTS]; /* posix_spawn changes none of them. */
    memcpy(unqualified, arguments, sizeof arguments);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int each = STDIN_FILENO; each <= STDERR_FILENO; each++) {
        posix_spawn_file_actions_addopen(&actions, each, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_adddup2(&actions, end, stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t pid;
    const int failure =
        posix_spawnp(&pid, tmux->program, &actions, &attributes, unqualified, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? 0 : pid;
}

/* `stream` is the command's standard input or output. */
static TmuxCommand start(const Tmux *tmux, const char *const *words, int stream)
{
    int ends[2];
    if (!pipe_open(ends, 0)) {
        return (TmuxCommand){0};
    }
    const int ours = ends[stream == STDIN_FILENO];
    const int theirs = ends[stream != STDIN_FILENO];
    const TmuxCommand command = {spawn(tmux, words, theirs, stream), ours};
    fcntl(ours, F_SETFL, O_NONBLOCK);
    close(theirs);
    if (!command.pid) {
        close(ours);
    }
    return command;
}

static void finish(TmuxCommand *command, double timeout)
{
    if (!command->pid) {
        return;
    }
    close(command->pipe);
    const double deadline = clock_seconds() + timeout;
    while (waitpid(command->pid, NULL, WNOHANG) == 0) {
        if (clock_seconds() >= deadline) {
            kill(command->pid, SIGKILL);
        }
        clock_sleep_until(clock_seconds() + RESTORE_POLL);
    }
    command->pid = 0;
}

static void ask(Tmux *tmux, bool allows_passthrough)
{
    enum {
        SETTING_WORDS = 7
    };
    static const char PANE[] = TMUX_PANE_FORMAT;
    static const char CLIENT[] = TMUX_CLIENT_FORMAT;
    /* clang-format off */
    const char *const words[] = {
        "set-option", "-p", "-t", tmux->pane, "allow-passthrough", "on", ";",
        "display-message", "-p", "-t", tmux->pane, PANE, ";",
        "show-options", "-pq", "-t", tmux->pane, "allow-passthrough", ";",
        "list-clients", "-F", CLIENT, NULL,
    };
    /* clang-format on */
    buffer_clear(&tmux->answer);
    tmux->query = start(tmux, words + (allows_passthrough ? 0 : SETTING_WORDS), STDOUT_FILENO);
}

void tmux_ask(Tmux *tmux)
{
    if (tmux->program[0] && !tmux->query.pid) {
        ask(tmux, false);
    }
}

int tmux_answer_fd(const Tmux *tmux)
{
    return tmux->query.pid ? tmux->query.pipe : -1;
}

/* tmux runs what it reads only once the pipe closes, and that happens however this process ends:
 * even SIGKILL puts the option back. */
static bool arrange_restoring(Tmux *tmux)
{
    tmux->restorer = start(tmux, (const char *const[]){"source-file", "-", NULL}, STDIN_FILENO);
    return tmux->restorer.pid &&
           dprintf(tmux->restorer.pipe, "set-option -pu -t '%s' allow-passthrough\n", tmux->pane) >
               0;
}

/* True at the end of the answer. */
static bool read_answer(Tmux *tmux)
{
    char bytes[READ_BYTES];
    ssize_t count;
    while ((count = read(tmux->query.pipe, bytes, sizeof bytes)) > 0) {
        buffer_append(&tmux->answer, bytes, (size_t)count);
    }
    return count == 0 || (errno != EAGAIN && errno != EINTR);
}

bool tmux_collect(Tmux *tmux)
{
    if (!tmux->query.pid || !read_answer(tmux)) {
        return false;
    }
    finish(&tmux->query, 0.0);
    buffer_append(&tmux->answer, "", 1);
    TmuxStatus *status = &tmux->status;
    if (tmux->answer.failed || !tmux_status_read(status, (char *)tmux->answer.bytes, tmux->tty)) {
        if (status->clients.count == 0) {
            tmux->program[0] = '\0';
        }
    } else if (status->clients.placeholders && status->passthrough == PASSTHROUGH_OFF &&
               !tmux->restorer.pid && arrange_restoring(tmux)) {
        ask(tmux, true);
    }
    return !tmux->query.pid;
}

/* refresh-client takes one client, so a format lists those that are attached. It tests the length
 * of the session's name, since the name "0" would count as false. */
void tmux_refresh(Tmux *tmux)
{
    static const char EACH[] =
        "#{L:#{?#{n:client_session},refresh-client -t '#{client_name}' ; ,}}";
    finish(&tmux->refresher, 0.0);
    if (tmux->program[0]) {
        const char *const words[] = {"run-shell", "-C", EACH, NULL};
        tmux->refresher = start(tmux, words, STDIN_FILENO);
    }
}

void tmux_restore(Tmux *tmux)
{
    finish(&tmux->refresher, 0.0);
    finish(&tmux->query, tmux->restorer.pid ? RESTORE_TIMEOUT : 0.0);
    finish(&tmux->restorer, RESTORE_TIMEOUT);
    buffer_release(&tmux->answer);
    tmux->status = (TmuxStatus){0};
}

void tmux_pass_through(Buffer *wrapped, const Buffer *bytes)
{
    buffer_append_text(wrapped, "\033Ptmux;");
    for (size_t at = 0; at < bytes->length;) {
        const uint8_t *escape = memchr(bytes->bytes + at, '\033', bytes->length - at);
        const size_t end = escape ? (size_t)(escape - bytes->bytes) + 1 : bytes->length;
        buffer_append(wrapped, bytes->bytes + at, end - at);
        buffer_append_text(wrapped, escape ? "\033" : "");
        at = end;
    }
    buffer_append_text(wrapped, "\033\\");
    wrapped->failed |= bytes->failed;
}
