#!/usr/bin/env bash
# The colours that ffmpeg and mpv get from our films and pipes, against the frame that was drawn.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# Black is right under any matrix, so the background is a colour too.
scene=(floaty -S fluid.particles=1500 -S 'look.background=#c8501e' -n 2)

# samples WIDTH: every 16th pixel of every 16th row, from raw RGB.
samples() {
    split --bytes $((16 * 3 * $1)) --filter "head -c $((3 * $1)); cat >/dev/null" |
        od -An -v -tu1 -w48 | cut -c1-12
}

# median_delta_e WIDTH RGB_FILE: CIE76, from wanted.rgb.
median_delta_e() {
    expect_equal "$(wc -c <"$2")" "$(wc -c <wanted.rgb)"
    paste <(samples "$1" <wanted.rgb) <(samples "$1" <"$2") | awk '
        function linear(v) { v /= 255; return v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ^ 2.4 }
        function f(t) { return t > 0.008856 ? t ^ (1 / 3) : 7.787 * t + 16 / 116 }
        function lab(r, g, b, out,    x, y, z) {
            r = linear(r); g = linear(g); b = linear(b)
            x = f((0.4124 * r + 0.3576 * g + 0.1805 * b) / 0.9505)
            y = f(0.2126 * r + 0.7152 * g + 0.0722 * b)
            z = f((0.0193 * r + 0.1192 * g + 0.9505 * b) / 1.089)
            out[1] = 116 * y; out[2] = 500 * (x - y); out[3] = 200 * (y - z)
        }
        { lab($1, $2, $3, p); lab($4, $5, $6, q)
          printf "%.2f\n", sqrt((p[1] - q[1]) ^ 2 + (p[2] - q[2]) ^ 2 + (p[3] - q[3]) ^ 2) }' |
        sort -n | awk '{ all[NR] = $1 } END { print all[int(NR / 2)] }'
}

by_ffmpeg() {
    ffmpeg -v error -i "$1" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -f rawvideo \
        -pix_fmt rgb24 - >got.rgb
}

# mpv guesses the matrix of untagged video from its size, as players do. From a pipe it reads all.
by_mpv() {
    mpv --no-config --really-quiet --vo=image --vo-image-format=png --vo-image-png-compression=0 \
        --vo-image-high-bit-depth=no "$1"
    ffmpeg -nostdin -v error -i 00000001.png -f rawvideo -pix_fmt rgb24 - >got.rgb
    rm ./0*.png
}

# judge WHAT SIZE LOW HIGH
judge() {
    local error
    error=$(median_delta_e "${2%x*}" got.rgb)
    echo "# $1, $2: $error" >&3
    expect_between "$error" "$3" "$4"
}

test_films_and_pipes_are_within_a_median_delta_e_of_1() {
    local size
    for size in 960x540 1920x1080; do
        gravitty "${scene[@]}" -s $size -n 1 -o wanted.rgb
        gravitty "${scene[@]}" -s $size -o direct.mp4
        by_ffmpeg direct.mp4
        judge '-o x.mp4, decoded by ffmpeg' $size 0 1
        by_mpv direct.mp4
        judge '-o x.mp4, played by mpv' $size 0 1
        gravitty "${scene[@]}" -s $size | ffmpeg -v error -y -i - piped.mp4
        by_mpv piped.mp4
        judge 'a pipe into ffmpeg, played by mpv' $size 0 1
        gravitty "${scene[@]}" -s $size | by_mpv -
        judge 'a pipe into mpv' $size 0 1
    done
    gravitty "${scene[@]}" -s $size -o direct.webm
    by_mpv direct.webm
    judge '-o x.webm, played by mpv' $size 0 1
    gravitty "${scene[@]}" -s $size -f y4m | by_mpv -
    judge '-f y4m into mpv' $size 3 100
}

run_tests 3>&1
