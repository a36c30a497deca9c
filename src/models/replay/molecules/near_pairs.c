/* Atoms are sorted into the cell grid, and each is tried against those of the cells round it. A
 * trial reads only a site: four bytes that give a rough place and reach, in the grid's order. */
#include "models/replay/molecules/near_pairs.h"

#include <string.h>

enum {
    STEPS_PER_CELL = 32, /* A byte then spans four cells either way. */
    STEP_ERROR = 2,      /* More than rounding three coordinates down can add to a distance. */
    /* The last byte holds the reach, in pairs of steps, under the cell along a slanting line.
     * That tells most of the far atoms that share a bucket and have wrapped to the same bytes. */
    SITE_PARTS = 4,
    REACH_BITS = 3,
    REACH_MASK = (1 << REACH_BITS) - 1,
    BUCKET_BLOCKS = 64,
    BUCKETS_AT_ONCE = 6,
    MAX_NEARBY = 64,     /* A bit for each in a word. */
    TRIALS_AT_ONCE = 16, /* Whole vectors, and whole words of hits. */

    /* Limits for each atom, with some to spare in a small frame. Diamond has about 3 and 2. */
    MAX_CELL_MATES = 48,
    MAX_PAIRS = 16,
    SPARE_ATOMS = 1000,
};

static const Vector SLANT = {0.359, 0.479, 0.799}; /* Just under 1 long. */

/* Sites from round some cells, with each part in a row of its own so that trials vectorize. */
typedef struct Nearby {
    uint8_t parts[SITE_PARTS][MAX_NEARBY];
    uint32_t places[MAX_NEARBY];
    uint32_t rows[MAX_NEARBY];
    size_t count;
} Nearby;

typedef struct Search {
    Bonds *bonds;
    const DataFrame *frame;
    const BondRule *rule;
    double cell;
    bool failed;
    Nearby nearby;
} Search;

static inline uint32_t site_of(const Search *search, Vector position, double reach)
{
    const CellGrid *grid = &search->bonds->grid;
    const Vector steps = vector_scale(position, STEPS_PER_CELL);
    return (cell_grid_coordinate(grid, steps.x) & UINT8_MAX) |
           (cell_grid_coordinate(grid, steps.y) & UINT8_MAX) << 8 |
           (cell_grid_coordinate(grid, steps.z) & UINT8_MAX) << 16 |
           (uint32_t)min_size(cell_grid_coordinate(grid, 0.5 * reach * STEPS_PER_CELL), REACH_MASK)
               << 24 |
           cell_grid_coordinate(grid, vector_dot(position, SLANT)) << (24 + REACH_BITS);
}

static inline uint16_t square_apart(uint8_t one, uint8_t other)
{
    const uint8_t way = (uint8_t)(one - other);
    const uint8_t back = (uint8_t)(other - one);
    const uint8_t apart = way < back ? way : back;
    return (uint16_t)(apart * apart);
}

/* Bit 8 * (i % 8) + i / 8 is set if the site may reach the one at i. */
static inline uint64_t find_hits(const Nearby *nearby, uint32_t site)
{
    uint64_t hits = 0;
    for (size_t first = 0; first < nearby->count; first += TRIALS_AT_ONCE) {
        uint8_t trials[TRIALS_AT_ONCE];
#pragma GCC unroll 1
        for (size_t i = 0; i < TRIALS_AT_ONCE; i++) {
            const uint8_t reach = (uint8_t)(2 * ((nearby->parts[3][first + i] & REACH_MASK) +
                                                 (site >> 24 & REACH_MASK) + 2) +
                                            STEP_ERROR);
            const uint16_t square =
                (uint16_t)(square_apart(nearby->parts[0][first + i], (uint8_t)site) +
                           square_apart(nearby->parts[1][first + i], (uint8_t)(site >> 8)) +
                           square_apart(nearby->parts[2][first + i], (uint8_t)(site >> 16)));
            trials[i] = square <= (uint16_t)(reach * reach);
        }
        for (size_t i = 0; i < TRIALS_AT_ONCE; i += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, trials + i, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
            word = __builtin_bswap64(word);
#endif
            hits |= word << (first + i) / 8;
        }
    }
    return hits;
}

