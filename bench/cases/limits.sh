#!/usr/bin/env bash
# The rates that bound the kernels on this machine. No peer.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

flags=(-O3 -march=native)
[[ $(uname -m) == x86_64 ]] && flags+=(-mprefer-vector-width=512)
build_driver bench/limits PEER_CPPFLAGS="${flags[*]}"
"$BUILD_DIR/bench/limits"
