#!/usr/bin/env bash
# Scene files and --set.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# value KEY ARGUMENT...: what the key, without its section, comes to.
value() {
    gravitty "${@:2}" --print-scene | sed -n "s/^$1 = //p"
}

# expect_refusal PATTERN TEXT
expect_refusal() {
    printf '%b' "$2" >s.ini
    expect_failure 2 "$1" s.ini
}

test_a_file_as_windows_editors_save_it() {
    sed 's/$/\r/' "$SOURCE_DIR/examples/splash.ini" >crlf.ini
    (printf '\xef\xbb\xbf' && cat crlf.ini) >marked.INI
    (printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE crlf.ini) >wide.ini
    gravitty splash --print-scene >wanted
    local file
    for file in crlf.ini marked.INI wide.ini; do
        gravitty $file --print-scene | cmp - wanted
    done
    gravitty - --input-format scene --print-scene <crlf.ini | cmp - wanted
}

test_a_file_as_people_type_it() {
    printf '# Mine\n[ Scene ] ; why\n\tCount: 7 ; few\n  dimensions\xc2\xa0=\xc2\xa03\n\n[look]
bloom=No\nbackground = #102030 # dusk\ncolor_by = "speed"\n[scene]\nmodel = GRAVITY' >s.ini
    expect_equal "$(value '\(count\|dimensions\|bloom\|background\|color_by\)' s.ini | xargs)" \
        '7 3 off #102030 speed'
}

test_paths_start_from_the_scene_file_and_may_be_long() {
    local folder
    folder="deep/$(printf 'd%.0s' {1..200})/a ;b"
    mkdir -p "$folder"
    printf 'x,y\n1,2\n3,4\n5,6\n' >"$folder/t.csv"
    printf '[scene]\nbodies = "%s"\n' "${folder#deep/}/t.csv" >deep/s.ini
    gravitty deep/s.ini --print-scene >"$folder/printed.ini"
    expect_equal "$(value count deep/s.ini) $(value count "$folder/printed.ini")" '3 3'
}

test_set_wins_and_the_last_set_wins() {
    expect_equal "$(value count splash -S scene.count=5 -S ' Scene.Count = 6 ')" 6
    printf 'x,y\n1,2\n' >t.csv
    expect_equal "$(value count splash -S scene.bodies=t.csv)" 1
}

test_a_fault_names_its_line() {
    expect_refusal "s.ini:3: unknown key 'scene.cuont'; did you mean 'scene.count'" '[scene]\n\ncuont=1\n'
    expect_refusal "s.ini:2: unknown key 'scene.dt'; did you mean 'time.dt'" '[scene]\ndt=1\n'
    expect_refusal "s.ini:2: unknown section 'lok'" '[lok]\nbloom=on\n'
    expect_refusal 's.ini:3: time.dt is given twice: also on line 2' '[time]\ndt=1\ndt=2\n'
    expect_refusal "s.ini:2: time.dt takes a finite number.*'nan'" '[time]\ndt=nan\n'
    expect_refusal "s.ini:2: time.dt .*'0,5'; write it as" '[time]\ndt=0,5\n'
    expect_refusal 's.ini:2: scene.count takes a whole number' '[scene]\ncount=1.5\n'
    expect_refusal 's.ini:2: scene.dimensions is out of range' '[scene]\ndimensions=4\n'
    expect_refusal 's.ini:2: expected \[section\] or key = value' '[scene]\ncount\n'
    expect_refusal 's.ini:1: expected \[section\]' '[scene\ncount=1\n'
    expect_refusal 's.ini:2: the value has no closing "' '[scene]\nbodies="a\n'
    expect_refusal 's.ini:2: .*absent.csv: No such file' '[scene]\nbodies=absent.csv\n'
    expect_refusal 's.ini: the scene file has no keys' ''
    expect_failure 2 '--set count: expected SECTION.KEY=VALUE' -S count
}

test_a_table_and_its_scene_must_agree() {
    printf 'x,y,z\n1,2,3\n' >t.csv
    expect_refusal 's.ini:3: scene.count is 2, but the table has 1' '[scene]\nbodies=t.csv\ncount=2\n'
    expect_refusal 's.ini:3: .*line 2 of the table has a z' '[scene]\nbodies=t.csv\ndimensions=2\n'
}

test_a_key_that_the_model_does_not_read_is_refused() {
    expect_failure 2 'the gravity model does not read replay.scale' -S replay.scale=2
    expect_refusal 's.ini:2: the gravity model does not read replay.box' '[replay]\nbox=off\n'
    expect_failure 2 'the impact model does not read wall.law' impact -S wall.law=none
    expect_equal "$(value theta impact -S gravity.theta=0.25)" 0.25
}

run_tests
