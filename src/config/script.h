/* A scene's [at SECONDS] sections, and the [take] section that --record puts before them. */
#ifndef GRAVITTY_CONFIG_SCRIPT_H
#define GRAVITTY_CONFIG_SCRIPT_H

#include "base/string_table.h"
#include "config/schema.h"

enum {
    TAKE_VERSION = 1
};

/* Thirty years: far past any show, and small enough that ticks and frames never overflow. */
#define MAX_SHOW_SECONDS 1e9

typedef enum CueKind {
    CUE_SET,  /* section.key = value */
    CUE_DO,   /* do = an action, as action_parse reads it */
    CUE_HASH, /* hash = that of the state, or "unknown" */
} CueKind;

/* One line of an [at] section. */
typedef struct Cue {
    double seconds;
    size_t line;
    CueKind kind;
    const Key *key; /* For CUE_SET. It is live, and `text` is a value that it takes. */
    const char *text;
} Cue;

/* What a run depends on beside its scene. Each is 0 unless stated. */
typedef struct TakeHeader {
    uint64_t version;
    bool has_seed;
    uint64_t seed;
    float aspect; /* Of the picture when the model was created. */
    uint64_t fps; /* At which a trajectory played. */
} TakeHeader;

/* All zeros is an empty script. */
typedef struct Script {
    TakeHeader take;
    LIST_OF(Cue) cues; /* Once sorted: by time, then by line. */
    StringTable texts;
} Script;

/* Whether a section with this heading is the script's. */
bool script_has_section(const char *heading);

/* Takes a line of such a section. The error does not name the line. */
bool script_add(Script *script, const Schema *schema, const char *heading, const char *name,
                const char *value, size_t line, Error *error);

void script_sort(Script *script);
void script_release(Script *script);

/* The time of the last cue, or 0. */
double script_end(const Script *script);

/* Each appends nothing if there is nothing to state. */
void script_print_header(const TakeHeader *take, Buffer *text);
void script_print_cues(const Script *script, Buffer *text);

#endif
