#!/usr/bin/env bash
# A tick of floaty against the plain solver of the tests, and against itself on one thread. Then
# the rate and the memory at three particle counts.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver bench/fluid
for mode in plain threads 3000 30000 300000; do
    "$BUILD_DIR/bench/fluid" $mode
done
