#!/usr/bin/env bash
# Ordinary files that are easy to misread. Each in cases/ stands for a kind, and has others beside it.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

tables=$SOURCE_DIR/tests/io/cases/tables
runs=$SOURCE_DIR/tests/io/cases/trajectories

# played FIELDS ARGUMENT...: those fields of up to 9 frames, on one line. Warnings go to a file.
played() {
    gravitty "${@:2}" -f csv -n 9 2>warnings | sed 1d | cut -d, -f"$1" | paste -sd' '
}

# start FIELDS ARGUMENT...: the same of the first frame.
start() {
    gravitty "${@:2}" -f csv -n 1 2>warnings | sed 1d | cut -d, -f"$1" | paste -sd' '
}

# saved NAME TEXT: writes the text, with printf's escapes, and prints the name.
saved() {
    printf '%b' "$2" >"$1"
    echo "$1"
}

expect_warning() {
    grep -Eq -- "$1" warnings || fail "'$(cat warnings)' does not match '$1'"
}

expect_silence() {
    expect_equal "$(cat warnings)" ''
}

constant() {
    gravitty "$@" --print-scene | sed -n 's/^G = //p'
}

picture() {
    gravitty "$@" -f rgb -s 96x54 -n 1 | cksum
}

test_a_complete_row_is_a_body_whatever_its_name() {
    expect_equal "$(start 4 "$tables/minmax.csv")" 'Lee Min Max'
    expect_equal "$(start 4 "$tables/percent.csv")" 'A "Body #2" %C'
    expect_warning "percent.csv:4: '%C' is read as a name"
    expect_equal "$(start 4 "$(saved t.csv 'name,x,y\n#1,0,0\n# B,1,0\n#note\n//C,2,0\nTotal,5,5\n')")" '#1 //C Total'
    expect_failure 2 "t.csv:2: x is '#DIV/0!'" "$(saved t.csv 'x,y\n#DIV/0!,1\n2,3\n')"
    gravitty "$tables/min.edges" -n 1 -o graph.csv
    expect_equal "$(start 4 graph.csv)" 'Ann Min Total Bo'
}

# Of masses 1, 2 and 6 at x = 0, 3 and 4.
test_a_row_that_is_its_statistic_is_no_body() {
    local row rows='name,mass,x,y\nA,1,0,0\nB,2,3,0\nC,6,4,0\n'
    for row in Total,9,7,0 Mean,3,2.33,0 Median,2,3,0 Min,1,0,0 Max,6,4,0 Count,3,3,3 'Std. dev.,2.6,2.1,0' \
        SD,2.16,1.7,0 Variance,7,4.33,0 'Sum,9,,'; do
        expect_equal "$(start 4 "$(saved t.csv "$rows$row\n")")" 'A B C'
        [[ $row == Sum* ]] || expect_equal "$(start 4 "$(saved t.csv "$rows${row%,*},5\n")" | wc -l) $(start 9 t.csv)" '1 0 0 0 5'
    done
}

test_other_names_for_velocity() {
    expect_equal "$(start 12 "$tables/xv.csv") $(start 12 "$tables/uxuy.csv")" '0 1 0 1'
    expect_silence
}

# A circle of 7,000 km takes 2 pi sqrt(7000^3 / 398600.4) = 5828.5 s.
test_gm_stands_for_the_mass() {
    local step=(-S time.dt=0.58285 -S time.substeps=5000) unit name
    expect_between "$(start 8 "$tables/gm.csv" "${step[@]}" --skip 1 | cut -d' ' -f2)" -7001 -6999
    expect_between "$(start 9 "$tables/gm.csv" "${step[@]}" --skip 2 | cut -d' ' -f2)" -5 5
    for unit in 'm^3/s^2' 'm³ s⁻²' 'm3 s-2'; do
        expect_between "$(constant "$(saved t.csv "GM ($unit),x (km),y (km),vy (km/s)\n1,0,0,1\n")")" 0.99999e-9 1.00001e-9
    done
    expect_equal "$(constant "$(saved t.csv 'GM,x,y\n1.327e20,0,0\n')")" 1
    for name in mu 'μ'; do
        expect_equal "$(start 14 "$(saved t.csv "$name [km^3/s^2],x [km],y [km]\n398600,0,0\n")")" 398600
    done
    expect_equal "$(start 14 "$(saved t.csv 'mu,mass,x,y\n0.6,5,0,0\n')")" 5
}

