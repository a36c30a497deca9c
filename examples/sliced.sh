#!/usr/bin/env bash
# Usage: sliced.sh FRAMES SLICE [GRAVITTY ARGUMENT]... | ffmpeg -i - out.mp4
# Renders FRAMES frames, SLICE at a time, with GNU parallel, and joins them into the very bytes
# that one run gives. To spread them over machines that have gravitty and any input file:
#     PARALLEL='--sshlogin one,two' sliced.sh 3600 300 galaxy
# Each slice simulates from the start, so this pays when drawing costs more than the physics.
set -euo pipefail
frames=${1:?how many frames} slice=${2:?how many in a slice}
shift 2
render=$(printf '%q ' gravitty "$@" -f mkv)

# Every slice but the first drops its header, which is 512 bytes.
for ((first = 0; first < frames; first += slice)); do
    echo "set -o pipefail; $render --skip $first -n $((frames - first < slice ? frames - first : slice))" \
        "| tail -c +$((first > 0 ? 513 : 1))"
done | parallel --keep-order --halt now,fail=1 --quote bash -c
