#!/usr/bin/env bash
# The direct and tree solvers, the renderer and the fluid, each on two threads against one.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

if (($(nproc) < 2)); then
    skip threads 'one thread'
    exit
fi
build_driver bench/threads
"$BUILD_DIR/bench/threads"
