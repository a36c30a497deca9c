#!/usr/bin/env bash
# Bad usage: status 2, one line that names the cause, and no file touched.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

test_an_unknown_word_suggests_the_nearest() {
    expect_failure 2 "unknown option '--framse'; did you mean '--frames'" --framse=3
    expect_failure 2 "unknown option '-Z'" -Z
    expect_failure 2 "did you mean 'sixel'" -f sixle
    expect_failure 2 "'?splash'?" splsh
}

test_a_bad_value_names_the_option() {
    expect_failure 2 "--frames: '-1'" -n -1
    expect_failure 2 "--duration: 'nan'" --duration nan
    expect_failure 2 '--size: .*WIDTHxHEIGHT' -s 640
    expect_failure 2 '--fps needs a value' -r
    expect_failure 2 '--list takes no value' --list=all
    expect_failure 2 'one scene or file at a time' splash eight
}

test_a_limit_is_named() {
    expect_failure 2 8192 -s 8193x10
    expect_failure 2 8192 -f ascii -s 8192x8192
    expect_failure 2 256 -j 257
    expect_failure 2 '4,?000,?000' -S scene.count=4000001
}

test_an_output_that_cannot_be_made_says_why() {
    expect_failure 2 'film.avi: .*ffmpeg' -o film.avi
    expect_failure 2 'one frame; put %05d' -n 2 -o film.png
    expect_failure 2 'only one %d' -o %d-%d.png
    expect_failure 2 'nowhere/a.png: .*No such file' -o nowhere/a.png
    expect_failure 2 'a file each' -o a.csv --stats a.csv
    expect_failure 2 'a file each' -o a.csv --stats ./a.csv
    expect_failure 2 'a file each' -f csv --stats failure.out
}

test_bad_input_touches_no_output() {
    echo precious | tee out.png >stats.csv
    printf 'x,y,mass\n0,0,1\n1,nan,1\n' >nan.csv
    printf 'x,y,mass\n0,0,1\n1\n' >short.csv
    local files=(-o out.png --stats stats.csv)
    expect_failure 2 'nan.csv:3: ' nan.csv "${files[@]}"
    expect_failure 2 'short.csv:3: ' short.csv "${files[@]}"
    expect_failure 2 'absent.ini: .*No such file' absent.ini "${files[@]}"
    expect_failure 2 'gravity\.G' -S gravity.H=1 "${files[@]}"
    expect_failure 2 'restitution' -S collisions.restitution=-1 "${files[@]}"
    expect_failure 2 'nowhere' -o out.png --stats nowhere/stats.csv
    expect_equal "$(cat out.png stats.csv | xargs) $(find . -name '.gravitty-*')" 'precious precious '
}

test_an_output_never_overwrites_the_input() {
    printf 'x,y\n0,0\n1,1\n' | tee copy >bodies0.csv
    printf '[scene]\nbodies = bodies0.csv\n' >scene.ini
    ln bodies0.csv linked.csv
    expect_failure 2 'this is the input' bodies0.csv -o ./bodies0.csv
    expect_failure 2 'this is the input' bodies0.csv -o linked.csv
    expect_failure 2 'this is the input' bodies0.csv -o bodies%d.csv
    expect_failure 2 'this is the input' scene.ini -f null --stats bodies0.csv
    cmp copy bodies0.csv
}

test_ssh_without_a_terminal_gets_advice_instead_of_video() {
    export SSH_CONNECTION='127.0.0.1 1 127.0.0.1 22'
    expect_failure 2 'ssh -t.*-f y4m'
    gravitty -n 1 -s 8x8 >frame
    expect_equal "$(head -c 9 frame)" YUV4MPEG2
}

test_escape_bytes_in_an_argument_stay_out_of_the_message() {
    expect_failure 2 '\?]0;owned' $'\e]0;owned\a.csv'
    if grep -q $'\e' failure.err; then
        fail 'an escape reached standard error'
    fi
}

test_a_message_points_to_the_right_remedy() {
    expect_failure 2 "'1,000'; write it with no thousands separators" -S scene.count=1,000
    expect_failure 2 '--set scene.count: expected SECTION.KEY=VALUE' -S scene.count 5
    expect_failure 2 "section 'sceen'; did you mean 'scene'" -S sceen.count=5
    expect_failure 2 'o.xyz: .* as .csv' -o o.xyz
    expect_failure 2 'o.csv.gz: .*\| gzip' -o o.csv.gz
    printf 'frame,x,y,c_pe\n0,0,0,1\n1,0,0,2\n' >run.csv
    expect_failure 2 "did you mean 'c_pe'" run.csv -S look.color_by=pe
}

test_a_link_that_leads_nowhere_is_kept() {
    ln -s nowhere/out.png out.png
    expect_failure 2 'out.png: cannot write: No such file' -o out.png
    expect_equal "$(readlink out.png)" nowhere/out.png
}

test_the_lightest_planet_is_not_above_the_heaviest() {
    expect_failure 2 '--set system.lightest=100: .*above system.heaviest' -S system.lightest=100
}

run_tests
