#include "app/save.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "app/sink.h"
#include "base/scalar.h"
#include "output/formats.h"

enum {
    NAME_BYTES = 64
};

typedef struct NewFile {
    const char *extension;
    Buffer bytes;
    char name[NAME_BYTES];
} NewFile;

static void name_file(NewFile *file, unsigned number)
{
    snprintf(file->name, sizeof file->name, "gravitty-%03u.%s", number, file->extension);
}

/* Gives the files the first number under which none of them exists. */
static void name_files(NewFile *files, size_t count)
{
    bool taken = true;
    for (unsigned number = 1; taken; number++) {
        taken = false;
        for (size_t i = 0; i < count; i++) {
            struct stat status;
            name_file(&files[i], number);
            taken |= lstat(files[i].name, &status) == 0;
        }
    }
}

static void save_alone(NewFile *file, Error *outcome)
{
    name_files(file, 1);
    if (sink_save_new(file->name, &file->bytes, outcome)) {
        outcome->kind = ERROR_NONE;
        snprintf(outcome->message, sizeof outcome->message, "saved %s", file->name);
    }
}

static Output *open_for_one(const OutputType *type, Compute compute, Error *error)
{
    const OutputConfig config = {.compute = compute, .fps = 1, .single_frame = true};
    return output_open(type, &config, error);
}

static void save_frame(Output *output, const OutputFrame *frame, Error *outcome)
{
    Encoded encoded = {0};
    if (output_present(output, frame, &encoded, outcome)) {
        save_alone(&(NewFile){.extension = output->type->extensions[0], .bytes = encoded.bytes},
                   outcome);
    }
    buffer_release(&encoded.bytes);
}

void save_picture(Renderer *renderer, RenderRequest request, Area area, Compute compute,
                  Error *outcome)
{
    Output *output = open_for_one(&png_format, compute, outcome);
    if (!output) {
        return;
    }
    request.spec = output_wanted(output, area);
    const OutputFrame frame = {.snapshot = request.snapshot,
                               .image = renderer_draw(renderer, &request, outcome)};
    if (frame.image) {
        save_frame(output, &frame, outcome);
    }
    output_close(output);
}

/* Copies the csv format's lines, with a column of colours if any body has one. */
static void add_colors(const Buffer *csv, const Snapshot *snapshot, Buffer *table)
{
    const BodyRecord *records = snapshot->records.items;
    bool colored = false;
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
            buffer_append_text(table, ",color\n");
        } else if (!records[row - 1].has_color) {
            buffer_append_text(table, ",\n");
        } else {
            const Rgb color = color_to_srgb(records[row - 1].color);
            buffer_printf(table, ",#%02x%02x%02x\n", color.red, color.green, color.blue);
        }
        start += length + 1;
    }
}

/* The scene as it would be had it begun with this table. What a start does once is left out. */
static void print_resumed(const Scene *scene, const BodyRecordList *records, const char *table,
                          Buffer *text)
{
    Scene resumed = *scene;
    snprintf(resumed.bodies_path, sizeof resumed.bodies_path, "%s", table);
    resumed.columns[0] = '\0';
    resumed.count = 0;
    for (size_t i = 0; i < records->count; i++) {
        resumed.count += !records->items[i].fixed;
    }
    scene_print(&resumed, true, text);
}

static void write_pair(const NewFile *table, const NewFile *scene, Error *outcome)
{
    if (!sink_save_new(table->name, &table->bytes, outcome)) {
        return;
    }
    if (!sink_save_new(scene->name, &scene->bytes, outcome)) {
        remove(table->name);
        return;
    }
    outcome->kind = ERROR_NONE;
    snprintf(outcome->message, sizeof outcome->message, "saved %s; run %s to resume", table->name,
             scene->name);
}

static void save_with_scene(Output *output, const Snapshot *snapshot, const Scene *scene,
                            Error *outcome)
{
    NewFile files[] = {{.extension = "csv"}, {.extension = "ini"}};
    Encoded encoded = {0};
    if (output_present(output, &(OutputFrame){.snapshot = snapshot}, &encoded, outcome)) {
        name_files(files, COUNT_OF(files));
        add_colors(&encoded.bytes, snapshot, &files[0].bytes);
        print_resumed(scene, &snapshot->records, files[0].name, &files[1].bytes);
        write_pair(&files[0], &files[1], outcome);
    }
    buffer_release(&encoded.bytes);
    buffer_release(&files[0].bytes);
    buffer_release(&files[1].bytes);
}

void save_table(Model *model, const Scene *scene, Compute compute, Error *outcome)
{
    const bool resumes = !scene->data->recording && scene_reads(scene, "scene.bodies");
    Snapshot snapshot = {0};
    Output *output = open_for_one(&csv_format, compute, outcome);
    if (output && model_fill(model, SNAPSHOT_RECORDS, &snapshot, outcome)) {
        if (resumes) {
            save_with_scene(output, &snapshot, scene, outcome);
        } else {
            save_frame(output, &(OutputFrame){.snapshot = &snapshot}, outcome);
        }
    }
    snapshot_release(&snapshot);
    output_close(output);
}
