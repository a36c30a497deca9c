#!/usr/bin/env bash
# A smoke test of what `make install` put in place, for `make installcheck`.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

test_every_scene_draws() {
    local scene
    expect_equal "$(command -v gravitty)" "$GRAVITTY"
    for scene in $(gravitty --list | awk '{ print $1 }'); do
        gravitty "$scene" -n 2 -f rgb -s 64x36 >frames
        expect_equal "$(wc -c <frames)" $((2 * 64 * 36 * 3))
    done
}

test_man_finds_both_pages() {
    local page
    for page in gravitty gravitty-scene; do
        man $page >shown
        grep -q "^ *$page - " shown
    done
}

run_tests
