#!/usr/bin/env bash
# Frames of four scenes as 200x50 block mosaics, beside libchafa on the same frames and glyphs.
# Standard error has each one's closeness to the picture.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

build_driver gravitty

# frames SCENE FIRST
frames() {
    "$BUILD_DIR/gravitty" "$1" --skip "$2" -r 30 -n 3 -f rgb -s 800x400
}

reel=$(mktemp)
trap 'rm "$reel"' EXIT
{
    frames splash 100
    frames galaxy 60
    frames impact 85
    frames floaty 100
} >"$reel"
run_beside_chafa symbols <"$reel"
