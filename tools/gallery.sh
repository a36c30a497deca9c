#!/usr/bin/env bash
# Makes the README's pictures in docs/gallery/. Needs ffmpeg, LAMMPS, and what tools/screenshot.sh needs.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../bench/common.sh"

gravitty=$BUILD_DIR/gravitty
mkdir -p "$SOURCE_DIR/docs/gallery"
cd "$SOURCE_DIR/docs/gallery"

# still SCENE FRAME
still() {
    "$gravitty" "$1" --skip "$2" -s 640x360 -S look.background=black -o "$1.png"
}

# close_up PLANET FRAME ZOOM AZIMUTH ELEVATION
close_up() {
    "$gravitty" planets --skip "$2" -s 640x360 -S look.background=black -S look.labels=off \
        -S look.trails=off -S ring.count=0 -S camera.follow="$1" -S camera.zoom="$3" \
        -S camera.azimuth="$4" -S camera.elevation="$5" -o "$1.png"
}

# in_xterm NAME ARGUMENT...: 80x21 cells are about the shape of the stills.
in_xterm() {
    "$SOURCE_DIR/tools/screenshot.sh" "$1.png" 80x21 dark "$gravitty" "${@:2}" -n 1 --color truecolor
    mogrify -strip "$1.png"
}

# The pressure in a slab through a precipitate.
cut_crystal() {
    local dump=$BUILD_DIR/precipitate.lammpstrj setting settings=()
    lmp -in "$SOURCE_DIR/examples/precipitate.lammps" -log none -screen none -var cells 20 \
        -var steps 0 -var dump "$dump"
    for setting in select.{cut=z,position=12,thickness=7} replay.{box=off,color_max=1} \
        look.{background=black,axes=on,color_by=v_pressure,colormap=plasma} \
        camera.{zoom=1.5,elevation=40,azimuth=-8,target=15.5\,15.5\,8}; do
        settings+=(-S "$setting")
    done
    "$gravitty" "$dump" -s 640x360 "${settings[@]}" -o precipitate.png
}

cut_crystal
still planets 60
still binary 600
still trojans 400
close_up earth 1 35 -30 15
close_up saturn 1 12.5 -92 30
still splash 200
still galaxy 900
still floaty 200
still cascade 700
still sphere 400
still cluster 400
still accretion 1200
in_xterm splash-symbols splash --skip 200 -f symbols
in_xterm floaty-ascii floaty --skip 200 -f ascii
in_xterm galaxy-symbols galaxy --skip 500 -f symbols

"$gravitty" "$SOURCE_DIR/examples/shatter.ini" -s 480x270 -r 10 --skip 22 -n 28 -o impact.gif
du -cb ./* | tail -n 1
