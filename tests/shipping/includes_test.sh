#!/usr/bin/env bash
# The rules on which folder may include which.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

check=$SOURCE_DIR/tools/check_includes.sh

test_the_source_keeps_them() {
    "$check"
}

test_a_breach_is_named() {
    local file header
    while read -r file header; do
        mkdir -p "tree/$(dirname "$file")"
        printf '#include "base/error.h"\n#include "%s"\n' "$header" >"tree/$file"
        if "$check" tree >said; then
            fail "$file may include $header"
        fi
        grep "^src/$file:2: .*$header" said
        rm -r tree
    done <<END
base/pool.c config/scene.h
io/input.c config/key.h
config/key.c models/registry.h
physics/bodies.c config/scene.h
render/tile.c models/model.h
output/png.c render/renderer.h
view/snapshot.h config/scene.h
models/fluid/fluid.c models/gravity/world.h
app/batch.c models/newcomer/state.h
term/input.c term/../app/options.h
END
}

run_tests
