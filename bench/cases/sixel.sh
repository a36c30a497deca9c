#!/usr/bin/env bash
# Encoding whole frames of the benchmark scene as sixel, beside libchafa.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../common.sh"

# chafa.h needs glibconfig.h, which only the full glib package has.
if ! have_peer chafa || ! have_peer glib; then
    skip sixel libchafa
    exit
fi
build_driver bench/sixel \
    PEER_CPPFLAGS="$(printf -- '-isystem %s ' "$PEERS"/include/{chafa,glib-2.0} \
        "$PEERS"/lib/{chafa,glib-2.0}/include)" \
    PEER_LIBS="$PEERS/lib/libchafa.so $PEERS/lib/libglib-2.0.so -Wl,-rpath,$PEERS/lib"
"$BUILD_DIR/bench/sixel"
