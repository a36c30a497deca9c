#!/usr/bin/env bash
# A scene's duration and its [at] sections, in batch.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

frames() {
    gravitty "$@" -f null --stats stats.csv
    echo $(($(wc -l <stats.csv) - 1))
}

# picture FRAME ARGUMENT...
picture() {
    gravitty --skip "$@" -n 1 -s 96x54 -f png | cksum
}

write_show() {
    gravitty splash -S scene.duration=0.5 --print-scene >show.ini
    cat >>show.ini <<'END'
[at 0.4]
camera.zoom = 3
camera.target = 2, 1, 0
camera.elevation = 70
camera.spin = 90
[at 0.1]
do = add at 8 3
look.grid = off
wall.strength = 0.1
END
}

write_molecule() {
    printf '3\n\nO 0 0 0\nH 0.96 0 0\nH -0.24 0.93 0\n' >water.xyz
}

test_a_duration_gives_the_length_and_the_last_frame() {
    expect_equal "$(frames eight -S scene.duration=0.5)" 30
    expect_equal "$(frames eight -S scene.duration=0.5 -r 10 --skip 2)" 3
    expect_equal "$(frames eight -S scene.duration=0.5 -n 40)" 40
    expect_equal "$(picture last eight -S scene.duration=0.5)" "$(picture 29 eight)"
    expect_failure 2 'needs a scene with a scene.duration' eight --skip last -o a.png
    expect_failure 2 'last frame is 29' eight -S scene.duration=0.5 --skip 30 -f null
}

test_slices_of_a_script_join_and_it_prints_as_it_runs() {
    write_show
    local options=(-s 96x54 -r 25 -o)
    mkdir whole sliced
    gravitty show.ini "${options[@]}" whole/%02d.png
    gravitty show.ini --print-scene >printed.ini
    gravitty printed.ini -j 1 -n 6 "${options[@]}" sliced/%02d.png
    gravitty printed.ini -j 3 --skip 6 "${options[@]}" sliced/%02d.png
    diff -r whole sliced
    [[ -s whole/12.png && ! -e whole/13.png ]]
}

test_a_cue_acts_at_its_tick() {
    write_show
    gravitty show.ini -f null --stats stats.csv
    expect_equal "$(cut -d, -f1,2 stats.csv | grep -E '^[56],' | xargs)" '5,37 6,38'
}

test_one_structure_makes_a_turntable() {
    write_molecule
    expect_equal "$(frames water.xyz)" 1
    expect_equal "$(frames water.xyz -S camera.spin=180 -r 10)" 20
    expect_equal "$(frames water.xyz -S camera.spin=180 -r 10 -n 50)" 50
    expect_equal "$(picture 5 water.xyz -S camera.spin=180 -S camera.view=z -r 10)" \
        "$(picture 0 water.xyz -S camera.view=z -S camera.azimuth=0 -S camera.spin=90 -r 1 --skip 1)"
    [[ $(picture 5 water.xyz -S camera.spin=180 -r 10) != "$(picture 0 water.xyz)" ]]
    printf '[scene]\nbodies = water.xyz\n[at 2]\ncamera.zoom = 2\n' >closer.ini
    expect_equal "$(frames closer.ini -r 10)" 21
}

test_a_bad_script_is_refused_with_its_line() {
    local heading line pattern
    while IFS='|' read -r heading line pattern; do
        printf '[scene]\ncount = 5\n[%s]\n%s\n' "$heading" "$line" >bad.ini
        expect_failure 2 "bad.ini:4: .*$pattern" bad.ini -n 2 -f null
    done <<'END'
at soon|camera.zoom = 2|expected seconds
at -1|camera.zoom = 2|expected seconds
at 1|camera.zom = 2|did you mean 'camera.zoom'
at 1|camera.zoom = 0|out of range
at 1|camera.target = 1|takes x, y, z
at 1|scene.count = 2|cannot change
at 1|fluid.play = off|does not read
at 1|do = ad at 1 2|did you mean 'add'
at 1|do = add at 1|cannot read
at 1|hash = 12|hexadecimal
at 0|camera.follow = Vulcan|no body is named
take|version = 2|newer gravitty
END
    expect_failure 2 "did you mean 'Saturn'" solar -S camera.follow=Satrun -n 1 -f null
    expect_failure 2 'live' splash --record take.ini -n 1 -f null
    [[ ! -e take.ini ]]
}

run_tests
