# shellcheck shell=bash
# run_beside_rebound MODE CASE...: runs bench/attraction, or reports those cases as skipped.
run_beside_rebound() {
    local mode=$1 name libraries folder
    shift
    if ! have_peer rebound; then
        for name in "$@"; do
            skip "$name" REBOUND
        done
        return
    fi
    # The library is inside the Python package, and needs no Python.
    libraries=("$PEERS"/lib/python3*/site-packages/librebound*.so)
    folder=$(dirname "${libraries[0]}")
    build_driver bench/attraction PEER_CPPFLAGS="-isystem $folder/src" \
        PEER_LIBS="${libraries[0]} -Wl,-rpath,$folder"
    "$BUILD_DIR/bench/attraction" "$mode"
}
