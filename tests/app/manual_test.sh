#!/usr/bin/env bash
# The man pages against the program's own tables.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

manual=$SOURCE_DIR/man/gravitty.1

# section NAME: its source, with roff's hyphens made plain.
section() {
    sed -n "/^\\.SH $1\$/,/^\\.SH/p" "$manual" | sed 's/\\-/-/g'
}

# terms NAME: the lines that head the section's entries.
terms() {
    section "$1" | sed -n '/^\.TP/{n;p}'
}

# help_list TITLE: the words of one of the lists at the end of --help.
help_list() {
    gravitty --help | awk -v title="$1:" '/^[^ ]|^$/ { on = $1 == title } on' |
        tr -s ' ' '\n' | sed 1d
}

test_it_lists_exactly_the_options() {
    diff <(gravitty --help | sed -nE 's/^  (-.,|   ) (--[a-z-]+).*/\2/p' | sort) \
        <(terms OPTIONS | grep -oE -- '--[a-z-]+' | sort)
}

test_it_lists_exactly_the_formats_and_scenes() {
    diff <(help_list Formats | sort) <(terms FORMATS | awk '{ print $2 }' | sort)
    diff <(help_list Scenes | sort) <(terms SCENES | grep -oE '[a-z][a-z0-9]+' | sort)
}

test_the_scene_page_lists_exactly_the_keys() {
    diff <(gravitty --complete '-S ' | cut -d = -f 1 | sort) \
        <(manual=$SOURCE_DIR/man/gravitty-scene.5 terms KEYS |
            awk '$2 ~ /^[a-z]+[.]/ { print $2 }' | sort)
}

run_tests
