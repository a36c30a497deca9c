/* The formats of molecular dynamics that chemfiles reads for us, in a worker. It gives lengths in
 * angstroms, whatever the file has. Offsets count frames. */
#include <stdlib.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "io/binary/binary_input.h"
#include "io/binary/chemfiles_worker.h"
#include "io/binary/frame_stream.h"

/* Between looks at a file that is growing. chemfiles must walk all of it again after each. */
#define NAP_SECONDS 0.1

enum {
    MAX_TEXT_MEBIBYTES = 512
};

#define FUNCTION(name) LIBRARY_FUNCTION(Chemfiles, name)

static const Library library = {
    .name = "chemfiles",
    .files = (const char *const[]){"libchemfiles.so.0.10", "libchemfiles.0.10.dylib",
                                   "libchemfiles.so", "libchemfiles.dylib", NULL},
    .functions = (const LibraryFunction[]){FOR_EACH_CHEMFILES_FUNCTION(FUNCTION){0}},
    .remedy = "install it with: conda create -p ~/.local/share/gravitty -c conda-forge hdf5 "
              "chemfiles-lib",
};

typedef struct ChemfilesReader {
    Reader base;
    ChemfilesJob job;
    Worker worker;
    bool owed;      /* Some of an answer is still to come. */
    FrameHead head; /* The last. Its count of frames holds while the worker runs. */
    uint64_t next;
} ChemfilesReader;

static bool probe(const char *head, size_t length)
{
    return chemfiles_format_of("", head, length) != NULL;
}

static bool prepare(ChemfilesReader *chemfiles, const char *head, size_t length, Error *error)
{
    LineReader *input = chemfiles->base.input;
    ChemfilesJob *job = &chemfiles->job;
    job->path = input->name;
    job->format = chemfiles_format_of(input->name, head, length);
    if (!job->format) {
        return error_input(error, "neither its start nor its name is that of a format that is read "
                                  "through chemfiles: " POSITION_ENDINGS MOLECULE_ENDINGS);
    }
    if (!job->format->is_text && !binary_input_check(input, job->format->title, error)) {
        return false;
    }
    const bool loaded = library_load(&library, &job->api, error);
    error->kind = ERROR_INPUT;
    return loaded;
}

static bool open_file(Reader *reader, Error *error)
{
    /* A peek would wait for a file that is followed to end its first line. */
    InputState *state = input_state(reader->input->input);
    ChemfilesReader *chemfiles = (ChemfilesReader *)reader;
    const bool follows = state->follows;
    state->follows = false;
    size_t length = 0;
    const char *head = line_reader_peek(reader->input, &length, error);
    const bool opened = head && (prepare(chemfiles, head, length, error) ||
                                 error_locate(error, reader->input->name, 0));
    state->follows = follows;
    return opened;
}

/* chemfiles then sees no other line ending, byte-order mark or encoding. */
static ReadResult read_text(ChemfilesReader *chemfiles, Error *error)
{
    LineReader *input = chemfiles->base.input;
    Buffer *text = &chemfiles->job.text;
    size_t filled = text->length;
    input->deadline = INFINITY;
    for (Line line; line_reader_next(input, &line, error) == READ_OK && !text->failed;) {
        if (text->length >> 20 >= MAX_TEXT_MEBIBYTES) {
            error_input(error, "past the limit of %d MiB for this format", MAX_TEXT_MEBIBYTES);
            error_locate(error, input->name, 0);
            return READ_FAILED;
        }
        buffer_append(text, line.text, line.length);
        buffer_append(text, "\n", 1);
        filled = line_trim(line.text)[0] ? text->length : filled;
    }
    if (text->failed) {
        error_no_memory(error);
        return READ_FAILED;
    }
    chemfiles->job.bytes = filled;
    return input->result == READ_END ? READ_OK : input->result;
}

