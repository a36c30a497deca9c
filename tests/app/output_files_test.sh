#!/usr/bin/env bash
# What becomes of the files that a run writes, and of those that were there, however it ends.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

FRAME_BYTES=$((8 * 8 * 3))

# await COMMAND...
await() {
    local tries=0
    until "$@"; do
        ((++tries < 1200)) || fail "never: $*"
        sleep 0.05
    done
}

# Whether some hidden temporary file has more than so many bytes.
is_staged() {
    [[ -n $(find . -name '.gravitty-*' -size "+${1}c") ]]
}

# stop SIGNAL: ends the last background job, which must die of it.
stop() {
    local status=0
    kill "-$1" $!
    wait $! || status=$?
    expect_equal "$(kill -l $status)" "$1"
}

expect_no_hidden_file() {
    expect_equal "$(find . -name '.gravitty-*')" ''
}

bad_second_frame() {
    printf '1\n\nH 0 0 0\n1\n\nH 0 zero 0\n1\n\nH 0 0 1\n' >bad.xyz
}

# shellcheck disable=SC2094,SC2129 # Each run is to get the log from a redirection of its own.
test_a_descriptor_that_was_given_is_appended_to_by_any_name() {
    echo before | tee log >frames
    ln -s /dev/fd/7 alias
    gravitty eight -f null -n 1 --stats /dev/stderr 2>>log
    gravitty eight -f null -n 1 --stats log 2>>log
    gravitty eight -f null -n 1 --stats alias 7>>log
    expect_equal "$(cut -d, -f1 log | xargs)" 'before frame 0 frame 0 frame 0'
    gravitty eight -f csv -n 1 -o /dev/fd/1 >>frames
    gravitty eight -f csv -n 1 -o /proc/self/fd/3 3>>frames
    expect_equal "$(cut -d, -f1 frames | uniq | xargs)" 'before frame 0 frame 0'
}

test_a_bad_second_frame_touches_no_output() {
    bad_second_frame
    echo precious | tee film.y4m table.csv stats.csv >f0.ppm
    expect_failure 2 'bad.xyz:6:' bad.xyz -s 8x8 -o film.y4m --stats stats.csv
    expect_failure 2 'bad.xyz:6:' bad.xyz -o table.csv --stats new.csv
    expect_failure 2 'bad.xyz:6:' bad.xyz -s 8x8 -o f%d.ppm
    expect_failure 2 'bad.xyz:6:' bad.xyz -s 8x8 -o new.y4m
    expect_failure 2 'bad.xyz:6:' bad.xyz -s 8x8 -o new%d.ppm
    expect_equal "$(cat film.y4m table.csv stats.csv f0.ppm | uniq -c | xargs)" '4 precious'
    expect_equal "$(find . -name 'new*')" ''
    expect_no_hidden_file
}

test_a_skip_past_the_end_leaves_the_old_statistics() {
    printf '1\n\nH 0 0 0\n1\n\nH 0 0 1\n' >two.xyz
    echo precious >stats.csv
    expect_failure 2 'last frame is 1' two.xyz --skip 5 -f null --stats stats.csv
    expect_equal "$(cat stats.csv)" precious
}

test_a_run_that_ends_well_replaces_every_old_file() {
    seq 1000 | tee f0.rgb f1.rgb >stats.csv
    gravitty eight -s 8x8 -n 3 -o f%d.rgb --stats stats.csv
    gravitty eight -s 8x8 -n 3 -f rgb | cmp - <(cat f{0,1,2}.rgb)
    expect_equal "$(cut -d, -f1 stats.csv | xargs)" 'frame 0 1 2'
    expect_no_hidden_file
}

test_a_closed_pipe_is_a_good_end_for_the_statistics() {
    echo old >stats.csv
    gravitty eight -s 256x256 -f rgb --stats stats.csv | head -c 999999 >/dev/null
    expect_equal "$(head -2 stats.csv | cut -d, -f1 | xargs)" 'frame 0'
    expect_no_hidden_file
}

test_a_full_disk_leaves_an_old_film_and_the_whole_frames_of_a_new_one() {
    echo precious >old.rgb
    (
        ulimit -f 1
        expect_failure 1 'old.rgb: File too large' eight -s 8x8 -o old.rgb
        expect_failure 1 'new.rgb: File too large' eight -s 8x8 -o new.rgb
    )
    expect_equal "$(cat old.rgb) $(wc -c <new.rgb)" "precious $((1024 / FRAME_BYTES * FRAME_BYTES))"
    expect_no_hidden_file
}

test_a_film_that_is_stopped_replaces_the_old_one_with_its_whole_frames() {
    echo old >film.rgb
    gravitty eight -s 8x8 -n 99999 --realtime -o film.rgb &
    await is_staged $FRAME_BYTES
    expect_equal "$(cat film.rgb)" old
    stop TERM
    gravitty eight -s 8x8 -f rgb -n $(($(wc -c <film.rgb) / FRAME_BYTES)) | cmp - film.rgb
    expect_no_hidden_file
}

test_no_other_signal_replaces_a_file_or_leaves_a_hidden_one() {
    echo precious >film.rgb
    local signal
    for signal in USR1 USR2 ALRM VTALRM RTMIN; do
        gravitty eight -s 8x8 -n 99999 --realtime -o film.rgb &
        await is_staged $FRAME_BYTES
        stop $signal
        expect_equal "$(ls -A) $(cat film.rgb)" 'film.rgb precious'
    done
}

test_a_simulation_that_cannot_go_on_keeps_its_frames_in_a_new_table_only() {
    printf 'x,y\n-1,0\n1,0\n' >head-on.csv
    echo precious >old.csv
    expect_failure 1 'meet at' head-on.csv -o old.csv
    expect_failure 1 'meet at' head-on.csv -o new.csv
    expect_equal "$(cat old.csv)" precious
    gravitty head-on.csv -n 223 -f csv | cmp - new.csv # They meet at t = 2.2214, in steps of 0.01.
    expect_no_hidden_file
}

