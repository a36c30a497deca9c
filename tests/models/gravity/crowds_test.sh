#!/usr/bin/env bash
# A thousand bodies with no setting. The energies are those of the tables themselves.
# shellcheck source=tests/models/gravity/orbits.sh
source "$SOURCE_DIR/tests/models/gravity/orbits.sh"

# expect_steady FRAMES TABLE ENERGY DRIFT: at every frame.
expect_steady() {
    gravitty "$2" -n "$1" -s 16x16 -f ppm --stats stats.csv >/dev/null
    expect_energy "$3" 0
    expect_near "$(awk -F, 'NR > 1 && $NF^2 > worst { worst = $NF^2 } END { print sqrt(worst) }' \
        stats.csv)" 0 "$4"
}

test_a_plummer_sphere_keeps_its_energy() {
    crowd plummer 1000
    expect_steady 601 plummer.csv -0.26066 1e-6
}

# It bounces at t = 1.11, which is frame 278.
test_a_cold_ball_keeps_its_energy_through_the_bounce() {
    crowd cold 1000
    expect_steady 340 cold.csv -0.5964 1e-3
}

run_tests