static uint64_t size_of_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static ReadResult start_worker(ChemfilesReader *chemfiles, Error *error)
{
    ChemfilesJob *job = &chemfiles->job;
    LineReader *input = chemfiles->base.input;
    if (job->format->lacks_places && !chemfiles->base.is_topology) {
        error_input(error, "%s has no positions: name a trajectory after it", job->format->title);
        error_locate(error, input->name, 0);
        return READ_FAILED;
    }
    job->growing = input_state(input->input)->follows &= !job->format->has_atoms;
    job->bytes = job->format->is_text ? 0 : size_of_file(job->path);
    const ReadResult result = job->format->is_text ? read_text(chemfiles, error) : READ_OK;
    if (result != READ_OK || (job->bytes == 0 && !job->growing)) {
        return result == READ_OK ? READ_END : result;
    }
    const bool started = worker_start(&chemfiles->worker, "chemfiles", chemfiles_serve, job, error);
    buffer_release(&job->text);
    chemfiles->owed = false;
    return started ? READ_OK : READ_FAILED;
}

static ReadResult fetch(ChemfilesReader *chemfiles, DataFrame *frame, Error *error)
{
    Reader *reader = &chemfiles->base;
    Worker *worker = &chemfiles->worker;
    ReadResult result = worker->process ? READ_OK : start_worker(chemfiles, error);
    if (result != READ_OK) {
        return result;
    }
    if (chemfiles->owed) {
        result = frame_receive(worker, reader, NULL, &chemfiles->head, error);
    }
    if (result == READ_OK) {
        worker_request(worker, chemfiles->next);
        result = frame_receive(worker, reader, frame, &chemfiles->head, error);
    }
    chemfiles->owed = result == READ_PENDING;
    if (result == READ_FAILED) {
        if (chemfiles->next > 0 && error->kind == ERROR_INPUT) {
            const Error cause = *error;
            error_input(error, "frame %llu: %.900s", (unsigned long long)chemfiles->next,
                        cause.message);
        }
        error_locate(error, reader->input->name, 0);
    }
    return result == READ_OK && chemfiles->next >= chemfiles->head.frame_count ? READ_END : result;
}

/* READ_OK once the file has grown. A skim looks only once. */
static ReadResult await_growth(ChemfilesReader *chemfiles)
{
    InputState *state = input_state(chemfiles->base.input->input);
    uint64_t size;
    while ((size = size_of_file(chemfiles->job.path)) == chemfiles->job.bytes) {
        state->starved = true;
        if (clock_seconds() >= chemfiles->base.input->deadline || state->interrupted) {
            return READ_PENDING;
        }
        clock_sleep_until(clock_seconds() + NAP_SECONDS);
    }
    state->starved = false;
    if (size < chemfiles->job.bytes) {
        state->fate = FILE_REWRITTEN;
        return READ_END;
    }
    worker_stop(&chemfiles->worker);
    return READ_OK;
}

static ReadResult next_frame(Reader *reader, DataFrame *frame, Error *error)
{
    ChemfilesReader *chemfiles = (ChemfilesReader *)reader;
    for (;;) {
        const bool counted = chemfiles->worker.process && !chemfiles->owed;
        ReadResult result = counted && chemfiles->next >= chemfiles->head.frame_count ? READ_END
                            : counted && reader->skimming && chemfiles->next > 0
                                ? READ_OK
                                : fetch(chemfiles, frame, error);
        chemfiles->next += result == READ_OK;
        if (result != READ_END || !chemfiles->job.growing ||
            (result = await_growth(chemfiles)) != READ_OK) {
            return result;
        }
    }
}

static InputMark tell(const Reader *reader)
{
    return (InputMark){.offset = ((const ChemfilesReader *)reader)->next};
}

static double length(const Reader *reader)
{
    return (double)((const ChemfilesReader *)reader)->head.frame_count;
}

static void seek(Reader *reader, InputMark mark)
{
    ((ChemfilesReader *)reader)->next = mark.offset;
}

static void close_file(Reader *reader)
{
    worker_stop(&((ChemfilesReader *)reader)->worker);
    buffer_release(&((ChemfilesReader *)reader)->job.text);
}

const ReaderType chemfiles_reader = {.size = sizeof(ChemfilesReader),
                                     .extensions = POSITION_ENDINGS MOLECULE_ENDINGS,
                                     .probe = probe,
                                     .open = open_file,
                                     .next_frame = next_frame,
                                     .tell = tell,
                                     .length = length,
                                     .seek = seek,
                                     .close = close_file};
