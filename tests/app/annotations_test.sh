#!/usr/bin/env bash
# look.title, look.clock, look.plot and look.arrows, as a user sees them.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

scenes=(eight 'gas -S scene.count=400' 'ball -S scene.count=50' 'dam -S fluid.particles=300'
    'impact -S impact.planet_chunks=20 -S impact.asteroid_chunks=5')

# text ARGUMENT...
text() {
    gravitty -f braille -s 80x24 -n 1 "$@"
}

# joins FRAME ARGUMENT...: that frame, reached by skipping and by playing, at other thread counts.
joins() {
    local frame=$1 bytes=$((3 * 192 * 160))
    shift
    gravitty "$@" -f rgb -s 192x160 -j 1 -n 1 --skip "$frame" >sliced
    gravitty "$@" -f rgb -s 192x160 -j 3 -n 4 --skip $((frame - 3)) | tail -c $bytes | cmp - sliced
}

test_every_model_shows_each_annotation_and_its_slices_join() {
    local scene key
    gravitty eight -n 30 -o recorded.csv
    for scene in "${scenes[@]}" recorded.csv; do
        read -ra scene <<<"$scene"
        gravitty "${scene[@]}" -f rgb -s 192x160 -n 1 --skip 10 >plain
        for key in title=Hello clock=on plot=drift arrows=velocity arrows=force; do
            joins 10 "${scene[@]}" -S "look.$key"
            ! cmp -s plain sliced || fail "${scene[0]} does not show look.$key"
        done
    done
}

test_slices_join_once_the_history_is_thinned() {
    local look=(-S look.plot=energy -S look.arrows=velocity)
    gravitty eight -n 1100 -o recorded.csv
    joins 1026 eight "${look[@]}"
    joins 1026 recorded.csv "${look[@]}"
    joins 514 recorded.csv -S look.arrows=force
    gravitty eight "${look[@]}" -f rgb -s 192x160 -n 1 --skip 600 >fast
    gravitty eight "${look[@]}" -f rgb -s 192x160 -n 11 -r 1 | tail -c $((3 * 192 * 160)) | cmp - fast
}

test_annotations_leave_the_physics_alone() {
    local scene
    for scene in "${scenes[@]}" splash burrau; do
        read -ra scene <<<"$scene"
        gravitty "${scene[@]}" -n 1 --skip 20 -f csv >plain
        gravitty "${scene[@]}" -n 1 --skip 20 -f csv -S look.plot=energy -S look.arrows=force |
            cmp - plain
    done
}

test_every_physical_column_of_the_stats_can_be_plotted() {
    local scene column wanted shown
    for scene in "${scenes[@]}"; do
        read -ra scene <<<"$scene"
        gravitty "${scene[@]}" -n 1 --skip 5 -f null -s 160x96 --stats stats.csv
        for column in $(head -1 stats.csv | cut -d, -f2,7- | tr , ' '); do
            wanted=$(awk -F, -v name="$column" \
                'NR == 1 { while ($++i != name); } NR == 2 { print $i }' stats.csv)
            shown=$(text "${scene[@]}" -s 120x36 --skip 5 -S "look.plot=$column" |
                awk -v name="$column" '$1 == name { print $2 }')
            expect_between "$(awk -v a="$shown" -v b="$wanted" \
                'BEGIN { print a == "" ? 9 : b == 0 ? a : a / b - 1 }')" -0.005 0.005
        done
    done
}

test_a_column_that_the_scene_lacks_is_refused() {
    expect_failure 2 "no column 'kinetic'; it has bodies, energy, drift$" eight -S look.plot=kinetic
    expect_failure 2 "look.plot.*energy" eight -S look.plot=enrgy
    expect_failure 2 "look.plot" eight -S look.plot=sim_ms
}

test_the_top_row_has_the_title_and_the_clock() {
    printf '%s\n' 'mass [kg],x [km],y [km],vx [km/s]' 1,0,0,0 1,1,0,0 >pair.csv
    text pair.csv -S time.dt=7200 -S time.substeps=1 -S time.integrator=verlet --skip 3 \
        -S 'look.title=Земля και Moon' -S look.clock=on >frame
    grep -E '^ {33}Земля και Moon +t = 6.000 h$' frame
    printf '1\n\nH 0 0 0\n1\n\nH 1 0 0\n' >hop.xyz
    text hop.xyz --skip 1 -S look.clock=on | grep 'frame 1$'
}

test_an_arrow_in_text_points_the_way() {
    printf '%s\n' 2 'Properties=species:S:1:pos:R:3:velo:R:3:forces:R:3' 'H 0 0 0 1 0 0 0 1 0' \
        'H 9 5 0 0 0 0 0 0 0' >atoms.xyz
    text atoms.xyz -S look.arrows=velocity | grep '──→'
    text atoms.xyz -S look.arrows=force | grep '↑'
    text atoms.xyz -S look.arrows=velocity -f ascii | grep -e '-->'
}

test_annotations_fit_a_picture_of_any_size() {
    local size format long
    long=$(printf 'Ж%.0s' {1..500})
    for size in 1x1 3x2 21x7 300x3 2x200; do
        for format in png ascii blocks symbols; do
            gravitty gas -S scene.count=50 -s $size -f $format -n 1 --skip 2 -S "look.title=$long" \
                -S look.clock=on -S look.plot=bounces -S look.arrows=velocity >frame
            [[ $format == png ]] || expect_equal "$(wc -l <frame)" "${size#*x}"
        done
    done
}

run_tests
