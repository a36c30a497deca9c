#include <stdlib.h>

#include "models/rig.h"
#include "physics/cell_grid.h"

enum {
    MANY = 20000
};

static CellGrid grid_of(const Vector *points, size_t count, size_t dimensions, double cell_size)
{
    CellGrid grid = {0};
    assert_true(cell_grid_begin(&grid, count, dimensions, cell_size));
    for (size_t i = 0; i < count; i++) {
        grid.buckets.items[i] = cell_grid_bucket(&grid, points[i].x, points[i].y, points[i].z);
    }
    cell_grid_sort(&grid);
    return grid;
}

/* Counts each point that a query for `point` visits, and returns the number of visits. */
static size_t visit(const CellGrid *grid, size_t point, int *times_seen)
{
    CellRun runs[MAX_CELL_RUNS];
    const size_t run_count = cell_grid_runs(grid, grid->buckets.items[point], runs);
    size_t visits = 0;
    for (size_t r = 0; r < run_count; r++) {
        for (uint32_t place = runs[r].begin; place < runs[r].end; place++, visits++) {
            times_seen[grid->order.items[place]]++;
        }
    }
    return visits;
}

static void check_neighbours(size_t count, size_t dimensions)
{
    Random random = {.state = count};
    Vector *points = NEW_ARRAY(Vector, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = rig_random_vector(&random, 4.0, dimensions);
        points[i].x += i % 3 == 0 ? -1e13 : 0.0;
    }
    points[1] = (Vector){1e300, -INFINITY, NAN};
    CellGrid grid = grid_of(points, count, dimensions, 1.0);
    for (size_t i = 0; i < count; i++) {
        int *times_seen = NEW_ARRAY(int, count);
        visit(&grid, i, times_seen);
        for (size_t j = 0; j < count; j++) {
            const bool near = vector_length(vector_subtract(points[i], points[j])) <= 1.0;
            assert_between(times_seen[j], near, 1);
        }
        free(times_seen);
    }
    cell_grid_release(&grid);
    free(points);
}

TEST(every_neighbour_is_found_exactly_once)
{
    for (size_t count = 30; count <= 1000; count *= 3) {
        check_neighbours(count, 2);
        check_neighbours(count, 3);
    }
}

/* Every bucket holds one point, so a run that is listed twice shows. */
static void check_wide_runs(size_t dimensions, size_t buckets, double width)
{
    CellGrid grid = {0};
    assert_true(cell_grid_begin(&grid, buckets / 2, dimensions, 1.0));
    if (width > 0.0) {
        cell_grid_expect_width(&grid, width);
    }
    assert_int_equal(grid.starts.count, buckets + 1);
    for (uint32_t bucket = 0; bucket <= buckets; bucket++) {
        grid.starts.items[bucket] = bucket;
    }
    CellRun runs[MAX_CELL_RUNS];
    const size_t run_count = cell_grid_wide_runs(&grid, 0, grid.widest, runs);
    size_t total = 0;
    for (size_t r = 0; r < run_count; r++) {
        total += runs[r].end - runs[r].begin;
        for (size_t other = 0; other < r; other++) {
            assert_true(runs[other].end <= runs[r].begin || runs[r].end <= runs[other].begin);
        }
    }
    assert_int_equal(total, (dimensions == 3 ? 9 : 3) * (grid.widest + 2));
    cell_grid_release(&grid);
}

TEST(the_widest_runs_do_not_overlap)
{
    static const double widths[] = {0.0, 0.1, 6.0, 7.0, 50.0, 82.0, 83.0, 1e30};
    for (size_t buckets = 256; buckets <= 65536; buckets *= 2) {
        for (size_t i = 0; i < COUNT_OF(widths); i++) {
            check_wide_runs(2, buckets, widths[i]);
            check_wide_runs(3, buckets, widths[i]);
        }
    }
}

static Vector on_a_sphere(Random *random)
{
    const Vector direction = vector_direction(rig_random_vector(random, 1.0, 3), (Vector){0});
    return vector_scale(direction, sqrt(MANY / (4.0 * PI)));
}

static Vector on_a_sheet(Random *random)
{
    return rig_random_vector(random, sqrt(MANY) / 2.0, 2);
}

static Vector on_a_pole(Random *random)
{
    return (Vector){0.0, 0.0, random_between(random, 0.0, MANY)};
}

static Vector far_apart(Random *random)
{
    return rig_random_vector(random, 1e15, 3);
}

/* There is about a point a cell, and a query covers 27 cells, most of them empty. */
TEST(work_and_memory_do_not_depend_on_the_shape)
{
    static Vector (*const shapes[])(Random *) = {on_a_sphere, on_a_sheet, on_a_pole, far_apart};
    Vector *points = NEW_ARRAY(Vector, MANY);
    int *times_seen = NEW_ARRAY(int, MANY);
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        Random random = {.state = 1};
        for (size_t i = 0; i < MANY; i++) {
            points[i] = shapes[shape](&random);
        }
        CellGrid grid = grid_of(points, MANY, 3, 1.0);
        double visits = 0.0;
        for (size_t i = 0; i < MANY; i++) {
            visits += (double)visit(&grid, i, times_seen);
        }
        assert_between(visits / MANY, 1.0, 27.0);
        const size_t words = grid.buckets.capacity + grid.order.capacity + grid.starts.capacity;
        assert_true(words * sizeof(uint32_t) <= 24 * (size_t)MANY);
        cell_grid_release(&grid);
    }
    free(times_seen);
    free(points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_neighbour_is_found_exactly_once),
        cmocka_unit_test(the_widest_runs_do_not_overlap),
        cmocka_unit_test(work_and_memory_do_not_depend_on_the_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
