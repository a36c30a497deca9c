#!/usr/bin/env bash
# Usage: tools/check_includes.sh [FOLDER]
# Holds each #include in FOLDER (src/ by default) against the table in docs/architecture.md, and
# refuses files that include or call each other in a circle.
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
        if (FILENAME ~ snapshot) rule = "base/|" snapshot
        if (FILENAME == "view/camera.h") rule = "base/|config/settings[.]h|" snapshot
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

# Prints "USER USED" for each include, and for each use of a function that another file defines.
# A definition begins in the first column, and does not end in ";".
print_uses() {
    awk '
    /^ *# *include *"/ {
        split($0, quoted, "\"")
        print FILENAME, quoted[2]
    }
    FILENAME ~ /[.]h$/ || /^ *[\/]?[*][ *\/]/ { next }
    /^[A-Za-z][^=]*[(].*[^;]$/ && match($0, /[a-z_0-9]+[(]/) {
        name = substr($0, RSTART, RLENGTH - 1)
        own[FILENAME, name] = 1
        if ($1 != "static" && name !~ /^_/) home[name] = FILENAME
    }
    {
        gsub(/\/\*.*|"[^"]*"|(->|[.])[a-z_0-9]+/, " ")
        for (i = split($0, words, /[^A-Za-z_0-9]+/); i > 0; i--) named[FILENAME, words[i]] = 1
    }
    END {
        for (use in named) {
            split(use, part, SUBSEP)
            if (part[2] in home && !(use in own)) print part[1], home[part[2]]
        }
    }' "${files[@]}"
}

check_layers
print_uses | sort -u | tsort 2>&1 >/dev/null | sed 's/^tsort: -: .*/a circle:/; s/^tsort: /    src\//'
