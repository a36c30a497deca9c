#!/usr/bin/env bash
# PDB and GRO files. The expected values are read off the samples by the formats' manuals.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

pdb=$SOURCE_DIR/tests/fuzz/seeds/pdb
gro=$SOURCE_DIR/tests/fuzz/seeds/gro

# columns FIELDS ARGUMENT...: those fields of every row of the csv, on one line.
columns() {
    gravitty "${@:2}" -f csv | sed 1d | cut -d, -f"$1" | paste -sd' '
}

test_a_pdb_file_has_models_and_the_columns_of_residues() {
    gravitty "$pdb/models" -f csv | cut -d, -f1,3,4,8-10,16- | diff - <(
        echo frame,id,name,x,y,z,atomname,resname,resid,chain,occupancy,bfactor
        echo 0,1,C,1,2,3,CA,ALA,12,A,1,15.5
        echo 0,2,O,-4.5,0,100.125,O,HOH,101,B,0.5,7.25
        echo 0,5,H,-3.6,0,100.125,H1,HOH,101,B,0.5,0
        echo 1,1,C,1.5,2,3,CA,ALA,12,A,1,15.5
        echo 1,2,O,-104.5,-100,-100.125,O,HOH,101,B,0.5,7.25
        echo 1,5,H,-3.6,0,100.125,H1,HOH,101,B,0.5,0
    )
}

test_a_gro_file_comes_out_in_angstroms_at_any_precision() {
    gravitty "$gro/frames" -f csv | cut -d, -f2-4,8-13,16- | diff - <(
        echo time,id,name,x,y,z,vx,vy,vz,atomname,resname,resid
        echo 2.5,99999,O,1.26,16.24,-16.79,1.227,-0.58,0.434,OW,SOL,99999
        echo 2.5,100000,H,-1001.9,-1016.61,-1017.47,-108.085,nan,0,HW1,SOL,99999
        echo 2.5,100001,Na,1.77,15.68,16.13,-9.045,-26.469,13.18,NA,NA,100000
        echo 5,12,C,1.2345,-10.0001,105,0,0,0,CA,ALA,7
    )
    expect_equal "$(columns 1,4,8 "$gro/bare" 2>&1)" '0,Ca,1 1,Cu,4'
}

test_pipes_windows_and_our_own_csv_give_the_same() {
    local file
    for file in "$pdb"/{models,overflow} "$gro/frames"; do
        gravitty "$file" -o wanted.csv
        gravitty - -f csv < <(xz <"$file") | cmp - wanted.csv
        (printf '\xef\xbb\xbf' && sed 's/$/\r/' "$file") | gravitty - -f csv | cmp - wanted.csv
        gravitty wanted.csv -f csv | cmp - wanted.csv
        gravitty "$file" --skip last -f csv | cmp - <(grep -v ^0 wanted.csv)
    done
}

test_a_model_is_shown_before_the_next_has_come() {
    mkfifo in out
    gravitty in --input-format pdb -f csv >out &
    exec 4<out 3>in
    head -7 "$pdb/models" >&3
    expect_equal "$(timeout 60 head -4 <&4 | tail -1 | cut -d, -f16)" H1
    exec 3>&-
    wait $!
}

test_numbers_that_overflow_their_fields_go_on_counting() {
    local wanted=('10,99999,SOL,9999 10,100000,SOL,10000 10,43770016,SOL,1223056'
        '20,99999,SOL,9999 20,100000,SOL,10000 20,100001,SOL,10001 20,100007,TIP3,12345')
    expect_equal "$(columns 2,3,17,18 "$pdb/overflow")" "${wanted[*]}"
}

test_serials_out_of_order_are_kept() {
    printf 'ATOM  %5d  C   MOL     1    %8.3f   0.000   0.000\n' 7 1 3 2 >a.pdb
    expect_equal "$(columns 3,8 a.pdb)" '3,2 7,1'
}

test_each_residue_has_its_first_location() {
    expect_equal "$(columns 3,8 "$pdb/locations" 2>warning)" '1,0 2,1 4,2 6,5'
    grep -q 'alternate locations' warning
}

