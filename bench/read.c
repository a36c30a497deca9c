/* Reads every frame of a trajectory, and prints the sum of its coordinates. */
#include <math.h>
#include <stdio.h>

#include "io/trajectory/trajectory.h"
#include "measure.h"
#include "models/scene_load.h"

int main(int argc, char **argv)
{
    Error error;
    Scene *scene = scene_load(&(SceneRequest){.source = argv[argc - 1]}, &error);
    measure_require(scene && (scene->data->recording || error_input(&error, "no trajectory")),
                    &error);
    double sum = 0.0;
    ReadResult result = READ_OK;
    while (scene && result == READ_OK) {
        const DataFrame *frame = trajectory_frame(scene->data->recording);
        for (size_t i = 0; i < frame->count; i++) {
            const Column *of = frame->columns;
            sum += of[COLUMN_X].values[i] + of[COLUMN_Y].values[i] + of[COLUMN_Z].values[i];
        }
        trajectory_aim(scene->data->recording, frame->number + 1);
        result = trajectory_advance(scene->data->recording, INFINITY, &error);
    }
    measure_require(result == READ_END, &error);
    printf("%g\n", sum);
    scene_destroy(scene);
    return 0;
}