/* Pairs an atom with those nearby that it may reach, from this place in the grid's order on. */
static inline void try_nearby(Search *search, Bond pair, uint32_t site, uint32_t from)
{
    Bonds *bonds = search->bonds;
    const Nearby *nearby = &search->nearby;
    size_t count = bonds->list.count;
    if (!LIST_RESERVE(&bonds->list, count + MAX_NEARBY)) {
        search->failed = true;
        return;
    }
    for (uint64_t hits = find_hits(nearby, site); hits; hits &= hits - 1) {
        const size_t bit = (size_t)__builtin_ctzll(hits);
        const size_t i = bit % 8 * 8 + bit / 8;
        pair.second = nearby->rows[i];
        bonds->list.items[count] = pair;
        const uint32_t slant = (site >> 24 | REACH_MASK) - nearby->parts[3][i] + (1 << REACH_BITS);
        count +=
            (i < nearby->count) & (nearby->places[i] >= from) & ((uint8_t)slant < 3 << REACH_BITS);
    }
    bonds->list.count = count;
    bonds->crowded |= count > MAX_PAIRS * (search->frame->count + SPARE_ATOMS);
}

/* Takes as many sites from the runs as there is room for. False once there are none left.
 * After the sort, the grid's list of buckets holds the sites. */
static bool gather(Search *search, CellRun *runs, size_t run_count)
{
    const uint32_t *sites = search->bonds->grid.buckets.items;
    const uint32_t *rows = search->bonds->grid.order.items;
    Nearby *nearby = &search->nearby;
    size_t count = 0;
    for (size_t run = 0; run < run_count; run++) {
        uint32_t place = runs[run].begin;
        for (const uint32_t end = runs[run].end; place < end && count < MAX_NEARBY;
             place++, count++) {
            const uint32_t site = sites[place];
            for (unsigned part = 0; part < SITE_PARTS; part++) {
                nearby->parts[part][count] = (uint8_t)(site >> 8 * part);
            }
            nearby->places[count] = place;
            nearby->rows[count] = rows[place];
        }
        runs[run].begin = place;
    }
    nearby->count = count;
    return count > 0 && !search->bonds->crowded;
}

/* Lists the atoms by blocks of buckets, so that sorting them stays in the cache. The grid gets
 * their buckets, and the list of bonds, which is still empty, their rows and sites. */
static void deal_atoms(const Search *search)
{
    Bonds *bonds = search->bonds;
    const CellGrid *grid = &bonds->grid;
    const size_t count = search->frame->count;
    uint32_t *buckets = grid->order.items; /* By row. These two are idle until the sort. */
    uint32_t *sites = grid->starts.items;
    const int shift = __builtin_ctz((grid->bucket_mask + 1) / BUCKET_BLOCKS);
    uint32_t next[BUCKET_BLOCKS + 2] = {0};
    for (size_t row = 0; row < count; row++) {
        const Vector at = periodic_wrap(&bonds->box, frame_position(search->frame, row));
        const double reach = bond_reach(bonds, search->frame, search->rule, row);
        sites[row] = site_of(search, at, reach);
        buckets[row] =
            reach > 0.0 ? cell_grid_bucket(grid, at.x, at.y, at.z) : grid->bucket_mask + 1;
        next[(buckets[row] >> shift) + 1]++;
    }
    for (size_t block = 0; block < BUCKET_BLOCKS; block++) {
        next[block + 1] += next[block];
    }
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t place = next[buckets[row] >> shift]++;
        grid->buckets.items[place] = buckets[row];
        bonds->list.items[place] = bond_of(row, 0, sites[row]);
    }
}

