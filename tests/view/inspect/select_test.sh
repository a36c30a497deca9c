#!/usr/bin/env bash
# The select keys and the aids, as a batch run shows them. awk says which rows should be there.
# shellcheck disable=SC2016 # The fields are awk's.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# expect_rows CONDITION SETTING... -- ARGUMENT...: some rows but not all, and just those.
expect_rows() {
    local condition=$1 settings=()
    for ((;;)); do
        shift
        [[ $1 == -- ]] && break
        settings+=(-S "$1")
    done
    shift
    gravitty "$@" -f csv >all.csv
    awk -F , "NR == 1 || ($condition)" all.csv >wanted.csv
    expect_between "$(wc -l <wanted.csv)" 2 $(($(wc -l <all.csv) - 1))
    gravitty "$@" "${settings[@]}" -f csv | cmp - wanted.csv
}

# Two frames of a cube of 5 by 5 by 5, far from the origin.
write_cube() {
    awk 'BEGIN {
        for (frame = 0; frame < 2; frame++) {
            print "ITEM: TIMESTEP\n" 100 * frame "\nITEM: NUMBER OF ATOMS\n125"
            print "ITEM: BOX BOUNDS pp pp pp\n99.5 104.5\n199.5 204.5\n299.5 304.5"
            print "ITEM: ATOMS id type element x y z q"
            for (i = 124; i >= 0; i--) {
                print i + 1, 1 + (i % 7 == 0), i % 7 ? "Cu" : "Fe", 100 + i % 5,
                    200 + int(i / 5) % 5, 300 + int(i / 25), i % 3 - frame
            }
        }
    }' >cube.dump
}

picture() {
    gravitty "$@" -n 1 -f ascii -s 80x24 --color none
}

test_where_gives_the_rows_that_hold_in_every_model() {
    expect_rows '$8 > 0 && $9 <= 1 && $5 == "planet"' 'select.where=x>0, y <= 1,kind=planet' -- \
        splash -n 5
    expect_rows '$4 != "Earth" && $14 < 0.0005' 'select.where=name!=earth, mass<5e-4' -- solar -n 3
    expect_rows '$16 == 1 && $8 < 0' 'select.where=spin=1, x<0' -- atom -n 3
    expect_rows '$9 < 3 && $5 == "fluid"' 'select.where=y<3, kind=fluid' -- \
        floaty -S fluid.particles=300 -n 3
    expect_rows '$6 == 0 && $10 > 0' 'select.where=group=0, z>0' -- impact -S time.warmup=150 \
        -S impact.planet_chunks=20 -S impact.asteroid_chunks=5 -n 2
    write_cube
    expect_rows '$6 == 2 && $10 < 302.5 && $16 >= 0' 'select.where=type=2, z<302.5, q>=0' -- cube.dump
    expect_rows '$4 != "Fe"' 'select.where=element != FE' -- cube.dump
}

test_where_takes_a_column_of_names() {
    printf '%5d%-5s%5s%5d%8.3f%8.3f%8.3f\n' 1 ALA CA 1 0 0 0 2 SOL OW 2 1 0 0 3 NA NA 3 0 1 0 |
        cat <(printf 'title\n3\n') - <(echo 3 3 3) >a.gro
    expect_rows '$17 != "SOL"' 'select.where=resname!=SOL' -- a.gro
    picture a.gro -S look.color_by=resname | grep -q SOL
}

test_a_selection_of_nothing_says_why() {
    printf '%5d%-5s%5s%5d%8.3f%8.3f%8.3f\n' 1 ALA CA 1 0 0 0 2 SOL OW 2 1 0 0 |
        cat <(printf 'title\n2\n') - <(echo 3 3 3) >a.gro
    local case
    for case in 'name=CA|has name=CA; that is a name in the column atomname' \
        'x>=0, resname=ALA GLY|has resname=ALA GLY' 'x>10|has x>10' \
        "resid=1,resid=2|passes all of 'resid=1,resid=2'; a comma means and"; do
        gravitty a.gro -f csv -S "select.where=${case%|*}" >rows 2>warning
        expect_equal "$(wc -l <rows)" 1
        expect_equal "$(<warning)" "gravitty: warning: select.where: no body in this frame ${case#*|}"
    done
    expect_equal "$(gravitty a.gro -f csv -S select.where=resid=1 -S select.cut=x \
        -S select.position=-1 2>&1 >rows)" ''
}

