#!/usr/bin/env bash
# Films in one step, and Matroska down a pipe, with the real ffmpeg.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/support/pictures.sh
source "$SOURCE_DIR/tests/support/pictures.sh"

# probe FILE FIELDS
probe() {
    ffprobe -v error -count_frames -of csv=p=0 -show_entries "stream=$2" "$1"
}

describe() {
    probe "$1" codec_name,width,height,r_frame_rate,nb_read_frames
}

# fake_ffmpeg COMMAND
fake_ffmpeg() {
    mkdir -p bin
    printf '#!/bin/sh\n%s\n' "$1" >bin/ffmpeg
    chmod +x bin/ffmpeg
}

test_the_extension_chooses_the_film() {
    gravitty eight -n 12 -s 65x37 -o 'pipe:1 ;touch x.MP4' <&-
    expect_equal "$(describe 'file:pipe:1 ;touch x.MP4')" h264,66,38,60/1,12
    gravitty eight -n 12 -s 64x36 -r 24 -o out.webm
    expect_equal "$(describe out.webm)" vp9,64,36,24/1,12
    gravitty eight -s 33x19 -o out.gif
    expect_equal "$(describe out.gif)" gif,33,19,25/1,250
    expect_failure 2 'a gif plays at most 50' -r 60 -o fast.gif
}

test_a_film_goes_down_a_pipe_until_its_reader_leaves() {
    gravitty eight -n 12 -s 64x36 -f mp4 | cat >out.mp4
    expect_equal "$(describe out.mp4)" h264,64,36,60/1,12
    expect_equal "$(gravitty eight -s 64x36 -f gif | head -c 6)" GIF89a
    gravitty eight -s 64x36 -f gif | head -c 6 >/dev/null
}

test_a_gif_does_not_speckle_a_flat_colour() {
    gravitty floaty -S fluid.particles=800 -S 'look.background=#336699' -n 3 -s 160x90 -o out.gif
    expect_equal "$(ffmpeg -v error -i out.gif -vf crop=160:2:0:0 -f rawvideo -pix_fmt rgb24 - |
        od -An -v -tx1 -w3 | sort -u | xargs)" '33 66 99'
}

test_without_a_working_ffmpeg_an_old_film_is_left_alone() {
    echo precious >old.mp4
    local status=0
    env PATH=/nowhere "$GRAVITTY" eight -o old.mp4 2>errors || status=$?
    expect_equal "$status" 1
    grep 'old.mp4: this format needs ffmpeg' errors

    PATH=$PWD/bin:$PATH
    fake_ffmpeg 'echo "Unknown encoder" >&2; exit 8'
    expect_failure 1 'old.mp4: ffmpeg failed with status 8: Unknown encoder' eight -o old.mp4
    fake_ffmpeg 'cat; exit 1'
    expect_failure 1 'old.mp4: ffmpeg failed with status 1$' eight -n 2 -s 8x8 -o old.mp4
    expect_failure 1 'new.gif: ffmpeg failed' eight -n 2 -s 8x8 -o new.gif
    fake_ffmpeg 'echo half'
    expect_failure 1 'old.mp4: ffmpeg ended too soon' eight -o old.mp4
    expect_equal "$(cat old.mp4) $(find . -name '.gravitty*' -o -name new.gif)" 'precious '
}

test_a_full_disk_fails_the_film() {
    expect_failure 1 '/dev/full: ffmpeg failed.*No space left' eight -n 2 -s 8x8 -f gif -o /dev/full
}

has_rows() {
    (($(wc -l <"$1") > $2))
}

test_a_film_that_is_stopped_is_finished() {
    local film status
    for film in out.mp4 out.gif; do
        echo old >$film
        gravitty eight -s 64x36 -n 9000 --realtime -o $film --stats $film.csv &
        eventually has_rows $film.csv 5
        kill -TERM $!
        status=0
        wait $! || status=$?
        expect_equal "$status" 143
        expect_between "$(probe $film nb_read_frames)" 5 8999
    done
}

child_of() {
    grep -ls "^PPid:\s*$1\$" /proc/[0-9]*/status | cut -d/ -f3
}

# Slurm and systemd signal every process of a job.
test_a_film_is_finished_when_its_whole_job_is_stopped() {
    local status=0
    gravitty eight -s 64x36 -n 9000 --realtime -o out.mp4 --stats stats.csv &
    eventually has_rows stats.csv 30
    kill -TERM "$(child_of $!)"
    eventually has_rows stats.csv $(($(wc -l <stats.csv) + 10))
    kill -TERM $!
    wait $! || status=$?
    expect_equal "$status" 143
    expect_between "$(probe out.mp4 nb_read_frames)" 40 8999
}

test_a_quit_gives_up_a_film_that_is_slow_to_finish() {
    local status=0
    ulimit -c 0
    PATH=$PWD/bin:$PATH
    fake_ffmpeg 'cat >/dev/null; touch finishing; exec sleep 100'
    echo precious >old.mp4
    env --default-signal=QUIT gravitty eight -s 8x8 -n 9000 --realtime -o old.mp4 --stats stats.csv &
    eventually has_rows stats.csv 2
    kill -TERM $!
    eventually test -e finishing
    kill -QUIT $!
    wait $! || status=$?
    expect_equal "$status $(cat old.mp4) $(find . -name '.gravitty*')" '131 precious '
}

test_a_take_of_a_trajectory_gives_a_film_its_rate() {
    printf '2\n\nC 0 0 0\nC 2 0 0\n' >pair.xyz
    printf '[scene]\nbodies = pair.xyz\n[camera]\nspin = 10\n[take]\nfps = 30\n' >take.ini
    gravitty take.ini --duration 2 -s 16x16 -o out.mp4
    expect_equal "$(describe out.mp4)" h264,16,16,30/1,60
    sed -i 's/fps = 30/fps = 60/' take.ini
    gravitty take.ini --duration 1 -s 16x16 -o out.gif
    expect_equal "$(describe out.gif)" gif,16,16,50/1,50
}

test_a_large_pipe_is_tagged_matroska() {
    local size fields=width,pix_fmt,color_range,color_space,r_frame_rate
    for size in 1278x8 8x576; do
        expect_equal "$(gravitty eight -n 1 -s $size | head -c 9)" YUV4MPEG2
    done
    expect_equal "$(gravitty eight -n 1 -s 1280x8 -f y4m | head -c 9)" YUV4MPEG2
    expect_equal "$(gravitty eight -n 3 -s 1280x8 | probe - $fields)" 1280,yuv420p,tv,bt709,60/1
    expect_equal "$(gravitty eight -n 3 -s 8x577 -r 7 | probe - $fields)" 8,yuv444p,tv,bt709,7/1
    expect_equal "$(gravitty eight -n 3 -s 8x8 -r 2 -f mkv | probe - $fields)" \
        8,yuv420p,tv,smpte170m,2/1
}

test_slices_of_matroska_join() {
    gravitty eight -s 16x10 -n 2 -o whole.mkv
    gravitty eight -s 16x10 -n 3 --skip 2 -f mkv | tail -c +513 >>whole.mkv
    gravitty eight -s 16x10 -n 5 -f mkv | cmp - whole.mkv
}

run_tests
