#!/usr/bin/env bash
# The gravity model as a user meets it.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# Hairer, Lubich and Wanner, Geometric Numerical Integration, I.2.
test_a_bare_table_brings_jupiter_to_its_published_place_with_the_step_that_it_picks() {
    local table=("$SOURCE_DIR/examples/solar.csv" -S gravity.G=2.95912208286e-4) tick miss
    tick=$(gravitty "${table[@]}" --print-scene |
        awk '$1 == "dt" || $1 == "substeps" { days = (days ? days : 1) * $3 } END { print days }')
    gravitty "${table[@]}" -f csv -n 1 --skip "$(awk "BEGIN { print 200000 / $tick }")" >last.csv
    miss=$(awk -F, '$4 == "Jupiter" && $2 == 200000 {
        print sqrt(($8 - 2.611079570)^2 + ($9 + 5.079525497)^2 + ($10 + 2.244720678)^2) }' last.csv)
    expect_between "$miss" 0 1e-3
}

test_with_no_opencl_driver_only_the_gpu_solver_is_refused() {
    mkdir vendors
    export OCL_ICD_VENDORS=$PWD/vendors
    gravitty splash -f csv -n 2 >bodies.csv
    expect_failure 2 'gravity.solver=gpu .*OpenCL' splash -S gravity.solver=gpu -f csv -n 2
}

# PoCL offers two devices here, and lets its limit on a work group be set.
test_the_gpu_solver_names_its_device_and_keeps_to_its_limits() {
    local run=(splash -S scene.count=100 -f csv -n 1 --skip 5) limit
    export POCL_DEVICES='basic pthread'
    gravitty "${run[@]}" -S gravity.device=basic >cpu.csv 2>said
    grep -q 'no effect without gravity.solver=gpu' said
    run+=(-S gravity.solver=gpu)
    for limit in basic:32 PTHREAD:7; do
        POCL_MAX_WORK_GROUP_SIZE=${limit#*:} gravitty "${run[@]}" -S "gravity.device=${limit%:*}" \
            >gpu.csv 2>said
        grep -qi "gravity is summed on ${limit%:*}" said
        expect_between "$(paste -d, cpu.csv gpu.csv | awk -F, 'NR > 1 { miss += ($8 - $(8 + NF / 2))^2 }
            END { print NR == 101 || NR == 102 ? sqrt(miss) : 1 }')" 0 1e-3
    done
    expect_failure 2 "no OpenCL device has 'abacus' .*basic.*pthread" "${run[@]}" \
        -S gravity.device=abacus
}

test_stats_count_the_bounces_of_a_gas() {
    gravitty gas -S scene.count=200 -f csv -o bodies.csv -n 60 --stats stats.csv
    expect_equal "$(head -1 stats.csv | cut -d, -f7-)" energy,bounces,compressibility,drift
    expect_between "$(tail -1 stats.csv | cut -d, -f7)" 99.999999 100.000001
    expect_between "$(tail -1 stats.csv | cut -d, -f8)" 1 1e4
}

test_a_gas_too_dense_for_its_box_is_refused() {
    expect_failure 2 'gas.packing is 0.7, .* up to 0\.[45]' gas -S scene.dimensions=3 \
        -S gas.packing=0.7 -f csv -n 1
}

test_an_unknown_colouring_is_blamed_on_its_line() {
    printf '[look]\ncolor_by = sped\n' >bad.ini
    expect_failure 2 "bad.ini:2: .*'speed'" bad.ini --print-scene
}

run_tests
