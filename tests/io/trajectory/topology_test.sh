#!/usr/bin/env bash
# LAMMPS data files, and --topology on the formats that need no library.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

seeds=$SOURCE_DIR/tests/fuzz/seeds/data

# fields LIST ARGUMENT...: those columns of each body, on one line.
fields() {
    gravitty "${@:2}" -f csv | tail -n +2 | cut -d , -f "$1" | paste -sd ' '
}

# The atoms of water.data, in another order.
write_dump() {
    printf '%s\n' 'ITEM: TIMESTEP' 5 'ITEM: NUMBER OF ATOMS' 4 'ITEM: BOX BOUNDS pp pp pp' \
        '-5 5' '-5 5' '10 20' 'ITEM: ATOMS id x y z' '40 3 3 12' '9 -1 0 15' '2 -4.5 0 15' \
        '7 4.5 0 15' >"$1"
}

test_a_data_file_gives_its_atoms_by_id() {
    expect_equal "$(fields 3,4,6,8-11,14 "$seeds/water.data")" \
        '2,O,1,0,0,15,0.5,15.9994 7,H,2,0.96,0,15,0,1.008 9,H,2,-0.24,0.93,15,0,1.008 40,Na,3,3,3,12,3,22.99'
    # One edge on and another back: (10, 0, 0) - (0, 0.5, 10).
    expect_equal "$(fields 8-10 "$seeds/water.data" -S replay.periodic=unwrap -S select.where=id=40)" \
        13,2.5,2
}

test_a_style_that_is_not_named_is_told_from_the_rows() {
    expect_equal "$(fields 8-10,15 "$seeds/grains.data")" '0,0,0,0.25 1,2,1,0.75'
    sed 's/ # full//' "$seeds/water.data" >plain.data
    expect_equal "$(fields 3- plain.data)" "$(fields 3- "$seeds/water.data")"
}

test_reduced_masses_are_no_elements() {
    sed 's/15.9994/1/; s/1.008/1/; s/22.99/4/' "$seeds/water.data" >melt.data
    expect_equal "$(fields 4,14 melt.data)" ',1 ,1 ,1 ,4'
}

test_a_data_file_that_does_not_add_up_is_refused() {
    local edit
    for edit in '22q;cut short' '32q;cut short' 's/^4 atoms/5 atoms/;:26: .*counts 5 atoms' \
        's/^2 bonds/1 bonds/;more rows' 's/^2 1 2 9/2 1 2 8/;:36: .*the id 8' \
        's/^9 1 2/7 1 2/;two atoms have the id 7' 's/^4 atoms/4000001 atoms/;past the limit'; do
        sed "${edit%%;*}" "$seeds/water.data" >bad.data
        expect_failure 2 "${edit#*;}" bad.data -f csv
    done
}

test_a_topology_follows_the_ids_of_a_dump() {
    write_dump run.dump
    expect_equal "$(fields 3,4,8 run.dump --topology "$seeds/water.data")" \
        '2,O,-4.5 7,H,4.5 9,H,-1 40,Na,3'
    expect_equal "$(fields 1- "$seeds/water.data" run.dump)" \
        "$(fields 1- - --topology "$seeds/water.data" <run.dump)"
}

test_a_topology_gives_its_bonds() {
    write_dump run.dump
    sed '/^2 bonds/s/2/1/; /^2 1 2 9/d' "$seeds/water.data" >fewer.data
    gravitty run.dump --topology "$seeds/water.data" -o all.png -s 96x96
    gravitty run.dump --topology fewer.data -o fewer.png -s 96x96
    ! cmp -s all.png fewer.png || fail "a bond that is too long to be found was not drawn"
}

test_a_topology_gives_its_box_to_a_file_with_none() {
    printf '4\n\n1 -4.5 0 15\n2 4.5 0 15\n2 -1 0 15\n3 3 3 12\n' >run.xyz
    gravitty run.xyz --topology "$seeds/water.data" -n 1 -f ascii -s 80x24 --color none \
        -S select.pick=2,7 | grep 'A-B 1\.000'
}

test_a_topology_is_kept_in_the_scene_and_spared() {
    printf '4\n\n1 0 0 0\n1 1 0 0\n1 2 0 0\n1 3 0 0\n' >run.xyz
    cp "$seeds/water.data" top
    gravitty top run.xyz --print-scene >run.ini
    mkdir other
    expect_equal "$(cd other && fields 4 ../run.ini)" 'O H H Na'
    expect_failure 2 'this is the input' run.xyz --topology top -f csv -o top
    expect_failure 2 'has 4 atoms, but the topology in .*grains.data has 2' run.xyz \
        --topology "$seeds/grains.data" -f csv
    expect_failure 2 'missing.pdb: No such file' run.xyz --topology missing.pdb -f csv
    expect_failure 2 'needs a trajectory' galaxy --topology top -f csv -n 1
}

run_tests
