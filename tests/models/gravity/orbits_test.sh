#!/usr/bin/env bash
# Tables that a fixed step gets wrong, with no setting.
# shellcheck source=tests/models/gravity/orbits.sh
source "$SOURCE_DIR/tests/models/gravity/orbits.sh"

# The places are those of REBOUND's IAS15. The energy is -769/60.
test_the_pythagorean_problem_ends_with_the_lightest_leaving() {
    frame "$tables/burrau.csv" 1000
    expect_equal "$(field frame.csv 1 time)" 20
    expect_place 1 3.0043 0.5119 1e-4
    expect_place 2 -1.3886 -0.4705 1e-4
    expect_place 3 -0.6917 0.0692 1e-4
    frame "$tables/burrau.csv" 3500
    expect_place 1 6.9 20.3 0.1
    expect_near "$(field stats.csv 1 energy)" -12.816666666666667 1e-8
    expect_energy -12.81667 1e-9
}

test_a_near_miss_is_back_at_its_start_after_a_lap() {
    frame "$tables/near-miss.csv" 444
    expect_place 1 -1 0 1e-4
    expect_energy -0.499996 1e-9
}

test_points_that_meet_end_the_run_with_their_names_the_time_and_the_remedies() {
    expect_failure 1 'body 0 and body 1 meet at t = 2\.22.*softening.*merge' \
        "$tables/head-on.csv" --skip 300 -n 1 -f csv
    printf 'name,x,y\nCastor,0,0\nPollux,0,0\nAlgol,1,1\n' >twice.csv
    expect_failure 1 "'Castor' and 'Pollux' meet at t = 0" twice.csv --skip 1 -n 1 -f csv
    printf 'x,y\n1,1\n-1,1\n1,-1\n-1,-1\n' >square.csv
    expect_failure 1 'body . and body . .* at t = 1\.9' square.csv --skip 9999 -n 1 -f csv
}

test_both_remedies_work() {
    frame "$tables/head-on.csv" 600 -S gravity.softening=0.01
    expect_energy -0.5 1e-9
    printf 'x,y,radius\n-1,0,1e-4\n1,0,1e-4\n' >balls.csv
    for integrator in radau hermite; do
        frame balls.csv 6000 -S collisions.method=merge -S time.integrator=$integrator
        expect_equal "$(field stats.csv 1 bodies) $(field frame.csv 1 mass)" '1 2'
        expect_place 1 0 0 1e-12
    done
}

