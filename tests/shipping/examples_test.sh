#!/usr/bin/env bash
# The examples of the README and the man pages, word for word, but for those that need another
# machine. One that would play live writes its frames to /dev/null, and the screensaver is cut short.
# shellcheck source=tests/support/tap.sh
source "$SOURCE_DIR/tests/support/tap.sh"

# run_examples LEAST: from standard input, which must call gravitty at least that often.
run_examples() {
    grep -Ev '^(ssh |\./quickstart )' | sed 's/--screensaver/& -n 60/' >examples.sh
    (($(grep -c '^gravitty' examples.sh) >= $1))
    bash -euxo pipefail examples.sh </dev/null >/dev/null
}

examples_of_page() {
    sed -n '/^\.SH EXAMPLES/,$p' "$SOURCE_DIR/man/$1" | sed -n '/^\.EX/,/^\.EE/p' |
        sed -e '/^\./d' -e 's/\\-/-/g' -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g'
}

test_gravitty_1() {
    examples_of_page gravitty.1 | run_examples 15
}

test_gravitty_scene_5() {
    examples_of_page gravitty-scene.5 | run_examples 2
}

test_readme() {
    awk '/^```/ { on = $0 == "```sh"; next } on' "$SOURCE_DIR/README.md" | run_examples 5
}

run_tests
