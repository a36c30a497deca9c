#!/usr/bin/env bash
# The repel model as a user meets it: edge lists, tables, keys and text.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

write_graph() {
    printf '%s\n' '# who knows whom' 'Ann Bo 2' 'Bo Cy' 'Cy Ann' 'Cy Di' >g.edges
}

# column NAME: that column of the csv on standard input.
column() {
    awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) c = i; next }
        { print $c }' | xargs
}

test_an_edge_list_comes_from_a_file_gzip_or_a_pipe() {
    write_graph
    gravitty g.edges --skip 50 -n 1 -f csv >wanted
    expect_equal "$(column name <wanted)" 'Ann Bo Cy Di'
    expect_equal "$(column z <wanted)" '0 0 0 0'
    gzip <g.edges >g.edgelist.gz
    gravitty g.edgelist.gz --skip 50 -n 1 -f csv | cmp - wanted
    gravitty - --input-format edges --skip 50 -n 1 -f csv <g.edges | cmp - wanted
    gravitty disc -S scene.edges=g.edges --skip 50 -n 1 -f csv | cmp - wanted
    [[ $(gravitty g.edges -S scene.dimensions=3 -n 1 -f csv | column z) != '0 0 0 0' ]]
}

test_a_graph_is_drawn_with_its_names() {
    write_graph
    gravitty g.edges --skip 900 -n 1 -f ascii >picture
    expect_equal "$(grep -Eo 'Ann|Bo|Cy|Di' picture | sort | xargs)" 'Ann Bo Cy Di'
}

test_a_printed_graph_scene_runs_from_any_folder() {
    write_graph
    mkdir elsewhere
    gravitty g.edges -S scene.dimensions=3 --print-scene >elsewhere/printed.ini
    gravitty g.edges -S scene.dimensions=3 --skip 9 -n 1 -f csv >wanted
    gravitty elsewhere/printed.ini --skip 9 -n 1 -f csv | cmp - wanted
}

test_a_table_places_and_pins_the_nodes_that_it_names() {
    write_graph
    printf '%s\n' name,x,y,fixed Di,300,40,1 Ann,-7,8,0 >pins.csv
    gravitty g.edges -S scene.bodies=pins.csv -n 1 -f csv | grep -q ',Ann,particle,0,0,-7,8,'
    gravitty g.edges -S scene.bodies=pins.csv --skip 900 -n 1 -f csv >last
    grep -q ',Di,particle,0,1,300,40,' last
    expect_between "$(column x <last | cut -d' ' -f3)" 200 400
    echo Ed,0,0,0 >>pins.csv
    expect_failure 2 "pins.csv:4: .*'Ed'" g.edges -S scene.bodies=pins.csv -n 1 -f csv
}

test_a_table_gives_the_starting_places() {
    printf '%s\n' name,x,y a,3,4 b,0,-2 >two.csv
    expect_equal "$(gravitty disc -S scene.bodies=two.csv -n 1 -f csv | column x)" '3 0'
    expect_equal "$(gravitty sphere -S scene.bodies=two.csv -n 1 -f csv | column y)" '160 -200'
}

test_thomson_gives_unit_vectors_and_their_energy() {
    gravitty thomson -S scene.count=12 --skip 3600 -n 1 -f csv --stats stats.csv >points.csv
    expect_equal "$(awk -F, 'NR > 1 { printf "%.12f\n", $8^2 + $9^2 + $10^2 }' points.csv | uniq -c |
        xargs)" '12 1.000000000000'
    expect_between "$(column energy <stats.csv)" 49.1652 49.1653
    expect_between "$(column min_separation <stats.csv)" 1.05146 1.05147
}

test_the_shape_and_the_dimensions_follow_each_other() {
    gravitty disc -S scene.dimensions=3 --print-scene | grep -qx 'shape = ball'
    gravitty box -S repel.shape=disc --print-scene | grep -qx 'dimensions = 2'
}

# 400 particles 40 apart in triangles cover a disc of radius 420.
test_an_automatic_radius_fits_the_range() {
    gravitty disc -S scene.count=400 -S repel.radius=auto -S repel.range=50 --print-scene >printed
    expect_between "$(sed -n 's/^radius = //p' printed)" 419 421
}

test_what_cannot_run_is_refused() {
    write_graph
    printf 'a b\nc\n' >bad.edges
    printf 'x,y,z\n1,2,3\n' >deep.csv
    printf 'x,y\n1,2\n1e30,0\n' >far.csv
    expect_failure 2 'bad.edges:2: an edge needs two names' bad.edges
    expect_failure 2 'none.edges: No such file' none.edges
    expect_failure 2 'the graph has 4 nodes' g.edges -S scene.count=9
    expect_failure 2 'repel.shape does not apply' g.edges -S repel.shape=sphere
    expect_failure 2 'repel.spin does not apply' g.edges -S repel.spin=on
    expect_failure 2 'repel.shape needs 3' sphere -S scene.dimensions=2
    expect_failure 2 'a disc is flat' disc -S scene.bodies=deep.csv
    expect_failure 2 'far.csv:3: .*limit' disc -S scene.bodies=far.csv
    expect_failure 2 'euler only' disc -S time.integrator=verlet
    expect_failure 2 'time.dt from' disc -S time.dt=5
    expect_failure 2 "did you mean 'speed'" disc -S look.color_by=sped
    expect_failure 2 'no spin' disc -S look.color_by=spin
}

# Each row's marks end on one circle, which is about twice as many cells wide as it is tall. The
# near side has large marks, and the limb is more crowded than the middle.
test_the_sphere_reads_as_a_sphere_in_plain_ascii() {
    local skip
    for skip in 0 600; do
        gravitty sphere -f ascii -n 1 --skip $skip >picture
        expect_equal "$(wc -l <picture)" 24
        awk '/[^ \f]/ {
            rows++
            y = 2 * (NR - 12.5)
            for (x = 1; x <= 80; x++) {
                mark = substr($0, x, 1)
                r = sqrt((x - 40.5)^2 + y^2)
                if (r < 12) { middle++; middle_marks += mark != " "; large += mark ~ /[O@]/ }
                if (r > 18 && r < 21) { limb++; limb_marks += mark != " " }
            }
            match($0, /[^ ].*[^ ]/)
            left = sqrt((RSTART - 40.5)^2 + y^2)
            right = sqrt((RSTART + RLENGTH - 41.5)^2 + y^2)
            if (left < 20 || left > 24 || right < 20 || right > 24) bad++
        }
        END {
            exit !(rows >= 20 && !bad && large >= 10 && limb_marks / limb > 3 * middle_marks / middle)
        }' picture || fail "$(cat picture)"
    done
}

run_tests
