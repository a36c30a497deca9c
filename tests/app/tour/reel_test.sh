#!/usr/bin/env bash
# --tour and look.theme in batch.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# Prints the sum of standard input's bytes.
light() {
    od -An -v -tu1 | awk '{ for (i = 1; i <= NF; i++) sum += $i } END { print sum + 0 }'
}

test_a_film_is_one_round_whose_slices_join_at_any_thread_count() {
    local reel=(gravitty --tour=0.1 -r 20 -s 48x27 -f rgb) frame=$((48 * 27 * 3))
    "${reel[@]}" -j 1 -o reel.rgb --stats stats.csv
    expect_equal "$(wc -c <reel.rgb)" $(((2 * $(gravitty --list | wc -l) + 1) * frame))
    expect_equal "$(awk -F , '{ print NF }' stats.csv | sort -u | wc -l)" 1
    "${reel[@]}" -j 3 --simd baseline --skip 3 -n 5 |
        cmp - <(tail -c +$((3 * frame + 1)) reel.rgb | head -c $((5 * frame)))
}

# A stay of 4 s ends at frame 240, and 218 is half way through its fade.
test_every_kind_of_picture_fades_to_nothing() {
    local tour=(gravitty eight --tour=4 -n 1) full half format
    full=$("${tour[@]}" -s 96x54 -f rgb --skip 190 | light)
    half=$("${tour[@]}" -s 96x54 -f rgb --skip 218 | light)
    expect_between "$half" $((full / 3)) $((2 * full / 3))
    expect_equal "$("${tour[@]}" -s 96x54 -f rgb --skip 240 | light)" 0
    for format in ascii braille symbols blocks; do
        full=$("${tour[@]}" -f $format --skip 190 | tr -d ' \n\f' | wc -c)
        half=$("${tour[@]}" -f $format --skip 218 | tr -d ' \n\f' | wc -c)
        expect_between "$half" $((full / 4)) $((3 * full / 4))
        expect_equal "$("${tour[@]}" -f $format --skip 240 | tr -d ' \n\f')" ''
    done
}

test_what_cannot_be_toured_is_refused() {
    printf 'frame,x,y\n0,0,0\n1,1,1\n' >run.csv
    expect_failure 2 'run.csv is a recording' --tour run.csv -f null -n 1
    expect_failure 2 'makes pictures' --tour -f csv -n 1
    expect_failure 2 'no last frame' --tour --skip last -f null
    expect_failure 2 'as in --tour=10' --tour 10 -f null -n 1
    expect_failure 2 'from 0.1 to' --tour=0 -f null -n 1
}

# The short form of `tools/soak.sh tour`: it creates, draws and destroys every scene in each sixth.
test_the_tour_stays_flat_in_memory() {
    [[ -r /proc/self/status ]] || skip 'there is no /proc to tell the peak'
    ! grep -Eq '__(asan|tsan)_init' "$GRAVITTY" || skip 'a sanitizer holds on to what is freed'
    SHRINK=1 STAY=0.1 RATE=20 PART_SECONDS=3 "$SOURCE_DIR/tools/soak.sh" tour
}

test_each_theme_is_another_picture_and_the_same_everywhere() {
    local theme picture=(gravitty -s 96x54 -n 1 -f rgb)
    for theme in $(gravitty --complete '-S look.theme=' | cut -f 1); do
        "${picture[@]}" -S "$theme" -S look.background=black -j 1 --simd baseline >one.rgb
        "${picture[@]}" -S "$theme" -S look.background=black -j 3 | cmp - one.rgb
        cksum <one.rgb
    done >sums
    expect_equal "$(sort -u sums | wc -l)" 7
}

test_a_theme_brings_its_background_unless_another_is_named() {
    corner() {
        gravitty eight -s 96x54 -n 1 -f rgb -S look.theme=paper "$@" | od -An -N3 -tx1 | xargs
    }
    expect_equal "$(corner)" 'f6 f0 e2'
    expect_equal "$(corner -S look.background=navy)" '00 00 80'
    expect_equal "$(corner -S look.background=clear)" '00 00 00'
}

test_a_theme_leaves_a_named_colour_map_as_it_is() {
    picture() {
        gravitty gas -s 160x90 -n 1 -f rgb -S look.background=black "$@" | cksum
    }
    local mapped=(-S look.color_by=speed -S look.colormap=viridis) plain
    expect_equal "$(picture "${mapped[@]}" -S look.theme=neon)" "$(picture "${mapped[@]}")"
    for plain in look.colormap=auto look.color_by=kind; do
        [[ $(picture "${mapped[@]}" -S $plain -S look.theme=neon) != \
            "$(picture "${mapped[@]}" -S $plain)" ]] || fail "no theme with $plain"
    done
}

# Grey 234 is #1c1c1c, the nearest to dusk's #191430; the nearest of its hue is a bright navy.
test_in_256_colours_a_dark_theme_stays_dark() {
    gravitty eight -n 1 -f ascii --color 256 -S look.theme=dusk >frame
    [[ $(head -n 1 frame) == *'48;5;234m'* ]] || fail "$(head -c 20 frame | od -c)"
}

run_tests
