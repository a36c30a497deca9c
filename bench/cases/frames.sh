#!/usr/bin/env bash
# Whole frames of each built-in scene, from tick to bytes, as --stats times them. No peer.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

gravitty=$BUILD_DIR/gravitty stats=$BUILD_DIR/bench/frames.csv
mkdir -p "$BUILD_DIR/bench"

# median COLUMN
median() {
    tail -n +2 "$stats" | cut -d , -f "$1" | sort -g |
        awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

printf '%-9s %-9s %8s %9s %8s %8s %6s\n' scene size tick_ms render_ms sixel_ms sixel_KB MB >&2
for scene in $("$gravitty" --list | awk '{ print $1 }'); do
    for size in 960x540 1920x1080; do
        # Five seconds in, every scene is under way. One thread, so that no stage overlaps another.
        peak=$(command time -f %M "$gravitty" "$scene" -s $size -j 1 --skip 300 -n 31 -f sixel \
            -S sixel.encoder=live -o /dev/null --stats "$stats" 2>&1)
        printf '%-9s %-9s %8.2f %9.2f %8.2f %8d %6d\n' "$scene" $size "$(median 3)" "$(median 4)" \
            "$(median 5)" $(($(median 6) / 1000)) $((peak / 1000)) >&2
    done
done
