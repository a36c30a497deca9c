#include "io/binary/chemfiles_worker.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "base/vector.h"
#include "io/binary/chemfiles_atoms.h"
#include "io/binary/frame_stream.h"

/* What chemfiles may need: the memory with a little to spare, and the time for a slow machine. */
#define BYTES_PER_ATOM 200.0
#define SECONDS_PER_ATOM 3e-6
#define MAPPED_BYTES_PER_SECOND 100e6
#define BYTES_PER_NAMED_BYTE 24.0
#define NAMED_BYTES_PER_SECOND 1e6

#define BYTES_PER_POSITION 12

/* The PDB gives a cell of 1 angstrom to a structure that is no crystal. */
#define SMALLEST_CELL 1.0

typedef struct Session {
    const ChemfilesJob *job;
    const Chemfiles *api;
    FrameIndex index;
    ChflTrajectory *trajectory;
    ChflFrame *frame;
    uint64_t number; /* Of that frame. */
    double (*positions)[3];
    uint64_t count;
    bool centered; /* The box lies round the origin. */
} Session;

/* It maps a binary file, and what it has read of that counts as its memory. */
static void allow_work(const Session *session)
{
    const double bytes = (double)session->job->bytes;
    const double atoms = session->job->format->indexer
                             ? (double)session->index.atom_count
                             : min_double(bytes / BYTES_PER_POSITION, MAX_BODIES);
    if (session->job->format->has_atoms) {
        worker_allow(bytes / NAMED_BYTES_PER_SECOND, bytes * BYTES_PER_NAMED_BYTE);
    } else {
        worker_allow(atoms * SECONDS_PER_ATOM + bytes / MAPPED_BYTES_PER_SECOND,
                     atoms * BYTES_PER_ATOM + bytes);
    }
}

static bool refuse(const Session *session, Error *error)
{
    const char *cause = session->api->chfl_last_error();
    if (strstr(cause, "bad_alloc") || strstr(cause, "vector::") || strstr(cause, "basic_string")) {
        cause = "a count or a length in it cannot be right";
    } else if (strstr(cause, "unable to read version")) {
        cause = "it is of a later GROMACS than chemfiles knows; give the run's GRO file";
    } else if (strstr(cause, "not enough lines") || strstr(cause, "SDF: ''")) {
        cause = "it ends within a molecule: it is cut short, or a count is too large";
    } else if (strstr(cause, "out of bounds") && !session->job->format->has_atoms) {
        return error_input(error, "the file is cut short, or its header is damaged");
    }
    return error_input(error, "it cannot be read as %s: %.200s", session->job->format->title,
                       cause);
}

static bool read_frame(Session *session, uint64_t number, Error *error)
{
    const Chemfiles *api = session->api;
    if (session->frame && session->number == number) {
        return true;
    }
    if (session->frame) {
        api->chfl_free(session->frame);
    }
    allow_work(session);
    session->frame = api->chfl_frame();
    session->number = UINT64_MAX;
    if (api->chfl_trajectory_read_step(
            session->trajectory, frame_index_step(&session->index, number), session->frame) != 0 ||
        api->chfl_frame_positions(session->frame, &session->positions, &session->count) != 0) {
        return refuse(session, error);
    }
    session->number = number;
    return session->count <= MAX_BODIES ||
           error_input(error, "%" PRIu64 " atoms are past the limit of %d bodies", session->count,
                       MAX_BODIES);
}

static SimulationBox box_of_frame(const Session *session)
{
    double columns[3][3] = {0};
    const ChflCell *cell = session->api->chfl_cell_from_frame(session->frame);
    session->api->chfl_cell_matrix(cell, columns);
    session->api->chfl_free(cell);
    SimulationBox box = {.unplaced = !session->job->format->has_atoms};
    for (size_t edge = 0; edge < 3; edge++) {
        for (size_t axis = 0; axis < 3; axis++) {
            box.edges[edge][axis] = columns[axis][edge];
            box.origin[axis] -= session->centered ? columns[axis][edge] / 2.0 : 0.0;
        }
        box.present |= !(vector_length(vector_of(box.edges[edge])) <= SMALLEST_CELL);
    }
    return box;
}

/* These formats give the box's size and not its place. GROMACS and Amber put a corner at the
 * origin, and CHARMM and NAMD its centre, which the atoms show by lying on all sides of that. */
static bool lies_round_origin(const Session *session)
{
    const SimulationBox box = box_of_frame(session);
    bool round = box.present && box.unplaced && session->count > 0;
    for (size_t axis = 0; round && axis < 3; axis++) {
        double sum = 0.0;
        for (size_t i = 0; i < session->count; i++) {
            sum += session->positions[i][axis];
        }
        const double middle = (box.edges[0][axis] + box.edges[1][axis] + box.edges[2][axis]) / 2.0;
        round = fabs(sum / (double)session->count) < fabs(middle) / 4.0;
    }
    return round;
}

