#!/usr/bin/env bash
# Live play in real terminals, under Xvfb: after 300 frames and a resize, a screenshot must show
# the frame that a batch run gives, and nothing else.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/support/pictures.sh
source "$SOURCE_DIR/tests/support/pictures.sh"
# shellcheck source=tests/support/tmux.sh
source "$SOURCE_DIR/tests/support/tmux.sh"

export LC_ALL=C.UTF-8
unset WAYLAND_DISPLAY
# Its cell is the 10x20 that a batch run assumes.
XTERM=(xterm -ti vt340 -fn '-misc-fixed-medium-r-normal--20-*-c-100-iso10646-1' -bg black -b 0 -bw 0)

# The pointer goes where no window will be, since it would steer the camera.
start_x() {
    export HOME=$PWD XDG_RUNTIME_DIR=$PWD
    mkfifo display
    Xvfb -displayfd 3 -screen 0 1400x1200x24 -nolisten tcp -noreset 3>display &
    stop_at_exit $!
    read -r number <display
    export DISPLAY=:$number
    xdotool mousemove 1399 1199
    cat >play <<'END'
#!/bin/sh
tty >tty-name
gravitty --seed 1 --stats frames.csv "$@"
echo $? >status
END
    chmod +x play
}

has_played() {
    [[ -f frames.csv ]] && (($(wc -l <frames.csv) > $1))
}

newest_window() {
    xdotool search --onlyvisible --maxdepth 1 --class . | tail -1
}

# play_in WIDTH HEIGHT TERMINAL...: plays, resizes the window to that, and plays on. Then it
# pauses and restarts, which draws the first frame over what is there.
play_in() {
    width=$1 height=$2
    shift 2
    "$@" &
    stop_at_exit $!
    eventually has_played 300
    window=$(newest_window)
    xdotool windowmove "$window" 0 0 windowsize "$window" "$width" "$height" windowfocus "$window"
    eventually has_played $(($(wc -l <frames.csv) + 40))
    xdotool key space r
    read -r rows columns < <(stty -F "$(<tty-name)" size)
}

# shoot PICTURE HEIGHT: the top of the window.
shoot() {
    import -silent -window root -crop "${width}x$2+0+0" +repage "$1"
}

# shows PICTURE LEAST_PSNR: down to the status line.
shows() {
    shoot screen.ppm "$(identify -format %h "$1")"
    pictures_match screen.ppm "$1" "$2"
}

# expect_ppm_frame LEAST_PSNR [COLUMN_STEP ROW_STEP]: the picture's sides are multiples of those.
expect_ppm_frame() {
    local cell_width=$((width / columns)) cell_height=$((height / rows))
    local across=$((cell_width * columns)) down=$((cell_height * (rows - 1)))
    gravitty --seed 1 -s "$((across - across % ${2:-1}))x$((down - down % ${3:-1}))" -o frame.ppm
    convert frame.ppm -background black -extent "${width}x$down" wanted.ppm
    eventually shows wanted.ppm "$1"
    import -silent -window root -crop "${across}x$cell_height+0+$down" status-line.ppm
    expect_between "$(identify -format '%[fx:mean]' status-line.ppm)" 0.003 0.2
}

quit() {
    xdotool key q
    eventually test -s status
    expect_equal "$(<status)" 0
}

test_xterm_shows_sixel_in_tiles_past_its_largest_image() {
    start_x
    play_in 1100 620 "${XTERM[@]}" -e ./play
    expect_ppm_frame 34 2 6
    quit
}

test_mlterm_shows_sixel() {
    start_x
    play_in 700 420 mlterm --sb=false --border=0 -b black -f white -w 14 -g 120x32 -e ./play
    expect_ppm_frame 33 2 6
    quit
}

test_foot_shows_sixel() {
    start_x
    weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config \
        --socket=wayland --width=800 --height=480 &
    stop_at_exit $!
    eventually test -S wayland
    WAYLAND_DISPLAY=wayland play_in 960 560 foot -c /dev/null -o pad=0x0 \
        -o colors.background=000000 \
        -o mouse.hide-when-typing=yes -o term=xterm-256color ./play
    expect_ppm_frame 34 2 6
    quit
}

