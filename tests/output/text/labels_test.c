/* Labels as text. */
#include "base/scalar.h"
#include "output/text/sketch.h"

/* A picture of 20 by 3 cells, with each text at the same cell. */
static Sketch *show_labels(const OutputType *type, int column, const char *const *texts, int count)
{
    Sketch *sketch = sketch_create(type, sketch_config(COLOR_DEPTH_TRUE), (Area){20, 3});
    ImageLabel labels[8];
    for (int i = 0; i < count; i++) {
        labels[i] = (ImageLabel){
            column * sketch->image.width / 20, sketch->image.height / 2, {255, 255, 255}, texts[i]};
    }
    sketch->image.labels = labels;
    sketch->image.label_count = (size_t)count;
    sketch_show(sketch);
    sketch->image.labels = NULL;
    return sketch;
}

static void check_label(const OutputType *type, int column, const char *text, const char *expected)
{
    Sketch *sketch = show_labels(type, column, &text, 1);
    assert_string_equal(screen_row(sketch->screen, 0), "");
    assert_string_equal(screen_row(sketch->screen, 1), expected);
    assert_string_equal(screen_row(sketch->screen, 2), "");
    sketch_destroy(sketch);
}

TEST(label_is_text_at_its_place)
{
    check_label(&ascii_format, 2, "Jupiter", "  Jupiter");
    check_label(&blocks_format, 2, "Jupiter", "  Jupiter");
    check_label(&braille_format, 2, "Jupiter", "  Jupiter");
}

TEST(label_cannot_command_the_terminal)
{
    check_label(&ascii_format, 0, "\033[2J\a\r\n%s\x7F", "?[2J???%s?");
    check_label(&blocks_format, 0, "\xC2\x9Bm\x9Bm\xC0\x9Bm\xC3", "??m?m??m?");
}

TEST(label_keeps_only_letters_one_column_wide)
{
    check_label(&blocks_format, 0, "Céres α Ио", "Céres α Ио");
    check_label(&ascii_format, 0, "Céres α Ио", "C?res ? ??");
    check_label(&blocks_format, 0, "Ώ ệ Ґ H₂O 5°", "Ώ ệ Ґ H₂O 5°");
    /* Wide, an emoji, a combining accent, a zero-width joiner. */
    check_label(&braille_format, 0, "木🪐e\u0301\u200Dx", "??e??x");
}

TEST(label_at_the_right_edge_moves_to_the_other_side)
{
    check_label(&ascii_format, 18, "Pluto", "         Pluto");
}

TEST(label_that_cannot_fit_is_left_out)
{
    check_label(&ascii_format, 0, "a name much wider than the whole of the picture is", "");
    check_label(&ascii_format, -3, "left", "");
    check_label(&ascii_format, 20, "right", "");
}

TEST(later_labels_give_way_to_earlier_ones)
{
    const char *const texts[] = {"first", "second", "third", "fourth"};
    Sketch *sketch = show_labels(&ascii_format, 1, texts, COUNT_OF(texts));
    assert_string_equal(screen_row(sketch->screen, 0), " third");
    assert_string_equal(screen_row(sketch->screen, 1), " first");
    assert_string_equal(screen_row(sketch->screen, 2), " second");
    sketch_destroy(sketch);
}

TEST(label_hides_no_body)
{
    Sketch *sketch = sketch_create(&ascii_format, sketch_config(COLOR_DEPTH_NONE), (Area){20, 3});
    const ImageLabel label = {0, sketch->image.height / 2, {255, 255, 255}, "Saturn"};
    sketch_disc(sketch, (Point){3.5, 3}, 0.4, LAYER_BODY, (Rgb){255, 0, 0});
    sketch->image.labels = &label;
    sketch->image.label_count = 1;
    sketch_show(sketch);
    assert_string_equal(screen_row(sketch->screen, 1), "   o");
    assert_string_equal(screen_row(sketch->screen, 2), "Saturn");
    sketch_destroy(sketch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(label_is_text_at_its_place),
        cmocka_unit_test(label_cannot_command_the_terminal),
        cmocka_unit_test(label_keeps_only_letters_one_column_wide),
        cmocka_unit_test(label_at_the_right_edge_moves_to_the_other_side),
        cmocka_unit_test(label_that_cannot_fit_is_left_out),
        cmocka_unit_test(later_labels_give_way_to_earlier_ones),
        cmocka_unit_test(label_hides_no_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
