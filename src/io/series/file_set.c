#include "io/series/file_set.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "io/binary/snapshot_survey.h"
#include "io/series/file_names.h"
#include "io/unpacker.h"

static const char *keep(FileSet *set, const char *text, size_t length, Error *error)
{
    const uint32_t number = string_table_add(&set->texts, text, length, error);
    return number == NO_STRING ? NULL : set->texts.strings.items[number];
}

static const NameRule *find_rule(const FileSet *set, size_t tokens, size_t index)
{
    for (const NameRule *rule = set->rules; rule < set->rules + set->rule_count; rule++) {
        if (rule->tokens == tokens && rule->index == index) {
            return rule;
        }
    }
    return NULL;
}

/* The stem is shorter than PATH_MAX. Returns the key's length. */
static size_t write_key(const FileSet *set, const char *stem, char key[PATH_MAX])
{
    const size_t tokens = name_token_count(stem);
    size_t length = 0;
    for (size_t index = 0; index < tokens; index++) {
        const NameRule *rule = find_rule(set, tokens, index);
        const size_t token = name_token_length(stem);
        const bool is_rank = rule && rule->is_rank;
        memcpy(key + length, is_rank ? "%" : stem, is_rank ? 1 : token);
        length += is_rank ? 1 : token;
        stem += token;
    }
    key[length] = '\0';
    return length;
}

static bool give_key(FileSet *set, SeriesFile *file, Error *error)
{
    char key[PATH_MAX];
    file->key = keep(set, key, write_key(set, file->stem, key), error);
    return file->key != NULL;
}

static int compare_files(const void *first, const void *second)
{
    const SeriesFile *a = first;
    const SeriesFile *b = second;
    return a->key != b->key ? name_compare(a->key, b->key) : name_compare(a->stem, b->stem);
}

static bool add_file(FileSet *set, const char *path, Error *error)
{
    const size_t shared = strlen(set->folder);
    const char *name =
        path +
        (strncmp(path, set->folder, shared) == 0 && strcmp(path + shared, "-") != 0 ? shared : 0);
    struct stat status;
    if (stat(path, &status) != 0) {
        error_input(error, "%s", strerror(errno));
        return error_locate(error, name, 0);
    }
    if (!S_ISREG(status.st_mode)) {
        error_input(error,
                    S_ISDIR(status.st_mode)
                        ? "this is a folder; name the files in it"
                        : "this is no file, and only files can be joined; join pipes with cat");
        return error_locate(error, name, 0);
    }
    SeriesFile file = {.name = keep(set, name, strlen(name), error),
                       .stem = keep(set, path, codec_stem_length(path), error),
                       .bytes = (uint64_t)status.st_size};
    return file.name && file.stem && give_key(set, &file, error) &&
           (LIST_APPEND(&set->files, file) || error_no_memory(error));
}

bool file_set_fill(FileSet *set, const char *const *paths, size_t count, Error *error)
{
    if (getcwd(set->folder, sizeof set->folder - 1)) {
        memcpy(set->folder + strlen(set->folder), "/", sizeof "/");
    } else {
        set->folder[0] = '\0';
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_file(set, paths[i], error)) {
            return false;
        }
    }
    SeriesFile *files = set->files.items;
    qsort(files, count, sizeof *files, compare_files);
    for (size_t i = 1; i < count; i++) {
        if (files[i].stem == files[i - 1].stem) {
            error_input(error, "this file is named twice, the other time as %.200s",
                        files[i - 1].name);
            return error_locate(error, files[i].name, 0);
        }
    }
    return true;
}

static int compare_stem(const void *stem, const void *file)
{
    return name_compare(stem, ((const SeriesFile *)file)->stem);
}

/* Takes the first token in which a file's name differs from the one before. If nothing is known of
 * that yet, the file is tried against the one that differs from it in that alone. */
static void learn_rule(FileSet *set, const SeriesFile *file, PartTest *are_parts,
                       const Reader *like)
{
    const char *before = file[-1].stem;
    NameRule rule = {.tokens = name_token_count(file->stem)};
    size_t same = 0;
    size_t length;
    while ((length = name_token_length(file->stem + same)) > 0 &&
           length == name_token_length(before + same) &&
           memcmp(file->stem + same, before + same, length) == 0) {
        same += length;
        rule.index++;
    }
    if (find_rule(set, rule.tokens, rule.index)) {
        return;
    }
    char stem[2 * PATH_MAX];
    snprintf(stem, sizeof stem, "%.*s%s", (int)(same + name_token_length(before + same)), before,
             file->stem + same + length);
    const SeriesFile *other =
        bsearch(stem, set->files.items, set->files.count, sizeof *file, compare_stem);
    if (other && other != file && name_token_count(stem) == rule.tokens) {
        rule.is_rank = are_parts(like, other->name, file->name);
        set->rules[set->rule_count++] = rule;
    }
}

