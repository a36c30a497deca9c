#!/usr/bin/env bash
# mmCIF files, as the archive and other programs write them.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

models=$SOURCE_DIR/tests/fuzz/seeds/mmcif/models

rows() {
    gravitty "$@" -f csv 2>warning | sed 1d | cut -d, -f1,3,4,8-10,16-
}

test_models_have_the_authors_names_and_keep_their_ids() {
    local wanted="0,1,O,0.5,1.25,-2,O5',DA,151,AAAA,1,18.03
0,2,C,2,0,0,CA,ALA,152,AAAA,0.6,20
0,4,Ca,40.5,1.25,-2,CA,A1ABC,1087,B,1,nan
1,1,O,1.5,1.25,-2,O5',DA,151,AAAA,1,18.03
1,2,C,4,0,0,CA,ALA,152,AAAA,0.6,20
1,4,Ca,41.5,1.25,-2,CA,A1ABC,1087,B,1,nan"
    cp "$models" A.CIF
    sed 's/$/\r/' "$models" | gzip >a.cif.gz
    local file
    for file in "$models" A.CIF a.cif.gz; do
        expect_equal "$(rows "$file")" "$wanted"
        grep -q 'alternate locations' warning
        expect_equal "$(rows "$file" --skip last)" "$(grep ^1 <<<"$wanted")"
        expect_equal "$(rows "$file" -S replay.loop=on --skip 2 -n 2 | cut -d, -f2-)" \
            "$(cut -d, -f2- <<<"$wanted")"
    done
    expect_equal "$(rows - <"$models")" "$wanted"
}

test_only_a_simulations_cell_is_a_box() {
    grep -v _exptl "$models" >box.cif
    sed "s/^_exptl.*/_symmetry.space_group_name_H-M 'P 1 21 1'/" "$models" >group.cif
    local case
    for case in "40|$models" '40|group.cif' '10|box.cif'; do
        gravitty "${case#*|}" -n 1 -f ascii -s 80x24 --color none -S select.pick=1,4 |
            grep "A-B ${case%%|*}"
    done
}

test_a_file_cut_short_is_told() {
    head -38 "$models" >rows.cif
    rows rows.cif >/dev/null
    grep -q 'rows.cif:38: .*may be cut short' warning
    head -c -20 rows.cif >row.cif
    expect_failure 2 'row.cif:38: .*cut short' row.cif -f null
    head -41 "$models" >model.cif
    expect_equal "$(rows model.cif | cut -c1 | xargs)" '0 0 0'
    grep -q 'the last frame is cut short' warning
}

test_faults_are_refused_with_their_lines() {
    local case
    for case in "36s/0\.5/0,5/|36: _atom_site.Cartn_x is '0,5'" '36s/$/ 7/|36: .*should have 17 values' \
        's/Cartn_z/fract_z/|36: _atom_site.Cartn_z is missing' '/^_atom_site\./d| there are no bodies'; do
        sed "${case%|*}" "$models" >bad.cif
        expect_failure 2 "bad.cif:${case#*|}" bad.cif -f null
    done
}

test_a_second_structure_is_not_dropped_in_silence() {
    cat "$models" "$models" >two.cif
    expect_equal "$(rows two.cif | wc -l)" 6
    grep -q 'only the first structure' warning
}

run_tests
