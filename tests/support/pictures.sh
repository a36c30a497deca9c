# shellcheck shell=bash
# For tests that watch a real screen: waiting, and comparing screenshots. Needs ImageMagick.

PATIENCE=180   # Seconds.
WORST_BLOCK=24 # Of 255, in any channel.

# eventually COMMAND...: tries until it succeeds, and fails with the words of the last try.
eventually() {
    local deadline=$((SECONDS + PATIENCE))
    until "$@" >eventually.log 2>&1; do
        ((SECONDS < deadline)) || fail "gave up on '$*': $(cat eventually.log)"
        sleep 0.1
    done
}

# stop_at_exit PID: ends it when the test ends, before any that were named earlier.
stop_at_exit() {
    children=("$1" "${children[@]}")
    trap stop_children EXIT
}

stop_children() {
    local child
    for child in "${children[@]}"; do
        kill "$child" || true
        wait "$child" || true
    done
}

# pictures_match ONE OTHER LEAST_PSNR: they are alike as a whole, and in each block of 8 by 8
# pixels too, where one stale planet would show.
pictures_match() {
    local psnr worst_block
    psnr=$(compare -metric PSNR "$1" "$2" null: 2>&1) || true
    worst_block=$(convert "$1" "$2" -scale 12.5% -compose difference -composite \
        -format '%[fx:round(255 * max(maxima.r, max(maxima.g, maxima.b)))]' info:)
    echo "PSNR $psnr dB; the worst block is off by $worst_block"
    [[ $psnr == inf ]] && return
    [[ $psnr =~ ^[0-9]+(\.[0-9]+)?$ ]] && ((${psnr%.*} >= $3 && worst_block <= WORST_BLOCK))
}
