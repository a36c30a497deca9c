/* Finding the bonds of the first frame of a large trajectory, beside those of a small one. */
#include <stdio.h>

#include "io/trajectory/trajectory.h"
#include "measure.h"
#include "models/replay/molecules/chemistry.h"
#include "models/scene_load.h"

enum {
    ROUNDS = 9
};

typedef struct Subject {
    Scene *scene;
    const DataFrame *frame;
    Chemistry chemistry;
    Bonds bonds;
    double least_ms;
} Subject;

static void open_subject(Subject *subject, const char *path)
{
    Error error;
    subject->scene = scene_load(&(SceneRequest){.source = path}, &error);
    if (!subject->scene) {
        measure_fail(&error);
    }
    subject->frame = trajectory_frame(subject->scene->data->recording);
    subject->least_ms = INFINITY;
    measure_require(chemistry_judge(&subject->chemistry, &subject->bonds, subject->frame) ||
                        error_no_memory(&error),
                    &error);
}

/* Each round takes in as many atoms, so that both subjects meet as much of the machine's noise. */
static void find_bonds(Subject *subject, size_t atoms)
{
    Error error;
    const size_t runs = max_size(atoms / subject->frame->count, 1);
    const double start = measure_cpu_ms();
    for (size_t run = 0; run < runs; run++) {
        measure_require((bonds_begin(&subject->bonds, subject->frame) &&
                         bonds_find(&subject->bonds, subject->frame, &subject->chemistry.rule)) ||
                            error_no_memory(&error),
                        &error);
    }
    subject->least_ms = min_double((measure_cpu_ms() - start) / (double)runs, subject->least_ms);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s LARGE SMALL\n", argv[0]);
        return 2;
    }
    Subject subjects[2] = {{0}};
    open_subject(&subjects[0], argv[1]);
    open_subject(&subjects[1], argv[2]);
    for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        find_bonds(&subjects[turn % 2], subjects[0].frame->count);
    }
    measure_print_row("atoms-bonds", "a tenth of the atoms", subjects[0].least_ms,
                      subjects[1].least_ms);
    fprintf(stderr, "atoms: %zu bonds take %.1f times as long to find as %zu\n",
            subjects[0].bonds.list.count, subjects[0].least_ms / subjects[1].least_ms,
            subjects[1].bonds.list.count);
    for (int i = 0; i < 2; i++) {
        bonds_release(&subjects[i].bonds);
        scene_destroy(subjects[i].scene);
    }
    return 0;
}
