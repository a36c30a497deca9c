#!/usr/bin/env bash
# Live play through a real sshd and a slow link. The viewer fails unless frames come, keys act, and
# the terminal is restored. Speeds are the business of bench/cases/ssh.sh.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/app/live/sshd.sh
source "$SOURCE_DIR/tests/app/live/sshd.sh"
# shellcheck source=tests/support/tmux.sh
source "$SOURCE_DIR/tests/support/tmux.sh"

# format_over MEGABITS SETTLE ARGUMENTS
format_over() {
    sshd_start "$PWD"
    trap 'kill "$sshd_pid"' EXIT
    view_over_ssh "$1" sixel 96 28 "$2" 0.5 2 "$GRAVITTY --seed 1 $3" >seen
    read -r _ _ _ _ format <seen
}

test_a_wide_link_carries_sixel() {
    format_over 50 1 '-f sixel'
    expect_equal "${format%%\**}" sixel
}

test_named_sixel_lowers_quality_on_a_narrow_link_and_stays_sixel() {
    format_over 1 2 '-f sixel'
    expect_equal "$format" 'sixel**'
}

test_auto_turns_to_text_on_a_narrow_link() {
    format_over 0.5 5 ''
    expect_equal "$format" 'symbols*'
}

test_auto_turns_to_text_on_a_narrow_link_beyond_tmux() {
    find_new_tmux || skip "$NO_NEW_TMUX"
    sshd_start "$PWD"
    trap 'kill "$sshd_pid"' EXIT
    view_over_ssh 0.5 sixel 96 28 5 0.5 2 "$(in_tmux "$NEW_TMUX" "$GRAVITTY --seed 1")" >seen
    read -r _ _ _ _ format <seen
    expect_equal "$format" 'symbols*'
}

run_tests
