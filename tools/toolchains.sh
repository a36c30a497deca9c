# shellcheck shell=bash disable=SC2154 # quickstart sources this, and has the variables.
# Builds for other C libraries and systems. Each set_up_* fetches what it needs into
# build/toolchains, and sets build_dir and configure_flags. None changes the machine.

toolchains=$build_dir/toolchains

conda=$(command -v micromamba || command -v conda || true)

# conda_create PREFIX PACKAGE...
conda_create() {
    "$conda" create --yes --quiet --override-channels --channel conda-forge --prefix "$@" \
        </dev/null >&2
}

# from_conda NAME PACKAGE...: into $toolchains/NAME.
from_conda() {
    local prefix=$toolchains/$1
    shift
    [[ $(cat "$prefix/request" 2>/dev/null) == "$*" ]] && return
    [[ $conda ]] || skip "micromamba or conda is needed, to fetch $* from conda-forge"
    say "fetching $*"
    conda_create "$prefix" "$@"
    echo "$*" >"$prefix/request"
}

# from_debian [--static] ARCHITECTURE FOLDER PACKAGE...
from_debian() {
    command -v apt-get >/dev/null || skip "apt-get is needed, to fetch libraries from Debian"
    "$source_dir/tools/debian_root.sh" "$@"
}

# use_packages_in ROOT CPU
use_packages_in() {
    configure_flags+=(PKG_CONFIG=pkg-config
        "PKG_CONFIG_LIBDIR=$1/usr/lib/$2-linux-gnu/pkgconfig:$1/usr/share/pkgconfig")
    export PKG_CONFIG_SYSROOT_DIR=$1
}

# use_static_libraries CPU: Debian's, which ask little of the C library that they are linked with.
use_static_libraries() {
    local -A debian_name=([x86_64]=amd64 [aarch64]=arm64)
    local root=$toolchains/static-$1
    from_debian --static "${debian_name[$1]}" "$root" "${libraries[@]}"
    use_packages_in "$root" "$1"
    configure_flags+=("--enable-portable=$root/notices.txt"
        "CPPFLAGS=-isystem $root/usr/include -isystem $root/usr/include/$1-linux-gnu"
        "LDFLAGS=-s -L$root/usr/lib/$1-linux-gnu")
}

# set_up_portable CPU: with the gcc of an ordinary build, so that it is as fast.
set_up_portable() {
    local -A conda_name=([x86_64]=64 [aarch64]=aarch64)
    local cpu=$1 host=$1-linux-gnu
    local root=$toolchains/glibc-$cpu/$cpu-conda-linux-gnu/sysroot
    from_conda "glibc-$cpu" "sysroot_linux-${conda_name[$cpu]}=2.17"
    use_static_libraries "$cpu"
    # Debian's gcc would look at its own C library first.
    local compiler=("$host-gcc" "--sysroot=$root" "-B$root/usr/lib64" -nostdinc
        -isystem "$("$host-gcc" -print-file-name=include)" -isystem "$root/usr/include")
    configure_flags=(CFLAGS=-O3 "${configure_flags[@]}" "CC=${CC_LAUNCHER:-} ${compiler[*]}")
    build_dir=$build_dir/portable
    if [[ $cpu != "$(uname -m)" ]]; then
        configure_flags+=(--host "$host")
        build_dir+=-$cpu
    fi
    export C_LIBRARY=$root/lib64
}

# The oldest compiler, the other C library and nothing but POSIX, all in one build.
set_up_musl() {
    local folder=/usr/lib/x86_64-linux-musl
    [[ $(uname -m) == x86_64 ]] || skip 'gcc 8 is fetched only for x86-64'
    from_conda gcc8 gcc_impl_linux-64=8 sysroot_linux-64=2.17
    use_static_libraries x86_64
    local compiler=("$toolchains/gcc8/bin/x86_64-conda-linux-gnu-gcc" -specs "$folder/musl-gcc.specs")
    "${compiler[@]}" -O1 -fPIC -c -o "$toolchains/fortify.o" "$source_dir/tests/shipping/fortify.c"
    configure_flags+=(--disable-linux "CC=${CC_LAUNCHER:-} ${compiler[*]}" CFLAGS=-O1
        "LIBS=$toolchains/fortify.o")
    build_dir=$build_dir/musl
    rm -f "$build_dir/gravitty" # make does not know that it depends on fortify.o.
    export C_LIBRARY=/lib/ld-musl-x86_64.so.1
}

# zig has the headers of macOS. The libraries' are Debian's, so nothing can be linked.
set_up_macos() {
    from_conda zig zig=0.13
    use_static_libraries x86_64
    export ZIG_GLOBAL_CACHE_DIR=$toolchains/zig/cache ZIG_LOCAL_CACHE_DIR=$toolchains/zig/cache
    configure_flags+=(--host aarch64-apple-darwin --disable-portable --disable-dependency-tracking
        "CC=$toolchains/zig/bin/zig cc -target aarch64-macos" LDFLAGS=
        'CFLAGS=-O0 -g0 -fno-sanitize=undefined')
    mapfile -t -O "${#configure_flags[@]}" configure_flags < <(
        sed -n 's/^GRAVITTY_NEED_PLAIN(.\(\w*\)., .\(\w*\).*/ac_cv_lib_\1_\2=yes/p' \
            "$source_dir/configure.ac")
    build_dir=$build_dir/macos
}

# With shared libraries, those of the tests among them.
set_up_aarch64() {
    local root=$toolchains/aarch64 host=aarch64-linux-gnu
    from_debian arm64 "$root" libc6-dev "${libraries[@]}" "${test_libraries[@]}"
    use_packages_in "$root" aarch64
    configure_flags+=(--host "$host" "CC=$host-gcc --sysroot=$root"
        "LDFLAGS=-Wl,-rpath-link,$root/usr/lib/$host:$root/lib/$host")
    build_dir=$build_dir/aarch64
    export EMULATOR="qemu-aarch64 -cpu cortex-a72 -L $root"
}
