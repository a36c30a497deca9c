#!/usr/bin/env bash
# gravitty(1) against the program.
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
    diff <(help_list Scenes | sort) <(terms SCENES | awk '{ print $2 }' | sort)
}

# Each runs small and short, so that the test is quick; later options win.
test_its_examples_run() {
    local example count=0
    # shellcheck disable=SC2317 # Called through eval.
    gravitty() {
        case " $* " in
        *' --print-scene '*) command gravitty "$@" ;;
        *' -n 1 '* | *'.png '*) command gravitty "$@" -s 64x36 --skip 1 -n 1 ;;
        *) command gravitty "$@" -s 64x36 --skip 1 -n 2 ;;
        esac
    }
    while read -r example; do
        echo "$example"
        eval "$example" >/dev/null </dev/null
        count=$((count + 1))
    done < <(section EXAMPLES | sed -n '/^\.EX/,/^\.EE/p' | grep -Ev '^(\.|ssh )' |
        sed -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g')
    ((count >= 8))
}

run_tests
