#include "io/binary/hdf5_reader.h"

#include <stdlib.h>
#include <string.h>

#include "io/binary/binary_input.h"
#include "io/binary/snapshot_columns.h"

#define SIGNATURE "\x89HDF\r\n\x1a\n"

typedef struct Hdf5Reader {
    Reader base;
    Hdf5 api;
    bool done;
    FrameHead head;
} Hdf5Reader;

static FrameHead head_of(const SnapshotSurvey *survey)
{
    const double *sides = survey->header.box;
    return (FrameHead){
        .frame_count = 1,
        .file_count = survey->header.file_count,
        .row_count = survey->total,
        .time = survey->header.time,
        .box = {.present = sides[0] > 0.0 && sides[1] > 0.0 && sides[2] > 0.0,
                .edges = {{sides[0], 0.0, 0.0}, {0.0, sides[1], 0.0}, {0.0, 0.0, sides[2]}}},
        .is_cloud = true,
    };
}

static void send_snapshot(const void *context)
{
    const Hdf5Reader *reader = context;
    const bool skimming = reader->base.skimming;
    SnapshotSurvey survey = {.api = &reader->api, .path = reader->base.input->name};
    Error error;
    bool whole = snapshot_read_header(&survey, &error) &&
                 (skimming || (snapshot_survey(&survey, &error) &&
                               snapshot_choose_columns(&survey, reader->base.columns, &error)));
    if (whole) {
        const FrameHead head = head_of(&survey);
        frame_send_head(&head);
        whole = skimming || snapshot_send_columns(&survey, &error);
    }
    frame_send_end(whole, &error);
    free(survey.fields.items);
}

static bool probe(const char *head, size_t length)
{
    return length >= strlen(SIGNATURE) && memcmp(head, SIGNATURE, strlen(SIGNATURE)) == 0;
}

static bool open_snapshot(Reader *reader, Error *error)
{
    if (binary_input_check(reader->input, "an HDF5 file", error) &&
        hdf5_load(&((Hdf5Reader *)reader)->api, error)) {
        return true;
    }
    error->kind = ERROR_INPUT;
    return error_locate(error, reader->input->name, 0);
}

static ReadResult next_frame(Reader *reader, DataFrame *frame, Error *error)
{
    Hdf5Reader *snapshot = (Hdf5Reader *)reader;
    if (snapshot->done) {
        return READ_END;
    }
    Worker worker = {0};
    const ReadResult result = worker_start(&worker, "HDF5", send_snapshot, snapshot, error)
                                  ? frame_receive(&worker, reader, frame, &snapshot->head, error)
                                  : READ_FAILED;
    worker_stop(&worker);
    snapshot->done = result == READ_OK;
    if (result == READ_FAILED) {
        error_locate(error, reader->input->name, 0);
    }
    return result;
}

static InputMark tell(const Reader *reader)
{
    return (InputMark){.offset = ((const Hdf5Reader *)reader)->done};
}

static double length(const Reader *reader)
{
    (void)reader;
    return 1.0;
}

static void seek(Reader *reader, InputMark mark)
{
    ((Hdf5Reader *)reader)->done = mark.offset > 0;
}

const ReaderType hdf5_reader = {.size = sizeof(Hdf5Reader),
                                .extensions = ".hdf5 .h5 ",
                                .takes_columns = true,
                                .probe = probe,
                                .open = open_snapshot,
                                .next_frame = next_frame,
                                .tell = tell,
                                .length = length,
                                .seek = seek};

static size_t stem_length(const char *path)
{
    const char *ending = strrchr(path, '.');
    const size_t part = snapshot_part_stem(path);
    return part > 0 ? part : ending ? (size_t)(ending - path) : strlen(path);
}

bool hdf5_names_match(const char *first, const char *second)
{
    const size_t length = stem_length(first);
    return length == stem_length(second) && memcmp(first, second, length) == 0;
}

bool hdf5_is_part(const char *path)
{
    Error later;
    LineReader *input = line_reader_open(path, &later);
    Reader *reader = input ? reader_open(&hdf5_reader, input, "", &later) : NULL;
    if (!reader) {
        return false;
    }
    reader->skimming = true;
    const bool is_part =
        next_frame(reader, NULL, &later) == READ_OK && ((Hdf5Reader *)reader)->head.file_count > 1;
    reader_close(reader);
    return is_part;
}
