# shellcheck shell=bash
# What the tests of orbits share.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

tables=$SOURCE_DIR/tests/models/gravity/orbits

# crowd KIND COUNT: writes KIND.csv.
crowd() {
    sh "$tables/crowd.sh" "$1" "$2" >"$1.csv"
}

# frame TABLE NUMBER [ARGUMENT]...: writes that frame to frame.csv, and its row to stats.csv.
frame() {
    gravitty "$1" --skip "$2" -n 1 -f csv -o frame.csv --stats stats.csv "${@:3}"
}

# field FILE ROW COLUMN: by the column's name; row 1 follows the header.
field() {
    awk -F, -v row="$2" -v name="$3" \
        'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i } NR == row + 1 { print $at[name] }' "$1"
}

# expect_near VALUE WANTED TOLERANCE
expect_near() {
    expect_between "$(awk -v a="$1" -v b="$2" 'BEGIN { if (a != "") printf "%.6g", a - b }')" \
        "-$3" "$3"
}

# expect_place ROW X Y TOLERANCE
expect_place() {
    expect_near "$(field frame.csv "$1" x)" "$2" "$4"
    expect_near "$(field frame.csv "$1" y)" "$3" "$4"
}

# expect_energy ENERGY DRIFT: the first to four places, and the second at most.
expect_energy() {
    expect_near "$(field stats.csv 1 energy)" "$1" 1e-4
    expect_near "$(field stats.csv 1 drift)" 0 "$2"
}
