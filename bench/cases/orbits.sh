#!/usr/bin/env bash
# The adaptive integrators: radau against REBOUND's IAS15, hermite against the fixed step that gets
# the same frames wrong, and massless bodies against the 1/60 s that a tick may take.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"
# shellcheck source=bench/rebound.sh
source "$SOURCE_DIR/bench/rebound.sh"

tables=$SOURCE_DIR/tests/models/gravity/orbits
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if build_beside_rebound radau radau-burrau radau-planets; then
    "$BUILD_DIR/bench/radau" radau-burrau "$tables/burrau.csv" 1 70
    "$BUILD_DIR/bench/radau" radau-planets "$SOURCE_DIR/examples/solar.csv" 2.95912208286e-4 2e6
fi

# cost TABLE TICKS [ARGUMENT]...: the milliseconds of CPU and the peak kilobytes of that many ticks.
cost() {
    /usr/bin/time -f '%U %S %M' -o "$scratch/time" "$BUILD_DIR/gravitty" "$scratch/$1" --skip "$2" \
        -n 1 --threads 1 -s 64x64 -f ppm "${@:3}" >/dev/null 2>&1
    awk '{ print 1000 * ($1 + $2), $3 }' "$scratch/time"
}

# row CASE PEER OURS THEIRS
row() {
    awk -v ours="$3" -v peer="$4" -v start="$1,$2" \
        'BEGIN { printf "%s,%.3f,%.3f,%.2f\n", start, ours, peer, peer / ours }'
}

median() {
    sort -g "$1" | awk 'NR == 3 { print $1 }'
}

"$tables/crowd.sh" plummer 1000 >"$scratch/plummer.csv"
"$tables/crowd.sh" belt 20000 >"$scratch/belt.csv"
for _ in 1 2 3 4 5; do
    cost plummer.csv 600 >>"$scratch/hermite"
    cost plummer.csv 600 -S time.integrator=verlet >>"$scratch/verlet"
    cost belt.csv 1000 >>"$scratch/belt"
done
row hermite-plummer 'verlet (10% off)' "$(median "$scratch/hermite")" "$(median "$scratch/verlet")"
row massless '1/60 s' "$(median "$scratch/belt")e-3" 16.667

# bytes_a_body KIND FEW MANY [ARGUMENT]...
bytes_a_body() {
    local few many
    "$tables/crowd.sh" "$1" "$2" >"$scratch/few.csv"
    "$tables/crowd.sh" "$1" "$3" >"$scratch/many.csv"
    read -r _ few < <(cost few.csv 1 "${@:4}")
    read -r _ many < <(cost many.csv 1 "${@:4}")
    echo "$1 ${*:4}: $(((many - few) * 1024 / ($3 - $2))) bytes a body" >&2
}
bytes_a_body belt 20000 200000
bytes_a_body plummer 2000 20000 -S time.integrator=hermite
bytes_a_body plummer 10000 100000
