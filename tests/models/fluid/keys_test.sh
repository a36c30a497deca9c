#!/usr/bin/env bash
# The fluid's scene keys, its columns, and what it refuses.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# count KIND ARGUMENT...: the rows of that kind in one frame.
count() {
    gravitty floaty -f csv -n 1 "${@:2}" | awk -F , -v kind="$1" '$5 == kind { n++ } END { print n + 0 }'
}

# bodies ARGUMENT...
bodies() {
    gravitty floaty -f csv -n 1 "$@" | tail -n 1 | cut -d , -f 6
}

# setting KEY ARGUMENT...
setting() {
    gravitty floaty --print-scene "${@:2}" | sed -n "s/^$1 = //p"
}

test_any_particle_count_runs_and_is_drawn() {
    local particles layout
    for particles in 0 1 2 17 500; do
        for layout in pool dam drop; do
            set -- -S fluid.particles=$particles -S fluid.layout=$layout --skip 5
            expect_equal "$(count fluid "$@")" $particles
            gravitty floaty "$@" -n 1 -f null -s 40x30
        done
    done
    gravitty floaty -S fluid.particles=0 -S fluid.blobs=0 -n 2 -f null -s 1x1
    expect_equal "$(count fluid -S scene.count=77)" 77
}

test_the_step_follows_the_spacing_and_the_gravity() {
    expect_equal "$(setting substeps)" 10
    expect_equal "$(setting substeps -S fluid.particles=300000)" 100
    expect_equal "$(setting substeps -S fluid.gravity=120)" 20
    expect_equal "$(setting substeps -S time.dt=0.0005)" 33
}

test_a_ring_weighs_what_its_disc_would() {
    # Density 0.5, by pi 1.5^2, by 3,000 particles to an area of 180.
    expect_between "$(gravitty floaty -f csv -n 1 | awk -F , '$6 == 1 { m += $14 } END { print m }')" \
        58.8 59.0
}

test_a_narrow_tank_gets_fewer_bodies_unless_they_are_asked_for() {
    expect_equal "$(bodies -s 960x540)" 5
    expect_equal "$(bodies -s 400x700)" 3
    expect_equal "$(bodies -s 400x700 -S fluid.blobs=5)" 5
}

test_what_cannot_run_is_refused_with_the_reason() {
    expect_failure 2 '17 soft bodies .* do not fit.* room for 16' floaty -f null -S fluid.blobs=17
    expect_failure 2 'radius 4 do not fit' floaty -f null -S fluid.blobs=5 -S fluid.blob_radius=4
    expect_failure 2 '500,?000' floaty -S fluid.particles=500001
    expect_failure 2 'scene.count.*500,?000' floaty -S scene.count=500001
    expect_failure 2 'time.dt is too long' floaty -S time.dt=0.1
    expect_failure 2 'two dimensions' floaty -S scene.dimensions=3
}

run_tests
