#!/usr/bin/env bash
# Live play through a real sshd and a slow link. The viewer fails unless frames come, keys act, and
# the terminal is restored. Speeds are the business of bench/cases/ssh.sh.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/app/live/sshd.sh
source "$SOURCE_DIR/tests/app/live/sshd.sh"

# format_over MEGABITS SETTLE ARGUMENTS
format_over() {
    sshd_start "$PWD"
    trap 'kill "$sshd_pid"' EXIT
    view_over_ssh "$1" gravitty 96 28 "$2" 0.5 "$GRAVITTY --seed 1 $3" >seen
    read -r _ _ _ _ format <seen
}

test_a_wide_link_carries_sixel() {
    format_over 50 1 '-f sixel'
    expect_equal "${format%\*}" sixel
}

test_named_sixel_lowers_quality_on_a_narrow_link_and_stays_sixel() {
    format_over 1 2 '-f sixel'
    expect_equal "$format" 'sixel*'
}

test_auto_turns_to_text_on_a_narrow_link() {
    format_over 0.5 5 ''
    [[ $format == blocks\* || $format == ascii\* ]] || fail "the format is $format"
}

run_tests