test_a_misspelt_column_is_refused_and_another_is_named() {
    expect_failure 2 "typo.csv:1: there is no mass column, and 'mas' may" "$tables/typo.csv"
    local word
    for word in msas:mass raduis:radius vleocity_x:vx fixd:fixed tmie:time; do
        expect_failure 2 "no ${word#*:} column, and '${word%:*}'" "$(saved t.csv "x,y,${word%:*}\n0,0,1\n")"
    done
    expect_equal "$(start 8 "$(saved t.csv ',x,y,charge,note,age\n0,1,0,-1,a,\n1,2,0,1,b,4\n')")" '1 2'
    expect_equal "$(cat warnings)" 'gravitty: warning: t.csv:1: the simulation does not read these columns: charge, age'
    expect_equal "$(played 8,16 "$(saved t.csv 't,x,y,mas\n0,1,0,5\n1,2,0,6\n')")" '1,5 2,6'
    expect_silence
}

test_units_are_stated_in_full_or_not_at_all() {
    expect_failure 2 'unit of mass is not stated.*gravity.G' "$tables/mass-without-unit.csv"
    expect_failure 2 'unit of length is not stated.*gravity.G' "$tables/length-without-unit.csv"
    expect_failure 2 'look like kilograms.*name the units.*set gravity.G' "$tables/kilograms.csv"
    local file
    for file in mass-without-unit length-without-unit kilograms; do
        expect_equal "$(constant "$tables/$file.csv" -S gravity.G=2)" 2
    done
}

test_times_that_repeat_are_frames() {
    local file
    for file in particle-id iteration times-without-ids; do
        expect_equal "$(played 1,2 "$tables/$file.csv")" '0,0 0,0 1,1 1,1'
    done
    expect_equal "$(played 3 "$tables/particle-id.csv")" '1 2 1 2'
    expect_equal "$(played 1,3 "$(saved t.csv 'time_s,id,x,y\n0,1,0,0\n1,2,1,0\n1,1,2,0\n')")" '0,1 1,1 1,2'
    expect_equal "$(played 2 "$(saved t.csv 'date,name,x,y\n1970-01-02,A,0,0\n1970-01-02T01:00:30,A,1,0\n')")" '86400 90030'
    expect_equal "$(start 8 "$(saved t.csv 'T,x,y\n300,1,0\n400,2,0\n')")" '1 2'
}

test_the_path_of_one_body_is_a_trajectory() {
    expect_equal "$(played 1,2,8 "$(saved t.csv 't,x,y\n0,1,0\n0.5,0,1\n1,-1,0\n')")" '0,0,1 1,0.5,0 2,1,-1'
    [[ $(picture t.csv) != "$(picture t.csv --skip 2)" ]]
    expect_failure 2 'by-id.csv:5: .*sort the rows by time' "$tables/by-id.csv" -n 1
    expect_failure 2 't.csv:4: .*sort the rows by frame' "$(saved t.csv 'frame,id,x,y\n0,1,0,0\n1,1,1,0\n0,2,5,5\n')" -n 1
}

test_a_count_may_have_a_radius_below_it_and_text_below_the_bodies() {
    expect_equal "$(start 14 "$tables/count-and-radius.txt" --columns x,y,vx,vy,mass,name)" '0.001 1'
}

test_edges_may_have_times() {
    expect_equal "$(start 4 "$tables/timestamps.edges")" '1 2 3'
    expect_failure 2 'g.edges:2: 3 fields' "$(saved g.edges '1 2 3 4\n2 3 4\n')"
}

