#!/usr/bin/env bash
# replay.periodic and replay.loop, molecules in text, and what camera.follow refuses.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# dump COLUMNS: 30 frames of 5 atoms that fly straight through a tilted box, with their rows in a
# new order each time. Every number is exact in binary.
dump() {
    awk -v columns="$1" '
        function floor(v) { return v < int(v) ? int(v) - 1 : int(v) }
        BEGIN {
            n = split(columns, names)
            for (t = 0; t < 30; t++) {
                printf "ITEM: TIMESTEP\n%d\nITEM: NUMBER OF ATOMS\n5\n", t
                print "ITEM: BOX BOUNDS xy xz yz pp pp ff\n-4 6 2\n0 8 0\n0 8 0"
                print "ITEM: ATOMS id " columns
                for (row = 0; row < 5; row++) {
                    id = (row + t) % 5 + 1
                    v["xu"] = 0.125 + t * (id - 3); v["yu"] = id - 0.75 * t; v["zu"] = 4 + 5 * (t % 2)
                    v["iy"] = floor(v["yu"] / 8); v["iz"] = 0
                    v["ix"] = floor((v["xu"] + 4 - v["yu"] / 4) / 8)
                    v["x"] = v["xu"] - 8 * v["ix"] - 2 * v["iy"]
                    v["y"] = v["yu"] - 8 * v["iy"]; v["z"] = v["zu"]
                    line = id
                    for (i = 1; i <= n; i++) line = line " " v[names[i]]
                    print line
                }
            }
        }'
}

# places ARGUMENT...: the time, id and position of each row.
places() {
    gravitty "$@" -f csv | awk -F, 'NR > 1 { print $2, $3, $8, $9, $10 }'
}

setup_dumps() {
    dump 'x y z' >wrapped.dump
    dump 'xu yu zu' >free.dump
    places wrapped.dump >wrapped
    places free.dump >free
    expect_equal "$(tail -1 free)" '29 5 58.125 -16.75 9'
}

test_wrap_and_unwrap_undo_each_other() {
    setup_dumps
    places free.dump -S replay.periodic=wrap | cmp - wrapped
    places wrapped.dump -S replay.periodic=as-is | cmp - wrapped
    places wrapped.dump -S replay.periodic=unwrap | cmp - free
    places - -S replay.periodic=unwrap < <(cat wrapped.dump) | cmp - free
}

test_image_flags_and_unwrapped_columns_need_no_earlier_frame() {
    setup_dumps
    for columns in 'x y z ix iy iz' 'x y z xu yu zu' 'xu yu zu ix iy iz'; do
        dump "$columns" | tail -14 >last.dump
        places last.dump -S replay.periodic=unwrap | cmp - <(tail -5 free)
    done
}

test_an_unwrapped_frame_is_the_same_however_it_is_reached() {
    setup_dumps
    places wrapped.dump -S replay.periodic=unwrap --skip 20 | cmp - <(tail -50 free)
    cat >moves.ini <<EOF
[scene]
bodies = wrapped.dump
[at 0.1]
replay.periodic = unwrap
[at 0.2]
do = seek 0.8
[at 0.25]
do = step -9
[at 0.3]
do = step -14
[at 0.35]
do = seek 0.5
EOF
    places moves.ini -n 25 | tail -n +31 >seen
    expect_equal "$(wc -l <seen)" 95
    expect_equal "$(grep -cvxFf free seen)" 0
    expect_equal "$(awk '$1 < before { n++ } { before = $1 } END { print n }' seen)" 2
}

test_molecules_are_whole_when_unwrapped_but_not_when_wrapped() {
    printf '2\nLattice="8 8 8"\nO %s 1 1\nH %s 1 1\n' 7.75 0.75 0.25 1.25 >oh.xyz
    for case in 'auto 7.75 0.75 0.25 1.25' 'wrap 7.75 0.75 0.25 1.25' \
        'unwrap 7.75 8.75 8.25 9.25' 'whole -0.25 0.75 0.25 1.25'; do
        expect_equal "$(places oh.xyz -S "replay.periodic=${case%% *}" | cut -d' ' -f3 | xargs)" "${case#* }"
    done
}

test_a_loop_begins_again_and_its_slices_join() {
    setup_dumps
    local loop=(wrapped.dump -S replay.loop=on)
    places "${loop[@]}" -n 70 | cmp - <(cat wrapped wrapped wrapped | head -350)
    places "${loop[@]}" --skip 88 -n 4 | cmp - <(tail -10 wrapped && head -10 wrapped)
    places "${loop[@]}" -S replay.periodic=unwrap --skip 58 -n 4 | cmp - <(tail -10 free && head -10 free)
    places "${loop[@]}" --skip last -n 2 | cmp - <(tail -5 wrapped && head -5 wrapped)
    head -14 wrapped.dump >one.dump
    expect_equal "$(places one.dump -S replay.loop=on -n 3 | wc -l)" 15
    places - -S replay.loop=on < <(cat wrapped.dump) 2>warning | cmp - wrapped
    grep -q 'a pipe cannot be played again' warning
}

test_a_molecule_too_small_for_balls_is_a_formula_in_text() {
    printf '5\n\nCl -1.8 0 0\nC 0 0 0\nO 1.4 0 0\nH 0 1.09 0\nH 0 -1.09 0\n' >molecule.xyz
    gravitty molecule.xyz -f ascii -n 1 -S camera.zoom=0.25 -S replay.legend=off >picture
    [[ $(tr -d ' \n' <picture) =~ ^Cl[-_.\']+O$ ]] || fail "$(<picture)"
}

test_following_a_body_that_is_not_there_is_refused() {
    dump 'x y z' >run.dump
    expect_failure 2 'camera.follow: none of the 5 bodies has the id 99' run.dump -S camera.follow=99 -f ascii
    expect_failure 2 'has the id 99' eight -S camera.follow=99 -f ascii -n 1
    gravitty run.dump -S camera.follow=5 -f ascii -n 1 >one
    gravitty run.dump -S camera.follow=selection -f ascii -n 1 >all
    ! cmp -s one all || fail 'both are followed alike'
}

run_tests
