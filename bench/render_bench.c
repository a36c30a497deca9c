/* Usage: render_bench peer | threads | picture
 * Times the renderer against llvmpipe on one thread each, or on two threads against one; or
 * writes our frame above llvmpipe's as a PAM, to see that both do the same work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench_scene.h"
#include "measure.h"
#include "mesa_peer.h"

enum {
    ROUNDS = 41
};

/* Draws the scene's frames in turn, with our renderer or else with Mesa. */
typedef struct Painter {
    Pool *pool;
    Renderer *renderer;
    MesaPeer *mesa;
    Snapshot snapshot;
    uint64_t frame;
    const Pixel *pixels;
} Painter;

static Painter our_painter(size_t threads)
{
    Error error;
    Pool *pool = pool_create(threads, &error);
    measure_require(pool != NULL, &error);
    Renderer *renderer = renderer_create((Compute){pool, simd_best_level()}, &error);
    measure_require(renderer != NULL, &error);
    return (Painter){.pool = pool, .renderer = renderer};
}

static Painter mesa_painter(void)
{
    /* With 0, llvmpipe rasterizes in the calling thread; 1 would give it a second. */
    setenv("LP_NUM_THREADS", "0", 1);
    Error error;
    MesaPeer *mesa = mesa_peer_create(&error);
    measure_require(mesa != NULL, &error);
    return (Painter){.mesa = mesa};
}

static void painter_release(Painter *painter)
{
    if (painter->mesa) {
        mesa_peer_destroy(painter->mesa);
    } else {
        renderer_destroy(painter->renderer);
        pool_destroy(painter->pool);
    }
    snapshot_release(&painter->snapshot);
}

static void paint(void *context)
{
    Painter *painter = context;
    Error error;
    measure_require(
        bench_scene_frame(&painter->snapshot, painter->frame++) || error_no_memory(&error), &error);
    const RenderRequest request = bench_scene_request(
        &painter->snapshot, (ImageSpec){.width = BENCH_WIDTH, .height = BENCH_HEIGHT});
    if (painter->mesa) {
        painter->pixels = mesa_peer_draw(painter->mesa, &request);
        return;
    }
    const Image *image = renderer_draw(painter->renderer, &request, &error);
    measure_require(image != NULL, &error);
    painter->pixels = image ? image->pixels : NULL;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "peer";
    const bool threads = strcmp(mode, "threads") == 0;
    Painter ours = our_painter(threads ? 2 : 1);
    Painter other = threads ? our_painter(1) : mesa_painter();
    if (strcmp(mode, "picture") == 0) {
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
               BENCH_WIDTH, 2 * BENCH_HEIGHT);
        paint(&ours);
        paint(&other);
        fwrite(ours.pixels, sizeof(Pixel) * BENCH_WIDTH, BENCH_HEIGHT, stdout);
        fwrite(other.pixels, sizeof(Pixel) * BENCH_WIDTH, BENCH_HEIGHT, stdout);
    } else {
        measure_pair(threads ? "threads-render" : "render", threads ? "one thread" : "llvmpipe",
                     (Contender){paint, &ours}, (Contender){paint, &other}, ROUNDS);
    }
    painter_release(&ours);
    painter_release(&other);
    return 0;
}
