/* Usage: render_bench [picture]
 * Times the renderer against llvmpipe, on one thread each; or writes our frame above llvmpipe's as
 * a PAM, to see that both do the same work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench_scene.h"
#include "measure.h"
#include "mesa_peer.h"

enum {
    ROUNDS = 41
};

typedef struct MesaPainter {
    MesaPeer *mesa;
    BenchPainter painter; /* With no renderer. */
} MesaPainter;

static void draw_with_mesa(void *context)
{
    MesaPainter *peer = context;
    const RenderRequest request = bench_painter_next(&peer->painter);
    peer->painter.pixels = mesa_peer_draw(peer->mesa, &request);
}

int main(int argc, char **argv)
{
    /* With 0, llvmpipe rasterizes in the calling thread; 1 would give it a second. */
    setenv("LP_NUM_THREADS", "0", 1);
    Error error;
    MesaPainter peer = {.mesa = mesa_peer_create(&error)};
    measure_require(peer.mesa != NULL, &error);
    Pool *pool = pool_create(1, &error);
    measure_require(pool != NULL, &error);
    BenchPainter ours = bench_painter_start((Compute){pool, simd_best_level()});

    if (argc > 1 && strcmp(argv[1], "picture") == 0) {
        printf("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
               BENCH_WIDTH, 2 * BENCH_HEIGHT);
        bench_painter_draw(&ours);
        draw_with_mesa(&peer);
        fwrite(ours.pixels, sizeof(Pixel) * BENCH_WIDTH, BENCH_HEIGHT, stdout);
        fwrite(peer.painter.pixels, sizeof(Pixel) * BENCH_WIDTH, BENCH_HEIGHT, stdout);
    } else {
        measure_pair("render", "llvmpipe", (Contender){bench_painter_draw, &ours},
                     (Contender){draw_with_mesa, &peer}, ROUNDS);
    }
    bench_painter_release(&ours);
    pool_destroy(pool);
    bench_painter_release(&peer.painter);
    mesa_peer_destroy(peer.mesa);
    return 0;
}
