#include "scene/gravity_auto.h"

bool gravity_auto_resolve(Draft *draft, Error *error)
{
    (void)error;
    if (draft_key(draft, "gravity.G")->automatic) {
        draft->scene->gravity.constant = 1.0;
    }
    if (draft_key(draft, "time.dt")->automatic) {
        draft->scene->time.dt = 0.01;
    }
    if (draft_key(draft, "time.substeps")->automatic) {
        draft->scene->time.substeps = 1;
    }
    return true;
}