static bool index_file(Session *session, Error *error)
{
    const ChemfilesJob *job = session->job;
    FILE *file = fopen(job->path, "rb");
    if (!file) {
        return error_input(error, "%s", strerror(errno));
    }
    worker_allow((double)job->bytes / MAPPED_BYTES_PER_SECOND, 0.0);
    const bool indexed = job->format->indexer(file, job->bytes, &session->index, error);
    fclose(file);
    return indexed;
}

static bool open_trajectory(Session *session, Error *error)
{
    const ChemfilesJob *job = session->job;
    const Chemfiles *api = session->api;
    FrameIndex *index = &session->index;
    allow_work(session);
    session->trajectory = job->format->is_text
                              ? api->chfl_trajectory_memory_reader((const char *)job->text.bytes,
                                                                   job->bytes, job->format->name)
                              : api->chfl_trajectory_with_format(job->path, 'r', job->format->name);
    if (!session->trajectory ||
        (!job->format->indexer &&
         api->chfl_trajectory_nsteps(session->trajectory, &index->frame_count) != 0)) {
        return refuse(session, error);
    }
    /* A NetCDF file counts its frames in its header, so a cut shows when the last is read. */
    if (job->format->indexer || job->format->has_atoms || index->frame_count == 0 ||
        read_frame(session, index->frame_count - 1, error)) {
        return true;
    }
    index->frame_count--;
    return job->growing;
}

static bool open_session(Session *session, Error *error)
{
    const FrameIndex *index = &session->index;
    const bool indexed = session->job->format->indexer != NULL;
    if (indexed && !index_file(session, error)) {
        return false;
    }
    if (index->cut && !session->job->growing) {
        return error_input(error,
                           "the file is cut short, after %" PRIu64 " whole frames; --follow plays "
                           "those, and waits for more",
                           index->frame_count);
    }
    if ((!indexed || index->frame_count > 0) && !open_trajectory(session, error)) {
        return false;
    }
    if (index->frame_count == 0) {
        return index->placeless.count == 0 || session->job->growing ||
               error_input(error, "it has velocities or forces, but no positions");
    }
    const bool whole = read_frame(session, 0, error);
    session->centered = whole && lies_round_origin(session);
    return whole;
}

static double time_of_frame(const Session *session)
{
    double time = NAN;
    const ChflProperty *property = session->api->chfl_frame_get_property(session->frame, "time");
    if (property) {
        session->api->chfl_property_get_double(property, &time);
        session->api->chfl_free(property);
    }
    return time;
}

static void send_vectors(size_t column, double (*vectors)[3], size_t count)
{
    for (size_t axis = 0; axis < 3 && count > 0; axis++) {
        frame_send_numbers((Run){.column = column + axis, .count = count}, &vectors[0][axis], 3);
    }
}

static bool send_frame(Session *session, uint64_t number, Error *error)
{
    const Chemfiles *api = session->api;
    const ChemfilesFormat *format = session->job->format;
    FrameHead head = {.frame_count = session->index.frame_count, .time = NAN};
    if (number >= head.frame_count) {
        frame_send_head(&head);
        return true;
    }
    if (!read_frame(session, number, error)) {
        return false;
    }
    allow_work(session);
    head.row_count = session->count;
    head.time = time_of_frame(session);
    head.box = box_of_frame(session);
    head.bonds_incomplete = format->has_atoms && !format->lists_all_bonds;
    frame_send_head(&head);
    send_vectors(COLUMN_X, session->positions, (size_t)session->count);

    bool moves = false;
    double(*velocities)[3];
    uint64_t count;
    if (api->chfl_frame_has_velocities(session->frame, &moves) == 0 && moves &&
        api->chfl_frame_velocities(session->frame, &velocities, &count) == 0) {
        send_vectors(COLUMN_VX, velocities, (size_t)count);
    }
    return !format->has_atoms ||
           chemfiles_send_atoms(api, session->frame, (size_t)session->count, !format->is_text,
                                head.frame_count > 1, error);
}

void chemfiles_serve(const void *job)
{
    Session session = {.job = job, .api = &((const ChemfilesJob *)job)->api};
    Error error;
    bool whole = open_session(&session, &error);
    do {
        whole = whole && send_frame(&session, worker_next_request(), &error);
        frame_send_end(whole, &error);
    } while (whole);
    free(session.index.placeless.items);
}
