#!/usr/bin/env bash
# Several files as one trajectory, and --skip last. What they must give is what one file gives that
# holds the same atoms.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# dumps NAME FIRST LAST RANKS: writes the steps from FIRST to LAST, by tens. In the NAME, S stands
# for the step and R for the rank. Rank r has the atoms 2r+1 and 2r+2, and rank 1 of many has none.
dumps() {
    awk -v pattern="$1" -v first="$2" -v last="$3" -v ranks="$4" '
    function write(name, step, from, to, r, count, rows) {
        for (r = from; r <= to; r++) {
            if (r == 1 && ranks > 2) continue
            count += 2
            rows = rows sprintf("%d 1 %d %d 0 %d\n%d 2 %d %d 1 0\n", 2 * r + 1, step, r, r, 2 * r + 2, step, r)
        }
        printf "ITEM: TIMESTEP\n%d\nITEM: NUMBER OF ATOMS\n%d\nITEM: BOX BOUNDS pp pp pp\n", step, count >>name
        printf "0 9\n0 9\n0 9\nITEM: ATOMS id type x y z q\n%s", rows >>name
        close(name)
    }
    BEGIN {
        for (step = first; step <= last; step += 10) {
            for (rank = 0; rank < (pattern ~ /R/ ? ranks : 1); rank++) {
                name = pattern
                sub(/S/, step, name)
                sub(/R/, rank, name)
                write(name, step, rank, pattern ~ /R/ ? rank : ranks - 1)
            }
        }
    }'
}

# expect_whole ARGUMENT...: they play as the file `whole` does, from any frame, with no warning.
expect_whole() {
    local skip
    for skip in 0 1 7 last; do
        gravitty "$@" --skip $skip -f csv 2>&1 | cmp - <(gravitty whole --skip $skip -f csv)
    done
}

# The frames and times that were written.
frames() {
    sed 1d | cut -d, -f1,2 | uniq | xargs
}

test_a_file_for_each_step_rank_or_both() {
    dumps whole 0 120 12
    local pattern
    for pattern in dump.S dump.R dump.S.R dump.R.S stepS/rankR.lammpstrj rankR/S.dump; do
        mkdir -p run/step{0..120..10} run/rank{0..11}
        dumps run/$pattern 0 120 12
        # shellcheck disable=SC2046 # A word for each file.
        expect_whole $(find run -type f)
        rm -r run
    done
}

test_runs_follow_each_other_in_natural_order_whatever_their_compression() {
    dumps whole 0 120 3
    dumps run9.R 0 30 3
    dumps run10.R 40 40 3
    dumps run100.R 50 120 3
    gzip run9.0 run100.2
    xz run9.1
    zstd -q --rm run100.0
    expect_whole run10.* ./run100.* "$PWD"/run9.*
}

test_runs_that_begin_at_the_same_time_with_the_same_bodies_are_not_parts() {
    dumps a.dump 0 10 1
    dumps b.dump 0 10 1
    expect_equal "$(gravitty a.dump b.dump -f csv 2>warning | frames)" '0,0 1,10 2,0 3,10'
    grep -q 'b.dump: time runs backwards' warning
    printf '2\nTime=0\nO 0 0 0\nH 1 1 1\n' | tee 1.xyz >2.xyz
    expect_equal "$(gravitty 1.xyz 2.xyz -f csv | frames)" '0,0 1,0'
    printf '3\nTime=0\nO 0 0 0\nH 0 0 0\nH 4 1 1\n' >3.xyz
    printf '3\nTime=0\nO 2 0 0\nH 6 0 0\nH 6 1 1\n' >4.xyz
    expect_equal "$(gravitty 3.xyz 4.xyz -f csv | frames)" '0,0 1,0'
    printf '2\nTime=0\nC 5 0 0\nH 6 1 1\n' >2.xyz
    expect_equal "$(gravitty 1.xyz 2.xyz -f csv | cut -d, -f1,3,4 | xargs)" 'frame,id,name 0,0,O 0,1,H 0,2,C 0,3,H'
}

