#include "app/save.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "app/files/sink.h"
#include "base/scalar.h"
#include "base/text.h"
#include "io/table/table_details.h"
#include "models/scene_data.h"
#include "output/formats.h"
#include "view/inspect/readout.h"
#include "view/targets.h"

enum {
    NAME_BYTES = 64
};

typedef struct NewFile {
    const char *extension;
    Buffer bytes;
    char name[NAME_BYTES];
} NewFile;

/* Gives the files the first number under which none of them exists. */
static void name_files(NewFile *files, size_t count)
{
    bool taken = true;
    for (unsigned number = 1; taken; number++) {
        taken = false;
        for (size_t i = 0; i < count; i++) {
            struct stat status;
            snprintf(files[i].name, NAME_BYTES, "gravitty-%03u.%s", number, files[i].extension);
            taken |= lstat(files[i].name, &status) == 0;
        }
    }
}

/* Saves all or none. Of several, the last resumes the run. */
static void save_files(const NewFile *files, size_t count, Error *outcome)
{
    size_t saved = 0;
    while (saved < count && sink_save_new(files[saved].name, &files[saved].bytes, outcome)) {
        saved++;
    }
    for (size_t i = 0; i < saved && saved < count; i++) {
        remove(files[i].name);
    }
    if (saved == count) {
        outcome->kind = ERROR_NONE;
        snprintf(outcome->message, sizeof outcome->message,
                 count > 1 ? "saved %s; run %s to resume" : "saved %s", files[0].name,
                 files[count - 1].name);
    }
}

static Output *open_for_one(const OutputType *type, Compute compute, Error *error)
{
    const OutputConfig config = {.compute = compute, .fps = 1, .single_frame = true};
    return output_open(type, &config, error);
}

void save_picture(Renderer *renderer, const Viewer *viewer, const Snapshot *snapshot, Area area,
                  Rgb backdrop, Compute compute, Error *outcome)
{
    Output *output = open_for_one(&png_format, compute, outcome);
    if (!output) {
        return;
    }
    RenderRequest request = viewer_request(viewer, snapshot, output_wanted(output, area));
    request.look.background = request.look.opaque ? request.look.background : backdrop;
    request.look.opaque = true;
    const OutputFrame frame = {.snapshot = request.snapshot,
                               .image = renderer_draw(renderer, &request, outcome)};
    Encoded encoded = {0};
    if (frame.image && output_present(output, &frame, &encoded, outcome)) {
        NewFile file = {.extension = "png", .bytes = encoded.bytes};
        name_files(&file, 1);
        save_files(&file, 1, outcome);
    }
    buffer_release(&encoded.bytes);
    output_close(output);
}

/* Copies the csv format's lines, with columns of colours and of looks if any body has them. */
static void add_looks(const Buffer *csv, const Snapshot *snapshot, const RowLookList *looks,
                      Buffer *table)
{
    const BodyRecord *records = snapshot->records.items;
    bool colored = looks->count > 0;
    for (size_t i = 0; i < snapshot->records.count; i++) {
        colored |= records[i].has_color;
    }
    if (!colored) {
        buffer_append(table, csv->bytes, csv->length);
        return;
    }
    for (size_t row = 0, start = 0; start < csv->length; row++) {
        const uint8_t *line = csv->bytes + start;
        const size_t length =
            (size_t)((const uint8_t *)memchr(line, '\n', csv->length - start) - line);
        buffer_append(table, line, length);
        if (row == 0) {
            buffer_append_text(table, ",color");
        } else if (!records[row - 1].has_color) {
            buffer_append_text(table, ",");
        } else {
            const Rgb color = records[row - 1].color;
            buffer_printf(table, ",#%02x%02x%02x", color.red, color.green, color.blue);
        }
        if (looks->count > 0 && row == 0) {
            details_print_look_header(table);
        } else if (looks->count > 0) {
            const BodyLook look = body_look_of_row(looks, records[row - 1].id);
            details_print_look(&look, table);
        }
        buffer_append_text(table, "\n");
        start += length + 1;
    }
}

/* The count if no body has the id. */
static size_t row_of(const BodyRecordList *records, uint64_t id)
{
    size_t row = 0;
    while (row < records->count && records->items[row].id != id) {
        row++;
    }
    return row;
}

/* A table's bodies are numbered by their rows, so the ids in a list of bodies change. Names stay,
 * and an id that no body has is dropped. */
