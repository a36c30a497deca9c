#!/usr/bin/env bash
# What a packager does with the tarball, and a newcomer with a clone.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
unset MAKEFLAGS MAKELEVEL CONFIGURE_FLAGS TEST_LOGS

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

test_the_tarball_holds_every_source_and_no_product_of_a_build() {
    tar -tf "$BUILD_DIR"/gravitty-*.tar.gz | cut -d / -f 2- | grep -v '/$' | sort >shipped
    git -C "$SOURCE_DIR" ls-files --cached --others --exclude-standard |
        grep -v '^\.' | sort >tracked
    expect_equal "$(comm -13 shipped tracked)" ''
    expect_equal "$(comm -23 shipped tracked | grep / | grep -v '^build-aux/')" ''
}

# distcheck builds, installs, runs installed_test.sh and uninstalls. Speed is not the point.
test_the_tarball_passes_distcheck_without_autotools() {
    forbid auto{conf,make,reconf,header} aclocal {automake,aclocal}-1.{14..19}
    make -s -C "$BUILD_DIR" -j "$(nproc)" distcheck VERBOSE=1 \
        DISTCHECK_CONFIGURE_FLAGS='--quiet CFLAGS=-O0' \
        TESTS=tests/app/manual_test.sh check_PROGRAMS= check_LIBRARIES= | tee said
    grep -q '^PASS: tests/shipping/installed_test' said
}

test_a_clone_runs_with_one_command_and_only_frames_on_its_output() {
    git clone --quiet "file://$SOURCE_DIR" clone
    CONFIGURE_FLAGS=CFLAGS=-O0 clone/quickstart run -n 2 -f rgb -s 64x36 >frames
    expect_equal "$(wc -c <frames)" $((2 * 64 * 36 * 3))
    expect_equal "$(git -C clone status --porcelain)" ''
}

run_tests
