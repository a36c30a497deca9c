#!/usr/bin/env bash
# What a packager does with the tarball, and a newcomer with a clone.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
unset MAKEFLAGS MAKELEVEL CONFIGURE_FLAGS

# Puts first on the PATH programs of these names that fail.
forbid() {
    local name
    mkdir -p forbidden
    for name in "$@"; do
        printf '#!/bin/sh\necho "%s was run" >&2\nexit 1\n' "$name" >"forbidden/$name"
        chmod +x "forbidden/$name"
    done
    PATH=$PWD/forbidden:$PATH
}

test_the_tarball_installs_runs_and_uninstalls() {
    local prefix=$PWD/prefix scene
    tar -xf "$BUILD_DIR"/gravitty-*.tar.gz
    forbid auto{conf,make,reconf,header} aclocal {automake,aclocal}-1.{14..19}
    cd gravitty-*
    ./configure --quiet --prefix "$prefix" --without-opencl --enable-werror CFLAGS=-O1
    make -s -j "$(nproc)" install
    cd ..
    mkdir -m 700 away
    tar -cf away/source.tar gravitty-* && rm -r gravitty-*

    PATH=$prefix/bin:$PATH
    expect_equal "$(command -v gravitty)" "$prefix/bin/gravitty"
    for scene in $(gravitty --list | awk '{ print $1 }'); do
        gravitty "$scene" -n 2 -f rgb -s 64x36 >frames
        expect_equal "$(wc -c <frames)" $((2 * 64 * 36 * 3))
    done
    expect_failure 2 OpenCL -S gravity.solver=gpu -n 1 -f null
    for page in gravitty gravitty-scene; do
        MANPATH=$prefix/share/man man $page >shown
        grep -q "^ *$page - " shown
    done

    tar -xf away/source.tar
    make -s -C gravitty-* uninstall
    expect_equal "$(find "$prefix" ! -type d)" ''
}

test_a_clone_runs_with_one_command_and_only_frames_on_its_output() {
    git clone --quiet "file://$SOURCE_DIR" clone
    CONFIGURE_FLAGS=CFLAGS=-O1 clone/quickstart run -n 2 -f rgb -s 64x36 >frames
    expect_equal "$(wc -c <frames)" $((2 * 64 * 36 * 3))
    expect_equal "$(git -C clone status --porcelain)" ''
}

run_tests
