#!/usr/bin/env bash
# Usage: tools/lint.sh [FILE]...
# Runs clang-format, clang-tidy, shellcheck and mandoc on the files, or on all that git knows.
# Needs a configured build/ (or $BUILD_DIR).
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../bench/common.sh"
cd "$SOURCE_DIR"

files=("$@")
((${#files[@]})) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

formatted=() compiled=() scripts=() manuals=()
for file in "${files[@]}"; do
    case $file in
    *.c) formatted+=("$file") compiled+=("$file") ;;
    *.h | *.cpp) formatted+=("$file") ;;
    *.sh | *.bash | quickstart | .ci/run) scripts+=("$file") ;;
    man/*) manuals+=("$file") ;;
    esac
done

# A benchmark driver can be analysed only where its peer's headers are.
for need in "<rebound.h>:rebound" "<chemfiles.h>:chemfiles-lib" \
    "(<chafa.h>|\"(chafa_peer|text_quality).h\"):"{chafa,glib}; do
    for i in "${!compiled[@]}"; do
        if grep -Eq "^#include ${need%:*}" "${compiled[i]}" && ! have_peer "${need#*:}"; then
            echo "lint: no clang-tidy for ${compiled[i]}: ${need#*:} is not installed" >&2
            unset 'compiled[i]'
        fi
    done
done

read -ra flags < <(make --no-print-directory -s -C "$BUILD_DIR" print-compile-flags | tail -n 1)
for folder in "$PEERS"/{include,include/{chafa,glib-2.0},lib/{chafa,glib-2.0}/include} \
    "$PEERS"/lib/python3*/site-packages/src; do
    flags+=(-isystem "$folder")
done

# The analyzer tries unvisited branches first. Its default budget of 225,000 steps a function takes
# five times as long, and goes on new combinations of branches that it has already seen.
flags+=(-Xclang -analyzer-config -Xclang max-nodes=40000)

status=0
if ((${#formatted[@]})); then
    clang-format --dry-run --Werror "${formatted[@]}" || status=1
fi
if ((${#scripts[@]})); then
    shellcheck --external-sources "${scripts[@]}" || status=1
fi
if ((${#manuals[@]})); then
    mandoc -T lint -W warning "${manuals[@]}" || status=1
fi
if ((${#compiled[@]})); then
    printf '%s\n' "${compiled[@]}" |
        xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- -Isrc -Itests -Ibench "${flags[@]}" 2>&1 |
        sed '/warnings\{0,1\} generated\.$/d' || status=1
fi
exit "$status"
