#!/usr/bin/env bash
# The pipelines of examples/, with the real GNU parallel.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

examples=$SOURCE_DIR/examples

test_a_sliced_render_is_the_bytes_of_one_run() {
    export PARALLEL_HOME=$PWD
    gravitty solar -n 40 -o "a run's {}.csv"
    local source
    for source in splash "a run's {}.csv"; do
        "$examples/sliced.sh" 35 10 "$source" -s 128x72 >sliced
        gravitty "$source" -s 128x72 -n 35 -f mkv | cmp - sliced
    done
    if "$examples/sliced.sh" 2 1 absent.csv; then
        fail 'a failed slice went unnoticed'
    fi
}

run_tests
