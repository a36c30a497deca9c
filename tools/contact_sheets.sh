#!/usr/bin/env bash
# Usage: tools/contact_sheets.sh FOLDER [SHEET]...
# Plays every built-in scene live in a real xterm, and puts the screenshots side by side. A sheet is
# named FORMAT-SIZE-BACKGROUND, as in ascii-80x24-dark, and the default is all twelve. The format
# tmux is symbols in 256 colours inside tmux. $SCENES chooses other scenes.
# Needs tmux 3.6 or later, and what tools/screenshot.sh needs.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../bench/common.sh"
# shellcheck source=tests/support/tmux.sh
source "$SOURCE_DIR/tests/support/tmux.sh"

gravitty=$BUILD_DIR/gravitty
FPS=2

# The second of the show at which a scene looks most like itself.
second_of() {
    case $1 in
    dam | gas) echo 1 ;;
    eight) echo 2 ;;
    floaty | splash | splash3d) echo 3 ;;
    impact) echo 4 ;;
    galaxy | solar) echo 8 ;;
    *) echo 5 ;;
    esac
}

# play FORMAT SCENE: runs inside xterm. What it starts is killed, so that the picture stays.
play() {
    local stats socket server client=()
    stats=$(mktemp -u) socket=$(mktemp -u)
    mkfifo "$stats"
    local command=("$gravitty" "$2" --seed 1 -r "$FPS" --skip $((FPS * $(second_of "$2") - 1))
        --stats "$stats")
    if [[ $1 == tmux ]]; then
        client=("$NEW_TMUX" -S "$socket" -f /dev/null set -g status off ';' new-session)
        command+=(-f symbols --color 256)
    else
        command+=(-f "$1" --color truecolor)
    fi
    TERM=xterm-256color "${client[@]}" "${command[@]}" <&0 &
    exec 3<>"$stats"
    timeout 120 head -n 3 <&3 >/dev/null # The header, and two frames.
    sleep 0.25
    [[ $1 != tmux ]] || server=$("$NEW_TMUX" -S "$socket" display -p '#{pid}')
    disown
    kill -STOP ${server:+"$server"} $! # Or one would see the other end, and say so.
    kill -KILL ${server:+"$server"} $!
    rm -f "$stats" "$socket"
}

# make_sheet FOLDER SHEET
make_sheet() {
    local format size background scene shots=() points=10 across=3
    IFS=- read -r format size background <<<"$2"
    ((${size%x*} <= 120)) || points=6
    for scene in ${SCENES:-$("$gravitty" --list | awk '{ print $1 }')}; do
        shots+=("$1/$2.$scene.png")
        POINTS=$points "$SOURCE_DIR/tools/screenshot.sh" "${shots[-1]}" "$size" "$background" \
            "$SOURCE_DIR/tools/contact_sheets.sh" --play "$format" "$scene"
    done
    montage "${shots[@]}" -tile "${across}x" -geometry +3+3 -background gray40 "$1/$2.png"
    rm "${shots[@]}"
    echo "$1/$2.png"
}

if ! find_new_tmux && [[ " ${*:2} " == *tmux* || $# == 1 ]]; then
    echo "$NO_NEW_TMUX" >&2
    exit 1
fi
if [[ ${1:?which folder?} == --play ]]; then
    play "$2" "$3"
    exit
fi
folder=$1 sheets=("${@:2}")
((${#sheets[@]})) || sheets=({symbols,ascii,tmux}-{80x24,200x50}-{dark,light})
mkdir -p "$folder"
for sheet in "${sheets[@]}"; do
    make_sheet "$folder" "$sheet"
done
