# shellcheck shell=bash
# For tests that run the program as a user does. Define functions named test_*, then call
# run_tests. Each runs under errexit in an empty folder of its own, with `gravitty` on the PATH.

: "${GRAVITTY:?run this through make check}" "${SOURCE_DIR:?}" "${BUILD_DIR:?}"
PATH=$(dirname "$GRAVITTY"):$PATH
unset SSH_CONNECTION NO_COLOR COLORTERM TMUX STY

fail() {
    echo "$*" >&2
    exit 1
}

# skip REASON: ends the test, which is reported as skipped.
skip() {
    echo "$*" >"$scratch/skipped"
    exit 0
}

# expect_equal GOT WANTED
expect_equal() {
    [[ $1 == "$2" ]] || fail "got '$1', wanted '$2'"
}

# expect_between VALUE LOW HIGH
expect_between() {
    [[ $1 =~ ^-?[0-9.] ]] || fail "'$1' is not a number"
    awk -v v="$1" -v l="$2" -v h="$3" 'BEGIN { exit !(v + 0 >= l + 0 && v + 0 <= h + 0) }' ||
        fail "$1 is outside [$2, $3]"
}

# expect_failure STATUS PATTERN ARGUMENT...: that status, one line that matches, and no frames.
expect_failure() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    gravitty "$@" >failure.out 2>failure.err </dev/null || status=$?
    expect_equal "$status" "$wanted"
    expect_equal "$(wc -l <failure.err) $(wc -c <failure.out)" "1 0"
    grep -Eq -- "$pattern" failure.err || fail "'$(cat failure.err)' does not match '$pattern'"
}

run_tests() {
    local number=0 name scratch status
    scratch=$(mktemp -d)
    export XDG_CONFIG_HOME=$scratch/config XDG_CONFIG_DIRS=$scratch/config # Not the user's own.
    for name in $(compgen -A function test_); do
        number=$((number + 1))
        mkdir "$scratch/$number"
        (
            set -eEuo pipefail
            trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
            cd "$scratch/$number"
            "$name"
        ) >"$scratch/log" 2>&1
        status=$?
        if ((status == 0)) && [[ -f $scratch/skipped ]]; then
            echo "ok $number - ${name#test_} # SKIP $(<"$scratch/skipped")"
            rm "$scratch/skipped"
        elif ((status == 0)); then
            echo "ok $number - ${name#test_}"
        else
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$scratch/log"
        fi
    done
    echo "1..$number"
    rm -rf "$scratch"
}