test_a_followed_table_keeps_its_whole_frames_when_it_is_stopped() {
    printf '2\n\nH 0 0 0\nH 1 0 0\n2\n\nH 0 0 1\nH 1 0 1\n' >run.xyz
    gravitty run.xyz -o whole.csv
    printf '2\n\nH 0 0 2\n' >>run.xyz
    gravitty run.xyz --follow -o new.csv &
    await cmp -s new.csv whole.csv
    stop TERM
    cmp new.csv whole.csv

    echo old >old.csv
    gravitty run.xyz --follow -o old.csv --stats stats.csv &
    await grep -qs '^1,' stats.csv
    stop HUP
    cmp old.csv whole.csv
    expect_no_hidden_file
}

test_statistics_never_share_a_file_or_a_pipe_with_the_frames() {
    local status=0
    gravitty -s 8x8 -n 1 --stats /dev/stdout 2>errors | cat >piped || status=$?
    expect_equal "$status $(wc -c <piped)" '2 0'
    grep -q 'a file each' errors
    expect_failure 2 'a file each' eight -o 'f%d.csv' --stats f1.csv
    expect_failure 2 'a file each' eight -n 1000000 -o 'run2-%06d.csv' --stats ./run2-999999.csv
    echo precious >stats.csv
    ln -s stats.csv f1.csv
    expect_failure 2 'a file each' eight -o 'f%d.csv' --stats stats.csv
    expect_equal "$(cat stats.csv) $(echo f?.csv)" 'precious f1.csv'
    gravitty eight -n 2 -o 'g%d.csv' --stats g2.csv
    expect_equal "$(gravitty eight -n 2 -f null --stats /dev/stdout | wc -l)" 3
}

test_print_scene_heeds_o_but_spares_its_input_and_films() {
    gravitty eight --print-scene -o eight.ini >printed
    gravitty eight --print-scene | cmp - eight.ini
    [[ ! -s printed ]]
    expect_failure 2 'this is the input' eight.ini --print-scene -o eight.ini
    echo precious >film.y4m
    expect_failure 2 'film.y4m: this is a name for frames' --print-scene -o film.y4m
    gravitty --help -o film.y4m | grep -c Usage
    expect_equal "$(cat film.y4m)" precious
}

test_a_pipe_that_does_not_block_takes_a_whole_film() {
    # dd sets the flag on the pipe, which the two then share.
    expect_equal "$({
        dd oflag=nonblock count=0 status=none
        gravitty eight -s 640x360 -n 4 -f rgb
    } | (sleep 1 && wc -c))" $((640 * 360 * 3 * 4))
}

test_a_percent_sign_within_a_word_numbers_nothing() {
    gravitty eight -s 8x8 -o '50%done.png'
    gravitty eight -s 8x8 -o 'my%20data.png'
    gravitty eight -s 8x8 -n 1 -o 'f%02dx.png'
    expect_equal "$(echo ./*)" './50%done.png ./f00x.png ./my%20data.png'
}

test_overwriting_keeps_hard_links() {
    seq 1000 >one.ppm
    ln one.ppm other.ppm
    gravitty eight -s 8x8 -o one.ppm
    gravitty eight -s 8x8 -f ppm -n 1 | cmp - other.ppm
    expect_equal "$(stat -c %h one.ppm)" 2
    expect_no_hidden_file
}

# Only root can give a file away. Anyone can change its group to another of their own.
test_overwriting_keeps_the_owner_and_the_group() {
    touch shared.ppm
    chown 1234:1234 shared.ppm 2>/dev/null || chgrp "$(id -G | awk '{ print $NF }')" shared.ppm
    chmod 664 shared.ppm
    local before
    before=$(stat -c '%u %g %a' shared.ppm)
    gravitty eight -s 8x8 -o shared.ppm
    expect_equal "$(stat -c '%u %g %a' shared.ppm) $(head -c 2 shared.ppm)" "$before P6"
}

test_a_table_cut_short_leaves_the_old_file() {
    echo precious >out.csv
    gravitty eight --realtime -o out.csv &
    await is_staged 0
    stop TERM
    expect_equal "$(ls -A) $(cat out.csv)" 'out.csv precious'
}

test_an_image_that_does_not_fit_leaves_the_old_file() {
    echo precious >out.ppm
    (ulimit -f 4 && expect_failure 1 'out.ppm: File too large' -s 64x64 -o out.ppm)
    expect_equal "$(cat out.ppm) $(find . -name '.gravitty-*')" 'precious '
}

test_writing_through_a_link_keeps_the_link_and_the_mode() {
    touch real.ppm
    chmod 600 real.ppm
    ln -s real.ppm link.ppm
    gravitty -s 8x8 -o link.ppm
    expect_equal "$(readlink link.ppm) $(stat -c %a real.ppm) $(head -c 2 real.ppm)" 'real.ppm 600 P6'
}

test_a_file_that_a_script_only_holds_open_is_replaced() {
    seq 1000 >table.csv
    gravitty eight -n 1 -o fresh.csv
    # shellcheck disable=SC2094 # That is the case on trial.
    gravitty eight -n 1 -o table.csv 9>>table.csv
    cmp table.csv fresh.csv
}

test_a_link_to_a_file_not_yet_made_is_written_through() {
    mkdir links
    ln -s ../made.csv links/table.csv
    gravitty eight -n 1 -o links/table.csv
    [[ -L links/table.csv ]]
    expect_equal "$(wc -l <made.csv)" 4
}

run_tests