/* Sorts the files from the last group on, and groups them. */
static bool group_tail(FileSet *set, Error *error)
{
    SeriesFile *files = set->files.items;
    size_t first = 0;
    if (set->groups.count > 0) {
        FileGroup *last = &set->groups.items[set->groups.count - 1];
        first = last->first;
        last->count = last->bytes = 0;
    }
    qsort(files + first, set->files.count - first, sizeof *files, compare_files);
    for (size_t i = first; i < set->files.count; i++) {
        if (set->groups.count == 0 || (i > first && files[i].key != files[i - 1].key)) {
            const FileGroup *last = i > 0 ? &set->groups.items[set->groups.count - 1] : NULL;
            const FileGroup group = {.first = i,
                                     .offset = last ? last->offset + last->bytes : 0,
                                     .frames = UNKNOWN_FRAMES,
                                     .stride = 1};
            if (!LIST_APPEND(&set->groups, group)) {
                return error_no_memory(error);
            }
        }
        set->groups.items[set->groups.count - 1].count++;
        set->groups.items[set->groups.count - 1].bytes += files[i].bytes;
    }
    return true;
}

bool file_set_group(FileSet *set, PartTest *are_parts, const Reader *like, Error *error)
{
    for (size_t i = 1; i < set->files.count && set->rule_count < MAX_NAME_RULES; i++) {
        learn_rule(set, &set->files.items[i], are_parts, like);
    }
    for (size_t i = 0; i < set->files.count; i++) {
        if (!give_key(set, &set->files.items[i], error)) {
            return false;
        }
    }
    return group_tail(set, error);
}

/* A pattern for the names that may come after the last. Its numbers are wild for the rank, and
 * where the first name of its kind has others; and if there is only one step so far, all but its
 * folder's are. */
static void write_pattern(const FileSet *set, Buffer *pattern)
{
    const SeriesFile *last = &set->files.items[set->files.count - 1];
    const SeriesFile *first = set->files.items;
    while (!names_are_alike(first->stem, last->stem)) {
        first++;
    }
    const char *other = first->stem;
    const char *key = last->key;
    for (const char *token = last->stem; *token; token += name_token_length(token)) {
        const size_t length = name_token_length(token);
        const bool varies = *key != *token || length != name_token_length(other) ||
                            memcmp(token, other, length) != 0;
        if (isdigit((unsigned char)*token) &&
            (varies || (set->groups.count == 1 && !strchr(token, '/')))) {
            buffer_append_text(pattern, "[0-9]*");
        } else {
            buffer_printf(pattern, "%s%.*s", strchr("*?[\\", *token) ? "\\" : "", (int)length,
                          token);
        }
        other += name_token_length(other);
        key += name_token_length(key);
    }
    buffer_printf(pattern, "%s%c", last->name + codec_stem_length(last->name), '\0');
}

static bool is_new(const FileSet *set, const SeriesFile *last, bool open, const char *path)
{
    char stem[PATH_MAX];
    char key[PATH_MAX];
    const size_t length = codec_stem_length(path);
    if (length >= sizeof stem || string_table_find(&set->texts, path, length) != NO_STRING) {
        return false;
    }
    if (set->has_parts &&
        strcmp(path + snapshot_part_stem(path), last->name + snapshot_part_stem(last->name)) != 0) {
        return false;
    }
    snprintf(stem, sizeof stem, "%.*s", (int)length, path);
    write_key(set, stem, key);
    return names_are_alike(stem, last->stem) && name_compare(key, last->key) >= !open;
}

bool file_set_refresh(FileSet *set, bool open, bool *changed, Error *error)
{
    const size_t known = set->files.count;
    const SeriesFile last = set->files.items[known - 1];
    for (size_t i = set->groups.items[set->groups.count - 1].first; i < known; i++) {
        SeriesFile *file = &set->files.items[i];
        struct stat status;
        if (stat(file->name, &status) == 0 && (uint64_t)status.st_size != file->bytes) {
            file->bytes = (uint64_t)status.st_size;
            *changed = true;
        }
    }
    Buffer pattern = {0};
    glob_t found = {0};
    write_pattern(set, &pattern);
    bool added = !pattern.failed || error_no_memory(error);
    if (added && glob((const char *)pattern.bytes, GLOB_NOSORT, NULL, &found) == 0) {
        for (size_t i = 0; added && i < found.gl_pathc; i++) {
            const char *path = found.gl_pathv[i];
            added = !is_new(set, &last, open, path) || add_file(set, path, error);
        }
        globfree(&found);
    }
    buffer_release(&pattern);
    *changed |= set->files.count > known;
    return added && group_tail(set, error);
}

void file_set_release(FileSet *set)
{
    for (size_t i = 0; i < set->groups.count; i++) {
        free(set->groups.items[i].marks.items);
    }
    free(set->groups.items);
    free(set->files.items);
    string_table_release(&set->texts);
}
