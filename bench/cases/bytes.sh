#!/usr/bin/env bash
# The size of a frame at each quality level, as the table in docs/sixel.md. No peer, and no rows.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver libtestsupport.a bench/bytes
"$BUILD_DIR/bench/bytes" floaty splash sphere galaxy gas impact >&2
