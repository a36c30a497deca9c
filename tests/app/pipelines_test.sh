#!/usr/bin/env bash
# The pipelines of examples/, with the real ffmpeg and GNU parallel.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

examples=$SOURCE_DIR/examples

describe() {
    ffprobe -v error -count_frames -of csv=p=0 \
        -show_entries stream=codec_name,width,height,r_frame_rate,nb_read_frames "$1"
}

test_mp4() {
    "$examples/mp4.sh" out.mp4 eight -n 12 -s 128x72
    expect_equal "$(describe out.mp4)" h264,128,72,60/1,12
}

test_gif() {
    "$examples/gif.sh" out.gif eight -n 12 -s 128x72
    expect_equal "$(describe out.gif)" gif,128,72,25/1,12
}

test_a_sliced_render_is_the_bytes_of_one_run() {
    export PARALLEL_HOME=$PWD
    gravitty solar -n 40 -o "a run's {}.csv"
    local source
    for source in splash "a run's {}.csv"; do
        "$examples/sliced.sh" 35 10 "$source" -s 128x72 >sliced
        gravitty "$source" -s 128x72 -n 35 | cmp - sliced
    done
    if "$examples/sliced.sh" 2 1 absent.csv; then
        fail 'a failed slice went unnoticed'
    fi
}

run_tests
