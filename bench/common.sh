# shellcheck shell=bash
# Sourced by each script in bench/cases/. A case prints rows of results.csv on standard output,
# and anything else on standard error.
set -euo pipefail

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
PEERS=${GRAVITTY_PEERS:-$BUILD_DIR/peers}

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
