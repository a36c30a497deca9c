#!/usr/bin/env bash
# The file formats, as ffmpeg and awk read them.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# decode FILE PIXEL_FORMAT: the raw pixels.
decode() {
    ffmpeg -nostdin -v error -i "$1" -sws_flags accurate_rnd+full_chroma_int -f rawvideo \
        -pix_fmt "$2" -
}

# psnr FIRST SECOND: of two files of raw bytes.
psnr() {
    expect_equal "$(wc -c <"$1")" "$(wc -c <"$2")"
    paste <(od -An -v -tu1 -w1 "$1") <(od -An -v -tu1 -w1 "$2") |
        awk '{ sum += ($1 - $2) ^ 2 } END { print 10 * log(255 ^ 2 * NR / (sum + 1)) / log(10) }'
}

first_pixel() {
    od -An -tu1 -N"$1" | xargs
}

test_ppm_and_rgb_hold_the_same_pixels() {
    gravitty -s 97x55 -o frame.ppm
    gravitty -s 97x55 -n 1 -o frame.rgb
    expect_equal "$(wc -c <frame.rgb)" $((97 * 55 * 3))
    decode frame.ppm rgb24 | cmp - frame.rgb
}

test_png_and_pam_keep_the_clear_background_as_alpha() {
    gravitty -s 97x55 -S look.grid=off -o frame.png
    gravitty -s 97x55 -S look.grid=off -o frame.pam
    decode frame.png rgba >png.raw
    decode frame.pam rgba | cmp - png.raw
    expect_equal "$(od -An -v -tu1 -w4 png.raw | awk '{ print $4 }' | sort -nu | sed -n '1p;$p' |
        xargs)" '0 255'
}

test_a_coloured_background_is_opaque() {
    gravitty -s 64x36 -S scene.count=0 -S look.grid=off -S look.bloom=off \
        -S 'look.background=#204060' -o frame.png
    decode frame.png rgba >png.raw
    expect_equal "$(first_pixel 4 <png.raw)" '32 64 96 255'
}

test_y4m_gives_ffmpeg_the_right_colours_at_even_and_odd_sizes() {
    local size color got i wanted
    for size in 64x36 65x37; do
        for color in '#ff0000' '#00ff00' '#2040c0' '#ffffff'; do
            gravitty -s $size -n 1 -S scene.count=0 -S look.grid=off -S look.bloom=off \
                -S "look.background=$color" >flat.y4m
            decode flat.y4m rgb24 >flat.raw
            read -ra got < <(first_pixel 3 <flat.raw)
            for i in 0 1 2; do
                wanted=$((16#${color:1+2*i:2}))
                expect_between "${got[i]}" $((wanted - 2)) $((wanted + 2))
            done
        done
    done
}

test_a_pipe_into_ffmpeg_makes_an_mp4_of_the_frames() {
    local size
    for size in 240x136 241x135; do
        gravitty -s $size -n 3 | ffmpeg -v error -y -i - -qp 0 out.mp4
        gravitty -s $size -n 3 -f rgb >wanted.raw
        decode out.mp4 rgb24 >got.raw
        expect_between "$(psnr got.raw wanted.raw)" 32 200
    done
}

test_y4m_states_its_rate() {
    gravitty -s 16x16 -n 1 -r 25 -o out.y4m
    expect_equal "$(ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 out.y4m)" 25/1
}

test_csv_has_one_header_and_a_row_per_body_per_frame() {
    gravitty eight -f csv -n 4 >out.csv
    expect_equal "$(head -1 out.csv)" frame,time,id,name,kind,group,fixed,x,y,z,vx,vy,vz,mass,radius
    expect_equal "$(awk -F, 'NR > 1 { printf "%s:%s ", $1, $3 }' out.csv)" \
        '0:0 0:1 0:2 1:0 1:1 1:2 2:0 2:1 2:2 3:0 3:1 3:2 '
}

test_csv_reads_back_exactly() {
    gravitty eight --skip 50 -n 1 -o first.csv
    gravitty first.csv -n 1 -o second.csv
    diff <(cut -d, -f3- first.csv) <(cut -d, -f3- second.csv)
}

test_names_in_csv_are_quoted_and_are_no_formulas() {
    printf '%s\n' name,x,y '=1+1,0,0' '"@a,""b""",1,0' "'tis,2,0" $'\e[2Jx,3,0' >names.csv
    gravitty names.csv -n 1 -o first.csv
    expect_equal "$(sed -E '1d; s/^0,0,[0-9],//; s/,(star|planet|particle),.*//' first.csv)" \
        "'=1+1"$'\n'"\"'@a,\"\"b\"\"\""$'\n'"''tis"$'\n?[2Jx'
    gravitty first.csv -n 1 -f csv | cmp - first.csv
}

test_null_renders_and_writes_nothing() {
    expect_equal "$(gravitty -f null -n 2 -s 64x36 --stats stats.csv | wc -c)" 0
    expect_equal "$(wc -l <stats.csv)" 3
}

run_tests
