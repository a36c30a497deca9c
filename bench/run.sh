#!/usr/bin/env bash
# Usage: bench/run.sh [CASE [WORD]...]...
# Runs those scripts of bench/cases/, or all of them, and writes build/bench/results.csv. A case with
# a "Usage" of its own takes the words after it, which choose its rows.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/common.sh"

scripts=()
words=()
for name in "$@"; do
    if [[ -x $SOURCE_DIR/bench/cases/$name.sh ]]; then
        scripts+=("$SOURCE_DIR/bench/cases/$name.sh")
    elif ((${#scripts[@]})) && grep -q '^# Usage:' "${scripts[-1]}"; then
        words[${#scripts[@]} - 1]+=" $name"
    else
        echo "no case '$name'; there are: $(basename -a -s .sh "$SOURCE_DIR"/bench/cases/*.sh | xargs)" >&2
        exit 2
    fi
done
((${#scripts[@]})) || scripts=("$SOURCE_DIR"/bench/cases/*.sh)

mkdir -p "$BUILD_DIR/bench"
results=$BUILD_DIR/bench/results.csv
status=0
echo 'case,peer,ours_ms,peer_ms,ratio' | tee "$results"
for i in "${!scripts[@]}"; do
    read -ra own_words <<<"${words[i]:-}"
    "${scripts[i]}" "${own_words[@]}" | tee -a "$results" || status=1
done
echo "The ratio is the peer's time over ours. These rows are in $results." >&2
exit "$status"