# Softening keeps the pair from being solved as a Kepler orbit, and the tick is very long.
test_a_tick_that_crawls_is_warned_of_before_it_ends() {
    printf 'x,y,vy\n-0.5,0,-0.7\n0.5,0,0.7\n' >pair.csv
    local run tries
    for run in radau:1e7 hermite:1e5; do
        gravitty pair.csv -S gravity.softening=1e-3 -S time.integrator=${run%:*} \
            -S time.dt=${run#*:} -S time.substeps=1 --skip 1 -n 1 -f csv >frame.csv 2>$run.log &
        for ((tries = 0; tries < 600; tries++)); do
            [[ -s $run.log ]] && break
            sleep 0.05
        done
        kill $!
        grep -q 'warning: body . and body . take over a million steps a tick' $run.log
    done
}

test_a_small_cold_ball_keeps_its_energy_through_the_bounce() {
    crowd cold 32
    frame cold.csv 600
    expect_energy -0.5553 1e-9
}

test_dust_leaves_a_comet_on_its_orbit() {
    crowd belt 1000
    frame belt.csv 1500
    expect_near "$(awk -F, 'NR == 3 { printf "%.15g", 1 / (2 / sqrt($8^2 + $9^2) - $11^2 - $12^2) }' \
        frame.csv)" 2 1e-9
}

test_dust_that_hits_a_star_is_swallowed() {
    printf 'mass,x,y,vy,radius\n1,0,0,0,0.1\n0,1,0,0.1,0\n0,2,0,0.7,0\n' >dust.csv
    for integrator in radau hermite; do
        frame dust.csv 300 -S collisions.method=merge -S time.integrator=$integrator
        expect_equal "$(field stats.csv 1 bodies) $(field frame.csv 2 id)" '2 2'
    done
}

# The ball starts at rest, so its momentum stays zero.
test_a_crowd_keeps_its_momentum_while_it_swallows_dust() {
    crowd cold 200
    awk -F, -v OFS=, 'NR % 3 == 0 { $1 = 0 } { print $0, NR == 1 ? "radius" : 0.01 }' cold.csv >dusty.csv
    frame dusty.csv 70 -S collisions.method=merge
    expect_between "$(awk -F, '$14 == "0"' frame.csv | wc -l)" 1 60 # Of 67.
    expect_near "$(awk -F, 'NR > 1 { sum += $14 * $11 } END { print sum }' frame.csv)" 0 1e-7
}

test_walls_bounces_and_speed_limits_keep_close_passes_right_too() {
    frame "$tables/burrau.csv" 1000 -S wall.law=box -S wall.distance=3.2
    expect_energy -12.81667 1e-9
    expect_between "$(field frame.csv 1 y)" -3.3 3.3
    frame "$tables/burrau.csv" 200 -S time.speed_limit=1e9
    expect_energy -12.81667 1e-5
}

test_a_step_that_the_user_fixed_is_taken_and_gets_one_warning() {
    frame "$tables/burrau.csv" 2000 -S time.dt=1e-3 -S time.substeps=10 2>warnings
    expect_equal "$(wc -l <warnings)" 1
    grep -q 'warning: the energy is .*% off at t = .*time.integrator=auto' warnings
    mv frame.csv fixed.csv
    frame "$tables/burrau.csv" 2000 -S time.dt=1e-3 -S time.substeps=10 -S time.integrator=verlet
    cmp frame.csv fixed.csv
    frame "$tables/burrau.csv" 2000 -S time.dt=1e-3 -S time.substeps=10 -S time.integrator=auto
    expect_place 1 3.0043 0.5119 1e-4
}

test_that_warning_comes_in_a_moving_frame_and_after_a_merge() {
    printf 'mass,x,y,z,vy,vz\n1,0,0,0,0,7\n0.001,1,0,0,0.2,7\n' >moving.csv
    printf 'mass,x,y,vy,radius\n1,0,0,0,1e-3\n0.001,1,0,0.2,1e-3\n1e-9,5e-4,0,0,0\n' >merging.csv
    for table in moving.csv merging.csv; do
        frame $table 300 -S time.dt=0.01 -S time.substeps=1 -S collisions.method=merge 2>warnings
        grep -q 'warning: the energy is .*% off' warnings
    done
    printf 'x,y,vx\n0,0,0.3\n' >alone.csv
    frame alone.csv 100
}

test_a_stiff_round_wall_keeps_the_energy() {
    printf 'mass,x,y,vy\n1,0,0,0\n0.5,1,0,1.6\n0.3,-2,0,-1\n' >three.csv
    frame three.csv 400 -S wall.law=quadratic -S wall.strength=1e4 -S wall.distance=3
    expect_near "$(field stats.csv 1 drift)" 0 1e-4
}

test_swallowed_dust_does_not_make_a_star_a_larger_target() {
    printf 'mass,x,y,vy,radius\n1,0,0,0,0.05\n0.001,1,0,0.33,0.001\n0,0.3,0,0,0.05\n' >dust.csv
    frame dust.csv 600 -S collisions.method=merge
    expect_equal "$(field stats.csv 1 bodies) $(field frame.csv 1 radius)" '2 0.05'
}

test_no_built_in_scene_of_gravity_gets_that_warning() {
    for scene in solar eight splash gas accretion; do
        frame $scene 100 2>warnings
        expect_equal "$(cat warnings)" ''
    done
}

test_the_drift_counts_from_the_start_in_every_model() {
    for scene in splash sphere impact dam; do
        gravitty $scene -n 4 -f csv -o all.csv --stats all-stats.csv
        frame $scene 3
        expect_equal "$(field all-stats.csv 1 drift)" 0
        expect_near "$(field stats.csv 1 drift)" "$(awk -F, 'NR == 2 { first = $7 }
            END { printf "%.15g", ($7 - first) / (first < 0 ? -first : first) }' all-stats.csv)" 1e-9
    done
}

test_a_crowd_for_the_tree_is_softened_and_says_so() {
    crowd plummer 5001
    gravitty plummer.csv --print-scene >printed.ini 2>warnings
    grep -q 'warning: gravity is softened within 0\.02' warnings
    grep -qx 'softening = 0.02' printed.ini
    frame plummer.csv 5
    expect_near "$(field stats.csv 1 drift)" 0 1e-3
    mv frame.csv first.csv
    frame printed.ini 5
    cmp frame.csv first.csv
    awk -F, -v OFS=, 'NR > 1 && NR < 300 { $1 = 0; $2 += 0.1; print }' plummer.csv >dust
    cat plummer.csv dust >dusty.csv
    sed 's/plummer.csv/dusty.csv/; /^count/d' printed.ini >dusty.ini
    frame dusty.ini 5
    head -5002 frame.csv | cut -d, -f8-13 | cmp - <(cut -d, -f8-13 first.csv)
}

test_slices_join_and_a_printed_scene_gives_the_same_run() {
    crowd plummer 60
    for table in plummer.csv "$tables/burrau.csv"; do
        gravitty "$table" -n 120 -f csv >whole.csv
        gravitty "$table" --print-scene >printed.ini
        gravitty printed.ini -n 70 -f csv --threads 1 >slices.csv
        gravitty "$table" --skip 70 -n 50 -f csv --threads 3 | tail -n +2 >>slices.csv
        cmp whole.csv slices.csv
    done
}

test_radau_refuses_what_it_cannot_honour() {
    expect_failure 2 'time.integrator=radau.*change gravity.law' splash -S time.integrator=radau \
        -f csv -n 1
}

run_tests
