#!/usr/bin/env bash
# Reading a LAMMPS dump, beside awk summing its coordinates. Ours is the whole program on one
# thread, which also draws each frame, at a size that costs next to nothing.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# dump FRAMES ATOMS: ids out of order and six digits a number, as LAMMPS writes by default.
dump() {
    awk -v frames="$1" -v atoms="$2" 'BEGIN {
        srand(1)
        for (frame = 0; frame < frames; frame++) {
            printf "ITEM: TIMESTEP\n%d\nITEM: NUMBER OF ATOMS\n%d\n", frame, atoms
            print "ITEM: BOX BOUNDS pp pp pp\n0 20\n0 20\n0 20\nITEM: ATOMS id type x y z"
            for (i = 0; i < atoms; i++) {
                print i * 7919 % atoms + 1, i % 2 + 1, 20 * rand(), 20 * rand(), 20 * rand()
            }
        }
    }'
}

microseconds() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null
    echo $((${EPOCHREALTIME/./} - start))
}

median() {
    sort -n "$1" | sed -n 3p
}

ours=("$BUILD_DIR/gravitty" "$scratch/run.dump" -f null -s 16x16 -j 1)

dump 100 10000 >"$scratch/run.dump"
for _ in 1 2 3 4 5; do
    microseconds "${ours[@]}" >>"$scratch/ours"
    # shellcheck disable=SC2016 # For awk.
    microseconds awk 'NF == 5 { sum += $3 + $4 + $5 } END { print sum }' "$scratch/run.dump" >>"$scratch/awk"
done
awk -v ours="$(median "$scratch/ours")" -v peer="$(median "$scratch/awk")" \
    'BEGIN { printf "read,awk,%.3f,%.3f,%.2f\n", ours / 1e3, peer / 1e3, peer / ours }'

for frames in 100 1000; do
    dump $frames 1000 >"$scratch/run.dump"
    command time -f "read: $frames frames take %M KiB at the peak" "${ours[@]}"
done