test_nodes_whose_names_are_not_utf8_resume_in_their_places() {
    gravitty "$tables/cp1251.edges" --skip 50 -n 1 -o placed.csv
    expect_equal "$(start 3,8,9 "$tables/cp1251.edges" -S scene.bodies=placed.csv)" \
        "$(sed 1d placed.csv | cut -d, -f3,8,9 | paste -sd' ')"
}

test_a_frame_cut_by_a_restart_is_left_out() {
    expect_equal "$(played 2,8 "$runs/restart.dump")" '0,1 0,2 100,1 100,3 200,1 200,4'
    expect_warning 'restart.dump:22: .*restarted'
    expect_equal "$(played 2,8 "$runs/restart.dump" --skip 2)" '200,1 200,4'
    local first cut
    first=$(head -11 "$runs/restart.dump" | wc -c)
    for cut in 3 14 17 25 44 60 72 84 100 112 120 127; do
        (head -c $((first + cut)) "$runs/restart.dump" && tail -22 "$runs/restart.dump") >a.dump
        expect_equal "$(played 2,8 a.dump)" '0,1 0,2 100,1 100,3 200,1 200,4'
        expect_equal "$(start 2 a.dump --skip 2)" '200 200'
    done
    expect_equal "$(played 1,8 "$(saved a.xyz '2\n\nH 1 0 0\n2\n\nH 2 0 0\nH 3 0 0\n')")" '0,2 0,3'
    expect_warning 'a.xyz:4: .*restarted'
    local comment whole
    for comment in 'Step: 5' ''; do
        whole="2\n$comment\nH 1 0 0\nH 3 0 0\n"
        for cut in 'H 7 0 0.' 'H 7' 'H 7 0 0\nH 8 '; do
            saved a.xyz "${whole}2\n$comment\n$cut$whole$whole" >/dev/null
            expect_equal "$(played 1,8 a.xyz) $(start 1 a.xyz --skip 2)" '0,1 0,3 1,1 1,3 2,1 2,3 2 2'
        done
    done
}

test_what_is_no_position_may_be_unknown() {
    expect_equal "$(played 16 "$runs/nan.dump" | tr -d -)" 'nan 3'
    sed 's/c_q/vx/' "$runs/nan.dump" | sed '$s/3$/inf/' >a.dump
    (cat a.dump && sed '2s/0/1/; s/vx/mass/' a.dump) >b.dump
    expect_equal "$(played 11,14 b.dump | tr -d -)" 'nan,1 inf,1 0,nan 0,nan'
    gravitty b.dump -o once.csv
    gravitty once.csv -f csv | cmp - once.csv
    expect_failure 2 "t.csv:2: vx is 'nan'" "$(saved t.csv 'time,x,y,vx\n0,0,0,nan\n')"
}

test_an_empty_first_frame_does_not_set_the_look() {
    sed 1,9d "$runs/empty-first-frame.dump" >rest.dump
    expect_equal "$(picture "$runs/empty-first-frame.dump" --skip 1)" "$(picture rest.dump)"
    (head -9 "$runs/empty-first-frame.dump" && cat rest.dump && sed '2s/1/2/; 10,$s/^\([0-9]*\) 1 [0-9]*/\1 1 \1/' rest.dump) >three.dump
    expect_equal "$(picture three.dump --skip 2)" "$(sed 1,9d three.dump >two.dump && picture two.dump --skip 1)"
}

test_time_that_runs_backwards_or_stands_still_gets_a_warning() {
    cat "$runs"/rank.[01].dump >joined.dump
    expect_equal "$(played 2 joined.dump)" '0 0 100 100 0 0 100 100'
    expect_warning 'joined.dump:23: time runs backwards, from 100 to 0'
    (head -11 "$runs/rank.0.dump" && head -11 "$runs/rank.1.dump") >joined.dump
    played 2 joined.dump >/dev/null
    expect_warning 'joined.dump:12: time 0 comes again with other bodies'
    (head -11 "$runs/rank.0.dump" && cat "$runs/rank.0.dump") >joined.dump
    played 2 joined.dump >/dev/null
    expect_silence
    expect_equal "$(played 2 "$(saved t.csv 't,x,y\n0,0,0\n2,1,0\n1,2,0\n')")" '0 2 1'
    expect_warning 't.csv:4: time runs backwards'
}

