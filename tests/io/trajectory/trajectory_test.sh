#!/usr/bin/env bash
# XYZ files, LAMMPS dumps and tables of many frames. The expected places are worked out by hand
# from the formats' manuals.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# columns FIELDS ARGUMENT...: those fields of every row of the csv, on one line.
columns() {
    gravitty "${@:2}" -f csv | sed 1d | cut -d, -f"$1" | paste -sd' '
}

# frame STEP COLUMNS ROW...: of a dump, in $box or else a box from -1 to 3.
frame() {
    printf 'ITEM: TIMESTEP\n%s\nITEM: NUMBER OF ATOMS\n%s\nITEM: BOX BOUNDS %b\nITEM: ATOMS %s\n' \
        "$1" $(($# - 2)) "${box:-pp pp pp\n-1 3\n-1 3\n-1 3}" "$2"
    (($# == 2)) || printf '%s\n' "${@:3}"
}

# dump FRAMES: in frame k, atom 1 is at x = k.25.
dump() {
    local k
    for ((k = 0; k < $1; k++)); do
        frame $((10 * k)) 'id type x y z' '2 2 0 1 2.125' "1 1 $k.25 0 0.125"
    done
}

expect_refusal() {
    expect_failure 2 "$@" -o out.csv
    [[ ! -e out.csv ]]
}

test_a_dump_has_any_columns_in_any_order_and_a_count_that_changes() {
    {
        frame 5 'z vx c_pe type id y x element mass diameter' '3 4 -0.5 2 9 2 1 O 16 3' '0 0 1e2 1 4 0 -1 H 1 1'
        frame 6 'id x y z'
        frame 7 'c_pe id x y z' '8 4 1 1 1'
    } >a.dump
    gravitty a.dump -f csv | diff - <(
        echo frame,time,id,name,kind,group,fixed,x,y,z,vx,vy,vz,mass,radius,c_pe
        echo 0,5,4,H,particle,1,0,-1,0,0,0,0,0,1,0.5,100
        echo 0,5,9,O,particle,2,0,1,2,3,4,0,0,16,1.5,-0.5
        echo 2,7,4,,particle,0,0,1,1,1,0,0,0,1,0,8
    )
}

test_scaled_and_unwrapped_coordinates() {
    {
        frame 0 'id xs ys zs' '1 0.25 0.5 1'
        frame 1 'id xu yu zu' '1 9 -9 0'
        frame 2 'id xsu ysu zsu' '1 2 -1 0'
        frame 3 'id xu yu zu x y z' '1 9 9 9 1 1 1'
        frame 4 'id x y' '1 2 3'
    } >a.dump
    expect_equal "$(columns 8-10 a.dump)" '0,1,3 9,-9,0 7,-5,-1 1,1,1 2,3,0'
}

# Both boxes have the origin (1, 2, 3) and the edges (10, 0, 0), (2, 8, 0) and (-3, -1, 4).
test_triclinic_boxes() {
    local box rows=('id xs ys zs' '1 0 0 0' '2 1 1 1' '3 0.5 0.25 0.5')
    for box in 'xy xz yz pp pp pp\n-2 13 2\n1 10 -3\n3 7 -1' \
        'abc origin pp pp pp\n10 0 0 1\n2 8 0 2\n-3 -1 4 3'; do
        frame 0 "${rows[@]}" >a.dump
        expect_equal "$(columns 8-10 a.dump)" '1,2,3 10,9,7 5,3.5,5'
    done
}

test_a_dump_is_known_by_its_first_line_and_may_give_its_time() {
    (printf 'ITEM: UNITS\nlj\nITEM: TIME\n0.5\n' && frame 100 'id x y z' '1 0 0 0') >dump.melt
    expect_equal "$(columns 2 dump.melt) $(columns 2 - <dump.melt)" '0.5 0.5'
}

test_plain_xyz() {
    printf ' 2 \r\n\r\nO 0 0 1d0 ignored\r\nH\t1 2 3\r\n\r\n1\r\nAtoms. Timestep: 50\r\n7 4 5 6\r\n\r\n' >a.xyz
    expect_equal "$(columns 1-4,6,8-10 a.xyz)" '0,0,0,O,0,0,0,1 0,0,1,H,0,1,2,3 1,50,0,,7,4,5,6'
}

test_extended_xyz() {
    cat >a.extxyz <<'END'
1
note="Properties=x:R:1 \" Time=9" Time = 2.5 Properties=Z:I:1:tag:S:1:pos:R:3:velo:R:3:f:R:3:held:L:1
14 abc 1 2 3 4 5 6 7 8 9 T
1
Lattice=[[4, 0, 0], [0, 4, 0], [0, 0, 4]] properties="species:S:1:momenta:R:3:pos:R:3" step=3
H 2.016 0 0 1 1 1
END
    expect_equal "$(gravitty a.extxyz -f csv | cut -d, -f2,4,8-14,16- | paste -sd' ')" \
        'time,name,x,y,z,vx,vy,vz,mass,f_x,f_y,f_z,held 2.5,Si,1,2,3,4,5,6,1,7,8,9,1 3,H,1,1,1,2,0,0,1.008,nan,nan,nan,nan'
}

test_our_own_csv_replays_to_the_same_bytes() {
    local scene
    for scene in solar splash thomson 'floaty -S fluid.particles=500' 'impact -S impact.planet_chunks=30'; do
        # shellcheck disable=SC2086 # A scene and its options.
        gravitty $scene -n 3 -o run.csv
        gravitty run.csv -f csv | cmp - run.csv
        gravitty - -f csv < <(gzip <run.csv) | cmp - run.csv
    done
    expect_failure 2 'run.csv is a recording' splash -S scene.bodies=run.csv
}

test_gzip_a_fifo_and_standard_input_give_the_same() {
    dump 3 >a.lammpstrj
    gravitty a.lammpstrj -o wanted.csv
    gzip -k a.lammpstrj
    mkfifo fifo
    gravitty a.lammpstrj.gz -f csv | cmp - wanted.csv
    dd if=a.lammpstrj.gz bs=1 status=none | gravitty - --input-format lammps -f csv | cmp - wanted.csv
    dd if=a.lammpstrj of=fifo status=none &
    gravitty fifo -f csv | cmp - wanted.csv
}

test_one_frame_in_is_one_frame_out_to_the_end() {
    dump 700 >a.dump
    gravitty a.dump -r 24 -s 2x2 -o film.rgb
    expect_equal "$(wc -c <film.rgb)" $((700 * 2 * 2 * 3))
    expect_equal "$(columns 1,8 a.dump --skip 698 -r 7)" '698,698.25 698,0 699,699.25 699,0'
    expect_refusal "--skip 700: the recording's last frame is 699" a.dump --skip 700
    expect_refusal "--skip 900: the recording's last frame is 699" <(cat a.dump) --skip 900
}

test_slices_of_a_recording_join() {
    dump 12 | gzip >atoms.dump.gz
    gravitty eight -n 12 -r 10 -o trails.csv
    local file first
    for file in atoms.dump.gz trails.csv; do
        gravitty $file -f rgb -s 96x54 >whole
        for first in 0 5 10; do
            gravitty $file -f rgb -s 96x54 --skip $first -n 5
        done | cmp - whole
        gravitty $file --print-scene >printed.ini
        gravitty printed.ini -f rgb -s 96x54 | cmp - whole
    done
}

test_the_first_frame_does_not_wait_for_the_second() {
    mkfifo in out
    gravitty in -f csv >out &
    exec 4<out 3>in
    dump 1 >&3
    expect_equal "$(timeout 60 head -3 <&4 | tail -1 | cut -d, -f10)" 2.125
    exec 3>&-
    wait $!
}

test_follow_waits_for_a_file_to_grow_even_within_a_number() {
    dump 3 >whole
    local size
    size=$(($(dump 2 | wc -c) - 3))
    head -c $size whole >a.dump
    mkfifo out
    gravitty a.dump --follow -n 3 -f csv >out &
    exec 4<out
    read -r _ <&4
    tail -c +$((size + 1)) whole >>a.dump
    diff - <(gravitty whole -f csv | sed 1d) <&4
    wait $!
    expect_failure 2 'follow needs a trajectory' splash --follow
}

# follow FRAMES: starts to follow a.dump, and returns once its two frames have been written.
follow() {
    dump 2 >a.dump
    gravitty a.dump --follow -n "$1" -f csv >out 2>warning &
    local tries=0
    until [[ -e out && $(wc -l <out) == 5 ]]; do
        ((++tries < 1200)) || fail 'no frames came'
        sleep 0.05
    done
}

# The times of the frames that were written.
followed_times() {
    sed 1d out | cut -d, -f2 | uniq | xargs
}

test_follow_goes_on_in_a_longer_copy_that_takes_the_name() {
    follow 4
    dump 4 >copy
    mv copy a.dump
    wait $!
    expect_equal "$(followed_times)$(cat warning)" '0 10 20 30'
}

test_follow_plays_another_file_that_takes_the_name_from_its_start() {
    follow 5
    for step in 7 8 9; do frame $step 'id x y z' '1 0 0 0'; done >other
    mv other a.dump
    wait $!
    expect_equal "$(followed_times)" '0 10 7 8 9'
    grep -q 'a.dump has been replaced' warning
}

test_follow_never_writes_rows_that_do_not_fit_the_header() {
    follow 3
    frame 7 'id x y z c_pe' '1 0 0 0 5' >other
    mv other a.dump
    wait $! && fail 'it went on'
    expect_equal "$(followed_times)" '0 10'
    grep -q 'the columns have changed' warning
}

test_follow_does_not_join_a_rewritten_file_to_the_old_one() {
    follow 4
    dump 4 | sed 's/2\.125/2.875/' >again
    dd if=again of=a.dump conv=notrunc status=none # It is never seen to shrink.
    wait $!
    expect_equal "$(followed_times)" '0 10'
    grep -q 'a.dump has been rewritten' warning
}

test_a_last_frame_cut_short_is_left_out_with_a_warning() {
    dump 3 >a.dump
    printf '1\n\nH 1 2 3\n1\n\nH 4 5 6\n1\n\nH 7 8' >cut.xyz
    printf 'frame,x,y\n0,1,2\n1,3,4\n2,5,6\n2,7' >cut.csv
    head -c -3 a.dump >number.dump
    head -n -1 a.dump >row.dump
    (dump 2 && printf ITE) >header.dump
    (dump 2 | gzip && dump 1 | gzip | head -c 40) >packed.dump.gz
    local file
    for file in cut.xyz cut.csv number.dump row.dump header.dump packed.dump.gz; do
        expect_equal "$(columns 1 $file 2>warning | tr ' ' '\n' | uniq | xargs)" '0 1'
        grep -Eq "^gravitty: warning: $file:[0-9]+: the last frame is cut short" warning
    done
}

test_a_last_line_with_no_ending_plays_with_a_warning() {
    printf '1\n\nH 1 2 3\n1\n\nH 4 5 6' >a.xyz
    expect_equal "$(columns 10 a.xyz 2>warning)" '3 6'
    grep -q 'a.xyz:6: the last line has no ending' warning
    (dump 2 && printf ' ') >a.dump
    printf 'frame,x,y\n0,1,2\n1,3,4\n# The end' >a.csv
    expect_equal "$(columns 1 a.dump 2>&1) $(columns 1 a.csv 2>&1)" '0 0 1 1 0 1'
}

test_a_count_that_lies_is_refused_with_its_line() {
    dump 2 | sed '4s/2/1/' >small.dump
    dump 1 | sed '4s/2/3999999/' >alone.dump
    dump 1 | sed '4s/2/99999999999999999999/' >vast.dump
    printf '1\n\nH 0 0 0\nH 1 1 1' >small.xyz
    expect_refusal 'small.dump:11: .*count on line 4 is only 1' small.dump -n 1
    expect_refusal 'alone.dump:11: .*count is too large' alone.dump
    expect_refusal 'vast.dump:4: .*limit of 4000000' vast.dump
    expect_refusal 'small.xyz:4: .*count on line 1 is only 1' small.xyz
}

test_other_faults_are_refused_with_their_lines() {
    (dump 1 && frame 1 'id x y z' '1 0 -nan 0') >nan.dump
    frame 0 'id x y z' '1 0 0' >short.dump
    frame 0 'id vx vy vz' '1 0 0 0' >still.dump
    box='xy xz yz pp pp pp\n0 1 0\n0 1 1\n0 1 0' frame 0 'id x y zs' '1 0 0 0' >mixed.dump
    printf '1\nProperties=pos:R:3:q:R:5000\n' >wide.xyz
    printf '1\nLattice="1 2"\nH 0 0 0\n' >box.xyz
    printf '0.5 1 2\n' >points.xyz
    printf 'frame,x,y\n0,0,0\n1,0,0\n0,1,1\n' >unsorted.csv
    : >empty.xyz
    expect_refusal "nan.dump:21: y is '-nan', not a finite number" nan.dump
    expect_refusal 'short.dump:10: a short row: 3 fields' short.dump
    expect_refusal 'still.dump:9: the dump has no positions' still.dump
    expect_refusal 'mixed.dump:9: .*all three positions must be scaled or none' mixed.dump
    expect_refusal 'wide.xyz:2: .*limit of 1024 columns' wide.xyz
    expect_refusal 'box.xyz:2: Lattice' box.xyz
    expect_refusal 'points.xyz:1: .*--columns' points.xyz
    expect_refusal 'unsorted.csv:4: frame 0 follows frame 1' unsorted.csv
    expect_refusal 'empty.xyz: there are no bodies' empty.xyz
    expect_refusal ':1: .*binary' "$GRAVITTY" --input-format lammps
    expect_refusal 'needs a file, or -' splash --input-format xyz
    expect_refusal ':1: .*64 KiB' <(tr '\0' 1 </dev/zero) --input-format xyz
    expect_refusal "unknown look.color_by 'sped'" nan.dump -S look.color_by=sped
    expect_refusal 'no velocities' nan.dump -S look.color_by=speed
    expect_failure 2 'this is the input' nan.dump -f csv -o nan.dump
}

test_names_stay_text() {
    printf '2\nProperties="species:S:1:pos:R:3:=A1:R:1:fixed:I:1"\n=1+1 0 0 0 0 7\n\e[2J 1 1 1 0 7\n' >a.xyz
    expect_equal "$(gravitty a.xyz -f csv | cut -d, -f4,16- | paste -sd' ')" "name,'=A1,extra_fixed '=1+1,0,7 ?[2J,0,7"
    expect_equal "$(gravitty a.xyz -f ascii --color none | tr -cd '\033')" ''
    gravitty a.xyz -o once.csv
    gravitty once.csv -S scene.model=replay -f csv | cmp - once.csv
}

run_tests
