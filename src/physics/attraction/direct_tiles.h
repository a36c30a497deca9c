/* The body of direct_single_kernel.c and direct_double_kernel.c. Each defines `Real`. */
#ifndef GRAVITTY_PHYSICS_ATTRACTION_DIRECT_TILES_H
#define GRAVITTY_PHYSICS_ATTRACTION_DIRECT_TILES_H

#include <string.h>

#include "base/memory.h"
#include "base/scalar.h"
#include "physics/attraction/direct_kernel.h"
#include "physics/attraction/kernel_loops.h"
#include "physics/attraction/laws.h"

/* Rows are taken two at a time, which halves the loads and stores of the columns. */
enum {
    ROWS = 2
};

/* Lanes past the last body have no mass. */
typedef struct Group {
    _Alignas(MEMORY_ALIGNMENT) Real x[DIRECT_GROUP];
    Real y[DIRECT_GROUP];
    Real z[DIRECT_GROUP];
    Real mass[DIRECT_GROUP];
    Real radius[DIRECT_GROUP];
} Group;

typedef struct GroupSums {
    _Alignas(MEMORY_ALIGNMENT) Real x[DIRECT_GROUP];
    Real y[DIRECT_GROUP];
    Real z[DIRECT_GROUP];
} GroupSums;

typedef struct Block {
    const Group *groups;
    size_t group_count;
    size_t first; /* Its first body. */
    size_t count;
} Block;

typedef struct Row {
    Real x, y, z, mass, radius;
} Row;

static void pack(const DirectSum *sum)
{
    const Bodies *bodies = sum->bodies;
    const double per_length = 1.0 / sum->units.length;
    const double per_mass = 1.0 / sum->units.mass;
    const double per_radius = sum->gravity->law == GRAVITY_SHIFTED ? per_length : 0.0;
    Group *group = sum->packed;
    for (size_t first = 0; first < bodies->count; first += DIRECT_GROUP, group++) {
        *group = (Group){0};
        for (size_t lane = 0; lane < min_size(DIRECT_GROUP, bodies->count - first); lane++) {
            const size_t i = first + lane;
            group->x[lane] = (Real)((bodies->position[0][i] - sum->units.origin.x) * per_length);
            group->y[lane] = (Real)((bodies->position[1][i] - sum->units.origin.y) * per_length);
            group->z[lane] = (Real)((bodies->position[2][i] - sum->units.origin.z) * per_length);
            group->mass[lane] = (Real)(bodies->mass[i] * per_mass);
            group->radius[lane] = (Real)(bodies->radius[i] * per_radius);
        }
    }
}

static Block block_at(const DirectSum *sum, size_t index)
{
    const size_t first = index * sum->block_size;
    const size_t count = min_size(sum->block_size, sum->bodies->count - first);
    return (Block){(const Group *)sum->packed + first / DIRECT_GROUP,
                   divide_up(count, DIRECT_GROUP), first, count};
}

static inline Row row_at(Block block, size_t index)
{
    const Group *group = &block.groups[index / DIRECT_GROUP];
    const size_t lane = index % DIRECT_GROUP;
    return (Row){group->x[lane], group->y[lane], group->z[lane], group->mass[lane],
                 group->radius[lane]};
}

