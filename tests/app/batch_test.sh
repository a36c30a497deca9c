#!/usr/bin/env bash
# Which frames a batch run makes, and where they go.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

count_frames() {
    echo $(($(wc -c) / (8 * 8 * 3)))
}

test_a_file_gets_600_frames_and_an_image_one() {
    gravitty eight -s 8x8 -o film.rgb
    expect_equal "$(count_frames <film.rgb)" 600
    gravitty eight -s 8x8 -f ppm >still.ppm
    expect_equal "$(grep -ac '^P6$' still.ppm)" 1
}

test_duration_counts_seconds_of_the_show() {
    expect_equal "$(gravitty eight -s 8x8 -f rgb -r 24 --duration 1.5 | count_frames)" 36
}

test_frame_k_shows_tick_k_times_60_over_fps() {
    local fps
    for fps in 25 60 144; do
        expect_equal "$(gravitty eight -f csv -r $fps -n 8 -S time.dt=0.125 -S time.substeps=8 |
            awk -F, '$3 == "0" { print $2 }' | xargs)" \
            "$(for k in {0..7}; do echo $((k * 60 / fps)); done | xargs)"
    done
}

test_a_closed_pipe_ends_an_endless_run_in_silence() {
    gravitty -s 64x36 2>errors | head -c 9 >start
    expect_equal "$(cat start errors)" YUV4MPEG2
}

test_a_full_disk_is_an_error_with_status_1() {
    expect_failure 1 '/dev/full: No space left' -f y4m -s 8x8 -o /dev/full
    expect_failure 1 '/dev/full: No space left' -f null -n 2 -s 8x8 --stats /dev/full
}

test_a_sequence_has_a_whole_file_for_each_frame() {
    gravitty eight -s 8x8 --skip 9 -n 2 -o '100%s-%03d.y4m'
    expect_equal "$(echo ./*)" './100%s-009.y4m ./100%s-010.y4m'
    gravitty eight -s 8x8 --skip 10 -n 1 | cmp - '100%s-010.y4m'
}

test_stats_has_a_row_per_frame() {
    gravitty eight -s 8x8 -f rgb --skip 5 -n 3 --stats stats.csv >/dev/null
    expect_equal "$(head -1 stats.csv)" \
        frame,bodies,sim_ms,render_ms,encode_ms,bytes,energy,drift
    expect_equal "$(sed 1d stats.csv | cut -d, -f1,2,6 | xargs)" '5,3,192 6,3,192 7,3,192'
    # Kinetic 1.212858 plus potential -2.500000, from the published starting state.
    expect_between "$(tail -1 stats.csv | cut -d, -f7)" -1.2873 -1.2870
}

test_realtime_holds_frames_back() {
    local start=${EPOCHREALTIME/[.,]/}
    gravitty eight -f csv --realtime -r 20 -n 11 >/dev/null
    ((${EPOCHREALTIME/[.,]/} - start >= 500000))
}

test_a_large_table_comes_out_whole_with_its_extra_columns() {
    seq 0 9999 | awk 'BEGIN { print 10000; print "Properties=species:S:1:pos:R:3:q:R:1" }
        { print "H", $1, 0, 0, $1 + 0.5 }' >many.xyz
    gravitty many.xyz -f csv | tail -n +2 | cut -d , -f 8,16 |
        diff - <(seq 0 9999 | awk '{ print $1 "," $1 + 0.5 }')
}

run_tests
