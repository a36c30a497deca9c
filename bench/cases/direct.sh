#!/usr/bin/env bash
# All-pairs gravity in single and double precision, against REBOUND.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

if ! have_peer rebound; then
    skip direct REBOUND
    skip direct-double REBOUND
    exit
fi

# The library is inside the Python package, and needs no Python.
libraries=("$PEERS"/lib/python3*/site-packages/librebound*.so)
folder=$(dirname "${libraries[0]}")
build_driver bench/direct PEER_CPPFLAGS="-isystem $folder/src" \
    PEER_LIBS="${libraries[0]} -Wl,-rpath,$folder"
"$BUILD_DIR/bench/direct"
