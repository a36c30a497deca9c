#!/usr/bin/env bash
# Usage: tools/soak.sh [SCENE | tour]...
# Plays an hour of each scene (or $MINUTES), and fails unless it stays finite, in view and flat in
# memory. The last frame of each is left in build/soak/ to be looked at. "tour" is six times as
# long, in one process, whose peak memory must be the same at the end as after the first sixth.
# $PART_SECONDS is another length for a sixth, and $STAY and $RATE are for --tour and --fps.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../bench/common.sh"

gravitty=$BUILD_DIR/gravitty seconds=$((60 * ${MINUTES:-60})) folder=$BUILD_DIR/soak
width=320 height=180 shrink=${SHRINK:-12}
scenes=("$@")
((${#scenes[@]})) || mapfile -t scenes < <("$gravitty" --list | awk '{ print $1 } END { print "tour" }')
mkdir -p "$folder"

# play SCENE SECONDS: a frame a second, into the scene's files. Prints the peak memory in KB.
play() {
    command time -f %M -o "$folder/$1.kb" "$gravitty" "$1" -r 1 -n "$2" -s ${width}x$height -f rgb \
        -S look.background=black "${bare[@]}" --stats "$folder/$1.csv" |
        tail -c $((3 * width * height)) >"$folder/$1.rgb"
    cat "$folder/$1.kb"
}

# Links the program again, with the same scenes but $SHRINK times fewer bodies in the crowded ones.
# Their ticks are nearly all of the cost, and a small peak shows a leak the sooner.
link_shrunken() {
    local name files=() libraries
    mkdir -p "$folder/examples"
    cp -f "$SOURCE_DIR"/examples/*.csv "$folder/examples"
    while read -r name _; do
        awk -v by="$shrink" '$1 ~ /^(count|crowd|particles|[a-z]+_chunks)$/ && $3 >= 400 {
            $3 = int($3 / by) } 1' "$SOURCE_DIR/examples/$name.ini" >"$folder/examples/$name.ini"
        files+=("examples/$name.ini")
    done < <("$gravitty" --list)
    mapfile -t -O "${#files[@]}" files < <(cd "$folder" && ls examples/*.csv)
    "$SOURCE_DIR/tools/embed.sh" "$folder" "${files[@]}" >"$folder/builtin_files.c"
    read -ra libraries < <(make --no-print-directory -s -C "$BUILD_DIR" print-libraries | tail -n 1)
    (cd "$BUILD_DIR" && cc -pthread -I"$SOURCE_DIR/src" "$folder/builtin_files.c" src/main.o \
        "${libraries[@]}" -o "$folder/gravitty")
}

# soak_tour PROGRAM: every tick is taken, and a small picture is drawn of each second.
soak_tour() {
    local frames pid part peaks=() verdict=ok length=${PART_SECONDS:-$seconds}
    local bytes=$((3 * width * height * length * ${RATE:-1} / 4))
    exec {frames}< <(exec "$1" --tour${STAY:+"=$STAY"} -j 1 -r "${RATE:-1}" \
        -s $((width / 2))x$((height / 2)) -f rgb)
    pid=$!
    for part in 1 2 3 4 5 6; do
        if (($(head -c "$bytes" <&"$frames" | wc -c) != bytes)); then
            echo "tour: FAILED: it ended in part $part of 6"
            return 1
        fi
        peaks+=("$(awk '$1 == "VmHWM:" { print $2 }' "/proc/$pid/status")")
        echo "tour: ${peaks[-1]} KB after $((part * length)) s" >&2
    done
    exec {frames}<&-
    ((peaks[5] <= peaks[0] + 1024)) || verdict='FAILED: memory grew'
    echo "tour: ${peaks[0]} KB after a sixth, ${peaks[5]} KB at the end: $verdict"
    [[ $verdict == ok ]]
}

status=0
for scene in "${scenes[@]}"; do
    if [[ $scene == tour ]]; then
        toured=$gravitty
        if ((shrink > 1)); then
            link_shrunken
            toured=$folder/gravitty
        fi
        soak_tour "$toured" || status=1
        continue
    fi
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
