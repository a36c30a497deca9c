#!/usr/bin/env bash
# The rules on which file may use which.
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

test_a_circle_of_calls_or_of_includes_is_named() {
    mkdir -p tree/base
    printf 'int first(void)\n{\n    return second();\n}\n' >tree/base/first.c
    printf 'int second(void)\n{\n    return 1; /* Not first(). */\n}\n' >tree/base/second.c
    echo '#include "base/second.h"' >tree/base/first.h
    "$check" tree
    cp -r tree other
    sed -i 's/return 1/return first()/' tree/base/second.c
    echo '#include "base/first.h"' >other/base/second.h
    if "$check" tree >said || "$check" other >>said; then
        fail 'a circle went unnoticed'
    fi
    expect_equal "$(grep -o 'base/.*' said | sort | xargs)" \
        'base/first.c base/first.h base/second.c base/second.h'
}

test_no_folder_holds_more_than_forty_files() {
    expect_equal "$(find "$SOURCE_DIR"/{src,tests} -type f \( -name '*.[ch]' -o -name '*.sh' -o \
        -name '*.mk' \) -printf '%h\n' | sort | uniq -c | awk '$1 > 40')" ''
}

run_tests
