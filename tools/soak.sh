#!/usr/bin/env bash
# Usage: tools/soak.sh [SCENE]...
# Plays an hour of each scene (or $MINUTES), and fails unless it stays finite, in view and flat in
# memory. The last frame of each is left in build/soak/ to be looked at.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../bench/common.sh"

gravitty=$BUILD_DIR/gravitty seconds=$((60 * ${MINUTES:-60})) folder=$BUILD_DIR/soak
width=320 height=180
scenes=("$@")
((${#scenes[@]})) || mapfile -t scenes < <("$gravitty" --list | awk '{ print $1 }')
mkdir -p "$folder"

# play SCENE SECONDS: a frame a second, into the scene's files. Prints the peak memory in KB.
play() {
    command time -f %M -o "$folder/$1.kb" "$gravitty" "$1" -r 1 -n "$2" -s ${width}x$height -f rgb \
        -S look.background=black "${bare[@]}" --stats "$folder/$1.csv" |
        tail -c $((3 * width * height)) >"$folder/$1.rgb"
    cat "$folder/$1.kb"
}

status=0
for scene in "${scenes[@]}"; do
    bare=() # The grid is in view even when nothing else is.
    [[ $("$gravitty" "$scene" --print-scene) == *'grid = on'* ]] && bare=(-S look.grid=off)
    early=$(play "$scene" $((seconds / 10)))
    late=$(play "$scene" "$seconds")
    lit=$(tr -d '\0-\30' <"$folder/$scene.rgb" | wc -c)
    printf 'P6 %d %d 255\n' $width $height | cat - "$folder/$scene.rgb" >"$folder/$scene.ppm"
    verdict=ok
    ((late <= early + early / 10 + 1024)) || verdict='FAILED: memory grew'
    ((lit >= 3 * width * height / 500)) || verdict='FAILED: out of view'
    grep -Eqi ',-?(nan|inf)' "$folder/$scene.csv" && verdict='FAILED: not finite'
    echo "$scene: $early KB after a tenth, $late KB at the end: $verdict"
    [[ $verdict == ok ]] || status=1
done
exit "$status"
