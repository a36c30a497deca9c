/* Whatever gravitty writes, it reads back whole: random tables and graphs with awkward names go out
 * as the csv format and as the `w` key saves them, and come back as the same bodies. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/save.h"
#include "base/random.h"
#include "base/scalar.h"
#include "base/text.h"
#include "output/formats.h"
#include "support/unit.h"

enum {
    TRIALS = 150,
    MAX_ROWS = 7,
    NAME_BYTES = 64,
};

/* Statistics, comment marks, separators, quotes, formulas, headings, numbers and other scripts. */
static const char *const pieces[] = {"Min",
                                     "Max",
                                     "Total",
                                     "Mean",
                                     "sum",
                                     "Median",
                                     "Count",
                                     "Std",
                                     "#",
                                     "%",
                                     "//",
                                     ",",
                                     ";",
                                     "|",
                                     " ",
                                     "\"",
                                     "'",
                                     "=",
                                     "-",
                                     "+",
                                     "@",
                                     "x",
                                     "y",
                                     "mass",
                                     "km",
                                     "1",
                                     "2.5",
                                     "nan",
                                     "\xC3\xA9",
                                     "\xE6\x98\x9F",
                                     "\xC0",
                                     "\xC1",
                                     "[",
                                     "{",
                                     "\\",
                                     "$$SOE",
                                     "ITEM: TIMESTEP",
                                     "_atom_site"};

typedef struct Row {
    char name[NAME_BYTES];
    double position[3];
    double velocity[3];
    double mass;
} Row;

typedef struct Rows {
    Row items[MAX_ROWS];
    size_t count;
} Rows;

static size_t below(Random *random, size_t limit)
{
    return random_bits(random) % limit;
}

static void make_name(Random *random, char name[NAME_BYTES])
{
    name[0] = '\0';
    for (size_t count = below(random, 2) ? 1 : below(random, 4); count > 0; count--) {
        const size_t used = strlen(name);
        snprintf(name + used, NAME_BYTES - used, "%s", pieces[below(random, COUNT_OF(pieces))]);
    }
}

static void write_quoted(FILE *file, const char *name)
{
    fputc('"', file);
    for (; *name; name++) {
        fprintf(file, *name == '"' ? "\"%c" : "%c", *name);
    }
    fputc('"', file);
}

static Rows rows_of(const Snapshot *snapshot)
{
    Rows rows = {.count = snapshot->records.count};
    assert_true(rows.count <= MAX_ROWS);
    for (size_t i = 0; i < rows.count; i++) {
        const BodyRecord *record = &snapshot->records.items[i];
        snprintf(rows.items[i].name, NAME_BYTES, "%s", record->name);
        memcpy(rows.items[i].position, record->position, sizeof record->position);
        memcpy(rows.items[i].velocity, record->velocity, sizeof record->velocity);
        rows.items[i].mass = record->mass;
    }
    return rows;
}

static void write_csv(const Snapshot *snapshot, Compute compute)
{
    Error error;
    Encoded encoded = {0};
    Output *output =
        output_open(&csv_format, &(OutputConfig){.compute = compute, .fps = 1}, &error);
    assert_true(output_present(output, &(OutputFrame){.snapshot = snapshot}, &encoded, &error));
    FILE *file = fopen("out.csv", "we");
    assert_non_null(file);
    fwrite(encoded.bytes.bytes, 1, encoded.bytes.length, file);
    fclose(file);
    buffer_release(&encoded.bytes);
    output_close(output);
}

/* The bodies that a file starts with. If it `saves`, they go to out.csv and gravitty-001.ini. */
static Rows load(const char *path, bool saves)
{
    Error error = {0};
    const Compute compute = unit_compute(1);
    Scene *scene = scene_load(&(SceneRequest){.source = path}, &error);
    assert_string_equal(scene ? "" : error.message, "");
    Model *model = model_create(&(ModelConfig){.scene = scene, .compute = compute}, &error);
    Snapshot snapshot = {0};
    assert_true(model && model_fill(model, SNAPSHOT_RECORDS, &snapshot, &error));
    const Rows rows = rows_of(&snapshot);
    if (saves) {
        unlink("gravitty-001.csv");
        unlink("gravitty-001.ini");
        unlink("gravitty-001.state");
        write_csv(&snapshot, compute);
        save_table(model, scene, compute, &error);
        assert_int_equal(error.kind, ERROR_NONE);
    }
    snapshot_release(&snapshot);
    model_destroy(model);
    scene_destroy(scene);
    pool_destroy(compute.pool);
    return rows;
}

