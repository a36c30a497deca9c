#!/usr/bin/env bash
# Usage: bench/cases/waits.sh [ROW]...
# Where users wait: one stage of a frame, as --stats times it, beside the last release.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

# The row's name, its column of --stats, and its arguments.
rows=(
    'draw-impact render_ms impact --skip 300 -s 1920x1080 -f null -n 15'
    'tick-galaxy sim_ms galaxy -f null -n 60'
    'tick-million sim_ms galaxy -S scene.count=1000000 -f null -n 4'
    'tick-fluid sim_ms floaty -S fluid.particles=30000 -f null -n 30'
    'write-csv encode_ms galaxy -f csv -n 15'
    'write-png encode_ms splash -s 1920x1080 -f png -n 15'
    'write-kitty encode_ms splash -s 1920x1080 -f kitty -n 15'
)
rounds=3
work=$BUILD_DIR/bench/waits
build_driver gravitty
declare -A programs=([ours]=$BUILD_DIR/gravitty [released]=$(released_gravitty || true))

# median SIDE COLUMN: over all rounds, less the first frame of each, which starts things up.
median() {
    awk -F , -v name="$2" '
        FNR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
        FNR > 2 { print $column }' "$work/$1"-*.csv |
        sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

for row in "${rows[@]}"; do
    read -r name column rest <<<"$row"
    read -ra arguments <<<"$rest"
    (($# == 0)) || [[ " $* " == *" $name "* ]] || continue
    if [[ -z ${programs[released]} ]]; then
        skip "$name" "$RELEASED_COMMIT"
        continue
    fi
    rm -rf "$work"
    mkdir -p "$work"
    for ((round = 0; round < rounds; round++)); do
        for side in ours released; do
            env time -f %M -o "$work/$side.peak" "${programs[$side]}" "${arguments[@]}" -j 1 \
                --stats "$work/$side-$round.csv" >/dev/null
        done
    done
    awk -v row="$name,$RELEASED_COMMIT" -v ours="$(median ours "$column")" \
        -v theirs="$(median released "$column")" \
        'BEGIN { printf "%s,%.3f,%.3f,%.2f\n", row, ours, theirs, theirs / ours }'
    echo "$name: $(median ours bytes) bytes a frame against $(median released bytes)," \
        "and a peak of $(<"$work/ours.peak") KiB against $(<"$work/released.peak")" >&2
done
