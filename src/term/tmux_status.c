#include "term/tmux_status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "term/quirks.h"

typedef enum PaneField {
    PANE_TTY = 1,
    PANE_SESSION,
    PANE_WINDOW,
    PANE_PASSTHROUGH,
    PANE_COVERED,
    PANE_FIELDS,
} PaneField;

typedef enum ClientField {
    CLIENT_PID = 1,
    CLIENT_SESSION,
    CLIENT_WINDOW,
    CLIENT_UTF8,
    CLIENT_CELL_WIDTH,
    CLIENT_FEATURES,
    CLIENT_TERM,
    CLIENT_VERSION,
    CLIENT_FIELDS,
} ClientField;

static bool split(char *line, const char *tag, char **fields, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fields[i] = strsep(&line, "|"))) {
            return false;
        }
    }
    return strcmp(fields[0], tag) == 0;
}

/* The pane's own environment tells only how the server was started. */
static bool came_by_ssh(long pid)
{
    static const char MARK[] = "SSH_CONNECTION=";
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/environ", pid);
    FILE *file = fopen(path, "re");
    if (!file) {
        return getenv("SSH_CONNECTION") != NULL;
    }
    char *variable = NULL;
    size_t room = 0;
    bool found = false;
    while (!found && getdelim(&variable, &room, '\0', file) > 0) {
        found = strncmp(variable, MARK, strlen(MARK)) == 0;
    }
    free(variable);
    fclose(file);
    return found;
}

/* tmux lists RGB only when it has to add it to what terminfo says. */
static bool has_true_color(char *const *client)
{
    const char *term = client[CLIENT_TERM];
    return strstr(client[CLIENT_FEATURES], ",RGB,") || strstr(term, "-direct") ||
           strstr(term, "kitty") || strstr(term, "ghostty") || strstr(term, "foot");
}

static void add_client(TmuxClients *clients, char *const *client)
{
    const long pid = strtol(client[CLIENT_PID], NULL, 10);
    const bool unicode = client[CLIENT_UTF8][0] == '1';
    const bool knows_cell = strtol(client[CLIENT_CELL_WIDTH], NULL, 10) > 0;
    Quirks quirks;
    quirks_find(client[CLIENT_VERSION], &quirks);
    if (clients->count++ == 0) {
        /* tmux drops what its C library does not know, and octants are newer than most. */
        clients->glyphs = GLYPHS_SEXTANTS;
        clients->true_color = clients->unicode = clients->sixel = clients->placeholders = true;
        snprintf(clients->name, sizeof clients->name, "%s",
                 client[client[CLIENT_VERSION][0] ? CLIENT_VERSION : CLIENT_TERM]);
        text_make_safe(clients->name);
    }
    clients->pid_sum += pid;
    clients->remote |= came_by_ssh(pid);
    clients->true_color &= has_true_color(client);
    clients->unicode &= unicode;
    clients->sixel &= knows_cell && strstr(client[CLIENT_FEATURES], ",sixel,");
    clients->placeholders &= unicode && quirks.placeholders;
    clients->glyphs = quirks.glyphs < clients->glyphs ? quirks.glyphs : clients->glyphs;
}

bool tmux_status_read(TmuxStatus *status, char *text, const char *tty)
{
    char *pane[PANE_FIELDS];
    if (!split(strsep(&text, "\n"), "pane", pane, PANE_FIELDS) ||
        strcmp(pane[PANE_TTY], tty) != 0) {
        return false;
    }
    /* Before 3.3 there is no such option, and everything passes. */
    const char *option = pane[PANE_PASSTHROUGH];
    const bool off = strcmp(option, "0") == 0 || strcmp(option, "off") == 0;
    status->passthrough = off ? PASSTHROUGH_OFF : PASSTHROUGH_ON;

    TmuxClients watching = {0};
    TmuxClients attached = {0};
    for (char *line; (line = strsep(&text, "\n"));) {
        char *client[CLIENT_FIELDS];
        if (strcmp(line, "allow-passthrough off") == 0) {
            status->passthrough = PASSTHROUGH_REFUSED;
        } else if (!split(line, "client", client, CLIENT_FIELDS)) {
            continue;
        } else if (strcmp(client[CLIENT_WINDOW], pane[PANE_WINDOW]) == 0) {
            add_client(&watching, client);
        } else if (strcmp(client[CLIENT_SESSION], pane[PANE_SESSION]) == 0) {
            add_client(&attached, client);
        }
    }
    status->visible = watching.count > 0 && pane[PANE_COVERED][0] != '1';
    if (watching.count + attached.count > 0) {
        status->clients = watching.count > 0 ? watching : attached;
    }
    return true;
}
