#!/usr/bin/env bash
# splash in a 960x540 window, through a real sshd and a link with a round trip of 100 ms, beside
# chafa playing the same frames. Each link gives the time a frame, the slowest of six keys, and the
# time from quitting to the shell's next output. Arguments choose links by name.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=tests/app/live/sshd.sh
source "$SOURCE_DIR/tests/app/live/sshd.sh"

if ! have_peer chafa || ! command -v ffmpeg >/dev/null || [[ ! -x /usr/sbin/sshd ]]; then
    skip ssh chafa
    exit
fi
build_driver gravitty tests/app/live/relay tests/app/live/viewer
scratch=$(mktemp -d)
sshd_start "$scratch"
trap 'kill "$sshd_pid"; rm -r "$scratch"' EXIT

# A GIF is the film that chafa decodes fastest, and with no dithering it gives chafa fewest bytes.
"$BUILD_DIR/gravitty" -r 30 -n 60 | ffmpeg -v error -i - -filter_complex \
    'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' "$scratch/splash.gif"

# row CASE OURS_MS PEER_MS
row() {
    awk -v name="$1" -v ours="$2" -v peer="$3" \
        'BEGIN { printf "%s,chafa,%.1f,%.1f,%.2f\n", name, ours, peer, peer / ours }'
}

per_frame() {
    awk -v rate="$1" 'BEGIN { print 1000 / rate }'
}

# measure NAME MEGABITS COLUMNS ROWS OUR_OPTIONS CHAFA_OPTIONS
measure() {
    local rate kilobytes key quit format peer_rate peer_kilobytes peer_quit
    [[ ${#chosen[@]} == 0 || " ${chosen[*]} " == *" $1 "* ]] || return 0
    view_over_ssh "$2" gravitty "$3" "$4" 4 4 "$BUILD_DIR/gravitty --seed 1 $5" >"$scratch/ours"
    view_over_ssh "$2" peer "$3" "$4" 1 4 \
        "$PEERS/bin/chafa --probe off --size $3x$(($4 - 1)) --stretch $6 $scratch/splash.gif" \
        >"$scratch/peer"
    read -r rate kilobytes key quit format <"$scratch/ours"
    read -r peer_rate peer_kilobytes _ peer_quit _ <"$scratch/peer"
    echo "$1: $format at $rate fps, $kilobytes kB/s; chafa at $peer_rate fps, $peer_kilobytes kB/s" >&2
    row "ssh-$1-frame" "$(per_frame "$rate")" "$(per_frame "$peer_rate")"
    row "ssh-$1-key" "$key" "$peer_quit" # Ctrl-C is the only key that chafa has.
    row "ssh-$1-quit" "$quit" "$peer_quit"
}

chosen=("$@")
measure 50M-sixel 50 96 28 '-f sixel' '-f sixels --dither none'
measure 10M-sixel 10 96 28 '-f sixel' '-f sixels --dither none'
measure 1M-sixel 1 96 28 '-f sixel' '-f sixels --dither none'
measure 1M-auto 1 96 28 '' '-f symbols -c 256 --symbols vhalf'
measure 1M-ascii 1 120 40 '-f ascii' '-f symbols -c 256 --symbols ascii --fg-only'
