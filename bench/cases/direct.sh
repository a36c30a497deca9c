#!/usr/bin/env bash
# All-pairs gravity: in single precision against a textbook loop, and in double against REBOUND.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=bench/rebound.sh
source "$SOURCE_DIR/bench/rebound.sh"

mkdir -p "$BUILD_DIR/bench"
loop=$BUILD_DIR/bench/textbook_loop.o
cc -O3 -march=native -ffast-math -c "$SOURCE_DIR/bench/textbook_loop.c" -o "$loop"
build_driver bench/direct_loop PEER_LIBS="$loop"
"$BUILD_DIR/bench/direct_loop"

run_beside_rebound direct direct-double
