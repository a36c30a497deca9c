#!/usr/bin/env bash
# Pressing Tab in real shells.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

completions=$SOURCE_DIR/completions

own_tmux() {
    tmux -S "$PWD/socket" -f /dev/null "$@"
}

# await TEXT: until the screen holds it.
await() {
    local _
    for _ in {1..300}; do
        own_tmux capture-pane -p | grep -Fq -- "$1" && return
        sleep 0.1
    done
    fail "no '$1' in: $(own_tmux capture-pane -p)"
}

# expect_completions COMMAND...: it starts a shell whose prompt is "ready>".
expect_completions() {
    local typed wanted
    touch bodies.csv
    HOME=$PWD own_tmux new-session -d -x 100 -y 60 "$@"
    trap 'own_tmux kill-server' EXIT
    await 'ready>'
    # The X shows whether a space came after the word.
    while IFS='|' read -r typed wanted; do
        own_tmux send-keys -l "gravitty $typed"$'\t'X
        await "gravitty $wanted"
        own_tmux send-keys C-u
    done <<END
--scree|--screensaver X
splash3|splash3d X
-f bra|-f braille X
--format=six|--format=sixel X
--simd base|--simd baseline X
-S gravity.sof|-S gravity.softening=X
eight --set gravity.law=ne|eight --set gravity.law=newton X
-S look.bloom=of|-S look.bloom=off X
-n 1 bodi|-n 1 bodies.csv X
-S scene.bodies=bo|-S scene.bodies=bodies.csv X
END
}

test_bash() {
    printf 'PS1="ready> "\nsource %q\n' "$completions/gravitty.bash" >rc
    expect_completions bash --noprofile --rcfile rc
}

test_zsh() {
    printf 'PS1="ready> "\nfpath+=(%q)\nautoload compinit\ncompinit -u\n' "$completions" >.zshrc
    expect_completions zsh
}

test_fish() {
    expect_completions fish --no-config -C "function fish_prompt; echo 'ready> '; end
        set fish_autosuggestion_enabled 0; source '$completions/gravitty.fish'"
}

run_tests
