# shellcheck shell=bash
# Sourced by each script in bench/cases/. A case prints rows of results.csv on standard output,
# and anything else on standard error.
set -euo pipefail

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
PEERS=${GRAVITTY_PEERS:-$BUILD_DIR/peers}
export XDG_CONFIG_HOME=$BUILD_DIR/xdg XDG_CONFIG_DIRS=$BUILD_DIR/xdg # Not the user's own config file.

# have_peer PACKAGE: is this conda-forge package in $PEERS? Installs it if micromamba is at hand.
have_peer() {
    local verb=create
    compgen -G "$PEERS/conda-meta/$1-[0-9]*.json" >/dev/null && return
    command -v micromamba >/dev/null || return
    [[ -d $PEERS/conda-meta ]] && verb=install
    micromamba "$verb" --yes --quiet --prefix "$PEERS" --channel conda-forge "$1" >&2
}

# skip CASE PEER: the row of a case whose peer is not installed.
skip() {
    echo "$1,$2,,,skipped"
}

# build_driver TARGET [PEER_CPPFLAGS=...] [PEER_LIBS=...]
build_driver() {
    make --no-print-directory -s -C "$BUILD_DIR" "$@" >&2
}

# run_beside_chafa CASE: builds and runs the driver of that name, or reports it as skipped.
run_beside_chafa() {
    # chafa.h needs glibconfig.h, which only the full glib package has.
    if ! have_peer chafa || ! have_peer glib; then
        skip "$1" libchafa
        return
    fi
    build_driver "bench/$1" \
        PEER_CPPFLAGS="$(printf -- '-isystem %s ' "$PEERS"/include/{chafa,glib-2.0} \
            "$PEERS"/lib/{chafa,glib-2.0}/include)" \
        PEER_LIBS="$PEERS/lib/libchafa.so $PEERS/lib/libglib-2.0.so -Wl,-rpath,$PEERS/lib"
    "$BUILD_DIR/bench/$1"
}

# The last release, which some cases run beside this build.
RELEASED_COMMIT=9028387

# released_gravitty: prints the path of a build of that commit, made from git on first use.
released_gravitty() {
    local folder=${GRAVITTY_RELEASED:-$PEERS/released}
    if [[ ! -x $folder/build/gravitty ]]; then
        git -C "$SOURCE_DIR" cat-file -e "$RELEASED_COMMIT" 2>/dev/null || return
        mkdir -p "$folder/build"
        git -C "$SOURCE_DIR" archive "$RELEASED_COMMIT" | tar -x -C "$folder"
        (cd "$folder/build" && autoreconf --install .. && ../configure --quiet &&
            make -s -j "$(getconf _NPROCESSORS_ONLN)" gravitty) >&2 || return
    fi
    echo "$folder/build/gravitty"
}