test_a_cut_keeps_one_side_or_a_slab() {
    write_cube
    expect_rows '$10 <= 301' select.cut=z select.position=301 -- cube.dump
    expect_rows '$8 >= 103' select.cut=-x select.position=102.5 -- cube.dump
    expect_rows '$9 >= 201 && $9 <= 203' select.cut=y select.thickness=3 -- cube.dump
    expect_rows '$8 <= 100' select.cut=sight select.position=-1.5 camera.view=x -- cube.dump
    expect_rows '$9 >= 203' select.cut=sight select.position=-0.5 camera.view=-y -- cube.dump
    expect_rows '$9 > 0' select.cut=-y select.position=0 -- disc -S scene.count=50 -n 2
}

# pixels ARGUMENT...: a line of red, green and blue for each, 240 to a row.
pixels() {
    gravitty "$@" -n 1 -s 240x180 -f ppm -S replay.legend=off | tail -c $((240 * 180 * 3)) |
        od -An -v -tu1 | awk '{ for (i = 1; i <= NF; i++) printf "%s%s", $i, ++n % 3 ? " " : "\n" }'
}

test_every_cut_shows_a_hidden_core_about_as_brightly() {
    local cut
    awk 'BEGIN {
        print "frame,x,y,z,color"
        for (i = 0; i < 1728; i++) {
            x = i % 12 - 5.5; y = int(i / 12) % 12 - 5.5; z = int(i / 144) - 5.5
            print "0," x "," y "," z "," (x * x + y * y + z * z < 12 ? "#ff0000" : "#0000ff")
        }
    }' >core.csv
    for cut in x y z -x -y -z; do
        pixels core.csv -S scene.model=replay -S select.cut=$cut |
            awk '$1 > 2 * $3 { red += $1 } END { print red + 0 }'
    done | sort -n >reds
    expect_between "$(head -n 1 reds)" $(($(tail -n 1 reds) / 2 + 1)) 99999999
    # A camera that has been aimed stays.
    pixels core.csv -S scene.model=replay -S select.cut=y -S camera.azimuth=1 >aimed
    expect_between "$(awk '$1 > 2 * $3 { red += $1 } END { print red + 0 }' aimed)" 0 \
        $(($(head -n 1 reds) / 10))
}

test_the_letters_of_picks_at_one_place_all_show() {
    local picks
    printf 'frame,id,x,y,radius\n0,1,0,0,1\n0,2,0,0,1\n0,3,0,0,1\n0,4,-9,-40,1\n0,5,9,40,1\n' >t.csv
    picture t.csv -S scene.model=replay -S select.pick=1,2,3 | grep -q 'ABC'
    # A is at the ring's upper right, so B must be further left than any ink was.
    for picks in 1,3 1; do
        pixels t.csv -S scene.model=replay -S select.pick=$picks |
            awk '$1 > $3 + 40 { print (NR - 1) % 240 }' | sort -n | sed -n 1p
    done >lefts
    expect_between "$(head -n 1 lefts)" 90 $(($(tail -n 1 lefts) - 3))
}

test_a_script_sweeps_the_cut_and_slices_join() {
    write_cube
    cat >sweep.ini <<'END'
[scene]
bodies = cube.dump
model = replay
[select]
cut = z
position = 304.5
[at 1]
select.position = 300.5
END
    gravitty sweep.ini -r 2 -f csv >sweep.csv
    expect_equal "$(awk -F , 'NR > 1 { n[$1]++ } END { print n[0], n[1], n[2] }' sweep.csv)" \
        "125 75 25"
    gravitty sweep.ini --print-scene >printed.ini
    gravitty printed.ini -r 2 --skip 1 -n 1 -f csv | tail -n +2 | cmp - <(grep '^1,' sweep.csv)
}

