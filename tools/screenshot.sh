#!/usr/bin/env bash
# Usage: tools/screenshot.sh PNG COLUMNSxROWS dark|light COMMAND...
# Runs the command in a real xterm under Xvfb, and saves what it leaves on the screen.
# Needs xvfb, xterm, fonts-dejavu-core and imagemagick. $POINTS is the size of the font.
set -euo pipefail
picture=$1 geometry=$2 colors=(-bg black -fg gray90)
[[ $3 == light ]] && colors=(-bg white -fg black)
shift 3

scratch=$(mktemp -d) children=()
trap 'kill "${children[@]}"; rm -r "$scratch"' EXIT
mkfifo "$scratch/display" "$scratch/window"
Xvfb -displayfd 3 -screen 0 2560x1600x24 -nolisten tcp 3>"$scratch/display" 2>/dev/null &
children+=($!)
read -r display <"$scratch/display"
export DISPLAY=:$display LC_ALL=C.UTF-8

# The reply to a status request shows that xterm has read all that came before.
# shellcheck disable=SC2016 # The inner shell expands them.
xterm -ti vt340 -fa 'DejaVu Sans Mono' -fs "${POINTS:-10}" -geometry "$geometry" "${colors[@]}" \
    -xrm '*numColorRegisters: 256' -e bash -c \
    '"$@"; stty -echo; printf "\e[?25l\e[5n"; read -rd n; sleep 0.3; echo "$WINDOWID" >"$0"; read -r' \
    "$scratch/window" "$@" &
children=($! "${children[@]}")
read -r window <"$scratch/window"
import -window "$window" "$picture"
