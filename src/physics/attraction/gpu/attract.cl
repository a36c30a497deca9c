/* The kernel of the GPU solver. It is built with Real, Real2 and Real4, NEWTON, TILE, MAX_PAIRS, and
 * CLOSEST as in laws.h, whose formulas it follows.
 *
 * Each work item sums the pulls on one body. A work group shares each tile of sources through local
 * memory. `places` holds x, y, z and mass, with massless bodies to fill the last tile. */

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

Real pull_of(Real square, Real radii, Real core)
{
    const Real per_distance = rsqrt(square + (NEWTON ? core * core : CLOSEST * CLOSEST));
    const Real gap = fmax(square * per_distance - radii + core, core);
    return NEWTON ? per_distance * per_distance * per_distance : per_distance / (gap * gap);
}

/* Pairs past the room are still counted, so that the host knows how much to make. */
void note_pair(uint2 pair, global uint2 *pairs, uint room, volatile global uint *found)
{
    if (*found <= MAX_PAIRS) {
        const uint place = atomic_inc(found);
        if (place < room) {
            pairs[place] = pair;
        }
    }
}

/* `reaches` holds each body's radius, and the same plus the most that rounding can have moved it.
 * A launch adds the sources from `sources.x` up to `sources.y` to the pulls of those before. */
kernel void attract(global const Real4 *places, global const Real2 *reaches, uint count, Real core,
             global Real4 *pulls, global uint2 *pairs, uint room, volatile global uint *found,
             uint2 sources)
{
    local Real4 tile_places[TILE];
    local Real2 tile_reaches[TILE];
    const uint body = get_global_id(0);
    const Real4 place = places[body];
    const Real2 reach = reaches[body];
    Real4 total = sources.x > 0 ? pulls[body] : (Real4)0;
    for (uint first = sources.x; first < sources.y; first += TILE) {
        barrier(CLK_LOCAL_MEM_FENCE);
        tile_places[get_local_id(0)] = places[first + get_local_id(0)];
        tile_reaches[get_local_id(0)] = reaches[first + get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        Real4 sum = 0;
        for (uint k = 0; k < TILE; k++) {
            const Real4 toward = (Real4)(tile_places[k].xyz - place.xyz, 0);
            const Real2 radii = tile_reaches[k] + reach;
            const Real square = dot(toward, toward);
            sum += toward * (tile_places[k].w * pull_of(square, radii.x, core));
            if (square <= radii.y * radii.y && radii.x > 0 && room > 0 &&
                first + k < body && body < count) {
                note_pair((uint2)(first + k, body), pairs, room, found);
            }
        }
        total += sum;
    }
    pulls[body] = total;
}
