#!/usr/bin/env bash
# Usage: tests/app/hashes/print.sh state|pixels|formats
# Prints what the file of that name in this folder pins. $GRAVITTY is the program, and $EMULATOR,
# if set, runs it.
set -euo pipefail
unset NO_COLOR COLORTERM TMUX STY

run() {
    # shellcheck disable=SC2086 # The emulator comes with its arguments.
    ${EMULATOR:-} "$GRAVITTY" --threads 3 "$@"
}

digest() {
    sha256sum | cut -c 1-16
}

# Late enough for bodies to have met, and early enough to be quick under an emulator.
frame_of() {
    case $1 in
    galaxy) echo 4 ;;
    accretion | cascade | cluster | dam | floaty) echo 20 ;;
    impact) echo 260 ;;
    *) echo 60 ;;
    esac
}

# The values alone, so that neither a new column nor another spelling of a number counts.
physical_columns() {
    LC_ALL=C awk -F, '
        BEGIN { count = split("time id x y z vx vy vz mass radius", names, " ") }
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; next }
        { for (i = 1; i <= count; i++) printf "%.17g\n", $column[names[i]] + 0 }'
}

state() {
    run "$1" --skip "$(frame_of "$1")" -n 1 -f csv | physical_columns | digest
}

pixels() {
    run "$1" --skip "$(frame_of "$1")" -n 1 -f pam -s 333x190 | digest
}

formats() {
    run -n 2 -f "$1" -s 80x24 --color truecolor -S sixel.encoder=live | digest
}

case ${1:?which hashes?} in
state | pixels) names=$(run --list | awk '{ print $1 }' | LC_ALL=C sort) ;;
# Only our own encoders: the bytes of libsixel may change with its version.
formats) names='y4m png symbols ascii blocks braille sixel' ;;
esac
for name in $names; do
    hash=$("$1" "$name")
    echo "$name $hash"
done
