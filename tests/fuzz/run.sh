#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh NAME [SECONDS]
# Fuzzes NAME_fuzzer.c with libFuzzer under ASan and UBSan, for ten minutes by default. Needs clang,
# libclang-rt-dev and a built build/. An input that breaks it is left in build/fuzz/; once the
# fault is mended, add the input to seeds/NAME/, which `make check` runs.
# shellcheck source=bench/common.sh
source "$(dirname "$0")/../../bench/common.sh"
name=${1:?name a harness} seconds=${2:-600}
mkdir -p "$BUILD_DIR/fuzz/corpus-$name"
cd "$BUILD_DIR/fuzz"

read -ra flags < <(make --no-print-directory -s -C "$BUILD_DIR" print-compile-flags | tail -n 1)
flags+=(-I"$SOURCE_DIR"/{src,tests} -O1 -g -ffp-contract=off -fno-sanitize-recover=all)
objects=()
for file in "$SOURCE_DIR"/src/{base/*,scene/*,sim/replay/*,sim/{palette,snapshot,trails}}.c \
    "$SOURCE_DIR"/tests/fuzz/{harness,"${name}_fuzzer"}.c "$BUILD_DIR/builtin_files.c"; do
    object=$(basename "$file" .c).o
    objects+=("$object")
    $(command -v ccache) clang "${flags[@]}" -fsanitize=fuzzer-no-link,address,undefined \
        -c "$file" -o "$object"
done
clang -fsanitize=fuzzer,address,undefined "${objects[@]}" -linih -lcsv -lz -lm -o "$name"
"./$name" -max_total_time="$seconds" -max_len=2048 -timeout=120 -print_final_stats=1 \
    -artifact_prefix="$name-" "corpus-$name" "$SOURCE_DIR/tests/fuzz/seeds/$name"
