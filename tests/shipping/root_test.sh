#!/usr/bin/env bash
# A build that carries all that it needs, in a root that holds only the C library at $C_LIBRARY:
# no terminfo database, no locale, no shell and no /proc. tmux is the terminal.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# Sets in_root, the start of a command. The test's folder is the root's /tmp.
make_root() {
    local name
    in_root=(bwrap --die-with-parent --dev-bind /dev /dev --bind "$PWD" /tmp --chdir /tmp
        --ro-bind "$GRAVITTY" /gravitty)
    if [[ -d ${C_LIBRARY:?} ]]; then
        for name in libc.so.6 libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1; do
            in_root+=(--ro-bind "$C_LIBRARY/$name" "/lib64/$name")
        done
        name=$(readelf -l "$GRAVITTY" | sed -n 's/.*interpreter: \(.*\)]/\1/p')
        in_root+=(--ro-bind "$C_LIBRARY/${name##*/}" "$name")
    else
        in_root+=(--ro-bind "$C_LIBRARY" "$C_LIBRARY")
    fi
    bwrap --ro-bind / / true || skip 'bubblewrap may not make a root here'
}

gravitty() {
    "${in_root[@]}" /gravitty "$@"
}

terminal() {
    LC_ALL=C.UTF-8 tmux -u -f /dev/null -S "$PWD/socket" "$@"
}

# play TERM LANG ARGUMENT...: in a new window of 80 by 24.
play() {
    local command
    command=$(printf '%q ' env -i "TERM=$1" "LANG=$2" "${in_root[@]}" /gravitty "${@:3}")
    trap 'terminal kill-server 2>/dev/null || true' EXIT
    terminal has-session 2>/dev/null || terminal new-session -d -x 80 -y 24 'sleep 3000'
    terminal new-window "exec bash -c $(printf %q "$command; echo \"status \$?\"; sleep 3000")"
}

# await PATTERN: a Perl expression, for the screen as one string. That is left in the file `screen`.
await() {
    local deadline=$((SECONDS + 60))
    until terminal capture-pane -p >screen && LC_ALL=C.UTF-8 grep -Pzq "$1" screen; do
        if ((SECONDS > deadline)) || grep -q '^status [0-9]' screen; then
            fail "no '$1' in: $(cat screen)"
        fi
        sleep 0.1
    done
}

quit() {
    terminal send-keys q
    await '^\s*status 0\s*$'
    terminal kill-window
}

GRAPHIC='[\x{2580}-\x{28FF}\x{1FB00}-\x{1FB3B}]' # Blocks, discs, Braille and sextants.

test_every_scene_gives_the_pinned_hashes_down_a_pipe() {
    local kind
    make_root
    for kind in state pixels formats; do
        EMULATOR=${in_root[*]} GRAVITTY=/gravitty "$SOURCE_DIR/tests/app/hashes/print.sh" $kind |
            diff "$SOURCE_DIR/tests/app/hashes/$kind.txt" -
    done
}

test_every_simd_level_of_this_cpu_gives_the_same_frames() {
    local level levels=(baseline)
    make_root
    grep -qw avx2 /proc/cpuinfo && levels+=(avx2)
    grep -qw avx512vl /proc/cpuinfo && levels+=(avx512)
    gravitty -n 3 -f rgb -s 160x90 >wanted
    for level in "${levels[@]}"; do
        gravitty -n 3 -f rgb -s 160x90 --simd "$level" | cmp - wanted
    done
}

test_every_scene_plays_live_in_unicode() {
    local scene
    make_root
    for scene in $(gravitty --list | awk '{ print $1 }'); do
        play xterm-256color en_US.UTF-8 "$scene" --fps 5
        await "(?s)$GRAPHIC.*\b$scene\b.*symbols"
        quit
    done
}

test_any_terminal_is_known_or_passes_for_xterm() {
    local name
    make_root
    for name in tmux-256color screen linux xterm-ghostty; do
        play $name en_US.UTF-8 eight -f braille
        await "$GRAPHIC"
        quit
    done
    play screen en_US.UTF-8 eight --color 256
    await "$GRAPHIC"
    quit
    play vt100 en_US.UTF-8 eight
    await '^[[:ascii:]]* ascii\b[[:ascii:]]*$'
    quit
    play xterm C eight
    await '^[[:ascii:]]* ascii\b[[:ascii:]]*$'
    quit
    play dumb C eight
    await 'cannot move its cursor'
}

