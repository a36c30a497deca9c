#!/usr/bin/env bash
# What fb says when there is nothing to draw on. No test here opens a real device.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

test_missing_device_names_the_video_group() {
    FRAMEBUFFER=$PWD/fb9 expect_failure 2 "fb9: No such file.*'video' group" -f fb
    [[ ! -e fb9 ]]
}

test_file_is_not_taken_for_a_device() {
    echo precious >notes
    FRAMEBUFFER=notes expect_failure 2 'notes: not a framebuffer' -f fb
    expect_equal "$(cat notes)" precious
}

test_output_file_is_refused() {
    FRAMEBUFFER=$PWD/fb9 expect_failure 2 'FRAMEBUFFER names the device' -f fb -o frames
    [[ ! -e frames ]]
}

run_tests