static void renumber(const BodyRecordList *records, char list[SETTING_WORD_BYTES])
{
    Picks picks;
    picks_parse(list, &picks, &(Error){0});
    list[0] = '\0';
    for (size_t i = 0; i < picks.count; i++) {
        uint64_t id;
        if (text_to_count(picks.words[i], &id)) {
            const size_t row = row_of(records, id);
            if (row == records->count) {
                continue;
            }
            snprintf(picks.words[i], sizeof picks.words[i], "%zu", row);
        }
        const size_t length = strlen(list);
        snprintf(list + length, SETTING_WORD_BYTES - length, "%s%s", length ? "," : "",
                 picks.words[i]);
    }
    if (!list[0]) {
        snprintf(list, SETTING_WORD_BYTES, "none");
    }
}

/* The camera goes on with whichever body has swallowed the one that it followed. */
static void renumber_followed(Model *model, const BodyRecordList *records, CameraSettings *camera)
{
    uint64_t id;
    if (!text_to_count(camera->follow, &id) || id >= SELECTION_ID) {
        return;
    }
    Snapshot picture = {0};
    Target target;
    if (model_fill(model, SNAPSHOT_PICTURE, &picture, &(Error){0}) &&
        target_find(&picture, (uint32_t)id, &target)) {
        snprintf(camera->follow, sizeof camera->follow, "%" PRIu32, target.id);
    }
    snapshot_release(&picture);
    renumber(records, camera->follow);
}

/* The scene as it would be had it begun with this table and state. What a start does once is left
 * out. */
static void print_resumed(Model *model, const Scene *scene, const BodyRecordList *records,
                          const char *table, const char *state, Buffer *text)
{
    Scene resumed = *scene;
    snprintf(resumed.state_path, sizeof resumed.state_path, "%s", state);
    if (scene_reads(scene, "scene.bodies")) {
        snprintf(resumed.bodies_path, sizeof resumed.bodies_path, "%s", table);
        resumed.columns[0] = resumed.topology_path[0] = '\0';
        resumed.count = 0;
        for (size_t i = 0; i < records->count; i++) {
            resumed.count += !records->items[i].fixed;
        }
        renumber_followed(model, records, &resumed.camera);
        renumber(records, resumed.select.pick);
    }
    if (model->type->print_resumed) {
        model->type->print_resumed(model, &resumed, text);
    } else {
        scene_print(&resumed, true, text);
    }
}

/* A recording that can be read again gets a scene only if there is a selection to keep. */
static bool keeps_selection(const Scene *scene)
{
    return strcmp(scene->bodies_path, "-") != 0 &&
           (select_hides(&scene->select) || strcasecmp(scene->select.pick, "none") != 0);
}

void save_table(Model *model, const Scene *scene, Compute compute, Error *outcome)
{
    NewFile files[] = {{.extension = "csv"}, {.extension = "state"}, {.extension = "ini"}};
    const bool simulates = model->type->transfer != NULL;
    const size_t count = simulates ? COUNT_OF(files) : keeps_selection(scene) ? 2 : 1;
    files[1].extension = simulates ? "state" : "ini";
    Snapshot snapshot = {0};
    Encoded encoded = {0};
    Output *output = open_for_one(&csv_format, compute, outcome);
    if (output && model_fill(model, SNAPSHOT_RECORDS, &snapshot, outcome) &&
        output_present(output, &(OutputFrame){.snapshot = &snapshot}, &encoded, outcome) &&
        (!simulates || model_save(model, scene, &snapshot.records, &files[1].bytes, outcome))) {
        name_files(files, count);
        add_looks(&encoded.bytes, &snapshot, &scene->data->bodies.details.looks, &files[0].bytes);
        if (simulates) {
            print_resumed(model, scene, &snapshot.records, files[0].name, files[1].name,
                          &files[2].bytes);
        } else if (count > 1) {
            char folder[PATH_MAX];
            scene_print_in(scene, true, realpath(".", folder), &files[1].bytes);
            buffer_printf(&files[1].bytes, "\n[at 0]\ndo = step %" PRIu64 "\n", model->ticks);
        }
        save_files(files, count, outcome);
    }
    for (size_t i = 0; i < count; i++) {
        buffer_release(&files[i].bytes);
    }
    buffer_release(&encoded.bytes);
    snapshot_release(&snapshot);
    output_close(output);
}
