#!/usr/bin/env bash
# Encoding whole frames of the benchmark scene as sixel, beside libchafa.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

run_beside_chafa sixel
