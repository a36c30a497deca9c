#!/usr/bin/env bash
# A scene and a seed give the same bytes, however the work is done.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

scenes=$(gravitty --list | awk '{ print $1 }')

# The levels that this CPU runs.
levels=$(for level in baseline avx2 avx512; do
    gravitty --simd $level --version >/dev/null 2>&1 && echo $level
done)

# expect_same_everywhere ARGUMENT...
expect_same_everywhere() {
    local level threads
    gravitty "$@" -j 1 --simd baseline >expected
    [[ -s expected ]]
    for level in ${levels#baseline}; do
        gravitty "$@" -j 1 --simd "$level" | cmp - expected || fail "$* differs at $level"
    done
    for threads in 2 7; do
        gravitty "$@" -j $threads | cmp - expected || fail "$* differs at $threads threads"
    done
}

test_state_and_pixels_of_every_scene() {
    local scene
    for scene in $scenes; do
        expect_same_everywhere "$scene" --skip 4 -n 2 -f csv
        expect_same_everywhere "$scene" --skip 4 -n 1 -f pam -s 333x190
    done
}

test_every_format() {
    local format
    for format in y4m mkv rgb png sixel kitty; do
        expect_same_everywhere -n 2 -f $format -s 320x180
    done
    expect_same_everywhere -n 3 -f sixel -s 320x180 -S sixel.encoder=live
    for format in symbols ascii blocks braille; do
        expect_same_everywhere -n 2 -f $format --color truecolor
    done
}

test_the_seed_chooses_the_planets() {
    gravitty -n 1 -f csv >default
    gravitty -n 1 -f csv --seed 1 | cmp - default
    if gravitty -n 1 -f csv --seed 2 | cmp -s - default; then
        fail 'two seeds gave one state'
    fi
}

test_slices_join_into_one_run() {
    local scene
    for scene in $scenes; do
        local show=("$scene" -f rgb -s 96x54 -r 24)
        if [[ $(gravitty "$scene" --print-scene) == *$'\ntrails = '* ]]; then
            show+=(-S look.trails=on)
        fi
        gravitty "${show[@]}" -n 6 >whole
        (gravitty "${show[@]}" -n 4 && gravitty "${show[@]}" --skip 4 -n 2) | cmp - whole
    done
}

test_a_printed_scene_runs_the_same() {
    local scene
    for scene in $scenes; do
        gravitty "$scene" --print-scene >printed.ini
        gravitty printed.ini --skip 2 -n 1 -f rgb -s 96x54 >printed
        gravitty "$scene" --skip 2 -n 1 -f rgb -s 96x54 | cmp - printed
    done
}

run_tests