/* Adds the parts pairwise, in a fixed order. */
static inline Real total_of(const Real parts[DIRECT_GROUP])
{
    typedef Real Four __attribute__((vector_size(4 * sizeof(Real))));
    Four fours[4];
    memcpy(fours, parts, sizeof fours);
    const Four quarters = (fours[0] + fours[2]) + (fours[1] + fours[3]);
    return (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
}

/* Some bodies against a block: adds their pulls to `column_sums`, and its pull on each to `parts`.
 */
SPECIALIZED void pull_rows(GravityLaw law, Core core, const Row rows[ROWS], Block columns,
                           GroupSums *restrict column_sums, GroupSums *restrict parts)
{
    for (size_t g = 0; g < columns.group_count; g++) {
        const Group *group = &columns.groups[g];
        FOR_EACH_LANE
        {
            for (int k = 0; k < ROWS; k++) {
                const Row row = rows[k];
                const Real x = group->x[lane] - row.x;
                const Real y = group->y[lane] - row.y;
                const Real z = group->z[lane] - row.z;
                const Real square = (x * x + y * y) + (z * z + core.softening_square);
                const Real pull =
                    pull_of(law, square, row.radius + group->radius[lane], core.shift);
                const Real on_row = pull * group->mass[lane];
                const Real on_column = pull * row.mass;
                parts[k].x[lane] += on_row * x;
                parts[k].y[lane] += on_row * y;
                parts[k].z[lane] += on_row * z;
                column_sums[g].x[lane] -= on_column * x;
                column_sums[g].y[lane] -= on_column * y;
                column_sums[g].z[lane] -= on_column * z;
            }
        }
    }
}

SPECIALIZED void pull_tile(GravityLaw law, const DirectSum *sum, Block rows, Block columns)
{
    const Core core = core_of(law, core_length(sum->gravity) / sum->units.length);
    const double unit = units_acceleration(sum->units, sum->gravity);
    GroupSums column_sums[DIRECT_MAX_BLOCK / DIRECT_GROUP];
    memset(column_sums, 0, columns.group_count * sizeof *column_sums);
    for (size_t i = 0; i < rows.count; i += ROWS) {
        GroupSums parts[ROWS] = {0};
        pull_rows(law, core, (Row[ROWS]){row_at(rows, i), row_at(rows, i + 1)}, columns,
                  column_sums, parts);
        /* Within one block, every body has had its share as a column. */
        for (size_t k = 0; rows.first != columns.first && k < ROWS && i + k < rows.count; k++) {
            const Vector total = {total_of(parts[k].x), total_of(parts[k].y), total_of(parts[k].z)};
            vector_add_at(sum->acceleration, rows.first + i + k, total, unit);
        }
    }
    for (size_t j = 0; j < columns.count; j++) {
        const GroupSums *sums = &column_sums[j / DIRECT_GROUP];
        const size_t lane = j % DIRECT_GROUP;
        vector_add_at(sum->acceleration, columns.first + j,
                      (Vector){sums->x[lane], sums->y[lane], sums->z[lane]}, unit);
    }
}

static void pull(const DirectSum *sum, size_t row_block, size_t column_block)
{
    if (sum->gravity->law == GRAVITY_NEWTON) {
        pull_tile(GRAVITY_NEWTON, sum, block_at(sum, row_block), block_at(sum, column_block));
    } else {
        pull_tile(GRAVITY_SHIFTED, sum, block_at(sum, row_block), block_at(sum, column_block));
    }
}

SPECIALIZED double tile_depth(GravityLaw law, const DirectSum *sum, Block rows, Block columns)
{
    const Core core = core_of(law, core_length(sum->gravity) / sum->units.length);
    Group groups[DIRECT_MAX_BLOCK / DIRECT_GROUP];
    memcpy(groups, columns.groups, columns.group_count * sizeof *groups);
    double total = 0.0;
    for (size_t i = 0; i < rows.count; i++) {
        const Row row = row_at(rows, i);
        /* Within one block, a body is left out from its own row on. */
        if (rows.first == columns.first) {
            groups[i / DIRECT_GROUP].mass[i % DIRECT_GROUP] = 0;
        }
        Real parts[DIRECT_GROUP] = {0};
        for (const Group *group = groups; group < groups + columns.group_count; group++) {
            FOR_EACH_LANE
            {
                const Real x = group->x[lane] - row.x;
                const Real y = group->y[lane] - row.y;
                const Real z = group->z[lane] - row.z;
                const Real square = (x * x + y * y) + (z * z + core.softening_square);
                const Real depth =
                    depth_of(law, square, row.radius + group->radius[lane], core.shift);
                parts[lane] += depth * group->mass[lane];
            }
        }
        total += (double)row.mass * total_of(parts);
    }
    return total;
}

static void potential(const DirectSum *sum, size_t row_block, size_t column_block)
{
    const Block rows = block_at(sum, row_block);
    const Block columns = block_at(sum, column_block);
    sum->depths[row_block] += sum->gravity->law == GRAVITY_NEWTON
                                  ? tile_depth(GRAVITY_NEWTON, sum, rows, columns)
                                  : tile_depth(GRAVITY_SHIFTED, sum, rows, columns);
}

#endif
