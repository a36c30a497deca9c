#include "app/live/live.h"

bool live_run(const Options *options, const Scene *scene, Compute compute, Error *error)
{
    (void)options;
    (void)scene;
    (void)compute;
    return error_runtime(error, "live play is not built yet");
}

bool live_probe(const Options *options, Buffer *text, Error *error)
{
    (void)options;
    (void)text;
    return error_runtime(error, "the probe is not built yet");
}
