#!/usr/bin/env bash
# The tree against REBOUND's, its growth to a million bodies, and the program's memory there.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=bench/rebound.sh
source "$SOURCE_DIR/bench/rebound.sh"

run_beside_rebound tree tree
build_driver bench/gravity gravitty
"$BUILD_DIR/bench/gravity" growth

kibibytes=$(env time -f %M "$BUILD_DIR/gravitty" galaxy -S scene.count=1000000 -f null -n 8 2>&1)
echo "tree: a galaxy of a million stars takes $((kibibytes * 1024 / 1000000)) bytes a body" >&2
