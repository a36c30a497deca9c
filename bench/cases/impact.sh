#!/usr/bin/env bash
# Rigid chunks through the hit at the scene's own step, against Jolt; and the memory of 5,000.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

many=(impact.planet_chunks=4420 impact.asteroid_chunks=580)
most_megabytes=200

build_driver gravitty
kilobytes=$(command time -f %M "$BUILD_DIR/gravitty" impact "${many[@]/#/--set=}" -f null -n 240 2>&1)
echo "impact-5000: the program peaks at $((kilobytes / 1024)) MB" >&2
((kilobytes / 1024 < most_megabytes))

if ! command -v "${CXX:-c++}" >/dev/null || ! have_peer jolt-physics; then
    skip impact Jolt
    skip impact-5000 Jolt
    exit
fi

# Jolt's headers must see the definitions and instruction sets that its library was built with.
# Those for debugging are in generator expressions, and a distribution build has none of them.
read -ra flags < <(sed -nE 's/^ *INTERFACE_COMPILE_(DEFINITIONS|OPTIONS) "(.*)"/\2/p' \
    "$PEERS/lib/cmake/Jolt/JoltConfig.cmake" | tr ';' '\n' |
    sed -nE 's/^JPH_[A-Z0-9_]+$/-D&/p; /^-/p' | xargs)
object=$BUILD_DIR/bench/jolt_peer.o
mkdir -p "$BUILD_DIR/bench"
"${CXX:-c++}" -std=c++17 -O3 -DNDEBUG -fno-rtti "${flags[@]}" -isystem "$PEERS/include" \
    -c "$SOURCE_DIR/bench/jolt_peer.cpp" -o "$object"
rm -f "$BUILD_DIR/bench/impact"
build_driver bench/impact PEER_LIBS="$object -L$PEERS/lib -Wl,-rpath,$PEERS/lib -lJolt -lstdc++"

"$BUILD_DIR/bench/impact" impact 3 240
"$BUILD_DIR/bench/impact" impact-5000 1 30 "${many[@]}"
