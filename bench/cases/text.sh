#!/usr/bin/env bash
# Whole frames of the benchmark scene as half blocks, beside libchafa.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

run_beside_chafa text
