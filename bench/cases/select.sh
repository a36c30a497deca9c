#!/usr/bin/env bash
# With a million atoms: a change of selection or cut and its picture, beside one whole frame.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver bench/select
dump=$BUILD_DIR/bench/select.dump
trap 'rm -f "$dump" "$dump.one"' EXIT
awk 'BEGIN {
    print "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1000000"
    print "ITEM: BOX BOUNDS pp pp pp\n0 250\n0 250\n0 250\nITEM: ATOMS id type element x y z"
    for (i = 0; i < 1000000; i++) {
        iron = rand() < 0.5
        print i + 1, 1 + iron, iron ? "Fe" : "Cu", i % 100 * 2.5, int(i / 100) % 100 * 2.5,
            int(i / 10000) * 2.5
    }
}' >"$dump.one"
cat "$dump.one" <(sed 2s/0/1/ "$dump.one") >"$dump"
"$BUILD_DIR/bench/select" "$dump"
