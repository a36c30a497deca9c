#!/usr/bin/env bash
# The fb format on a real kernel's framebuffer, in an emulated PC. It needs an amd64 Debian host.
# shellcheck disable=SC2016 # The guest expands what is quoted.

# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
# shellcheck source=tests/support/pictures.sh
source "$SOURCE_DIR/tests/support/pictures.sh"

KERNEL=$BUILD_DIR/guest-kernel
PLAY='gravitty --seed 1 -r 10'

# Debian's kernel is unpacked, not installed. The package lists are private, so this needs no root.
fetch_kernel() {
    [[ -f $KERNEL/vmlinuz ]] && return
    local package apt=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache")
    mkdir -p lists/partial cache "$KERNEL"
    apt-get "${apt[@]}" -qq update
    package=$(apt-cache "${apt[@]}" depends linux-image-amd64 | grep -o 'linux-image-[0-9].*')
    apt-get "${apt[@]}" -qq download "$package"
    dpkg-deb --fsys-tarfile ./*.deb | tar -x --wildcards '*/vmlinuz-*' '*/psmouse.ko*'
    find . -name 'psmouse.ko*' -exec xz --decompress --force --stdout {} + >"$KERNEL/psmouse.ko"
    find . -name 'vmlinuz-*' -exec mv {} "$KERNEL/vmlinuz" ';'
}

make_initramfs() {
    mkdir -p root/{bin,dev,etc/terminfo,proc,sys}
    cp "$(command -v busybox)" "$GRAVITTY" root/bin
    cp "$KERNEL/psmouse.ko" root
    install "$SOURCE_DIR/tests/output/fb/guest_init.sh" root/init
    ldd "$GRAVITTY" | grep -o '/[^ ]*' | xargs cp --parents --target-directory root
    { infocmp -x linux && infocmp -x vt100; } | tic -x -o root/etc/terminfo -
    (cd root && find . | cpio --quiet -o -H newc) >initramfs
}

# Prints what the guest says, and returns the status that it ends with.
hear_guest() {
    local line
    while read -r -t "$PATIENCE" line <&"$from_guest"; do
        [[ $line == status\ * ]] && return "${line#status }"
        echo "$line"
    done
    fail "the guest is silent: $(tail kernel.log)"
}

guest() {
    echo "$*" >guest.in
    hear_guest || { echo "the guest failed at: $*" >&2 && false; }
}

monitor() {
    printf '%s\n' "$@" >monitor.in
}

press() {
    monitor "${@/#/sendkey }"
}

# boot VESA_MODE. On a busy host the kernel's check of its timer would fail.
boot() {
    fetch_kernel
    make_initramfs
    mkfifo {guest,remote,monitor}.in guest.out
    touch {remote,monitor}.out
    exec {from_guest}<>guest.out
    qemu-system-x86_64 -accel tcg -m 384 -nic none -vga std -display none -no-reboot \
        -kernel "$KERNEL/vmlinuz" -initrd initramfs \
        -append "vga=$1 console=ttyS0 quiet panic=-1 no_timer_check" \
        -serial file:kernel.log -serial pipe:guest -serial pipe:remote -monitor pipe:monitor &
    stop_at_exit $!
    hear_guest
    gravitty --seed 1 -s 1024x768 -o first-frame.ppm
    guest 'seq 100 >/dev/tty1'
    look console.ppm
}

has_whole_screen() {
    [[ -f $1 ]] && (($(stat -c %s "$1") > 1024 * 768 * 3))
}

look() {
    rm -f "$1"
    monitor "screendump $1"
    until has_whole_screen "$1"; do
        kill -0 "${children[0]}" || fail 'qemu has gone'
        sleep 0.05
    done
}

# shows PICTURE [LEAST_PSNR]
shows() {
    look screen.ppm
    pictures_match screen.ppm "$1" "${2:-99}"
}

# The star is in the middle, and nothing on a console is orange.
shows_the_star() {
    look screen.ppm
    [[ $(convert screen.ppm -gravity center -crop 200x300+0+0 -scale 1x1! \
        -format '%[fx:r > b + 0.05]' info:) == 1 ]]
}

# differs_in GEOMETRY: from the first frame.
differs_in() {
    look screen.ppm
    ! compare -metric AE "screen.ppm[$1]" "first-frame.ppm[$1]" null:
}

# ends_with STATUS: and the console is back as it was, and draws text again.
ends_with() {
    eventually guest test -s /status
    expect_equal "$(guest cat /status)" "$1"
    guest finish
    console_is_back
}

console_is_back() {
    guest 'seq 100 >/dev/tty1'
    eventually shows console.ppm
}

# Pauses, goes back to the start, and hides the status line.
show_first_frame() {
    eventually shows_the_star
    press spc r h
    eventually shows first-frame.ppm "$1"
}

test_sixteen_bits_show_the_frame_and_the_console_comes_back() {
    boot 0x317
    guest "start /dev/tty1 '$PLAY -f fb'"
    show_first_frame 40
    press q
    ends_with 0

    guest "start /dev/tty1 '$PLAY -f fb'"
    eventually shows_the_star
    guest 'kill -TERM "$(pidof gravitty)"'
    ends_with 143
}

check_status_line_help_and_pointer() {
    press h
    eventually differs_in 1024x20+0+748
    press h shift-slash
    eventually differs_in 200x200+824+0
    press shift-slash
    eventually shows first-frame.ppm
    monitor 'mouse_move 60 40'
    eventually differs_in 300x300+0+400 # The camera has swung.
}

check_console_switching() {
    guest 'chvt 2'
    look second-console.ppm
    press alt-f1
    eventually shows_the_star
    press spc alt-f2 # It plays on, unseen.
    eventually shows second-console.ppm
    sleep 1
    shows second-console.ppm
    press alt-f1
    eventually shows_the_star
}

test_twenty_four_bits_show_the_frame_with_auto_keys_pointer_and_switching() {
    boot 0x318
    guest "start /dev/tty1 '$PLAY'"
    show_first_frame 99
    check_status_line_help_and_pointer
    check_console_switching
    guest 'kill -TERM "$(pidof gravitty)"'
    ends_with 143

    guest "start /dev/tty1 '$PLAY; echo >/stopped; read -r _; fg'"
    eventually shows_the_star
    press ctrl-z
    eventually guest test -e /stopped
    console_is_back
    press ret
    eventually shows_the_star
    press q
    ends_with 0

    guest "start /dev/tty1 '$PLAY'"
    eventually shows_the_star
    guest 'kill -SEGV "$(pidof gravitty)"'
    ends_with 139
}

# A serial port stands for SSH: it is a terminal, and not the console.
test_remote_login_drives_the_screen_if_it_may() {
    boot 0x318
    guest "start /dev/ttyS2 '$PLAY -f fb'"
    eventually shows_the_star
    printf ' rh' >remote.in
    eventually shows first-frame.ppm
    guest "$PLAY -f fb </dev/null 2>&1 | grep 'another program is drawing on console 1'"
    printf q >remote.in
    ends_with 0

    guest "su guest -c '$PLAY -f fb' 2>&1 | grep \"Permission denied.*'video' group\""
    guest 'chmod a+rw /dev/fb0'
    for user in root guest; do
        guest "start /dev/null \"su $user -c 'exec $PLAY -f fb'\""
        eventually shows_the_star
        guest 'kill -TERM "$(pidof gravitty)"'
        eventually shows console.ppm
        ends_with 143
    done
}

run_tests