test_tables_with_their_columns_in_any_order() {
    printf 'x,y,q,name\n1,2,3,a\n' >2.csv
    printf 'name,q,y,x\na,6,5,4\nb,9,8,7\n' >10.csv
    expect_equal "$(gravitty 10.csv 2.csv -f csv | cut -d, -f1,4,8,9,16 | xargs)" \
        'frame,name,x,y,q 0,a,1,2,3 1,a,4,5,6 1,b,7,8,9'
    printf 'x [km],y [km]\n1,2\n' >11.csv
    expect_failure 2 "11.csv: the unit 'km'" 2.csv 11.csv -o out.csv
}

test_thousands_of_files_need_few_descriptors() {
    dumps dump.S 0 19990 1
    dumps rank.R 0 90 60
    dumps whole 0 90 60
    ulimit -n 48
    expect_equal "$(gravitty dump.* --skip 1990 -f csv | frames | cut -d' ' -f1,10)" '1990,19900 1999,19990'
    expect_equal "$(gravitty dump.* -f csv | wc -l)" 4001
    expect_whole rank.*
}

test_a_seek_does_not_open_the_steps_on_the_way() {
    dumps dump.S 100 200 1
    tr I X <dump.150 >damaged
    mv damaged dump.150
    expect_equal "$(gravitty dump.* --skip last -f csv | frames)" 10,200
    expect_failure 2 'dump.150:1: ' dump.* -f null
}

