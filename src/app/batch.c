#include "app/batch.h"

#include <stdlib.h>

#include "app/files/clobber.h"
#include "app/files/sink.h"
#include "app/producer.h"
#include "app/progress.h"
#include "app/stats.h"
#include "app/viewer.h"
#include "base/bounds.h"
#include "base/clock.h"
#include "io/trajectory/trajectory.h"

enum {
    BATCH_SEED = 1,
    RECORDS_PER_PART = 4096,
};

typedef struct Batch {
    const Options *options;
    const Plan *plan;
    Scene *scene;
    Compute compute;
    bool input_is_open_ended; /* It is followed, or comes down a pipe. */

    Output *output;
    ImageSpec spec;
    Driver driver;
    uint64_t first_frame;
    uint64_t skipped_ticks;
    Renderer *renderer; /* NULL when the format takes records. */
    Encoded encoded;
    Sink sink;
    Stats *stats;
    Producer *producer;
    Progress progress;

    uint64_t written;
    double first_write_time;
} Batch;

static bool open_output(Batch *batch, Error *error)
{
    const Plan *plan = batch->plan;
    OutputConfig config = {
        .compute = batch->compute,
        .fps = plan->fps,
        .single_frame = plan->frames == 1 || plan->sequence.pattern,
        .use_libsixel = batch->scene->sixel_encoder != SIXEL_ENCODER_LIVE,
        .traits = plan->traits,
        .cast_format = plan->cast_format,
    };
    config.traits.glyphs = viewer_glyphs(batch->scene->symbols, plan->traits.glyphs);
    output_close(batch->output);
    batch->output = output_open(plan->format, &config, error);
    if (!batch->output) {
        return false;
    }
    batch->spec = output_wanted(batch->output, plan->area);
    if (batch->spec.width > MAX_IMAGE_SIDE || batch->spec.height > MAX_IMAGE_SIDE) {
        return error_input(error, "--size: %dx%d cells take %dx%d pixels; the limit is %dx%d",
                           plan->area.width, plan->area.height, batch->spec.width,
                           batch->spec.height, MAX_IMAGE_SIDE, MAX_IMAGE_SIDE);
    }
    return true;
}

static bool open_file(Batch *batch, Error *error)
{
    const Plan *plan = batch->plan;
    if (!plan->sequence.pattern) {
        return sink_open(&batch->sink, plan->path, error);
    }
    char name[PATH_MAX];
    sequence_name(&plan->sequence, batch->first_frame + batch->written, name);
    return path_spares_inputs(name, batch->scene, error) &&
           path_spares_stats(name, batch->options->stats_path, error) &&
           sink_open(&batch->sink, name, error);
}

static bool open_sink(Batch *batch, Error *error)
{
    const Plan *plan = batch->plan;
    const Film film = {.codec = plan->format->codec,
                       .fps = plan->fps,
                       .frames = plan->sequence.pattern ? 1 : plan->frames,
                       .area = plan->area,
                       .threads = pool_threads(batch->compute.pool)};
    return open_file(batch, error) &&
           (film.codec == CODEC_NONE || sink_compress(&batch->sink, &film, error));
}

static bool start_driver(Batch *batch, Error *error)
{
    const ModelConfig config = {
        .compute = batch->compute,
        .seed = batch->options->seed_given ? batch->options->seed : BATCH_SEED,
        .aspect = image_spec_aspect(&batch->spec),
        .measured = batch->options->stats_path != NULL,
    };
    bool started =
        driver_start(&batch->driver, batch->options, batch->scene, config, batch->plan->fps, error);
    /* A file's name may hold the frame's number. */
    while (started && batch->driver.seeks_last) {
        started = driver_tick(&batch->driver, error);
    }
    batch->first_frame = batch->driver.frame;
    batch->skipped_ticks = batch->driver.goal;
    if (!tour_is_on(&batch->driver.tour)) {
        scene_shed_table(batch->scene);
    }
    return started;
}

/* Whatever can refuse the input comes before whatever touches a file. */
static bool start(Batch *batch, Error *error)
{
    const Options *options = batch->options;
    const bool draws = batch->plan->format->medium != MEDIUM_RECORDS;
    if (!open_output(batch, error) || !start_driver(batch, error) || !open_sink(batch, error)) {
        return false;
    }
    if (draws && !(batch->renderer = renderer_create(batch->compute, error))) {
        return false;
    }
    if (options->stats_path && !(batch->stats = stats_open(options->stats_path, error))) {
        return false;
    }
    batch->input_is_open_ended =
        options->scene.follow || (batch->scene->data->recording &&
                                  !trajectory_state(batch->scene->data->recording).seekable);
    batch->progress =
        progress_begin(!batch->plan->path && batch->plan->format->medium != MEDIUM_NOTHING);
    const ProducerConfig config = {
        .driver = &batch->driver,
        .parts =
            (draws ? SNAPSHOT_PICTURE : SNAPSHOT_RECORDS) | (batch->stats ? SNAPSHOT_MEASURES : 0),
        .frames = batch->plan->frames,
        .threaded = pool_threads(batch->compute.pool) > 1,
    };
    batch->producer = producer_start(&config, error);
    return batch->producer != NULL;
}

static const Image *draw(Batch *batch, const PublishedFrame *frame, Error *error)
{
    Viewer viewer = {.aspect = image_spec_aspect(&batch->spec), .traits = &batch->plan->traits};
    viewer_direct(&viewer, &frame->direction, &frame->snapshot);
    const RenderRequest request = viewer_request(&viewer, &frame->snapshot, batch->spec);
    return renderer_draw(batch->renderer, &request, error);
}

