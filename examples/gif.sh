#!/bin/sh
# Usage: gif.sh OUT.gif [GRAVITTY ARGUMENT]...
# Renders six seconds, or what the arguments ask for, with one palette made from all the frames.
set -eu
out=${1:?name the GIF}
shift
# A GIF counts time in hundredths of a second, which 25 frames a second fit and 60 do not.
gravitty -n 150 -r 25 -s 480x270 -f y4m "$@" |
    ffmpeg -v error -i - -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer' "$out"
