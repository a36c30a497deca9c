#!/usr/bin/env bash
# A tick of floaty against the plain solver of the tests, and against itself on one thread. A
# tick with twenty obstacles against one with none, for which the ratio should be 0.83 or more. Then
# the rate and the memory at three particle counts.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver bench/fluid
for mode in plain threads obstacles 3000 30000 300000; do
    "$BUILD_DIR/bench/fluid" $mode
done
