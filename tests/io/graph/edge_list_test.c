#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/scalar.h"
#include "io/graph/edge_list.h"
#include "support/unit.h"

/* The nodes in order, then each edge with its weight; or the error. */
static void describe(const char *text, Buffer *words)
{
    Error error;
    EdgeList list = {0};
    LineReader *reader = line_reader_from_memory("g", text, strlen(text), &error);
    assert_non_null(reader);
    if (edge_list_read(&list, reader, &error)) {
        for (size_t node = 0; node < list.names.strings.count; node++) {
            buffer_printf(words, "<%s>", edge_list_name(&list, node));
            assert_true(edge_list_find(&list, edge_list_name(&list, node)) <= node ||
                        strchr(edge_list_name(&list, node), '?'));
        }
        for (const Edge *e = list.edges.items; e < list.edges.items + list.edges.count; e++) {
            buffer_printf(words, " %u-%u:%g", e->from, e->to, e->weight);
        }
    } else {
        assert_int_equal(error.kind, ERROR_INPUT);
        buffer_append_text(words, error.message);
    }
    buffer_append(words, "", 1);
    edge_list_release(&list);
    line_reader_close(reader);
}

static void expect(const char *text, const char *wanted)
{
    Buffer words = {0};
    describe(text, &words);
    assert_string_equal((const char *)words.bytes, wanted);
    buffer_release(&words);
}

static void expect_error(const char *text, const char *start)
{
    Buffer words = {0};
    describe(text, &words);
    if (strncmp((const char *)words.bytes, start, strlen(start)) != 0) {
        fail_msg("'%s' does not start with '%s'", (const char *)words.bytes, start);
    }
    buffer_release(&words);
}

TEST(every_way_of_saving_a_graph_gives_the_same)
{
    static const char *const forms[] = {
        "a b 1.5\nb c\n",
        "a b 1.5\nb c",
        "\357\273\277a b 1.5\r\nb c\r\n",
        "  a   b\t1.5 \n\n b c # last, really; yes\n",
        "# made by hand\n% and so\na\tb\t1.5\nb c\n",
        "a,b,1.5\nb,c,\n,,\n",
        "a, b, 1.5\nb, c\n",
        "sep=;\na;b;1,5\nb;c\n",
        "a b 1,5\nb c\n",
        "a|b|1.5\nb|c\n",
        "\"a\",\"b\",\"1.5\"\n\"b\",\"c\",\"1\"\n",
        "source target weight\na b 1.5\nb c 1\n",
        "gene1\tgene2\tWeight\na\tb\t1.5\nb\tc\t1\n",
        ",source,target,weight\n0,a,b,1.5\n1,b,c,1\n",
        "Source,Target,Type,Id,Weight\na,b,Undirected,7,1.5\nb,c,Undirected,8,1\n",
        "a b {'weight': 1.5}\nb c {}\n",
        "a b {'color': 'red, dark', 'weight': np.float64(1.5)}\nb c {'size': 9}\n",
        "a,b,{'weight': 1.5, 'size': 2}\nb,c,{}\n",
        "a b 1\nb a 1.5\na a 7\nc b\nb c\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        expect(forms[i], "<a><b><c> 0-1:1.5 1-2:1");
    }
}

TEST(names_are_kept_whole)
{
    expect("New York,Los Angeles\n", "<New York><Los Angeles> 0-1:1");
    expect("New York\tRoute 66\n", "<New York><Route 66> 0-1:1");
    expect("x \"Doe, \"\"J\"\"\" 2\n", "<x><Doe, \"J\"> 0-1:2");
    expect("(0, 0) (0, 1) {}\n", "<(0, 0)><(0, 1)> 0-1:1");
    expect("C# F#\n", "<C#><F#> 0-1:1");
    expect("01 1\n", "<01><1> 0-1:1");
    expect("Zo\xC3\xAB %s\n", "<Zo\xC3\xAB><%s> 0-1:1");
}

