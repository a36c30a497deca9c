#!/bin/sh
# Usage: tools/subset_font.sh [NotoSans-Regular.ttf]
# Cuts the font that is built into the program down to Latin, Greek and Cyrillic, with punctuation
# and superscripts. Needs Debian's python3-fonttools, and fonts-noto-core (20201225) for the font.
set -eu
/usr/bin/python3 -m fontTools.subset "${1:-/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf}" \
    --unicodes=20-7E,A0-24F,2BB-2BC,370-3FF,400-482,48A-52F,1E00-1EFF,2010-2027,2030-2033 \
    --unicodes=2070-209C,20AC,2116,2122,2126,212B \
    --no-hinting --layout-features=kern --notdef-outline --name-IDs='*' \
    --output-file="$(dirname "$0")/../fonts/NotoSans-Subset.ttf"