static void keep_to_the_clock(Batch *batch)
{
    if (batch->written == 0) {
        batch->first_write_time = clock_seconds();
    }
    clock_sleep_until(batch->first_write_time + (double)batch->written / batch->plan->fps);
}

/* Encodes and writes a frame, or some of its records. */
static bool send_part(Batch *batch, const OutputFrame *frame, FrameCost *cost, Error *error)
{
    const double started = clock_seconds();
    buffer_clear(&batch->encoded.bytes);
    if (!output_present(batch->output, frame, &batch->encoded, error)) {
        return false;
    }
    cost->encode_seconds += clock_seconds() - started;
    cost->bytes += batch->encoded.bytes.length;
    if (batch->options->realtime) {
        keep_to_the_clock(batch);
    }
    if (batch->plan->terminal) {
        return terminal_print(batch->plan->terminal, &batch->encoded.bytes, error);
    }
    if ((!batch->sink.open && !open_sink(batch, error)) ||
        !sink_write(&batch->sink, &batch->encoded.bytes, error)) {
        return false;
    }
    if (batch->sink.reader_left) {
        progress_end(&batch->progress);
        if (!sinks_settle(true, error)) {
            return false;
        }
        _Exit(EXIT_SUCCESS); /* Not waiting for a tick that may take minutes. */
    }
    return true;
}

/* As text, a frame's records would take more memory than all the rest, so they go in parts. */
static bool send_frame(Batch *batch, OutputFrame frame, FrameCost *cost, Error *error)
{
    Snapshot part = *frame.snapshot;
    frame.snapshot = &part;
    for (size_t left = part.records.count; left > RECORDS_PER_PART; left -= RECORDS_PER_PART) {
        part.records.count = RECORDS_PER_PART;
        if (!send_part(batch, &frame, cost, error)) {
            return false;
        }
        part.records.items += RECORDS_PER_PART;
        part.records.count = left - RECORDS_PER_PART;
        if (part.extra_count > 0) {
            part.extras.items += RECORDS_PER_PART * part.extra_count;
        }
        if (part.extra_texts.count > 0) {
            part.extra_texts.items += RECORDS_PER_PART * part.extra_count;
        }
    }
    return send_part(batch, &frame, cost, error);
}

static bool finish_file(Batch *batch, Error *error)
{
    Sink *sink = &batch->sink;
    Buffer *ending = &batch->encoded.bytes;
    if (!sink->open) {
        return true;
    }
    buffer_clear(ending);
    if (batch->plan->format->finish && sink->length > 0) {
        batch->plan->format->finish(batch->output, ending);
    }
    if (sink->compressed) {
        progress_note(&batch->progress, "ffmpeg is finishing");
    }
    return sink_write(sink, ending, error) && sink_close(sink, error) &&
           sink_checkpoint(sink, error);
}

static bool finish_frame(Batch *batch, Error *error)
{
    const Plan *plan = batch->plan;
    batch->written++;
    if (plan->sequence.pattern) {
        /* Each file of a sequence stands alone, header and all. */
        return finish_file(batch, error) && open_output(batch, error);
    }
    /* The start of a film is worth keeping if the run is cut short. Half a table would mislead,
     * unless it is all that there was to read. */
    return (plan->format->medium == MEDIUM_RECORDS && !batch->input_is_open_ended) ||
           sink_checkpoint(&batch->sink, error);
}

static bool play_frame(Batch *batch, const PublishedFrame *published, Error *error)
{
    OutputFrame frame = {.number = batch->first_frame + batch->written,
                         .snapshot = &published->snapshot};
    const double started = clock_seconds();
    if (batch->renderer && !(frame.image = draw(batch, published, error))) {
        return false;
    }
    FrameCost cost = {.sim_seconds = published->sim_seconds,
                      .render_seconds = clock_seconds() - started};
    const Snapshot measured = published_frame_measured(published);
    return send_frame(batch, frame, &cost, error) && finish_frame(batch, error) &&
           stats_write(batch->stats, frame.number, &measured, cost, error);
}

static void show_progress(Batch *batch)
{
    const uint64_t ticks = producer_ticks(batch->producer);
    if (batch->written == 0 && ticks < batch->skipped_ticks) {
        progress_update(&batch->progress, "skipping, tick", ticks, batch->skipped_ticks);
    } else {
        progress_update(&batch->progress, "frame", batch->written, batch->plan->frames);
    }
}

static bool play(Batch *batch, Error *error)
{
    for (;;) {
        const PublishedFrame *published = NULL;
        switch (producer_next(batch->producer, &published, error)) {
        case PRODUCTION_READY:
            if (!play_frame(batch, published, error)) {
                return false;
            }
            break;
        case PRODUCTION_PENDING:
            break;
        case PRODUCTION_ENDED:
            return finish_file(batch, error);
        case PRODUCTION_FAILED: /* The frames so far are all that there will be, in a table too. */
            finish_file(batch, &(Error){0});
            return false;
        }
        show_progress(batch);
    }
}

bool batch_run(const Options *options, const Plan *plan, Scene *scene, Compute compute,
               Error *error)
{
    Batch batch = {.options = options, .plan = plan, .scene = scene, .compute = compute};
    bool played = start(&batch, error) && play(&batch, error);

    Error later_error;
    played &= stats_close(batch.stats, played ? error : &later_error);
    sink_close(&batch.sink, &later_error);
    played = sinks_settle(played, error);
    progress_end(&batch.progress);
    producer_stop(batch.producer);
    buffer_release(&batch.encoded.bytes);
    renderer_destroy(batch.renderer);
    driver_release(&batch.driver);
    output_close(batch.output);
    return played;
}