/* The table has one more bucket, past its end for those that never bond. */
static bool sort_atoms(Search *search)
{
    Bonds *bonds = search->bonds;
    CellGrid *grid = &bonds->grid;
    const size_t count = search->frame->count;
    size_t table = 1;
    while (table < 2 * count) {
        table *= 2;
    }
    /* Room first, so that no list grows and leaves a hole. */
    if (!cell_grid_resize(grid, count, table + 1) || !LIST_RESERVE(&bonds->list, count) ||
        !cell_grid_begin(grid, count, 3, search->cell) ||
        !cell_grid_resize(grid, count, (size_t)grid->bucket_mask + 2)) {
        return false;
    }
    deal_atoms(search);
    cell_grid_sort(grid);
    for (size_t place = 0; place < count; place++) {
        const Bond atom = bonds->list.items[grid->order.items[place]];
        grid->order.items[place] = atom.first;
        grid->buckets.items[place] = atom.second;
    }
    uint64_t mates = 0;
    for (uint32_t bucket = 0; bucket <= grid->bucket_mask; bucket++) {
        const uint64_t held = grid->starts.items[bucket + 1] - grid->starts.items[bucket];
        mates += held * held;
    }
    bonds->crowded = mates > (uint64_t)MAX_CELL_MATES * (count + SPARE_ATOMS);
    return true;
}

/* A pair is found from the one that comes first in the grid's order. */
static void search_within(Search *search)
{
    const CellGrid *grid = &search->bonds->grid;
    const uint32_t table_end = grid->bucket_mask + 1;
    const uint32_t stride = (uint32_t)min_size(BUCKETS_AT_ONCE, grid->widest);
    for (uint32_t bucket = 0; bucket < table_end; bucket += stride) {
        const uint32_t width = (uint32_t)min_size(stride, table_end - bucket);
        const CellRun own = {grid->starts.items[bucket], grid->starts.items[bucket + width]};
        CellRun runs[MAX_CELL_RUNS];
        const size_t count =
            own.begin < own.end ? cell_grid_wide_runs(grid, bucket, width, runs) : 0;
        for (size_t run = 0; run < count; run++) {
            runs[run].begin = (uint32_t)max_size(runs[run].begin, own.begin + 1);
        }
        while (gather(search, runs, count)) {
            for (uint32_t place = own.begin; place < own.end; place++) {
                try_nearby(search, bond_of(grid->order.items[place], SAME_SIDE, 0),
                           grid->buckets.items[place], place + 1);
            }
        }
    }
}

/* A bit for each crossing that takes a position within the box to near its outside. Of two opposite
 * crossings only one is taken, so a bond is found from one end. */
static uint32_t crossings_near(const Search *search, Vector position)
{
    const PeriodicBox *box = &search->bonds->box;
    uint32_t crossings = 1U << SAME_SIDE;
    for (int edge = 0, stride = 1; edge < 3; edge++, stride *= 3) {
        const double depth = vector_dot(vector_subtract(position, box->origin), box->normals[edge]);
        if (vector_dot(box->normals[edge], box->normals[edge]) > 0.0) {
            crossings |= (depth < search->cell ? crossings << stride : 0) |
                         (depth > box->widths[edge] - search->cell ? crossings >> stride : 0);
        }
    }
    return crossings & ~0U << (SAME_SIDE + 1);
}

static void search_across(Search *search)
{
    const Bonds *bonds = search->bonds;
    for (uint32_t row = 0; row < search->frame->count; row++) {
        const Vector home = periodic_wrap(&bonds->box, frame_position(search->frame, row));
        const double reach = bond_reach(bonds, search->frame, search->rule, row);
        for (uint32_t left = reach > 0.0 ? crossings_near(search, home) : 0; left;
             left &= left - 1) {
            const int crossing = __builtin_ctz(left);
            const Vector at =
                vector_add(home, periodic_shift(&bonds->box, crossing_image(crossing)));
            CellRun runs[MAX_CELL_RUNS];
            const size_t count = cell_grid_runs(
                &bonds->grid, cell_grid_bucket(&bonds->grid, at.x, at.y, at.z), runs);
            while (gather(search, runs, count)) {
                try_nearby(search, bond_of(row, (uint32_t)crossing, 0), site_of(search, at, reach),
                           0);
            }
        }
    }
}

bool near_pairs_find(Bonds *bonds, const DataFrame *frame, const BondRule *rule, double longest)
{
    Search search = {.bonds = bonds, .frame = frame, .rule = rule, .cell = longest};
    if (!sort_atoms(&search)) {
        return false;
    }
    search_within(&search);
    if (bonds->box.periodic) {
        search_across(&search);
    }
    return !search.failed;
}
