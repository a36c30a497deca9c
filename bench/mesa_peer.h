/* The benchmark scene drawn the usual OpenGL way, by Mesa's software rasterizer: instanced
 * meshes, a cube shadow map, a noise shader, line strips and a mip-chain bloom. */
#ifndef GRAVITTY_BENCH_MESA_PEER_H
#define GRAVITTY_BENCH_MESA_PEER_H

#include "render/renderer.h"

typedef struct MesaPeer MesaPeer;

MesaPeer *mesa_peer_create(Error *error);
void mesa_peer_destroy(MesaPeer *peer);

/* Takes a request of bench_scene.h. The pixels are the peer's, with rows from the top. */
const Pixel *mesa_peer_draw(MesaPeer *peer, const RenderRequest *request);

#endif
