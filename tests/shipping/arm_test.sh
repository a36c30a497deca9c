#!/usr/bin/env bash
# An aarch64 build, run by $EMULATOR, gives the bytes that the build for this machine gives.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

: "${NATIVE_GRAVITTY:?run this through quickstart test --aarch64}" "${EMULATOR:?}"

expect_same() {
    "$NATIVE_GRAVITTY" "$@" >native
    [[ -s native ]]
    $EMULATOR "$GRAVITTY" "$@" | cmp - native || fail "$* differs"
}

test_state_and_pixels_of_every_scene() {
    local scene
    for scene in $("$NATIVE_GRAVITTY" --list | awk '{ print $1 }'); do
        expect_same "$scene" --skip 10 -n 1 -f csv
        expect_same "$scene" --skip 2 -n 1 -f pam -s 333x190
    done
}

test_the_chunks_after_the_hit() {
    expect_same impact --skip 260 -n 1 -f csv
}

test_our_own_encoders() {
    local format
    for format in y4m symbols ascii blocks braille sixel; do
        expect_same -n 2 -f $format -s 80x24 --color truecolor -S sixel.encoder=live
    done
}

run_tests
