#!/usr/bin/env bash
# Reading a LAMMPS dump on one thread, beside awk summing its coordinates. The second row is the
# whole program, which also colours, sorts and draws each frame, in a tiny picture.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
export LC_ALL=C

build_driver bench/read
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
    microseconds "$BUILD_DIR/bench/read" "$scratch/run.dump" >>"$scratch/read"
    microseconds "${ours[@]}" >>"$scratch/read-and-draw"
    # shellcheck disable=SC2016 # For awk.
    microseconds awk 'NF == 5 { sum += $3 + $4 + $5 } END { print sum }' "$scratch/run.dump" >>"$scratch/awk"
done
for name in read read-and-draw; do
    awk -v name=$name -v ours="$(median "$scratch/$name")" -v peer="$(median "$scratch/awk")" \
        'BEGIN { printf "%s,awk,%.3f,%.3f,%.2f\n", name, ours / 1e3, peer / 1e3, peer / ours }'
done

for frames in 100 1000; do
    dump $frames 1000 >"$scratch/run.dump"
    command time -f "read: $frames frames take %M KiB at the peak" "${ours[@]}"
done

awk 'BEGIN { print "name,x,y,z"; for (i = 0; i < 1e6; i++) print "s" i "," rand() "," rand() "," rand() }' \
    >"$scratch/million.csv"
command time -f 'read: simulating a table of a million named bodies takes %M KiB at the peak' \
    "$BUILD_DIR/gravitty" "$scratch/million.csv" -f null -n 2 -S time.substeps=1
