#!/usr/bin/env bash
# The cases of tmux_cases.c, with a server that is sure to be gone afterwards.
# shellcheck source=tests/support/tmux.sh
source "$SOURCE_DIR/tests/support/tmux.sh"

find_new_tmux || echo "# $NO_NEW_TMUX"
folder=$(mktemp -d)
trap 'tmux -S "$folder/socket" kill-server 2>/dev/null; rm -r "$folder"' EXIT
printf '%s\n' 'set -g status off' 'set -g default-shell /bin/sh' >"$folder/conf"
export NEW_TMUX TMUX_OPTIONS="-S $folder/socket -f $folder/conf"
# cmocka calls a skipped case "not ok", which TAP takes for a failure.
set -o pipefail
"$BUILD_DIR/tests/app/live/tmux_cases" | sed 's/^not \(ok [0-9]* # SKIP\)/\1/'
