/* The user's config file: the looks, the format and the rate of live play. */
#ifndef GRAVITTY_APP_CONFIG_CONFIG_FILE_H
#define GRAVITTY_APP_CONFIG_CONFIG_FILE_H

#include "app/options.h"
#include "config/preferences.h"

enum {
    LIVE_KEY_COUNT = 3
};

/* All zeros sets nothing. */
typedef struct ConfigFile {
    char path[PATH_MAX]; /* Of the file; or if none was found, where the user's own would be. */
    bool found;
    Preferences looks;
    char live[LIVE_KEY_COUNT][SETTING_WORD_BYTES]; /* The values of [live], or "". */
} ConfigFile;

/* Reads the file of --config, or else the first that the XDG rules find, if any. */
bool config_file_load(ConfigFile *config, const Options *options, Error *error);
bool config_file_read(ConfigFile *config, LineReader *reader, Error *error);

/* Sets the options that the command line has left open. */
void config_file_fill_options(const ConfigFile *config, Options *options);

/* Appends --probe's lines: the file, and what it sets. */
void config_file_report(const ConfigFile *config, Buffer *text);

#endif