TEST(names_are_safe_to_show_and_stay_distinct)
{
    expect("\x1b[2J \xE9\n\xE8 \xE9\n", "<?[2J><?><?> 0-1:1 1-2:1");
}

TEST(a_loop_names_a_lone_node)
{
    expect("a a\n", "<a>");
}

TEST(two_words_are_a_header_only_if_they_are_not_nodes)
{
    expect("From,To\na,b\n", "<a><b> 0-1:1");
    expect("citing cited\n1 2\n2 3\n", "<1><2><3> 0-1:1 1-2:1");
    expect("node1 node2\nnode2 node3\n", "<node1><node2><node3> 0-1:1 1-2:1");
    expect("ann bo\ncy di\n", "<ann><bo><cy><di> 0-1:1 2-3:1");
    expect("source target\n", "<source><target> 0-1:1");
}

TEST(a_bad_line_is_an_error_with_its_number)
{
    expect_error("a b\n\nc\n", "g:3: an edge needs two names, and this line has one");
    expect_error("a,b\nNew York\n", "g:2: an edge needs two names");
    expect_error("a,b\n,c\n", "g:2: an edge needs two names");
    expect_error("a b heavy\n", "g:1: the weight is 'heavy'");
    expect_error("a b\nb c nan\n", "g:2: the weight is 'nan'");
    expect_error("a b\nb c 1e999\n", "g:2: the weight is '1e999'");
    expect_error("a b -1\n", "g:1: the weight is negative");
    expect_error("a\tb\t1\nb\tc\t1,200\n", "g:2: the ',' in numbers");
    expect_error("a b\nb c 1 2\n", "g:2: 4 fields");
    expect_error("a b\n\"b c\n", "g:2: a quote is not closed");
    expect_error("a b {'weight': 1\n", "g:1: a { is not closed");
    expect_error("# nothing\n", "g: there are no edges");
    expect_error("source,target,weight\n", "g: there are no edges");
}

TEST(a_name_has_a_limit)
{
    char text[MAX_NAME_BYTES + 8];
    snprintf(text, sizeof text, "a %0*d", MAX_NAME_BYTES + 1, 0);
    expect_error(text, "g:1: a name is past the limit of 1024 bytes");
}

TEST(many_nodes_keep_their_numbers)
{
    enum {
        NODES = 5000
    };
    Buffer text = {0};
    for (int i = 1; i < NODES; i++) {
        buffer_printf(&text, "n%d n%d\n", i / 2, i);
    }
    Error error;
    EdgeList list = {0};
    LineReader *reader = line_reader_from_memory("g", text.bytes, text.length, &error);
    assert_true(edge_list_read(&list, reader, &error));
    assert_int_equal(list.names.strings.count, NODES);
    assert_int_equal(list.edges.count, NODES - 1);
    assert_int_equal(edge_list_find(&list, "n4321"), 4321);
    assert_int_equal(edge_list_find(&list, "n5000"), NO_NODE);
    edge_list_release(&list);
    line_reader_close(reader);
    buffer_release(&text);
}

TEST(a_lettered_pair_is_a_header_and_an_arrow_is_named)
{
    expect("Person A,Person B\nx,y\n", "<x><y> 0-1:1");
    expect("Town 1,Town 2\nTown 3,y\n", "<Town 1><Town 2><Town 3><y> 0-1:1 2-3:1");
    expect_error("a -> b\n", "g:1: an edge is two names with no arrow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_a_graph_gives_the_same),
        cmocka_unit_test(names_are_kept_whole),
        cmocka_unit_test(names_are_safe_to_show_and_stay_distinct),
        cmocka_unit_test(a_loop_names_a_lone_node),
        cmocka_unit_test(two_words_are_a_header_only_if_they_are_not_nodes),
        cmocka_unit_test(a_bad_line_is_an_error_with_its_number),
        cmocka_unit_test(a_name_has_a_limit),
        cmocka_unit_test(many_nodes_keep_their_numbers),
        cmocka_unit_test(a_lettered_pair_is_a_header_and_an_arrow_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
