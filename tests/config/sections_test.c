/* Sections that repeat, and keys that change in a run, under a schema made for the purpose. */
#include <string.h>

#include "config/scene_file.h"
#include "support/unit.h"

typedef struct Weights {
    double mass;
    double drag;
} Weights;

static const char *const names[] = {"toy", "other", NULL};

#define WEIGHT(key, member) \
    key, KEY_REAL, offsetof(Weights, member), .fallback = "1", .help = "", .maximum = 100

static const Key common[] = {
    {"scene.model", KEY_CHOICE, offsetof(Scene, model), "toy", "", .choices = names}, {0}};
static const Key toy_keys[] = {
    {WEIGHT("toy.mass", mass)}, {WEIGHT("toy.drag", drag), .live = true}, {0}};
static const Key body_keys[] = {{WEIGHT("body.mass", mass)}, {WEIGHT("body.drag", drag)}, {0}};
static const Key other_keys[] = {{WEIGHT("other.drag", drag), .live = true}, {0}};
static const Key no_keys[] = {{0}};

static const SceneModel toy = {
    .tables = {{toy_keys, .size = sizeof(Weights)}, {body_keys, sizeof(Weights), .repeats = true}}};
static const SceneModel other = {.tables = {{other_keys, .size = sizeof(Weights)}}};
static const SceneModel *const models[] = {&toy, &other};
static const Schema schema = {{.keys = common}, {.keys = no_keys}, names, models};

static bool read_text(Scene *scene, const char *text, Error *error)
{
    *scene = (Scene){0};
    SceneBuilder builder = {scene, .file = "toy.ini"};
    LineReader *reader = line_reader_from_memory("toy.ini", text, strlen(text), error);
    const bool read = builder_start(&builder, &schema, error) &&
                      scene_file_read(&builder, reader, error) && builder_complete(&builder, error);
    line_reader_close(reader);
    return read;
}

static void assert_two_bodies(const Scene *scene)
{
    const Section *last = &scene->sections.items[scene->sections.count - 1];
    const Weights *sun = last[-1].values;
    const Weights *comet = last->values;
    assert_false(last[-2].table->repeats);
    assert_string_equal(last[-1].label, "Sun");
    assert_string_equal(last->label, "C 1.5");
    assert_true(sun->mass == 5.0 && sun->drag == 3.0 && comet->mass == 1.0 && comet->drag == 2.0);
}

TEST(each_labelled_section_has_its_own_values_and_is_printed_so)
{
    Scene scene;
    Error error;
    assert_true(read_text(
        &scene, "[body Sun]\nmass = 5\n[Body  C 1.5]\ndrag = 2\n[body Sun]\ndrag = 3\n", &error));
    assert_two_bodies(&scene);
    Buffer printed = {0};
    scene_print(&scene, false, &printed);
    buffer_append(&printed, "", 1);
    builder_release_scene(&scene);
    assert_true(read_text(&scene, (const char *)printed.bytes, &error));
    assert_two_bodies(&scene);
    builder_release_scene(&scene);
    buffer_release(&printed);
}

TEST(a_section_needs_neither_keys_nor_a_label)
{
    Scene scene;
    Error error;
    assert_true(read_text(&scene, "[body]\nmass = 2\n[body]\nmass = 3\n[body Sun]\n", &error));
    const Section *first = scene_next_section(&scene, "body", NULL);
    const Section *second = scene_next_section(&scene, "body", first);
    const Section *sun = scene_next_section(&scene, "body", second);
    assert_true(((const Weights *)first->values)->mass == 2.0);
    assert_true(((const Weights *)second->values)->mass == 3.0);
    assert_true(section_states(second, "mass") && !section_states(sun, "mass"));
    assert_int_equal(sun->origin.line, 5);
    assert_null(scene_next_section(&scene, "body", sun));

    SceneBuilder builder = {&scene, .file = "toy.ini"};
    assert_true(builder_set(&builder, "body SUN.mass", "7", (Origin){.argument = ""}, &error));
    assert_true(((const Weights *)sun->values)->mass == 7.0);
    assert_false(builder_set(&builder, "body.mass", "7", (Origin){.argument = ""}, &error));
    assert_non_null(strstr(error.message, "there are several [body] sections"));
    builder_release_scene(&scene);
}

TEST(a_fault_in_a_labelled_section_is_laid_at_its_line)
{
    static const char *const cases[][2] = {
        {"[body A]\nmass = 1\nmass = 2\n", "toy.ini:3: body.mass is given twice"},
        {"[body A]\nmas = 1\n", "toy.ini:2: unknown key 'body.mas'; did you mean 'body.mass'?"},
        {"[body A]\nx.mass = 1\n", "toy.ini:2: unknown key 'body.x.mass'"},
        {"\n[body \x1b[2J]\n", "toy.ini:2: the name '?[2J' must be UTF-8"},
        {"[body 0123456789012345678901234567890123456789012345678901234567890123]\n",
         "toy.ini:1: the name '0123456789012345678901234567890123456789...' is past the limit"},
        {"[toy A]\nmass = 1\n", "toy.ini:2: unknown section 'toy A'"},
        {"[scene]\nmodel = other\n[body A]\nmass = 1\n", "toy.ini:4: the other model does not"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Scene scene;
        Error error;
        assert_false(read_text(&scene, cases[i][0], &error));
        assert_non_null(strstr(error.message, cases[i][1]));
        builder_release_scene(&scene);
    }
}

TEST(only_a_live_key_of_the_model_changes_in_a_run)
{
    Scene scene;
    Error error;
    assert_true(read_text(&scene, "[toy]\nmass = 2\n", &error));
    assert_true(scene_change(&scene, "toy.drag", "7", &error));
    assert_false(scene_change(&scene, "toy.drag", "700", &error));
    assert_false(scene_change(&scene, "toy.mass", "9", &error));
    assert_false(scene_change(&scene, "other.drag", "9", &error));
    assert_false(scene_change(&scene, "toy.colour", "9", &error));
    const Weights *own = scene.own;
    assert_true(own->mass == 2.0 && own->drag == 7.0);
    builder_release_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_labelled_section_has_its_own_values_and_is_printed_so),
        cmocka_unit_test(a_section_needs_neither_keys_nor_a_label),
        cmocka_unit_test(a_fault_in_a_labelled_section_is_laid_at_its_line),
        cmocka_unit_test(only_a_live_key_of_the_model_changes_in_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
