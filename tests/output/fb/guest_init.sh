#!/bin/busybox sh
# shellcheck shell=dash
# The first process of the machine that qemu_test.sh boots. Each line that comes down the second
# serial port is run, and answered with its output and then its status.
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys
insmod /psmouse.ko
echo 0 >/sys/class/graphics/fbcon/cursor_blink
printf '%s::/:/bin/sh\n' root:x:0:0 guest:x:1000:1000 >/etc/passwd
export TERM=linux

# start TTY COMMAND: runs it as a job on that terminal, then writes its status to /status.
start() {
    rm -f /status
    # shellcheck disable=SC2016 # The inner shell expands them.
    setsid sh -c 'exec <"$0" >"$0" 2>&1; set -m; eval "$1"; echo $? >/status; sleep 999' "$@" &
    session=$!
}

# Hangs up on what start began.
finish() {
    kill -KILL "-$session"
    wait "$session"
    true
}

exec </dev/ttyS1 >/dev/ttyS1 2>&1
stty -echo -opost
echo 'status 0'
while read -r line; do
    eval "$line"
    echo "status $?"
done