test_kitty_shows_its_own_graphics() {
    start_x
    LIBGL_ALWAYS_SOFTWARE=1 play_in 640 400 kitty --config NONE -o placement_strategy=top-left \
        -o remember_window_size=no -o initial_window_width=720 -o initial_window_height=480 ./play
    expect_ppm_frame 45
    quit
}

shows_the_text_below() {
    import -silent -window root -crop "${width}x$1+0+$height" +repage wanted.ppm
    shows wanted.ppm 30
}

# The text form is the same frame in half blocks, as a second xterm shows it.
test_tmux_inside_xterm_shows_text() {
    start_x
    play_in 960 560 "${XTERM[@]}" -e tmux -S tmux -f /dev/null \
        new-session ./play -f blocks --color 256 ';' set destroy-unattached
    gravitty --seed 1 -n 1 -f blocks --color 256 \
        -s "${columns}x$((rows - 1))" >frame.txt
    "${XTERM[@]}" -geometry "${columns}x$rows+0+560" -e sh -c \
        'cat frame.txt; stty raw -echo; printf "\033[5n"; head -c 4 >drawn; sleep 999' &
    stop_at_exit $!
    eventually test -s drawn
    eventually shows_the_text_below $((20 * (rows - 1)))
    quit
}

# shows_at LEFT TOP PICTURE
shows_at() {
    import -silent -window root -crop "$(identify -format %wx%h "$3")+$1+$2" +repage screen.ppm
    pictures_match screen.ppm "$3" 32
}

pane_has_size() {
    [[ $(stty -F "$(<tty-name)" size) == "$2 $1" ]]
}

# expect_frame_in_pane LEFT TOP COLUMNS ROWS: all in cells.
expect_frame_in_pane() {
    local down=$((20 * ($4 - 1)))
    eventually pane_has_size "$3" "$4"
    gravitty --seed 1 -s "$((10 * $3))x$((down - down % 6))" -o frame.ppm
    eventually shows_at $((10 * $1)) $((20 * $2)) frame.ppm
}

# The largest window takes four images a frame. tmux has a status line of its own.
test_tmux_inside_xterm_shows_sixel_at_three_sizes_and_in_a_split_pane() {
    find_new_tmux || skip "$NO_NEW_TMUX"
    start_x
    "${XTERM[@]}" -geometry 60x20+0+0 -e "$NEW_TMUX" -S tmux -f /dev/null \
        new-session ./play ';' set destroy-unattached &
    stop_at_exit $!
    eventually has_played 30
    window=$(newest_window)
    xdotool windowfocus "$window" key space r
    expect_frame_in_pane 0 0 60 19
    xdotool windowsize "$window" 1250 700
    expect_frame_in_pane 0 0 125 34
    xdotool windowsize "$window" 960 560
    expect_frame_in_pane 0 0 96 27
    "$NEW_TMUX" -S tmux split-window -dhb -l 30 cat ';' split-window -dvb -l 6 cat
    expect_frame_in_pane 31 7 65 20
    quit
}

# print_in XTERM_OPTION...: one picture, wider than an image may be, after a screenful of text and
# a program that has left DECSDM set.
print_in() {
    start_x
    cat >print <<'END'
#!/bin/sh
sleep 1
seq 40
printf '\033[?80h'
gravitty --seed 1 -n 1 -s 1300x300
printf 'prompt$'
exec sleep 999
END
    chmod +x print
    "${XTERM[@]}" -geometry 135x24+0+0 "$@" &
    stop_at_exit $!
    gravitty --seed 1 -s 1300x300 -o frame.ppm
}

test_xterm_keeps_one_picture_above_the_prompt() {
    print_in -xrm '*numColorRegisters: 16' -e ./print
    eventually shows_at 0 $((20 * (23 - 15))) frame.ppm
}

test_tmux_keeps_one_picture_above_the_prompt() {
    find_new_tmux || skip "$NO_NEW_TMUX"
    print_in -e "$NEW_TMUX" -S tmux -f /dev/null new-session ./print ';' set destroy-unattached
    eventually shows_at 0 $((20 * (22 - 15))) frame.ppm
}

run_tests
