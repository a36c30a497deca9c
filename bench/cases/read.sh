#!/usr/bin/env bash
# Reading a million rows of a LAMMPS dump, a PDB file and a GRO file on one thread, beside chemfiles.
# Each side opens the file, makes every frame with its names and box, and sums the coordinates, in
# double precision. Then the memory that we take.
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

# water pdb|gro: 100 frames of 9,999 atoms, as GROMACS writes them.
water() {
    awk -v format="$1" 'BEGIN {
        srand(1)
        split("OW HW1 HW2", names)
        for (frame = 0; frame < 100; frame++) {
            if (format == "gro") print "Water t= " frame "\n9999"
            else print "CRYST1   46.000   46.000   46.000  90.00  90.00  90.00 P 1\nMODEL        1"
            for (i = 0; i < 9999; i++) {
                name = names[i % 3 + 1]
                if (format == "gro") {
                    printf "%5dSOL  %5s%5d%8.3f%8.3f%8.3f\n", i / 3 + 1, name, i + 1,
                        4.6 * rand(), 4.6 * rand(), 4.6 * rand()
                } else {
                    printf "ATOM  %5d  %-3s SOL  %4d    %8.3f%8.3f%8.3f  1.00  0.00           %.1s  \n",
                        i + 1, name, i / 3 + 1, 46 * rand(), 46 * rand(), 46 * rand(), name
                }
            }
            print format == "gro" ? "   4.60000   4.60000   4.60000" : "ENDMDL"
        }
    }'
}

if have_peer chemfiles-lib; then
    build_driver bench/read PEER_CPPFLAGS="-isystem $PEERS/include" \
        PEER_LIBS="$PEERS/lib/libchemfiles.so -Wl,-rpath,$PEERS/lib"
    dump 100 10000 >"$scratch/run.lammpstrj"
    "$BUILD_DIR/bench/read" read "$scratch/run.lammpstrj"
    for format in pdb gro; do
        water $format >"$scratch/run.$format"
        "$BUILD_DIR/bench/read" read-$format "$scratch/run.$format"
    done
else
    skip read chemfiles
fi

ours=("$BUILD_DIR/gravitty" "$scratch/run.dump" -f null -s 16x16 -j 1)
for frames in 100 1000; do
    dump $frames 1000 >"$scratch/run.dump"
    command time -f "read: $frames frames take %M KiB at the peak" "${ours[@]}"
done

awk 'BEGIN { print "name,x,y,z"; for (i = 0; i < 1e6; i++) print "s" i "," rand() "," rand() "," rand() }' \
    >"$scratch/million.csv"
command time -f 'read: simulating a table of a million named bodies takes %M KiB at the peak' \
    "$BUILD_DIR/gravitty" "$scratch/million.csv" -f null -n 2 -S time.substeps=1
