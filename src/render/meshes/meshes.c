#include "render/pass.h"

static bool prepare(void *state, const Frame *frame)
{
    (void)state;
    (void)frame;
    return true;
}

static void draw(const void *state, const Frame *frame, Tile *tile)
{
    (void)state;
    (void)frame;
    (void)tile;
}

static void release(void *state)
{
    (void)state;
}

const Pass mesh_pass = {1, prepare, draw, release};
