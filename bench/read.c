/* Usage: read CASE FILE
 * Reads every frame of a trajectory beside chemfiles. The sums of the coordinates must agree. */
#include <chemfiles.h>
#include <math.h>

#include "io/trajectory/trajectory.h"
#include "measure.h"
#include "models/scene_load.h"

enum {
    ROUNDS = 3
};

typedef struct Reading {
    const char *path;
    double sum;
} Reading;

static void read_ours(void *context)
{
    Reading *reading = context;
    Error error;
    Scene *scene = scene_load(&(SceneRequest){.source = reading->path}, &error);
    if (!scene || !(scene->data->recording || error_input(&error, "no trajectory"))) {
        measure_fail(&error);
    }
    reading->sum = 0.0;
    ReadResult result = READ_OK;
    while (result == READ_OK) {
        const DataFrame *frame = trajectory_frame(scene->data->recording);
        const Column *of = frame->columns;
        for (size_t i = 0; i < frame->count; i++) {
            reading->sum +=
                of[COLUMN_X].values[i] + of[COLUMN_Y].values[i] + of[COLUMN_Z].values[i];
        }
        trajectory_aim(scene->data->recording, frame->number + 1);
        result = trajectory_advance(scene->data->recording, INFINITY, &error);
    }
    measure_require(result == READ_END, &error);
    scene_destroy(scene);
}

static void require_chemfiles(chfl_status status)
{
    Error error;
    measure_require(status == CHFL_SUCCESS || error_runtime(&error, "%s", chfl_last_error()),
                    &error);
}

static void read_chemfiles(void *context)
{
    Reading *reading = context;
    CHFL_TRAJECTORY *trajectory = chfl_trajectory_open(reading->path, 'r');
    CHFL_FRAME *frame = chfl_frame();
    uint64_t steps = 0;
    require_chemfiles(chfl_trajectory_nsteps(trajectory, &steps));
    reading->sum = 0.0;
    for (uint64_t step = 0; step < steps; step++) {
        chfl_vector3d *positions = NULL;
        uint64_t count = 0;
        require_chemfiles(chfl_trajectory_read(trajectory, frame));
        require_chemfiles(chfl_frame_positions(frame, &positions, &count));
        for (uint64_t i = 0; i < count; i++) {
            reading->sum += positions[i][0] + positions[i][1] + positions[i][2];
        }
    }
    chfl_free(frame);
    chfl_trajectory_close(trajectory);
}

int main(int argc, char **argv)
{
    Error error;
    measure_require(argc == 3 || error_input(&error, "usage: read CASE FILE"), &error);
    Reading ours = {.path = argv[2]};
    Reading peer = ours;
    measure_pair(argv[1], "chemfiles", (Contender){read_ours, &ours},
                 (Contender){read_chemfiles, &peer}, ROUNDS);
    measure_require(fabs(ours.sum / peer.sum - 1.0) < 1e-9 ||
                        error_runtime(&error, "the sums are %.17g and %.17g", ours.sum, peer.sum),
                    &error);
    return 0;
}
