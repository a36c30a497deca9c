# shellcheck shell=bash
# Needs $BUILD_DIR.

# find_new_tmux: sets NEW_TMUX to a tmux of 3.6 or later, which shows sixel and relays the outer
# terminal's replies; or to nothing, and fails. quickstart installs one if it has micromamba.
find_new_tmux() {
    local version
    for NEW_TMUX in "${GRAVITTY_TMUX:-}" "$BUILD_DIR/tmux/bin/tmux" "$(command -v tmux)"; do
        version=$("$NEW_TMUX" -V 2>/dev/null) || continue
        printf '%s\n' 3.6 "${version##*[ -]}" | sort --version-sort --check=quiet && return
    done
    NEW_TMUX=
    return 1
}

export NO_NEW_TMUX='no tmux 3.6 or later: set GRAVITTY_TMUX, or let quickstart use micromamba'
