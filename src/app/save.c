#include "app/save.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "output/formats.h"

static void write_new_file(const char *extension, const Buffer *bytes, Error *outcome)
{
    char name[64];
    FILE *file;
    unsigned number = 0;
    do {
        snprintf(name, sizeof name, "gravitty-%03u.%s", ++number, extension);
        file = fopen(name, "wxe");
    } while (!file && errno == EEXIST);
    if (!file) {
        error_runtime(outcome, "cannot save %s: %s", name, strerror(errno));
        return;
    }
    const bool written = fwrite(bytes->bytes, 1, bytes->length, file) == bytes->length;
    if (fclose(file) != 0 || !written) {
        error_runtime(outcome, "cannot save %s: %s", name, strerror(errno));
        remove(name);
        return;
    }
    outcome->kind = ERROR_NONE;
    snprintf(outcome->message, sizeof outcome->message, "saved %s", name);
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
        write_new_file(output->type->extensions[0], &encoded.bytes, outcome);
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

void save_table(Model *model, Compute compute, Error *outcome)
{
    Snapshot snapshot = {0};
    Output *output = open_for_one(&csv_format, compute, outcome);
    if (output && model_fill(model, SNAPSHOT_RECORDS, &snapshot, outcome)) {
        save_frame(output, &(OutputFrame){.snapshot = &snapshot}, outcome);
    }
    snapshot_release(&snapshot);
    output_close(output);
}