# The status line names the file at its left, and is as long as ever only if each width is right.
test_wide_and_combining_text_takes_its_columns() {
    local name=$'銀河-Земля-e\xcc\x81-🪐' columns=()
    make_root
    gravitty eight --print-scene | tee "$name.ini" >plain.ini
    for name in "$name" plain; do
        play xterm-256color ja_JP.UTF-8 "$name.ini"
        await "$name.*help"
        columns+=("$(tail -n 1 screen | LC_ALL=C.UTF-8 wc -L)")
        quit
    done
    expect_equal "${columns[0]}" "${columns[1]}"
}

test_every_linked_library_works() {
    local packer
    make_root
    printf '%s\n' 2 '' 'H 0 0 0' 'O 1 0 0' >one.xyz
    gravitty one.xyz -f csv >wanted
    for packer in gzip bzip2 xz zstd; do
        $packer <one.xyz | gravitty - --input-format xyz -f csv | cmp - wanted
    done
    gravitty eight -n 1 -o bodies.csv
    gravitty bodies.csv -n 1 -s 64x36 -o frame.png
    expect_equal "$(head -c 4 frame.png | tail -c 3)" PNG
    gravitty eight -n 1 -s 64x36 -f sixel -S sixel.encoder=libsixel | grep -aq $'\033P.*q'
}

test_an_old_file_is_replaced_under_all_its_names() {
    make_root
    echo old >film.rgb
    ln film.rgb other.rgb
    gravitty eight -n 3 -s 160x90 -o film.rgb
    gravitty eight -n 3 -s 160x90 -f rgb | cmp - other.rgb
}

test_what_is_not_there_is_named() {
    make_root
    expect_failure 1 'needs ffmpeg' eight -n 2 -o film.mp4
    expect_failure 2 OpenCL -S gravity.solver=gpu -n 1 -f null
    expect_failure 2 framebuffer -f fb
}

# These are for the portable file alone, and need no root.
if [[ -d $C_LIBRARY ]]; then
    test_it_is_one_small_stripped_file() {
        expect_between "$(wc -c <"$GRAVITTY")" 1 9999999
        readelf --sections --dynamic "$GRAVITTY" >layout
        grep -q NEEDED layout
        expect_equal "$(grep -Ec '\.symtab|\.debug|RPATH|RUNPATH' layout)" 0
    }

    test_it_loads_opencl_where_there_is_one() {
        "$GRAVITTY" -S gravity.solver=gpu -n 1 --skip 1 -f csv >bodies
        expect_equal "$(wc -l <bodies)" "$("$GRAVITTY" -n 1 --skip 1 -f csv | wc -l)"
    }
fi

test_the_notice_of_every_library_is_inside() {
    local package
    make_root
    gravitty --licenses >notices
    grep -q 'MIT License' notices
    grep -q 'SIL OPEN FONT LICENSE' notices
    grep -q 'GNU LESSER GENERAL PUBLIC LICENSE' notices # libcsv's notice only refers to it.
    for package in ncurses libsixel libinih libcsv zlib xz-utils libzstd bzip2 cglm libstb utf8proc; do
        grep -q "^==== Debian source package $package " notices
    done
    expect_equal "$(grep -c '^==== Debian' notices)" "$(grep -c ^GRAVITTY_NEED "$SOURCE_DIR/configure.ac")"
}

test_only_a_build_for_linux_calls_on_linux() {
    local calls='epoll|eventfd|memfd|affinity|xattr|sendfile|prctl|inotify|getrandom|\bsyscall'
    nm -D "$GRAVITTY" | { grep -E "$calls" || true; } >found
    if grep -q '^LINUX_TRUE=.#' "$BUILD_DIR/config.log"; then
        expect_equal "$(cat found)" ''
    else
        grep -q sched_getaffinity found
    fi
}

run_tests
