#!/usr/bin/env bash
# Usage: tools/check_includes.sh [FOLDER]
# Holds each #include in FOLDER (src/ by default) against the table in docs/architecture.md.
set -euo pipefail
cd "${1:-$(dirname "$0")/../src}"
mapfile -t files < <(find . -mindepth 2 -name '*.[ch]' | cut -c 3- | sort)

check_layers() {
    awk '
    BEGIN {
        snapshot = "view/snapshot(_[a-z]+)?[.]h"
        allowed["base"] = "base/"
        allowed["io"] = "(io|base)/"
        allowed["config"] = "(config|base)/|io/line_reader[.]h"
        allowed["physics"] = "(physics|base)/|config/settings[.]h"
        allowed["view"] = "(view|physics|config|io|base)/"
        allowed["models"] = "(models|view|physics|config|io|base)/"
        allowed["render"] = "(render|base)/|view/camera[.]h|" snapshot
        allowed["term"] = "(term|base)/"
        allowed["output"] = "(output|term|base)/|render/image[.]h|" snapshot
        allowed["app"] = "[a-z]+/"
    }

    function refuse(why) {
        printf "src/%s:%d: %s\n", FILENAME, FNR, why
        failed = 1
    }

    FNR == 1 {
        split(FILENAME, path, "/")
        rule = allowed[path[1]]
        # What later layers may include must not bring more with it.
        if (FILENAME ~ snapshot || FILENAME == "view/camera.h") rule = "base/|" snapshot
        if (FILENAME == "render/image.h" || FILENAME == "config/settings.h") rule = "base/"
        if (rule == "") refuse("no rule says what " path[1] "/ may include")
    }

    /^ *# *include *"/ {
        split($0, quoted, "\"")
        split(quoted[2], header, "/")
        if (quoted[2] !~ "^(" rule ")" || quoted[2] ~ /[.][.]/) {
            refuse("may not include " quoted[2])
        } else if (quoted[2] ~ "^models/[^/]+/" && (path[1] != "models" || path[2] != header[2])) {
            refuse(quoted[2] " is private to its model")
        }
    }

    END { exit failed }
    ' "${files[@]}"
}

check_layers
