#!/usr/bin/env bash
# Usage: tools/check_includes.sh [FOLDER]
# Holds each #include in FOLDER (src/ by default) against the table in docs/architecture.md.
set -euo pipefail
cd "${1:-$(dirname "$0")/../src}"

find . -mindepth 2 -name '*.[ch]' -exec awk '
BEGIN {
    snapshot = "sim/snapshot(_[a-z]+)?[.]h"
    allowed["base"] = "base/"
    allowed["scene"] = "(scene|base)/"
    allowed["sim"] = "(sim|scene|base)/"
    allowed["render"] = "(render|base)/|" snapshot
    allowed["term"] = "(term|base)/"
    allowed["output"] = "(output|term|base)/|render/image[.]h|" snapshot
    allowed["app"] = "[a-z]+/"
}

function refuse(why) {
    printf "src/%s:%d: %s\n", substr(FILENAME, 3), FNR, why
    failed = 1
}

FNR == 1 {
    split(FILENAME, path, "/")
    folder = path[2]
    rule = allowed[folder]
    # What all may include must not bring more with it.
    if (FILENAME ~ snapshot) rule = "base/|" snapshot
    if (FILENAME == "./render/image.h") rule = "base/"
    if (rule == "") refuse("no rule says what " folder "/ may include")
}

/^ *# *include *"/ {
    split($0, quoted, "\"")
    split(quoted[2], header, "/")
    if (quoted[2] !~ "^(" rule ")" || quoted[2] ~ /[.][.]/) {
        refuse("may not include " quoted[2])
    } else if (quoted[2] ~ "^sim/[^/]+/" && header[2] !~ /^(attraction|integrators)$/ &&
               (folder != "sim" || path[3] != header[2])) {
        refuse(quoted[2] " is private to its model")
    }
}

END { exit failed }
' {} +
