/* A model with its scene, and the round of scenes that Tab goes through. A run is shared by the
 * snapshots filled from it, which borrow its text, and goes with the last of them.
 * One thread at a time may call these. */
#ifndef GRAVITTY_APP_RUN_H
#define GRAVITTY_APP_RUN_H

#include "app/annotator.h"
#include "app/options.h"
#include "models/model.h"

typedef struct Run {
    const Scene *scene;
    Scene *loaded; /* The same, if it is the run's own. */
    Model *model;
    Annotator annotator;
    Error halt; /* Why the model has halted, if it has. */
    uint64_t seed;
    size_t holders;
    bool is_own;        /* The scene is the user's. */
    bool has_own_model; /* And it has the model that it began with. */
    size_t full_count;  /* The scene's, before it was fitted to the window. */
    bool touched;       /* The user has changed it. */
} Run;

Run *run_hold(Run *run);

/* Harmless on NULL. */
void run_let_go(Run *run);

/* Whether it has played a followed file to where that was rewritten or replaced. */
bool run_is_outdated(const Run *run);

enum {
    MAX_CHANGES = 128
};

/* The "section.key=value" that the user has given since a scene began, the latest for each key.
 * They follow --set whenever it is loaded again. */
typedef struct Changes {
    char items[MAX_CHANGES][sizeof((Action){0}.setting)];
    size_t count;
    bool need_loading; /* Some could not be made in the running scene. */
} Changes;

void changes_keep(Changes *changes, const char *name, const char *value);

/* The user's scene, then the built-in ones. */
typedef struct Playlist {
    const Options *options;
    ModelConfig config; /* With the user's scene, which must outlive every run. */
    size_t own_place;   /* Where that stands among the built-in scenes; past them for a file. */
    bool own_is_spoilt; /* By changes, so that it must be loaded for each start. */
    size_t length;
    size_t place;
    uint64_t round;      /* Of a tour. Each has other seeds. */
    Preferences carried; /* The looks of the config file and --set, for the other scenes. */
    Area cells;          /* Of a window of text that scenes are fitted to, or zeros. */
    Run *recording;      /* The user's, kept, since a pipe cannot be read twice. */
    Changes changes;
    LIST_OF(const char *) overrides; /* With the changes, as of the last start. */
} Playlist;

Playlist playlist_make(const Options *options, ModelConfig config);
void playlist_release(Playlist *playlist);

/* Whether a new start would give the run much more or much fewer particles. */
bool playlist_misfits(const Playlist *playlist, const Run *run);

/* Moves by -1, 0 or 1 places and starts the scene there. The caller holds the run. On failure it
 * stays where it was. */
Run *playlist_start(Playlist *playlist, int move, Error *error);

#endif
