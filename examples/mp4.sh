#!/bin/sh
# Usage: mp4.sh OUT.mp4 [GRAVITTY ARGUMENT]...
# Renders ten seconds, or what the arguments ask for, as a film that plays anywhere.
set -eu
out=${1:?name the film}
shift
gravitty -n 600 -f y4m "$@" |
    ffmpeg -v error -i - -c:v libx264 -crf 18 -pix_fmt yuv420p -movflags +faststart "$out"