test_selecting_changes_the_picture_and_not_the_physics() {
    local scene
    for scene in 'splash -S look.grid=off' 'disc -S scene.count=99' 'dam -S fluid.particles=300' impact; do
        # shellcheck disable=SC2086 # It is several words.
        gravitty $scene --print-scene >plain.ini
        printf '[at 0]\nselect.where = id<0\nselect.pick = 0, 1\n[at 0.1]\nselect.where =\n' |
            cat plain.ini - >hidden.ini
        cmp <(gravitty plain.ini --skip 8 -n 1 -f csv) <(gravitty hidden.ini --skip 8 -n 1 -f csv)
        (($(picture plain.ini -S 'select.where=id<0' | tr -d ' \n' | wc -c) * 2 <
            $(picture plain.ini | tr -d ' \n' | wc -c)))
    done
}

test_a_bad_selection_is_refused_with_its_place() {
    write_cube
    expect_failure 2 "unknown column in select.where 'qq'.*'q'.*element, type, x, y, z, .*, q\)" \
        cube.dump -f csv -S 'select.where=qq>1'
    expect_failure 2 'density, foam' dam -n 1 -f csv -S select.where=charge=1
    expect_failure 2 "unknown column in select.where 'element'" gas -n 1 -f csv \
        -S select.where=element=H
    expect_failure 2 "cannot read 'type=2 and z<1'" cube.dump -f csv -S 'select.where=type=2 and z<1'
    expect_failure 2 "cannot read '5'" cube.dump -f csv -S 'select.where=z<301,5'
    expect_failure 2 "'Fe' is not one" cube.dump -f csv -S select.where=type=Fe
    expect_failure 2 'only = and !=' cube.dump -f csv -S 'select.where=element<H'
    expect_failure 2 'up to 3' cube.dump -f csv -S select.pick=1,2,3,4
    printf '[scene]\nmodel = repel\n\n[select]\nwhere = mas>1\n' >bad.ini
    expect_failure 2 "bad.ini:5: .*did you mean 'mass'" bad.ini -n 1 -f csv
}

test_picks_are_measured_between_the_nearest_images() {
    write_cube
    picture cube.dump -S select.pick=8 >one.txt
    grep -Eq 'A +Fe #8' one.txt
    grep -Eq ' y +201' one.txt
    grep -Eq ' q +1' one.txt
    # (0, 0, 0), (4, 0, 0) and (0, 1, 1) in a box of 5: legs of 1 and root 3, as in a cube's corner.
    picture cube.dump -S 'select.pick=1, 5, 31' >three.txt
    grep -Eq 'A-B +1.0000' three.txt
    grep -Eq 'B-C +1.7321' three.txt
    grep -Eq 'A-B-C +54.74 deg' three.txt
    sed 's/pp pp pp/ff pp pp/' cube.dump >walled.dump
    picture walled.dump -S select.pick=1,5 | grep -Eq 'A-B +4.0000'
    picture solar -S 'select.pick=Sun, 999' | grep -q 'no body 999'
}

test_picks_keep_to_their_ids_when_rows_change_places() {
    printf 'frame,id,x,y\n0,7,0,0\n0,8,3,4\n0,9,1,0\n1,9,1,0\n1,8,5,12\n1,7,0,0\n' >t.csv
    picture t.csv -S select.pick=7,8 | grep -Eq 'A-B +5.0000'
    picture t.csv -S select.pick=7,8 --skip 1 | grep -Eq 'A-B +13.000'
}

test_the_aids_fit_any_size() {
    local size format
    write_cube
    for size in 1x1 3x2 12x5 31x8 40x3 9x40; do
        for format in ascii symbols png; do
            gravitty cube.dump -n 1 -s $size -f $format -S look.axes=on -S look.timeline=on \
                -S select.pick=1,63,125 -S camera.zoom=30 >out
            [[ $format == png ]] || expect_equal "$(wc -l <out)" "${size#*x}"
        done
    done
}

test_the_axes_and_the_timeline_are_drawn_when_asked_for() {
    write_cube
    [[ $(picture cube.dump) != *'t = '* ]]
    picture cube.dump -S look.timeline=on | tail -n 1 | grep -Eq '^ O-+ t = 0'
    picture cube.dump -S look.timeline=on --skip 1 | tail -n 1 | grep -Eq '^ =+O t = 100'
    picture cube.dump -S look.axes=on -S camera.view=z | grep -Eq 'z-+x'
    picture cube.dump -S look.axes=on -S camera.view=x | grep -Eq 'x-+y'
}

run_tests
