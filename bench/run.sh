#!/usr/bin/env bash
# Usage: bench/run.sh [CASE]...
# Runs those scripts of bench/cases/, or all of them, and writes build/bench/results.csv.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

scripts=()
for name in "$@"; do
    scripts+=("$SOURCE_DIR/bench/cases/$name.sh")
    if [[ ! -x ${scripts[-1]} ]]; then
        echo "no case '$name'; there are: $(basename -a -s .sh "$SOURCE_DIR"/bench/cases/*.sh | xargs)" >&2
        exit 2
    fi
done
((${#scripts[@]})) || scripts=("$SOURCE_DIR"/bench/cases/*.sh)

mkdir -p "$BUILD_DIR/bench"
results=$BUILD_DIR/bench/results.csv
status=0
echo 'case,peer,ours_ms,peer_ms,ratio' | tee "$results"
for script in "${scripts[@]}"; do
    "$script" | tee -a "$results" || status=1
done
echo "The ratio is the peer's time over ours. These rows are in $results." >&2
exit "$status"