test_a_printed_scene_names_the_same_files() {
    dumps whole 0 120 2
    mkdir 'a b;' elsewhere
    dumps 'a b;/dump.R.S' 0 120 2
    mv 'a b;/dump.1.50' moved
    ln -s ../moved 'a b;/dump.1.50'
    gravitty 'a b;'/* --print-scene >elsewhere/all.ini
    expect_whole elsewhere/all.ini
    (cd elsewhere && gravitty all.ini --print-scene | cmp - all.ini)
    expect_whole elsewhere/all.ini -S scene.bodies=whole
    printf '[scene]\nbodies = "../a b;/dump.0.20"\nbodies = "../a b;/dump.0.100"\n' >elsewhere/two.ini
    expect_equal "$(gravitty elsewhere/two.ini -f csv | frames)" '0,20 1,100'
}

test_no_input_is_overwritten() {
    dumps S.dump 0 20 1
    ln 10.dump link.csv
    cp 10.dump before
    expect_failure 2 'link.csv: this is an input' ./*.dump -o link.csv
    expect_failure 2 '10.dump: this is an input' ./*.dump -f null --stats 10.dump
    expect_failure 2 '10.dump: this is an input' ./*.dump --print-scene -o 10.dump
    expect_failure 2 'would take this for an input' ./*.dump --follow -f csv -o 30.dump
    cmp before 10.dump
}

test_files_that_do_not_belong_together_are_refused() {
    dumps dump.S.R 0 20 2
    printf '1\n\nH 0 0 0\n' >a.xyz
    printf 'x,y\n1,2\n' >e.csv
    mkdir folder
    expect_failure 2 'one format, but that of a.xyz is xyz and that of dump.0.0 is lammps' dump.* a.xyz
    expect_failure 2 'that of e.csv is table' dump.* e.csv
    expect_failure 2 'dump.0.0: this file is named twice' dump.* ./dump.0.0
    expect_failure 2 'lost.1: No such file' dump.* lost.1
    expect_failure 2 'folder: this is a folder' dump.* folder
    expect_failure 2 'join pipes with cat' dump.0.0 <(:)
    expect_failure 2 'one scene or file at a time' dump.0.0 -
    expect_failure 2 'dump.10.0: a part is missing' dump.0.* dump.10.0 dump.20.*
    sed -i.old 2s/10/15/ dump.10.1
    expect_failure 2 'dump.10.1: this part is at time 15, where the one in dump.10.0 is at 10' dump.*.[01] -f null
    sed 6s/9/8/ dump.10.1.old >dump.10.1
    expect_failure 2 'dump.10.1: .*another box' dump.*.[01] -f null
    head -n -1 dump.10.1.old >dump.10.1
    expect_failure 2 'dump.10.1:10: .*cut short' dump.*.[01] -f null
    expect_failure 2 'dump.10.1:10: .*cut short' dump.10.[01] -f csv
}

test_a_run_that_was_stopped_plays_as_far_as_it_is_whole() {
    dumps dump.S 0 20 1
    head -n -1 dump.20 >dump.30
    expect_equal "$(gravitty dump.* --skip last -f csv 2>warning | frames)" 2,20
    grep -q 'dump.30:10: the last frame is cut short' warning
    dumps rank.R 0 10 2
    dumps rank.1 20 20 1
    expect_equal "$(gravitty rank.* -f csv 2>warning | frames)" '0,0 1,10'
    grep -q 'rank.0: this part ends before the others' warning
}

# await LINES: of the file `out`.
await() {
    local tries=0
    until [[ -e out && $(wc -l <out) == "$1" ]]; do
        ((++tries < 1200)) || fail "no $1 lines came"
        sleep 0.05
    done
}

test_follow_waits_for_new_files_and_for_all_their_parts() {
    dumps whole 80 110 2
    dumps dump.S.R 80 90 2
    mkdir later
    dumps later/dump.S.R 100 110 2
    timeout 100 gravitty dump.* --follow -n 4 -f csv >out 2>warning &
    await 9
    mv later/dump.100.0 .
    sleep 0.3
    head -c -2 later/dump.100.1 >dump.100.1
    sleep 0.3
    tail -c 2 later/dump.100.1 >>dump.100.1
    await 13
    mv later/dump.110.* .
    wait $!
    cat out warning | cmp - <(gravitty whole -f csv)
}

test_follow_waits_for_the_files_of_ranks_to_grow() {
    dumps whole 0 40 2
    dumps dump.R 0 20 2
    timeout 100 gravitty dump.* --follow --skip last -n 3 -f csv >out &
    await 5
    dumps dump.R 30 40 2
    wait $!
    gravitty whole --skip 2 -f csv | cmp - out
}

test_skip_last_is_the_last_whole_frame_of_a_file_or_a_pipe() {
    dumps a.dump 0 990 1
    gravitty eight -n 12 -r 10 -o trails.csv
    printf 'ITEM: TIMESTEP\n1000\n' >>a.dump
    local case file
    for case in a.dump:99 trails.csv:11; do
        file=${case%:*}
        gravitty "$file" --skip "${case#*:}" -s 64x36 -o 'wanted%d.png'
        gravitty "$file" --skip last -s 64x36 -o 'file%d.png'
        gzip <"$file" | gravitty - --skip last -s 64x36 -o 'pipe%d.png'
        cmp {wanted,file}"${case#*:}.png"
        cmp {wanted,pipe}"${case#*:}.png"
    done
    expect_equal "$(echo ./*.png | wc -w)" 6
    expect_equal "$(gravitty <(cat a.dump) --skip last -n 3 -S camera.spin=9 -f csv | frames)" '99,990 100,990 101,990'
    expect_equal "$(head -11 a.dump | gravitty - --skip last -f csv | frames)" 0,0
    expect_failure 2 'a pipe has no last frame' <(cat a.dump) --skip last --follow
}

# A skim passes over many rows at once, and must still see what a read sees.
test_a_skim_sees_blank_rows_restarts_and_line_numbers() {
    dumps whole 0 30 300
    awk 'NR % 97 == 0 && !gap { print (NR % 2 ? "" : " ") } NR == 900 { printf "7 1 0.2"; gap = 1 }
        /TIMESTEP/ { gap = 0 } !gap' whole >a.dump
    echo 'ITEM: TIMESTEP' >>a.dump
    gravitty a.dump -f csv 2>read.warnings | grep '^[f2]' >wanted
    gravitty a.dump --skip last -f csv 2>skim.warnings | cmp - wanted
    expect_equal "$(frames <wanted) $(wc -l <read.warnings)" '2,30 2'
    cmp read.warnings skim.warnings
}

run_tests
