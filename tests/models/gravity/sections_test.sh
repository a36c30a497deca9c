#!/usr/bin/env bash
# Systems that are described by [body] and [ring] sections, or by a table of orbital elements.
# shellcheck source=tests/models/gravity/orbits.sh
source "$SOURCE_DIR/tests/models/gravity/orbits.sh"

sun='[body Sun]\nmass = 1\n'

# states ARGUMENT...: each body's name, state and mass at the start, in order of name.
states() {
    gravitty "$@" -n 1 -f csv | sed 1d | cut -d, -f4,8-14 | sort
}

# refuse PATTERN TEXT: the text follows the two lines of the Sun.
refuse() {
    printf '%b' "$sun$2" >bad.ini
    expect_failure 2 "bad.ini:$1" bad.ini -n 1 -f csv
}

# Circular, elliptic and hyperbolic; equatorial, polar and retrograde; by either anomaly.
test_states_agree_with_rebound() {
    gravitty "$tables/rebound.csv" -n 1 -f csv 2>/dev/null | sed 1d | cut -d, -f8-13 >got.csv
    expect_equal "$(wc -l <got.csv | tr -d ' ')" 61
    local worst
    worst=$(sed 1,2d "$tables/rebound.csv" | cut -d, -f17-22 | paste -d, got.csv - | awk -F, '{
        for (first = 1; first <= 4; first += 3) {
            miss = size = 0
            for (i = first; i < first + 3; i++) { miss += ($i - $(i + 6))^2; size += $(i + 6)^2 }
            if (miss / size > worst) worst = miss / size
        }
    } END { printf "%.3g", sqrt(worst) }')
    echo "# the worst relative difference is $worst"
    expect_between "$worst" 0 1e-12
}

test_a_pair_is_orbited_about_its_centre_of_mass_in_any_order() {
    printf '[body b]\naround = A, B\na = 9\n[body B]\nmass = 1\naround = a\na = 4\n' >pair.ini
    printf '[body A]\nmass = 3\n' >>pair.ini
    frame pair.ini 0
    expect_place 1 10 0 1e-15
    expect_near "$(field frame.csv 1 vy)" 0.916666666666666667 1e-15
    expect_near "$(field frame.csv 2 vy)" 1 1e-15
    expect_equal "$(field frame.csv 1 mass)" 0
}

test_sections_and_tables_give_the_same_bodies_and_mix() {
    printf '%b' "${sun}[body Io]\nmass = 1e-8\naround = Jove\na = 0.003\n" >all.ini
    printf '[body Jove]\nmass = 1e-3\naround = Sun\na = 5\ne = 0.1\ninclination = 7\n' >>all.ini
    printf 'node = 20\nperiapsis = 30\nmean_anomaly = 40\n' >>all.ini
    printf 'name,m,a,e,i,Omega,omega,M\nJove,1e-3,5,0.1,7,20,30,40\n' >jove.csv
    { printf '[scene]\nbodies = jove.csv\n' && head -n 6 all.ini; } >mixed.ini
    printf 'Name;Mass;Parent;a;e;inc;om;w;ma\r\n;;;AU;;deg;deg;deg;deg\r\n' >all.csv
    printf 'Sun;1;;0;0;0;0;0;0\r\nIo;1e-8;Jove;0,003;;;;;\r\nJove;1e-3;Sun;5;0,1;7;20;30;40\r\n' >>all.csv
    states all.ini >wanted
    expect_equal "$(wc -l <wanted | tr -d ' ')" 3
    diff wanted <(states mixed.ini)
    diff wanted <(states all.csv -S gravity.G=1)
}

test_units_convert_and_choose_the_constant() {
    printf 'name,mass [Msun],a [AU],e,inc [rad]\nSun,1,,,\nEarth,0,1,0,0.5\n' >units.csv
    frame units.csv 0 -S 'system.units=Msun, AU, day'
    # Gauss's constant times the cosine of 0.5.
    expect_near "$(field frame.csv 2 vy)" 0.01509626206 1e-10
    expect_failure 2 'disagrees with the table' units.csv -S 'system.units=kg, m, s' -n 1 -f csv
    refuse '4: system.units takes a mass' '[system]\nunits = AU, AU, yr\n'
}

test_letters_are_not_elements_beside_positions() {
    printf 'x,y,a,e,surface\n1,2,3,4,5\n' >plain.csv
    frame plain.csv 0 2>/dev/null
    expect_place 1 1 2 0
}

test_a_ring_is_even_in_area_and_circles_its_host() {
    printf '[body Sun]\nmass = 4\nx = 7\nvy = 1\n[ring dust]\naround = Sun\ninner = 1\n' >ring.ini
    printf 'outer = 3\ncount = 2000\ninclination = 180\n' >>ring.ini
    frame ring.ini 0
    local found
    found=$(sed 1,2d frame.csv | awk -F, '{
        x = $8 - 7; vy = $12 - 1; r = sqrt(x^2 + $9^2)
        bad += r < 1 || r > 3 || $10 != 0 || $14 != 0 || (x * vy - $9 * $11 + sqrt(4 * r))^2 > 1e-24
        within += r < 2
    } END { print NR, bad, within }')
    expect_equal "${found% *}" '2000 0'
    expect_between "${found##* }" 680 820
}

test_the_seed_scatters_a_ring_and_nothing_else() {
    printf '%b' "${sun}vx = 2\n[body b]\naround = Sun\na = 9\n[ring]\naround = Sun\n" >ring.ini
    printf 'inner = 1\nouter = 3\ncount = 50\nthickness = 5\n' >>ring.ini
    states ring.ini --seed 1 >one
    states ring.ini --seed 2 >two
    diff one <(states ring.ini --seed 1)
    expect_equal "$(sort one two | uniq -d | cut -d, -f1 | LC_ALL=C sort | xargs)" 'Sun b'
    # Each is on a circle about the moving Sun: r v^2 = GM.
    expect_equal "$(awk -F, '$1 == "" {
        good += (sqrt($2^2 + $3^2 + $4^2) * (($5 - 2)^2 + $6^2 + $7^2) - 1)^2 < 1e-24
    } END { print good }' two)" 50
}

