# shellcheck shell=bash
# build_beside_rebound DRIVER CASE...: builds it, or reports those cases as skipped and fails.
build_beside_rebound() {
    local driver=$1 name libraries folder
    shift
    if ! have_peer rebound; then
        for name in "$@"; do
            skip "$name" REBOUND
        done
        return 1
    fi
    # The library is inside the Python package, and needs no Python.
    libraries=("$PEERS"/lib/python3*/site-packages/librebound*.so)
    folder=$(dirname "${libraries[0]}")
    build_driver "bench/$driver" PEER_CPPFLAGS="-isystem $folder/src" \
        PEER_LIBS="${libraries[0]} -Wl,-rpath,$folder" || exit
}

# run_beside_rebound MODE CASE...: runs bench/attraction, or reports those cases as skipped.
run_beside_rebound() {
    if build_beside_rebound attraction "${@:2}"; then
        "$BUILD_DIR/bench/attraction" "$1"
    fi
}
