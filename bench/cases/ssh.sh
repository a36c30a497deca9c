#!/usr/bin/env bash
# Usage: ssh.sh [ROW | SCENE]...
# Live play in a 960x540 window, through a real sshd and a link with a round trip of 100 ms.
#   10M-sixel 10M-kitty   each scene, against 20 frames a second (30 for splash in sixel)
#   1M-auto 1M-tmux       each scene, against 12 frames a second and 500 ms for a key and for quitting
#   1M-old-tmux           the same in the system's tmux, if that is too old to relay replies
#   1M-text               each scene in symbols at 120x40, against 12 frames a second
#   tour                  four scenes of --tour and their fades, at 1 and 10 Mbit/s, against the same
#   chafa                 splash on five links, beside chafa playing the same frames
# With no row named it runs all but 1M-old-tmux, and with no scene every one: about 11 minutes.
# To bench/run.sh, a scene that shares its name with a case is scene=impact.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/app/live/sshd.sh
source "$SOURCE_DIR/tests/app/live/sshd.sh"
# shellcheck source=tests/support/tmux.sh
source "$SOURCE_DIR/tests/support/tmux.sh"

if [[ ! -x /usr/sbin/sshd ]]; then
    skip ssh sshd
    exit
fi
build_driver gravitty tests/app/live/relay tests/app/live/viewer
gravitty="$BUILD_DIR/gravitty --seed 1"
all_rows=(10M-sixel 10M-kitty 1M-auto 1M-tmux 1M-text tour chafa 1M-old-tmux)
mapfile -t all_scenes < <($gravitty --list | cut -d ' ' -f 1)
rows=() scenes=()
for word in "${@#scene=}"; do
    if [[ " ${all_rows[*]} " == *" $word "* ]]; then
        rows+=("$word")
    elif [[ " ${all_scenes[*]} " == *" $word "* ]]; then
        scenes+=("$word")
    else
        echo "ssh: '$word' is no case, scene or row; the rows are ${all_rows[*]}" >&2
        exit 2
    fi
done
((${#rows[@]})) || rows=("${all_rows[@]:0:7}")
((${#scenes[@]})) || scenes=("${all_scenes[@]}")

scratch=$(mktemp -d)
sshd_start "$scratch"
trap 'kill "$sshd_pid"; rm -r "$scratch"' EXIT

# row CASE PEER OURS_MS PEER_MS
row() {
    awk -v name="ssh-$1,$2" -v ours="$3" -v peer="$4" \
        'BEGIN { printf "%s,%.1f,%.1f,%.2f\n", name, ours, peer, peer / ours }'
}

per_frame() {
    awk -v rate="$1" 'BEGIN { print 1000 / rate }'
}

# view NAME MEGABITS KIND COLUMNS ROWS SETTLE WATCH KEYS COMMAND: sets rate, key and quit.
view() {
    local kilobytes format
    view_over_ssh "${@:2}" >"$scratch/seen"
    read -r rate kilobytes key quit format <"$scratch/seen"
    echo "$1: $format at $rate fps, $kilobytes kB/s" >&2
}

# In the format's name, one star marks fewer tones and two mark half the resolution.
measure_pixels() {
    local wanted=20
    [[ $1-$2 == sixel-splash ]] && wanted=30
    view "10M-$1-$2" 10 "$1" 96 28 2.5 1.5 0 "$gravitty $2 -f $1"
    row "10M-$1-$2-frame" target "$(per_frame "$rate")" "$(per_frame $wanted)"
}

# measure_slow NAME KIND COMMAND
measure_slow() {
    view "$1" 1 "$2" 96 28 3.5 1.5 3 "$3"
    row "$1-frame" target "$(per_frame "$rate")" "$(per_frame 12)"
    row "$1-key" target "$key" 500
    row "$1-quit" target "$quit" 500
}

measure_text() {
    view "1M-text-$1" 1 sixel 120 40 3.5 2 0 "COLORTERM=truecolor $gravitty $1 -f symbols"
    row "1M-text-$1-frame" target "$(per_frame "$rate")" "$(per_frame 12)"
}

# A key would hold the tour, so the lag is that of quitting, in a fade.
measure_tour() {
    local link
    for link in 1:12 10:20; do
        view "${link%:*}M-tour" "${link%:*}" sixel 96 28 3.5 8.3 0 "$gravitty --tour=3"
        row "${link%:*}M-tour-frame" target "$(per_frame "$rate")" "$(per_frame "${link#*:}")"
        row "${link%:*}M-tour-quit" target "$quit" 500
    done
}

# beside_chafa NAME MEGABITS COLUMNS ROWS OUR_OPTIONS CHAFA_OPTIONS
beside_chafa() {
    view "$1, chafa" "$2" peer "$3" "$4" 1 3 0 \
        "$PEERS/bin/chafa --probe off --size $3x$(($4 - 1)) --stretch $6 $scratch/splash.gif"
    local peer_rate=$rate peer_quit=$quit
    view "$1" "$2" sixel "$3" "$4" 4 3 6 "$gravitty $5"
    row "$1-frame" chafa "$(per_frame "$rate")" "$(per_frame "$peer_rate")"
    row "$1-key" chafa "$key" "$peer_quit" # Ctrl-C is the only key that chafa has.
    row "$1-quit" chafa "$quit" "$peer_quit"
}

measure_chafa() {
    if ! have_peer chafa || ! command -v ffmpeg >/dev/null; then
        skip ssh chafa
        return
    fi
    # A GIF is the film that chafa decodes fastest, and with no dithering it gives chafa fewest bytes.
    $gravitty -r 30 -n 60 | ffmpeg -y -v error -i - -filter_complex \
        'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$scratch/splash.gif"
    beside_chafa 50M-sixel 50 96 28 '-f sixel' '-f sixels --dither none'
    beside_chafa 10M-sixel 10 96 28 '-f sixel' '-f sixels --dither none'
    beside_chafa 1M-sixel 1 96 28 '-f sixel' '-f sixels --dither none'
    beside_chafa 1M-auto 1 96 28 '' '-f symbols -c 256 --symbols vhalf'
    beside_chafa 1M-ascii 1 120 40 '-f ascii' '-f symbols -c 256 --symbols ascii --fg-only'
}

for name in "${rows[@]}"; do
    if [[ $name == chafa || $name == tour ]]; then
        "measure_$name"
        continue
    elif [[ $name == 1M-tmux ]] && ! find_new_tmux; then
        echo "$NO_NEW_TMUX" >&2
        skip ssh-1M-tmux tmux
        continue
    fi
    for scene in "${scenes[@]}"; do
        case $name in
        10M-*) measure_pixels "${name#10M-}" "$scene" ;;
        1M-auto) measure_slow "$name-$scene" sixel "$gravitty $scene" ;;
        1M-tmux) measure_slow "$name-$scene" sixel "$(in_tmux "$NEW_TMUX" "$gravitty $scene")" ;;
        1M-text) measure_text "$scene" ;;
        1M-old-tmux) measure_slow "$name-$scene" relayed "$(in_tmux tmux "$gravitty $scene")" ;;
        esac
    done
done
