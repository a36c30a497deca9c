#!/usr/bin/env bash
# The sections that furnish a tank: what they make, how they print, and what is refused.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# tank LINE...: a scene whose third line is the first of these.
tank() {
    printf '%s\n' '[scene]' 'model = fluid' "$@" >tank.ini
}

# refused PATTERN LINE...
refused() {
    tank "${@:2}"
    expect_failure 2 "tank.ini:$1" tank.ini -f null -n 1
}

# water CONDITION ARGUMENT...: how many particles of water start where the condition holds.
water() {
    gravitty tank.ini -f csv -n 1 "${@:2}" |
        awk -F , "\$5 == \"fluid\" { x = \$8; y = \$9; n += $1 } END { print n + 0 }"
}

test_water_fills_its_shapes_once_and_not_the_obstacles() {
    # An L of area 36, a square within it, and a circle of area 4 pi.
    tank '[water]' 'points = 0 0, 10 0, 10 2, 2 2, 2 10, 0 10' '[water]' 'points = 0 0, 2 0, 2 2, 0 2' \
        '[water]' 'x = 20' 'y = 4' 'radius = 2'
    expect_between "$(water 1)" 770 830
    expect_equal "$(water 'x > 2 && y > 2 && (x - 20) ^ 2 + (y - 4) ^ 2 > 4.01')" 0
    expect_equal "$(water 1 -S fluid.particles=5000)" 5000
    expect_between "$(water 'x > 15' -S fluid.particles=5000)" 1200 1320
    expect_equal "$(water 'x > 15' -S obstacle.points='15 0, 25 0, 25 7, 15 7')" 0
}

test_water_that_is_all_covered_gets_a_warning() {
    tank '[obstacle cup]' 'points = 2 7, 2 2, 8 2, 8 7' '[water]' 'x = 5' 'y = 4.5' 'radius = 1.5'
    expect_equal "$(water 1 2>warning)" 0
    grep -q 'cover all of the water.*closed = off' warning
    expect_between "$(water 1 -S obstacle.closed=off 2>warning)" 100 130
    expect_equal "$(cat warning)" ''
}

test_a_furnished_tank_keeps_its_size_in_any_picture() {
    tank '[obstacle]' 'points = 3 3, 9 2'
    cmp <(gravitty tank.ini -f csv -n 1 --skip 3 -s 300x700) \
        <(gravitty tank.ini -f csv -n 1 --skip 3 -s 900x200)
    expect_equal "$(water 'x > 20' -S fluid.width=20)" 0
}

test_a_printed_scene_reads_back_and_runs_the_same() {
    local scene
    for scene in cascade "$SOURCE_DIR/tests/fuzz/seeds/scene/tank.ini"; do
        gravitty "$scene" --print-scene >printed.ini
        gravitty printed.ini --print-scene | cmp - printed.ini
        cmp <(gravitty "$scene" -f csv -n 1 --skip 5) <(gravitty printed.ini -f csv -n 1 --skip 5)
    done
}

test_a_polygon_may_be_closed_by_hand_and_run_either_way() {
    tank '[obstacle]' 'points = 5 0, 9 0, 7 3'
    local count
    count=$(water 1)
    expect_between "$count" 2850 2920
    tank '[obstacle]' 'points = 5 0,7 3 ,  9 0, 9 0, 5 0,'
    expect_equal "$(water 1)" "$count"
}

test_a_bad_shape_is_refused_at_its_line() {
    refused '4: the polygon crosses itself: .* 1 1 to 5 5 .* 5 1 to 1 5' '[obstacle a]' \
        'points = 1 1, 5 5, 5 1, 1 5'
    refused '4: the polygon crosses itself' '[water]' 'points = 0 0, 4 0, 4 4, 2 0, 0 4'
    refused '4: the polygon crosses itself' '[water]' 'points = 0 0, 4 0, 2 2, 4 4, 0 4, 2 2'
    refused '4: the polygon has no inside' '[obstacle]' 'points = 1 1, 2 2, 4 4'
    refused '4: a polygon needs three' '[water]' 'points = 1 1, 2 2'
    refused "4: obstacle.points takes x y.* point 2 is '2'" '[obstacle]' 'points = 1 1, 2, 3 3'
    refused "4: .* point 1 is '1 1 2 2'" '[obstacle]' 'points = 1 1 2 2'
    refused "4: .* point 2 is 'nan 2'" '[obstacle]' 'points = 1 1, nan 2'
    refused '4: obstacle.points is out of range' '[obstacle]' 'points = 1 1, 1e9 2'
    refused '4: .* limit of 1000 points' '[obstacle]' "points = $(seq -f '0.%g 1' -s , 1001)"
    refused '4: .* outside the tank.* 28.4 16' '[obstacle]' 'points = 30 1, 40 2'
    refused '3: a shape needs points' '[obstacle]' 'x = 3' 'y = 3'
    refused '5: .* not both' '[water]' 'x = 3' 'points = 0 0, 4 0, 4 4'
    refused '7: a circle is solid' '[obstacle]' 'x = 3' 'y = 3' 'radius = 1' 'closed = off'
    refused '3: a current needs a velocity' '[current]' 'x = 3' 'y = 3' 'radius = 1'
    refused '3: the water is too thin' '[water]' 'points = 0 0, 9 0, 9 0.01'
    refused '4: 500000 particles are too many' '[fluid]' 'particles = 500000' '[water]' 'x = 3' \
        'y = 3' 'radius = 1'
}

test_a_bad_blob_is_refused_at_its_line() {
    refused '3: a blob needs x and y' '[blob]' 'x = 3'
    refused '3: .* not all in the tank' '[blob]' 'x = 1' 'y = 9'
    refused "6: blob.color takes .* 'plaid'" '[blob]' 'x = 5' 'y = 9' 'color = plaid'
    refused '6: the blob overlaps .blob a' '[blob a]' 'x = 5' 'y = 9' '[blob b]' 'x = 7' 'y = 9'
    refused '3: the blob overlaps .obstacle bar' '[blob]' 'x = 5' 'y = 9' '[obstacle bar]' \
        'points = 0 8, 20 8'
}

# The table was written with the state, by a build that knew no sections.
test_a_state_from_before_these_sections_opens() {
    local saved=$SOURCE_DIR/tests/models/fluid/saved/gravitty-001
    cmp <(gravitty "$saved.ini" -f csv -n 1 | cut -d , -f 3-) <(cut -d , -f 3- "$saved.csv")
}

run_tests