test_one_element_of_several_types_is_coloured_by_type() {
    expect_equal "$(picture "$runs/all-carbon.dump")" "$(picture "$runs/all-carbon.dump" -S look.color_by=type)"
    [[ $(picture "$runs/all-carbon.dump") != "$(picture "$runs/all-carbon.dump" -S look.color_by=element)" ]]
}

test_the_positions_of_a_dump_may_be_mixed_or_renamed() {
    expect_equal "$(played 8-10 "$runs/mixed-positions.dump")" '11,-2,3 4,5,6'
    sed 's/yu z/ys z/' "$runs/mixed-positions.dump" >a.dump
    expect_equal "$(played 8-10 a.dump)" '11,-20,3 4,50,6'
    expect_equal "$(played 8-10 "$runs/colname.dump")" '0.5,0.5,0.5 1,0,0'
    sed 's/posx posy posz/a b c/' "$runs/colname.dump" >a.dump
    expect_equal "$(played 8-10 a.dump --columns id,-,x,y,z)" '0.5,0.5,0.5 1,0,0'
}

test_the_names_of_force_fields_give_their_elements() {
    expect_equal "$(played 4 "$runs/protein-names.xyz")" 'N C C C H N'
    expect_equal "$(played 4 "$runs/water-names.xyz")" 'O H H'
    expect_equal "$(played 4 "$(saved a.xyz '5\n\nOW 0 0 0\n1HB 1 0 0\nNA 4 0 0\nCLA 7 0 0\nZN 9 0 0\n')")" 'O H NA Cl ZN'
    expect_equal "$(played 4 "$(saved a.xyz '3\ncalcite\nCA 0 0 0\nO 2.36 0 0\nC 3.64 0 0\n')")" 'CA O C'
    expect_equal "$(played 4 "$(saved a.xyz '2\nhydride\nPT 0 0 0\nH 1.5 0 0\n')")" 'PT H'
}

test_xyz_as_programs_write_it() {
    expect_equal "$(played 4,8 "$runs/comment.xyz") $(played 4,8 "$runs/single-quotes.xyz")" 'Si,0 Si,1 H,1 H,0'
    expect_equal "$(played 4,11 "$runs/ghost.xyz")" 'X,0 H,1'
    expect_equal "$(played 4 "$runs/qm9.xyz")" 'O H'
    expect_equal "$(played 1,8 "$runs/orca.allxyz")" '0,0 0,0.7 1,0 1,0.8'
    expect_equal "$(played 2 "$runs/lammps-time.xyz")" '0.5 0.5'
    expect_equal "$(played 8 "$(saved a.xyz '1\nproperties = good\nH 2.5*^-1 0 0\n')")" 0.25
    expect_equal "$(played 3,4,6,8 "$runs/tinker.xyz")" '1,O,1,0 2,H,2,0.96 3,H,2,-0.24'
    (cat "$runs/tinker.xyz" && sed '1a 9 9 9 90 90 90' "$runs/tinker.xyz") >a.arc
    expect_equal "$(played 1,4 a.arc)" '0,O 0,H 0,H 1,O 1,H 1,H'
    expect_silence
    expect_failure 2 'bad-lattice.xyz:2: Lattice' "$runs/bad-lattice.xyz"
    expect_failure 2 'a.xyz:2: Lattice' "$(saved a.xyz '1\nLattice=9 0 0 0 9 0 0 0 9\nH 0 0 0\n')"
}

test_gzip_padded_with_zeros_is_whole() {
    (gzip <"$runs/rank.0.dump" && head -c 70000 /dev/zero) >a.dump.gz
    expect_equal "$(played 2 a.dump.gz)" '0 0 100 100'
    expect_silence
}

