#!/usr/bin/env bash
# Every build, on every machine, gives the pinned bytes. After a change that is meant to alter
# them, look at the new pictures and run `make renew-hashes`.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

expect_pinned() {
    "$SOURCE_DIR/tests/app/hashes/print.sh" "$1" >found
    diff "$SOURCE_DIR/tests/app/hashes/$1.txt" found
}

test_the_state_of_every_scene_is_as_pinned() {
    expect_pinned state
}

test_the_pixels_of_every_scene_are_as_pinned() {
    expect_pinned pixels
}

test_the_bytes_of_our_own_encoders_are_as_pinned() {
    expect_pinned formats
}

run_tests
