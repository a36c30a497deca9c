#!/usr/bin/env bash
# 200 planets, a star, the grid, shadows and bloom at 960x540, against Mesa's llvmpipe.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

if ! pkg-config --exists osmesa; then
    skip render llvmpipe
    exit
fi
build_driver bench/render_bench PEER_LIBS="$(pkg-config --libs osmesa)"
"$BUILD_DIR/bench/render_bench"
