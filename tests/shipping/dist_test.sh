#!/usr/bin/env bash
# What a packager does with the tarball, and a newcomer with a clone. Speed is not the point, so
# nothing is optimized. Nothing is installed on the machine.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"
unset MAKEFLAGS MAKELEVEL TEST_LOGS
export LC_COLLATE=C
version=$(sed -n 's/^VERSION = //p' "$BUILD_DIR/Makefile")
tarball=$BUILD_DIR/gravitty-$version.tar.gz

# The three builds compile the same files with the same flags, so only the first need take long.
cache=$(mktemp -d)
trap 'rm -r "$cache"' EXIT
export CCACHE_DIR=$cache CCACHE_BASEDIR=${cache%/*} CCACHE_NOHASHDIR=1 CC='ccache gcc'
DEB_BUILD_OPTIONS="noopt nocheck nodwz noautodbgsym parallel=$(nproc)"
export DEB_BUILD_OPTIONS DEB_CFLAGS_STRIP=-g DEB_BUILD_MAINT_OPTIONS='hardening=+all reproducible=-all'
CFLAGS=$(dpkg-buildflags --get CFLAGS) CPPFLAGS=$(dpkg-buildflags --get CPPFLAGS)
export CFLAGS CPPFLAGS CONFIGURE_FLAGS=--disable-dependency-tracking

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

list_tarball() {
    tar -tf "$1" | grep -v '/$' | cut -d / -f 2- | sort
}

# expect_working PREFIX
expect_working() {
    GRAVITTY=$1/bin/gravitty MANPATH=$1/share/man "$SOURCE_DIR/tests/shipping/installed_test.sh" |
        tee tested
    grep -q '^ok' tested
    expect_equal "$(grep -c '^not ok' tested)" 0
    expect_equal "$("$1/bin/gravitty" --version)" "gravitty $version"
}

test_the_tarball_holds_every_source_and_no_product_of_a_build() {
    list_tarball "$tarball" >shipped
    git -C "$SOURCE_DIR" ls-files --cached --others --exclude-standard |
        grep -v '^\.' | sort >tracked
    expect_equal "$(comm -13 shipped tracked)" ''
    expect_equal "$(comm -23 shipped tracked | grep -v '^build-aux/' | xargs)" \
        'Makefile.in aclocal.m4 configure'
}

test_the_tarball_installs_and_uninstalls_without_autotools() {
    forbid auto{conf,make,reconf,header} aclocal {automake,aclocal}-1.{14..19}
    tar -xf "$tarball"
    cd "gravitty-$version"
    mkdir build
    (cd build && ../configure --quiet "$CONFIGURE_FLAGS" --prefix "$OLDPWD/../prefix")
    make -s -C build -j "$(nproc)" install
    cd ..
    expect_working "$PWD/prefix"
    make -s -C "gravitty-$version/build" uninstall distclean
    expect_equal "$(find prefix -type f)" ''
    find "gravitty-$version" -type f | cut -d / -f 2- | sort | diff <(list_tarball "$tarball") -
}

test_the_package_names_every_library_and_this_version() {
    expect_equal "$(dpkg-parsechangelog -l "$SOURCE_DIR/debian/changelog" -S Version)" "$version"
    sed -n 's/^GRAVITTY_NEED.*\[\(.*\)\])$/ \1,/p' "$SOURCE_DIR/configure.ac" | sort >needed
    grep -q libncurses-dev needed
    expect_equal "$(sort "$SOURCE_DIR/debian/control" | comm -13 - needed)" ''
}

test_the_package_has_no_error_for_lintian_and_installs() {
    tar -xf "$tarball"
    (cd "gravitty-$version" && dpkg-buildpackage --no-sign)
    lintian --fail-on error gravitty_*.changes
    apt-get install --simulate --no-install-recommends ./gravitty_*.deb
    mkdir -p root/var/lib/dpkg
    PATH=$PATH:/usr/sbin:/sbin dpkg --root root --log /dev/null --force-not-root --force-depends \
        --install gravitty_*.deb
    expect_working "$PWD/root/usr"
}

test_a_clone_runs_installs_and_makes_the_same_tarball() {
    git clone --quiet "file://$SOURCE_DIR" clone
    mkdir -p clone/build/libraries # So that it does not fetch the optional readers.
    clone/quickstart run -n 2 -f rgb -s 64x36 >frames
    expect_equal "$(wc -c <frames)" $((2 * 64 * 36 * 3))
    clone/quickstart install prefix
    expect_equal "$(git -C clone status --porcelain)" ''

    make -s -C clone/build bench/limits dist
    list_tarball clone/build/*.tar.gz | grep -v '^build-aux/' >shipped
    expect_equal "$(git -C clone ls-files | sort | comm -23 shipped - | xargs)" \
        'Makefile.in aclocal.m4 configure'
    rm -rf clone
    expect_working "$PWD/prefix"
}

test_configure_says_when_the_compiler_is_too_old() {
    local status=0
    "$SOURCE_DIR/configure" CC='gcc -U__GNUC__ -D__GNUC__=7' >said 2>&1 || status=$?
    expect_equal $status 1
    grep -q 'this compiler is too old' said
}

run_tests