test_longitudes_stand_for_the_periapsis_and_the_anomaly() {
    local star='Sun,1,,,,,,\nMars,3e-7,1.5,0.09,2'
    printf '%b' "name,mass,a,e,I,L,long.peri.,long.node.\n$star,-4.5,-24,49.5\n" >jpl.csv
    printf '%b' "name,mass,a,e,i,M,omega,Omega\n$star,19.5,-73.5,49.5\n" >plain.csv
    states plain.csv >wanted
    states jpl.csv 2>&1 | diff wanted -
    printf 'name,mass,a,e,L\nSun,1,,,1\nb,0,2,0,90\n' >bright.csv
    frame bright.csv 0 2>/dev/null
    expect_place 2 2 0 0
}

test_a_printed_scene_reads_back_the_same() {
    local scene
    printf '[body]\n[body "C/1 x"]\naround = b\nq = 1\ne = 1\n[body b]\nx = 3\ncolor = #fa0\n' >odd.ini
    for scene in odd.ini planets binary trojans; do
        gravitty $scene --print-scene >first.ini
        gravitty first.ini --print-scene | diff first.ini -
        diff <(gravitty $scene --skip 2 -n 1 -f csv) <(gravitty first.ini --skip 2 -n 1 -f csv)
    done
}

test_the_manuals_first_system_runs() {
    sed -n '/^\.SH A FIRST SYSTEM/,/^\.SH/p' "$SOURCE_DIR/man/gravitty-scene.5" |
        sed -n '/^\.EX/,/^\.EE/p' | sed '/^\./d; s/\\-/-/g' >home.ini
    frame home.ini 5
    expect_equal "$(field stats.csv 1 bodies)" 2005
}

test_a_fault_is_laid_at_its_line() {
    refuse "4: no body is named 'Snu'; did you mean 'Sun'" '[body A]\naround = Snu\na = 1\n'
    refuse "5: 'A' orbits itself" '[body A]\na = 1\naround = Sun, A\n'
    refuse "7: 'B' orbits 'A'.* circle" '[body A]\naround = B\na = 1\n[body B]\naround = A\na = 1\n'
    refuse "4: around names 'sun' twice" '[body A]\naround = Sun, sun\na = 1\n'
    local a='[body A]\naround = Sun\n'
    refuse '3: an orbit needs a size' "$a"
    refuse '5: .*an ellipse has a above 0' "${a}a = -1\n"
    refuse '6: .*a hyperbola has a below 0' "${a}a = 1\ne = 2\n"
    refuse '6: .*parabola' "${a}a = 1\ne = 1\n"
    refuse '6: body.e is out of range' "${a}a = 1\ne = -0.1\n"
    refuse '7: .*within 120 degrees' "${a}a = -1\ne = 2\nanomaly = 130\n"
    refuse '6: a and q both' "${a}a = 1\nq = 1\n"
    refuse '6: .*both a state \(vy\) and an orbit' "${a}a = 1\nvy = 0\n"
    refuse "7: .*'A' has no mass" "${a}a = 1\n[body B]\naround = A\na = 0.1\n"
    refuse "5: unknown key 'body.period'; the keys of .* around, a, q, e," "${a}period = 1\n"
    refuse "4: unknown section 'planet A'; .* are body, ring" '[planet A]\na = 1\n'
    refuse '4: .*needs scene.model = fluid' '[blob]\nx = 1\n'
    refuse '4: .*no around' '[body A]\na = 1\n'
    refuse '4: .*gravity.G is 0' "${a}a = 1\n[gravity]\nG = 0\n"
    refuse "4: color is 'plaid'" '[body A]\ncolor = plaid\n'
    refuse '3: .*no outer' '[ring r]\naround = Sun\ninner = 1\n'
    refuse '6: ring.outer is 1, below' '[ring r]\naround = Sun\ninner = 2\nouter = 1\n'
    refuse "4: no body is named 'X'" '[ring r]\naround = X\ninner = 1\nouter = 2\n'
    refuse '8: scene.dimensions is 2, but A leaves' "${a}a = 1\ninclination = 9\n[scene]\ndimensions = 2\n"
    printf 'name,x,y\nSun,0,0\n' >sun.csv
    refuse "1: line 2 of the table already has .*'Sun'" '[scene]\nbodies = sun.csv\n'
}

test_a_tables_fault_is_laid_at_its_line() {
    local head='name,x,y,around,a,e\nSun,0,0,,,\n' row
    for row in 'A,1,0,Sun,1,0|both a state and an orbit' 'A,,,B,1,0|no body is named' \
        'A,,,A,1,0|itself' 'A,,,Sun,1,-1|negative' 'A,,,Sun,one,0|a is'; do
        printf '%b' "$head${row%|*}\n" >bad.csv
        expect_failure 2 "bad.csv:3: .*${row#*|}" bad.csv -n 1 -f csv
    done
    printf 'name,M,a,e\nSun,1,0,0\nb,0.001,5,0\n' >bad.csv
    expect_failure 2 'bad.csv:2: .*if M is the mass' bad.csv -n 1 -f csv
    printf 'a,e\n1,0\n' >bad.csv
    expect_failure 2 'bad.csv:2: .*nothing to go round' bad.csv -n 1 -f csv
    expect_failure 2 'only start the gravity model' bad.csv -S scene.model=repel -n 1 -f csv
}

run_tests
