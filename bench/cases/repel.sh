#!/usr/bin/env bash
# The repel model's growth in time and in memory, from 10,000 particles to 100,000.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver gravitty bench/repel
"$BUILD_DIR/bench/repel"

if [[ ! -x /usr/bin/time ]]; then
    skip repel-bytes 'GNU time'
    exit
fi

# The whole program's peak in KiB while it draws, with its queue of snapshots.
peak() {
    /usr/bin/time -f %M "$BUILD_DIR/gravitty" "$1" -S "scene.count=$2" -n 12 -f null 2>&1
}

# These rows are in bytes for each added particle, against the limit of 200.
for scene in disc sphere; do
    awk -v few="$(peak "$scene" 10000)" -v many="$(peak "$scene" 100000)" -v scene="$scene" 'BEGIN {
        bytes = (many - few) * 1024 / 90000
        printf "repel-bytes-%s,limit in bytes,%.0f,200,%.2f\n", scene, bytes, 200 / bytes
    }'
done