test_elements_follow_from_the_names_of_atom_and_residue() {
    local case residue atom element wanted=()
    for case in ALA:CA:C CA:CA:Ca CAL:CAL:Ca LIG:CAL:C GLU:CD:C CD:CD:Cd CYS:HG:H HG:HG:Hg ARG:NE:N \
        ARG:1HH1:H CYS:SG:S HEM:NA:N HEM:FE:Fe NA:NA:Na Na+:Na+:Na SOD:SOD:Na ION:CL:Cl LIG:CL1:Cl \
        LIG:Br2:Br LIG:F13:F MSE:SE:Se ATP:PB:P ZN2:ZN:Zn K:K:K "DA:HO3':H" SOL:MW:MW LYS:MN1:X \
        MN:MN:Mn ALA:BB:BB LYS:SC1:X MOL:ca:C MOL:cl:Cl MOL:Co:Co; do
        IFS=: read -r residue atom element <<<"$case"
        printf '    1%-5s%5s    1   0.000   0.000   0.000\n' "$residue" "$atom"
        wanted+=("$element")
    done >rows
    (echo && wc -l <rows && cat rows && echo 1 1 1) >a.gro
    expect_equal "$(columns 4 a.gro)" "${wanted[*]}"
    printf '%-6s    1 %-4s LIG     1       0.000   0.000   0.000  1.00  0.00          %2s\n' \
        HETATM 'CA' '' HETATM ' CA' '' HETATM HG21 '' ATOM CA '' ATOM ' CA' CA ATOM ' D1' D ATOM ' N' 12 >a.pdb
    expect_equal "$(columns 4 a.pdb)" 'Ca C H C Ca H N'
}

test_a_last_frame_cut_short_is_left_out() {
    head -10 "$pdb/models" >model.pdb
    head -10 "$pdb/overflow" >end.pdb
    head -9 "$gro/frames" >box.gro
    head -c -40 "$gro/frames" >row.gro
    local file
    for file in model.pdb end.pdb box.gro row.gro; do
        expect_equal "$(columns 1 $file 2>warning)" '0 0 0'
        grep -q 'the last frame is cut short' warning
    done
}

test_a_pdb_file_with_no_end_may_be_cut_short() {
    printf 'ATOM  %5d  C   MOL     1    %8.3f   0.000   0.000  1.00 25.00\n' 1 0 2 40 >bare.pdb
    cat <(echo 'HEADER    HYDROLASE') bare.pdb >entry.pdb
    head -c -5 bare.pdb >bare-cut.pdb
    head -c -5 entry.pdb >entry-cut.pdb
    expect_equal "$(gravitty bare.pdb -f null 2>&1)" ''
    gravitty entry.pdb -f null 2>&1 | grep 'entry.pdb:3: there is no END'
    gravitty bare-cut.pdb -f null 2>&1 | grep 'bare-cut.pdb:2: there is no END'
    expect_failure 2 'entry-cut.pdb:3: .*cut short' entry-cut.pdb -f null
}

# Two atoms are 40 angstroms apart, and 10 by way of the side.
test_a_crystal_structure_is_not_measured_across_its_cell() {
    local case header group distance
    for case in 'REMARK|P 1|10' 'REMARK|P1|10' 'REMARK|P 1 1|10' 'REMARK||10' 'REMARK|P 1 21 1|40' \
        'REMARK|P -1|40' 'EXPDTA    X-RAY DIFFRACTION|P 1|40'; do
        IFS='|' read -r header group distance <<<"$case"
        {
            printf '%s\nCRYST1   50.000   50.000   50.000  90.00  90.00  90.00 %s\n' "$header" "$group"
            printf 'ATOM  %5d  C   MOL     1    %8.3f   0.000   0.000\n' 1 0 2 40
        } >a.pdb
        gravitty a.pdb -n 1 -f ascii -s 80x24 --color none -S select.pick=1,2 | grep "A-B $distance"
    done
}

# expect_refusal PATTERN SAMPLE EDIT
expect_refusal() {
    sed "$3" "$2" >bad
    expect_failure 2 "$1" bad --input-format "$(basename "$(dirname "$2")")" -o out.csv
}

test_faults_are_refused_with_their_lines() {
    expect_refusal "bad:4: y, in columns 39 to 46, is '2,000'" "$pdb/models" '4s/2\.000/2,000/'
    expect_refusal 'bad:4: a short row: z' "$pdb/models" '4s/3\.000.*/3.0/'
    expect_refusal 'bad:5: .*first column' "$pdb/models" '5s/^/ /'
    expect_refusal 'bad:2: CRYST1' "$pdb/models" '2s/20\.000/twenty/'
    expect_refusal 'bad:5: .*cut short' "$pdb/models" 5q
    expect_refusal 'bad: there are no bodies' "$pdb/models" 2q
    expect_refusal 'bad:5: expected a box .* after the 2 atoms' "$gro/frames" 2s/3/2/
    expect_refusal 'bad:6: ' "$gro/frames" 2s/3/4/
    expect_refusal 'bad:2: .*limit of 4000000' "$gro/frames" 2s/3/99999999999/
    expect_refusal "bad:3: vx should fill columns 45 to 52" "$gro/frames" 3s/0.1227/0.12x7/
    expect_refusal 'bad:2: expected the number of atoms' "$gro/frames" 2d
}

test_names_stay_text() {
    printf 'ATOM      1 \e[2J =A1 ,   1       0.000   0.000   0.000\n' >a.pdb
    expect_equal "$(gravitty a.pdb -f csv | sed 1d | cut -d, -f16-)" "?[2J,'=A1,1,\",\",nan,nan"
}

run_tests