# horizons NAME GM UNITS RECORD...: a response in the default layout.
# shellcheck disable=SC2016 # Its marks begin with two dollars.
horizons() {
    printf '*****\n Revised: today\n GM 1-sigma = 0.5   GM, km^3/s^2 = %s\n*****\n' "$2"
    printf 'Target body name: %s (1)   {source: none}\nCenter body name: Sun (10)\nOutput units    : %s\n' "$1" "$3"
    printf '*****\nJDTDB\n   X     Y     Z\n   VX    VY    VZ\n   LT    RG    RR\n*****\n$$SOE\n'
    printf '%b\n LT= 1.0E+00 RG= 1.0E+00 RR=-1.0E+00\n' "${@:4}"
    printf '$$EOE\n*****\n'
}

test_the_vector_tables_of_horizons() {
    local wanted='0,2451545,1,0.0172 1,2451546,0.99985,0.0172 2,2451547,0.9994,0.0172'
    expect_equal "$(played 1,2,8,12 "$runs/horizons.txt")" "$wanted"
    expect_equal "$(played 1,2,8,12 - --input-format horizons <"$runs/horizons.txt")" "$wanted"
    local one='10.5 = A.D. 2000-Jan-01 00:00:00.0000 TDB\n X =-1.0E+00 Y = 2.0E+00 Z = 3.0E+00\n VX=-4.0E+00 VY= 5.0E+00 VZ= 6.0E+00'
    local two='11.5 = A.D. 2000-Jan-02 00:00:00.0000 TDB\n 7 8 9\n 1 2 3'
    (horizons Earth 4 KM-S "$one" "$two" && horizons Mars 1 KM-S "$one" "$two") >both.txt
    expect_equal "$(played 2,4,8,13 both.txt)" '10.5,Earth,-1,6 10.5,Mars,-1,6 11.5,Earth,7,3 11.5,Mars,7,3'
    # One epoch is a start. G is 1 km^3/s^2 in these units: 86400^2 / 149597870.7^3.
    (horizons Sun 132712440041.9 AU-D "$one" && horizons Probe n.a. AU-D "${two/11/10}") >start.txt
    expect_between "$(constant start.txt)" 2.22972e-15 2.22973e-15
    expect_equal "$(start 4,5,14 start.txt)" 'Sun,star,132712440041.9 Probe,planet,0'
    expect_warning "no GM is given for 'Probe'"
    sed -i 's/GM, km^3.s^2 = 1327.*/GM, 10^11 km^3\/s^2 = 1.5/' start.txt
    expect_equal "$(start 14 start.txt)" '150000000000 0'
    (horizons A 1 KM-S "$one" && horizons B 1 AU-D "$one") >mixed.txt
    expect_failure 2 'mixed.txt:[0-9]+: .*other units' mixed.txt
    sed 's/X, Y, Z, VX, VY, VZ/EC, QR, IN, OM, W, Tp/' "$runs/horizons.txt" >elements.txt
    expect_failure 2 'elements.txt:5: .*no X.*vector table' elements.txt
}

test_a_file_of_a_known_kind_is_called_by_its_name() {
    expect_failure 2 'an AtomEye CFG file.*XYZ' "$(saved a.cfg 'Number of particles = 2\nA = 1\n')"
    # A DCD file: chemfiles reads it, where it is installed.
    expect_failure 2 'cut short, after 0 whole frames|needs the chemfiles library' "$(saved run 'T\0\0\0CORD\0\0' >/dev/null && echo ./run)"
    expect_failure 2 'an Excel workbook.*CSV' "$(saved a.xlsx 'PK\x03\x04\0')"
    expect_failure 2 'a PLY file' "$(saved a.txt 'ply\nformat ascii 1.0\nend_header\n1 2 3 4 5 6 7\n')"
    expect_failure 2 'ZIP archive.*unzip' "$(saved a.xyz.zip 'PK\x03\x04\0')"
    expect_failure 2 'an Amber topology' "$(saved top '%VERSION  VERSION_STAMP = V0001.000\n')"
    expect_equal "$(start 8 "$(saved t.csv '# from the xlo xhi of a run\nx,y\n1,2\n')")" 1
}

run_tests
