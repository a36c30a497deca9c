#!/usr/bin/env bash
# The impact scene's pictures, from the program itself.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# frame N [ARGUMENT]...
frame() {
    gravitty impact -f rgb -s 160x90 -n 1 --skip "$@"
}

# How many bytes of two pictures differ by more than a tenth of their range.
changed() {
    paste <(od -An -v -tu1 -w1 "$1") <(od -An -v -tu1 -w1 "$2") |
        awk '($1 - $2) ^ 2 > 25 ^ 2 { count++ } END { print count + 0 }'
}

# A slow touch, so that only a change of look would show.
test_the_break_does_not_pop() {
    local slow=(-S impact.speed=1) first
    gravitty impact "${slow[@]}" -f null -s 8x8 -n 153 --stats stats.csv
    first=$(awk -F, '$2 == 552 { print $1; exit }' stats.csv)
    frame $((first - 2)) "${slow[@]}" >earlier
    frame $((first - 1)) "${slow[@]}" >whole
    frame "$first" "${slow[@]}" >broken
    expect_between "$(tr -d '\0' <broken | wc -c)" 6000 30000
    expect_between "$(changed whole broken)" 0 $(($(changed earlier whole) + 150))
}

test_the_hit_looks_the_same_on_any_threads_and_lanes() {
    local level
    frame 160 -j 1 --simd baseline >expected
    frame 160 -j 7 | cmp - expected
    for level in avx2 avx512; do
        if gravitty --simd $level --version >/dev/null 2>&1; then
            frame 160 -j 2 --simd $level | cmp - expected
        fi
    done
}

test_slices_join_across_the_break() {
    (frame 148 -n 4 && frame 152 -n 2) | cmp - <(frame 148 -n 6)
}

run_tests
