/* A pass draws one kind of thing. docs/rendering.md says how to add one. */
#ifndef GRAVITTY_RENDER_PASS_H
#define GRAVITTY_RENDER_PASS_H

#include "render/tile.h"

typedef struct Pass {
    /* The renderer keeps this much for the pass, zeroed at first, and hands it to each call. */
    size_t state_bytes;

    /* Once a frame: project and bin. It may use the pool. False when memory is short. */
    bool (*prepare)(void *state, const Frame *frame);

    /* Once for each tile, on any thread. */
    void (*draw)(const void *state, const Frame *frame, Tile *tile);

    void (*release)(void *state);
} Pass;

/* In the order of drawing: solids, then what is translucent, then what lies on top. Sticks come
 * first, as a ball's soft rim would otherwise show what is behind its stick. */
/* clang-format off */
#define FOR_EACH_PASS(row) \
    row(stick_pass)        \
    row(sphere_pass)       \
    row(mesh_pass)         \
    row(liquid_pass)       \
    row(globe_pass)        \
    row(mark_pass)         \
    row(stick_line_pass)   \
    row(grid_pass)         \
    row(trail_pass)        \
    row(wire_pass)         \
    row(haze_pass)         \
    row(sprite_pass)       \
    row(sky_pass)          \
    row(arrow_pass)        \
    row(label_pass)
/* clang-format on */

#define DECLARE_PASS(name) extern const Pass name;
FOR_EACH_PASS(DECLARE_PASS)

#endif
