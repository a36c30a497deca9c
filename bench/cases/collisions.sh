#!/usr/bin/env bash
# Event-driven collisions against the other methods: overlap, energy drift and cost.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver bench/gravity
"$BUILD_DIR/bench/gravity" collisions