static void assert_same(Rows got, const Rows *wanted)
{
    assert_int_equal(got.count, wanted->count);
    for (size_t i = 0; i < got.count; i++) {
        assert_string_equal(got.items[i].name, wanted->items[i].name);
        assert_memory_equal(got.items[i].position, wanted->items[i].position, 3 * sizeof(double));
        assert_memory_equal(got.items[i].velocity, wanted->items[i].velocity, 3 * sizeof(double));
        assert_near(got.items[i].mass, wanted->items[i].mass, 0.0);
    }
}

/* The numbers are small and whole, so that a row is often the mean or the sum of those above. */
static Rows write_table(Random *random)
{
    Rows rows = {.count = 1 + below(random, MAX_ROWS)};
    FILE *file = fopen("in.csv", "we");
    assert_non_null(file);
    fputs("name,kind,mass,x,y,vy\n", file);
    for (size_t i = 0; i < rows.count; i++) {
        Row *row = &rows.items[i];
        make_name(random, row->name);
        row->position[0] = (double)(i ^ (i > 0 && i < 3 ? 3 : 0));
        row->velocity[1] = below(random, 4) ? 0.0 : random_normal(random);
        row->mass = 1.0;
        char guarded[NAME_BYTES + 1];
        snprintf(guarded, sizeof guarded, "%s%s", row->name[0] == '\'' ? "'" : "", row->name);
        write_quoted(file, guarded);
        fprintf(file, ",planet,1,%g,0,%.17g\n", row->position[0], row->velocity[1]);
        text_make_safe(row->name);
    }
    fclose(file);
    return rows;
}

TEST(tables_come_back_from_csv_and_from_a_save)
{
    Random random = {.state = 13};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Rows rows = write_table(&random);
        assert_same(load("in.csv", true), &rows);
        assert_same(load("out.csv", false), &rows);
        assert_same(load("gravitty-001.ini", false), &rows);
    }
}

/* A star, whose names differ as bytes. Some are the same once they are made safe to show. */
static Rows write_graph(Random *random)
{
    Rows nodes = {.items[0].name = "hub", .count = 1};
    FILE *file = fopen("in.edges", "we");
    assert_non_null(file);
    for (size_t wanted = 2 + below(random, MAX_ROWS - 1); nodes.count < wanted;) {
        char *name = nodes.items[nodes.count].name;
        make_name(random, name);
        bool fits = name[0] && name[0] != ' ' && name[strlen(name) - 1] != ' ';
        for (size_t i = 0; i < nodes.count; i++) {
            fits &= strcmp(name, nodes.items[i].name) != 0;
        }
        if (fits) {
            fputs("hub\t", file);
            write_quoted(file, name);
            fputs("\t1\n", file);
            nodes.count++;
        }
    }
    fclose(file);
    return nodes;
}

TEST(graphs_come_back_from_csv_and_from_a_save)
{
    Random random = {.state = 14};
    for (int trial = 0; trial < TRIALS; trial++) {
        Rows nodes = write_graph(&random);
        const Rows placed = load("in.edges", true);
        assert_int_equal(placed.count, nodes.count);
        for (size_t i = 0; i < nodes.count; i++) {
            text_make_safe(nodes.items[i].name);
            assert_string_equal(placed.items[i].name, nodes.items[i].name);
        }
        assert_same(load("out.csv", false), &placed);
        assert_same(load("gravitty-001.ini", false), &placed);
    }
}

int main(void)
{
    static const char *const files[] = {"in.csv",           "in.edges",
                                        "out.csv",          "gravitty-001.csv",
                                        "gravitty-001.ini", "gravitty-001.state"};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_come_back_from_csv_and_from_a_save),
        cmocka_unit_test(graphs_come_back_from_csv_and_from_a_save),
    };
    char folder[] = "round-trip-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        unlink(files[i]);
    }
    return failures + (chdir("..") != 0 || rmdir(folder) != 0);
}
