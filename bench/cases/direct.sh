#!/usr/bin/env bash
# All-pairs gravity in single and double precision, against REBOUND.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=bench/rebound.sh
source "$SOURCE_DIR/bench/rebound.sh"

run_beside_rebound direct direct direct-double
