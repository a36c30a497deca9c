#!/usr/bin/env bash
# Body tables as people and programs save them.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# x, y, z, vx, vy, vz and mass of the two bodies that most tests write.
pair='-1.25,0.5,0,0,-0.75,0,3.5 4,0,0,0.125,1.5,0,2'

# columns FIELDS ARGUMENT...: those fields of the starting state, on one line.
columns() {
    gravitty "${@:2}" -f csv -n 1 | sed 1d | cut -d, -f"$1" | paste -sd' '
}

# expect_pair TEXT [ARGUMENT...]: the text has printf's escapes.
expect_pair() {
    printf '%b' "$1" >table.txt
    expect_equal "$(columns 8-14 table.txt "${@:2}")" "$pair"
}

# expect_refusal PATTERN TEXT [ARGUMENT...]
expect_refusal() {
    printf '%b' "$2" >t.csv
    expect_failure 2 "$1" t.csv -f csv -n 1 "${@:3}"
}

clean='name,mass,x,y,z,vx,vy,vz\nA,3.5,-1.25,0.5,0,0,-0.75,0\nB,2,4,0,0,0.125,1.5,0\n'

test_any_separator_and_line_ending() {
    local separator ending text
    for separator in ',' ';' '\t' ' ' '   ' ', ' '|' ' \t'; do
        for ending in '\n' '\r\n' '\r'; do
            text=${clean//,/"$separator"}
            expect_pair "${text//\\n/"$ending"}"
        done
    done
    expect_pair "${clean%\\n}"
}

test_a_spreadsheet_with_a_title_decimal_commas_and_a_total() {
    expect_pair '\xef\xbb\xbfTwo stars;;;;;\r\n;;;;;\r\nNAME;Mass;X;Y;VX;VY\r\nA;3,5;-1,25;0,5;0;-0,75\r
;;;;;\r\nB;2;4;0;0,125;1,5\r\nTotal;5,5;2,75;0,5;0,125;0,75\r\n'
    expect_pair '"mass","x","y","vx","vy"\n"3,5","-1,25","0,5","0","-0,75"\n2,4,0,"0,125","1,5"\n'
    expect_pair 'sep=;\nm;x;y;vx;vy;;\n3,5;\xe2\x88\x921,25;0,5;;-0,75;;\n2;4;0;1,25E-01;1,5;;\n'
}

test_utf16_and_gzip_and_pipes() {
    printf '%b' "${clean//,/\\t}" | sed 's/^A/Aé/; s/$/\r/' >plain.txt
    (printf '\xff\xfe' && iconv -f UTF-8 -t UTF-16LE plain.txt) >little.txt
    (printf '\xfe\xff' && iconv -f UTF-8 -t UTF-16BE plain.txt) >big.txt
    (head -2 plain.txt | gzip && tail -1 plain.txt | gzip) >two.csv.gz
    local file
    for file in little.txt big.txt two.csv.gz; do
        expect_equal "$(columns 8-14 $file) $(columns 4 $file)" "$pair Aé B"
        expect_equal "$(dd if=$file bs=1 status=none | columns 8-14 -)" "$pair"
    done
    head -c -9 two.csv.gz >cut.csv.gz
    expect_failure 2 'cut.csv.gz:.*cut short' cut.csv.gz
}

test_headers_from_numpy_pandas_and_r() {
    expect_pair '# made today\n# m x y z vx vy vz\n3.5e+00 -1.25e+00 5e-01 0 0 -7.5e-01 0\n2 4 0 0 .125 1.5 0\n'
    expect_pair ',m [kg],x (m),y (m),v_x,v_y,note\n0,3.5,-1.25,0.5,0,-0.75,"big,\nslow"\n1,2,4,0,0.125,1.5,\n'
    expect_pair 'Vel_Y,pos_y,PosX,vel.x,Masse,\n-0.75,0.5,-1.25,0,3.5,0\n1.5,0,4,0.125,2,1\n'
    expect_pair '"","mass","x","y","vx","vy"\n"1",3.5,-1.25,0.5,0,-0.75\n"2",2,4,0,0.125,1.5\n'
    expect_pair '```\n| m | x | y | vx | vy |\n|---|---|---|---|---|\n| 3.5 | -1.25 | 0.5 | 0 | -0.75 |
| 2 | 4 | 0 | 0.125 | 1.5 |\n```\n'
}

test_seven_or_eight_columns_need_no_header() {
    local a='3.5 -1.25 0.5 0 0 -0.75 0\n' b='2.0D0 4 0 0 0.125 1.5 0\n' count
    for count in '' '2\n' '2 0.0\n'; do
        expect_pair "$count$a$b"
        expect_pair "$count-1 $a-1 $b"
    done
    expect_refusal 't.csv:1: the count is 3, but the table has 2' "3\n$a$b"
    expect_refusal 't.csv:3: more bodies than the count of 1' "1\n$a$b"
    expect_refusal "t.csv:1: the id '0.5' .*--columns" "0.5 $a"
}

test_other_layouts_are_named_with_columns() {
    local text='-1.25 0.5 9 0 -0.75 3.5\n4 0 9 0.125 1.5 2\n'
    expect_refusal 't.csv:1: 6 columns and no header.*--columns' "$text"
    expect_pair "$text" --columns x,y,-,vx,vy,mass
    expect_pair "a b c d e f\n$text" --columns 'x y - vx vy m'
    expect_refusal "unknown column 'mas'; did you mean 'mass'" "$text" --columns x,y,-,vx,vy,mas
}

test_only_x_and_y_are_needed() {
    printf 'y,x\n1,2\n3,4\n' >t.csv
    expect_equal "$(columns 8-15 t.csv)" '2,1,0,0,0,0,1,0 4,3,0,0,0,0,1,0'
}

test_notes_beside_empty_rows_and_whole_numbers_with_a_point() {
    printf 'x,y,fixed,group,note\n1,2,1.0,3.0,\n,,,,see above\n3,4,,,\n' >t.csv
    expect_equal "$(columns 6-8 t.csv)" '3,1,1 0,0,3'
}

test_units_are_brought_into_line() {
    printf 'x [km],y [m],radius (m)\n1,2000,500\n' >t.csv
    expect_equal "$(columns 8,9,15 t.csv)" 1,2,0.5
    expect_refusal "cannot convert y from 'cubit' to 'km'" 'x [km],y [cubit]\n1,2\n'
}

# The Earth's year, from the SI values of G, the Sun's mass and the astronomical unit.
test_a_table_in_si_units_orbits_in_a_year() {
    printf 'mass (kg),x (m),y (m),vx (m/s),vy (m/s)\n1.98841e30,0,0,0,0\n0,1.495978707e11,0,0,29784.7\n' >t.csv
    expect_equal "$(gravitty t.csv --print-scene | grep '^G =')" 'G = 6.6743e-11'
    local step=(-S time.dt=3155.82 -S time.substeps=5000)
    expect_between "$(columns 8 t.csv "${step[@]}" --skip 1 | cut -d' ' -f2)" -1.4961e11 -1.4959e11
    expect_between "$(columns 9 t.csv "${step[@]}" --skip 2 | cut -d' ' -f2)" -1e8 1e8
}

test_what_is_in_doubt_is_refused_with_its_line() {
    expect_refusal "t.csv:3: y is 'nan'" 'x,y\n1,2\n3,nan\n'
    expect_refusal "t.csv:2: x is '1e999'" 'x,y\n1e999,2\n'
    expect_refusal "t.csv:2: x is '0x10'" 'x,y\n0x10,2\n'
    expect_refusal 't.csv:2: mass is negative' 'x,y,mass\n1,2,-3\n'
    expect_refusal 't.csv:2: mass is empty' 'x,y,mass\n1,2,\n'
    expect_refusal 't.csv:3: a short row' 'x,y,mass\n1,2,3\n1,2'
    expect_refusal 't.csv:2: a long row' 'x,y\n1,5,2,5\n'
    expect_refusal 't.csv:2: .*thousands' 'x,y\n"1,234",2\n'
    expect_refusal 't.csv:3: .*one decimal mark' 'x;y\n1,5;2\n1.5;2\n'
    expect_refusal 't.csv:1: columns 1 and 3 both give x' 'x,y,X\n1,2,3\n'
    expect_refusal "t.csv:1: .*'planet_mass' may or may not" 'x,y,planet_mass\n1,2,3\n'
    expect_refusal 't.csv:2: a quote opens here' 'x,y,name\n1,2,"A\n3,4,B\n'
    expect_refusal "t.csv:2: unknown kind 'plant'" 'x,y,kind\n1,2,plant\n'
    expect_refusal 't.csv: the table is empty' ''
    expect_refusal 't.csv: there are no bodies' 'x,y\n'
    expect_refusal 't.csv:1: .*binary' 'ab\x00'
}

test_an_endless_line_is_refused() {
    expect_failure 2 ':1: .*64 KiB' <(tr '\0' 1 </dev/zero)
    expect_failure 2 ':1: .*binary' /dev/zero
}

test_names_stay_text_and_come_back() {
    printf 'name,x,y\n=1+1,0,0\n"@a, ""b""",1,0\n\e]0;c\a,2,0\n'"'d"',3,0\n' >t.csv
    gravitty t.csv -n 1 -o first.csv
    expect_equal "$(sed -E '1d; s/^0,0,.,//; s/,(star|planet),.*//' first.csv | paste -sd' ')" \
        "'=1+1 \"'@a, \"\"b\"\"\" \"?]0;c?\" ''d"
    gravitty first.csv -f csv -n 1 | cmp - first.csv
}

test_a_state_that_was_written_reads_back_exactly() {
    gravitty splash3d --skip 3 -n 1 -o state.csv
    diff <(gravitty state.csv -f csv -n 1 | cut -d, -f3-) <(cut -d, -f3- state.csv)
}

test_a_column_akin_to_a_known_one_is_read_or_refused() {
    expect_pair 'weight,px,py,Vitesse x,Vitesse y\n3.5,-1.25,0.5,0,-0.75\n2,4,0,0.125,1.5\n'
    expect_pair 'weight,m,x,y,vx,vy,px,py,pz,speed\n9,3.5,-1.25,0.5,0,-0.75,9,9,9,9\n9,2,4,0,0.125,1.5,9,9,9,9\n'
    printf 'x [km],y [km],diameter [m]\n0,0,500\n' >t.csv
    expect_equal "$(columns 15 t.csv)" 0.25
    printf 'x,y,diameter,r\n0,0,500,3\n' >t.csv
    expect_equal "$(columns 15 t.csv)" 3
    expect_refusal "t.csv:1: .*'dx' may be a velocity" 'x,y,dx,dy\n0,0,3,1\n'
    expect_refusal "t.csv:1: .*'px' may be a momentum" 'x,y,px,py\n0,0,3,1\n'
    expect_refusal "t.csv:1: .*'Speed .m/s.' gives no direction" 'x,y,Speed (m/s)\n0,0,3\n'
}

test_bodies_that_come_again_at_another_time_are_replayed() {
    local header
    for header in 'time,id' 't,name' 'Time (s),ID'; do
        printf '%s,x,y\n2,1,0,0\n2,2,1,0\n2.5,2,3,1\n2.5,1,4,1\n7,1,5,1\n' "$header" >t.csv
        gravitty t.csv -o played.csv
        expect_equal "$(sed 1d played.csv | cut -d, -f1,2,8 | sort | paste -sd' ')" \
            '0,2,0 0,2,1 1,2.5,3 1,2.5,4 2,7,5'
        expect_equal "$(columns 8 t.csv --skip 2)" 5
    done
    printf 'time,id,x,y\n5,1,0,0\n3,2,1,0\n' >ages.csv
    expect_equal "$(columns 8 ages.csv)" '0 1'
    expect_failure 2 ":4: '1' has a second row" <(printf 'time,id,x,y\n0,1,0,0\n1,2,1,0\n1,1,2,0\n')
    expect_refusal 't.csv:2: the time is not a number' 'time,id,x,y\nsoon,1,0,0\n0,2,1,0\n1,1,2,0\n'
}

test_everyday_kinds_of_body() {
    printf 'x,y,kind\n0,0,Black hole\n1,0,moon\n2,0,Asteroid\n3,0,comet\n4,0,dust\n' >t.csv
    expect_equal "$(columns 5 t.csv)" 'star planet planet planet particle'
}

test_the_row_names_of_r() {
    local separator text='"mass" "x" "y" "vx" "vy"\n"1" 3.5 -1.25 0.5 0 -0.75\n"2" 2 4 0 0.125 1.5\n'
    for separator in ' ' '\t' ','; do
        expect_pair "${text// /"$separator"}"
    done
    expect_pair "${text//\"1\"/\"Alpha A\"}"
    expect_refusal 't.csv:2: a long row' '"note","x","y"\n"A",1,5,2\n'
    expect_refusal 't.csv:2: a long row' '"name" "x" "y"\n"A" 1 500 2\n'
}

# G in these units is 6.6743e-11 * 1e24 / (1e9 * 1e3^2).
test_units_with_a_power_of_ten() {
    local mass
    for mass in '10^24 kg' '10²⁴ kg' 'x10^{24}kg' '1e24 kg' '1E+27 g' '× 10**24 kg'; do
        printf 'mass (%s),x (10^6 km),y (million km),vy (km/s),radius (10^-3 km)\n1,2,3,4,5\n' "$mass" >t.csv
        expect_between "$(gravitty t.csv --print-scene | sed -n 's/^G = //p')" 0.0667429 0.0667431
        expect_equal "$(columns 9 t.csv)" 3
        expect_between "$(columns 15 t.csv)" 4.999e-9 5.001e-9
    done
    expect_refusal 'unit of mass is not a known one' 'mass (10^240 kg),x (m),y (m)\n1,2,3\n'
}

test_a_file_of_another_kind_is_told_of_input_format() {
    local text
    for text in '2\nwater\nO 0 0 0\nH 1 0 0\n' 'source,target\na,b\n' 'from,to\n1,2\n' '[scene]\ncount=3\n'; do
        expect_refusal '--input-format' "$text"
    done
}

run_tests
