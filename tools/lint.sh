#!/usr/bin/env bash
# Usage: tools/lint.sh [FILE]...
# Runs clang-format, clang-tidy and shellcheck on the files, or on all that git knows.
# Needs a configured build/ (or $BUILD_DIR).
set -euo pipefail
cd "$(dirname "$0")/.."

files=("$@")
((${#files[@]})) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

formatted=() compiled=() scripts=()
for file in "${files[@]}"; do
    case $file in
    *.c) formatted+=("$file") compiled+=("$file") ;;
    *.h) formatted+=("$file") ;;
    *.sh | quickstart | .ci/run) scripts+=("$file") ;;
    esac
done

read -ra flags < <(make --no-print-directory -s -C "${BUILD_DIR:-build}" print-compile-flags)
peers=${GRAVITTY_PEERS:-${BUILD_DIR:-build}/peers}
for folder in "$peers"/{include/{chafa,glib-2.0},lib/{chafa,glib-2.0}/include} \
    "$peers"/lib/python3*/site-packages/src; do
    flags+=(-isystem "$folder")
done

status=0
if ((${#formatted[@]})); then
    clang-format --dry-run --Werror "${formatted[@]}" || status=1
fi
if ((${#scripts[@]})); then
    shellcheck --external-sources "${scripts[@]}" || status=1
fi
if ((${#compiled[@]})); then
    printf '%s\n' "${compiled[@]}" |
        xargs -P "$(nproc)" -I{} clang-tidy --quiet {} -- -Isrc -Itests "${flags[@]}" 2>&1 |
        sed '/warnings\{0,1\} generated\.$/d' || status=1
fi
exit "$status"
