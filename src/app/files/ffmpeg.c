#include "app/files/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/system/environ.h"
#include "base/system/pipes.h"
#include "base/system/signals.h"
#include "base/system/system.h"

enum {
    COMMAND_BYTES = 512,
    MAX_ARGUMENTS = 64,
    MAX_THREADS = 16, /* ffmpeg advises no more. */
    STILL_RUNNING = -1,
    NOT_EXECUTED = 127, /* The only way in which posix_spawn of glibc before 2.24 says so. */
};

/* To give a GIF one palette, ffmpeg holds every frame, at four bytes a pixel. Past this many
 * pixels, each frame gets its own. */
static const double max_held_pixels = 256e6;

/* Error diffusion crawls from frame to frame, and ordered dither hatches flat colours. */
static const char one_palette[] =
    "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none -f gif";
static const char many_palettes[] =
    "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=dither=none:new=1 -f gif";

static const char *encoding_options(const Film *film, bool seekable)
{
    if (film->codec == CODEC_GIF) {
        const double pixels = (double)film->frames * film->area.width * film->area.height;
        return pixels > 0.0 && pixels <= max_held_pixels ? one_palette : many_palettes;
    }
    if (film->codec == CODEC_VP9) {
        return "-c:v libvpx-vp9 -crf 18 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    }
    return seekable ? "-c:v libx264 -crf 16 -f mp4 -movflags +faststart"
                    : "-c:v libx264 -crf 16 -f mp4 -movflags +empty_moov+frag_keyframe";
}

/* Returns an errno value. The child's first three descriptors are `streams`. */
static int spawn(pid_t *process, char *command, const int streams[3])
{
    char *arguments[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; command && i < MAX_ARGUMENTS - 1; i++) {
        arguments[i] = strsep(&command, " ");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int copies[3]; /* If we were started with one of ours closed, a stream may have its number. */
    for (int i = 0; i < 3; i++) {
        copies[i] = fcntl(streams[i], F_DUPFD_CLOEXEC, 3);
        posix_spawn_file_actions_adddup2(&actions, copies[i], i);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    const sigset_t held = signals_to_stop();
    posix_spawnattr_setsigmask(&attributes, &held);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int failure = posix_spawnp(process, "ffmpeg", &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 3; i++) {
        close(copies[i]);
    }
    return failure;
}

static bool report_absence(Error *error)
{
    return error_runtime(error, "this format needs ffmpeg, which is not on the PATH; install it, "
                                "or write .mkv, .cast or .png, which need nothing");
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const Film *film, int output, bool seekable, Error *error)
{
    const char *path = seekable ? system_output_path() : NULL;
    char command[COMMAND_BYTES];
    snprintf(command, sizeof command,
             "ffmpeg -nostdin -v error -xerror -f %s -r %d -i pipe:0 -threads %zu %s -y %s",
             film->codec == CODEC_GIF ? "ppm_pipe" : "matroska", film->fps,
             film->threads < MAX_THREADS ? film->threads : MAX_THREADS,
             encoding_options(film, path != NULL), path ? path : "pipe:1");
    int frames[2];
    int log[2]; /* It is read only at the end, so what does not fit must be dropped. */
    const bool has_frames = pipe_open(frames, 0);
    if (!has_frames || !pipe_open(log, O_NONBLOCK)) {
        error_runtime(error, "cannot run ffmpeg: %s", strerror(errno));
        if (has_frames) {
            close(frames[0]);
            close(frames[1]);
        }
        return false;
    }
    signal(SIGCHLD, SIG_DFL); /* If it is ignored, a child leaves no status. */
    *ffmpeg = (Ffmpeg){.input = frames[1], .log = log[0], .status = STILL_RUNNING};
    const int failure = spawn(&ffmpeg->process, command, (int[]){frames[0], output, log[1]});
    close(frames[0]);
    close(log[1]);
    if (failure == 0) {
        return true;
    }
    close(ffmpeg->input);
    close(ffmpeg->log);
    return failure == ENOENT ? report_absence(error)
                             : error_runtime(error, "cannot run ffmpeg: %s", strerror(failure));
}

bool ffmpeg_wait(Ffmpeg *ffmpeg)
{
    close(ffmpeg->input); /* Nothing is opened between this and a handler's second try. */
    while (waitpid(ffmpeg->process, &ffmpeg->status, 0) < 0 && errno == EINTR) {
    }
    return ffmpeg->status == 0;
}

void ffmpeg_kill(const Ffmpeg *ffmpeg)
{
    if (ffmpeg->status == STILL_RUNNING) {
        kill(ffmpeg->process, SIGKILL);
    }
}

bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *error)
{
    const bool whole = ffmpeg_wait(ffmpeg);
    char cause[ERROR_MESSAGE_BYTES / 2] = "";
    (void)!read(ffmpeg->log, cause, sizeof cause - 1);
    close(ffmpeg->log);
    cause[strcspn(cause, "\n")] = '\0';
    if (whole) {
        return true;
    }
    if (WIFSIGNALED(ffmpeg->status)) {
        return error_runtime(error, "ffmpeg failed: %s", strsignal(WTERMSIG(ffmpeg->status)));
    }
    if (WEXITSTATUS(ffmpeg->status) == NOT_EXECUTED && !cause[0]) {
        return report_absence(error);
    }
    return error_runtime(error, "ffmpeg failed with status %d%s%s", WEXITSTATUS(ffmpeg->status),
                         cause[0] ? ": " : "", cause);
}
