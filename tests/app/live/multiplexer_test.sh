#!/usr/bin/env bash
# Live play inside real tmux and screen, each with a server of its own.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

export LC_ALL=C.UTF-8

# await_picture COMMAND...: the command leaves the screen in the file `screen`.
await_picture() {
    for _ in {1..300}; do
        if "$@" && grep -aq 'splash .* fps' screen; then
            expect_between "$(head -n 20 screen | tr -d ' \n' | wc -c)" 100 10000
            ! grep -aEq '#[0-9]+;2;|Gi=|a=T' screen || fail "an image was spilt as text"
            return
        fi
        sleep 0.1
    done
    fail "no picture came: $(cat screen)"
}

await_status_0() {
    for _ in {1..300}; do
        [[ -s status ]] && break
        sleep 0.1
    done
    expect_equal "$(cat status)" 0
}

own_tmux() {
    tmux -S "$PWD/socket" -f /dev/null "$@"
}

capture_tmux() {
    own_tmux capture-pane -p >screen
}

capture_screen() {
    screen -X hardcopy "$PWD/screen" && sleep 0.1
}

test_tmux_gets_a_picture_whatever_is_asked_for() {
    trap 'own_tmux kill-server' EXIT
    own_tmux start-server \; set -s exit-empty off
    for format in auto kitty; do
        rm -f status
        own_tmux new-session -d -x 80 -y 24 "$GRAVITTY -f $format; echo \$? >status"
        await_picture capture_tmux
        own_tmux send-keys q
        await_status_0
    done
}

test_screen_gets_a_picture_even_when_sixel_is_asked_for() {
    export SCREENDIR=$PWD/sockets
    mkdir -m 700 sockets
    screen -c /dev/null -DmS show sh -c "$GRAVITTY -f sixel; echo \$? >status" &
    server=$!
    trap 'kill "$server" 2>/dev/null || true' EXIT
    await_picture capture_screen
    screen -X stuff q
    await_status_0
}

run_tests
