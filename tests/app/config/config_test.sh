#!/usr/bin/env bash
# The config file, away from a terminal.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

test_a_batch_run_gives_the_same_bytes_on_any_account() {
    local run=(gravitty --no-config -n 2 -s 64x36)
    "${run[@]}" >plain.y4m
    gravitty --print-scene >plain.ini
    export XDG_CONFIG_HOME=$PWD
    mkdir gravitty
    printf '[live]\nfps = 5\nformat = ascii\n[look]\ntheme = paper\n' >gravitty/config.ini
    gravitty -n 2 -s 64x36 | cmp - plain.y4m
    gravitty --print-scene | cmp - plain.ini
    "${run[@]}" --config gravitty/config.ini 2>err | cmp - plain.y4m
    grep -q 'config.ini is for live play' err
    echo nonsense >gravitty/config.ini
    gravitty -n 2 -s 64x36 | cmp - plain.y4m
}

# refuses TEXT PATTERN
refuses() {
    printf '%b' "$1" >c.ini
    expect_failure 2 "^gravitty: c.ini:$2" --config c.ini -n 1 -f null
}

test_a_bad_line_is_refused_with_its_place_and_cause() {
    refuses '[look]\ntheme = dusky\n' "2: .*'dusky'.*dusk"
    refuses '[look]\n\nfps = 30\n' "3: unknown key 'look.fps'; did you mean 'live.fps'"
    refuses 'theme = dusk\n' "1: .*did you mean 'look.theme'"
    refuses '[live]\nfps = 0\n' '2: live.fps: .*from 1 to 1000'
    refuses '[live]\nformat = png\n' '2: live.format: png does not play live'
    refuses '[live]\nfps = 5\nFPS = 6\n' '3: live.fps is given twice: also on line 2'
    refuses '[look]\ngrid = on\ngrid = off\n' '3: look.grid is given twice'
    refuses '[gravity]\nG = 2\n' '2: gravity.G does not suit every scene'
    refuses '[look]\ncolor_by = spin\n' '2: look.color_by does not suit every scene'
    refuses '[look]\ntheme\n' '2: expected \[section\] or key = value'
    expect_failure 2 'absent.ini: No such file' --config absent.ini -n 1 -f null
    expect_failure 2 'name a file' --config - -n 1 -f null
}

run_tests
