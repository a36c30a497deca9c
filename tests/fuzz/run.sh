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
read -ra libraries < <(make --no-print-directory -s -C "$BUILD_DIR" print-libraries | tail -n 1)
objects=()
# The rest comes from the libraries in build/, with no instrumentation.
while read -r file; do
    objects+=("$PWD/${file//\//-}.o")
    $(command -v ccache) clang "${flags[@]}" -fsanitize=fuzzer-no-link,address,undefined \
        -c "$SOURCE_DIR/$file" -o "${objects[-1]}"
done < <(cd "$SOURCE_DIR" && find src/{base,io,config,view,models/replay,models/gravity/system} src/models/*.c src/app/config \
    src/models/fluid/{region,sections}.c \
    tests/fuzz/{harness,"${name}_fuzzer"}.c -name '*.c' ! -name '*_kernel.c' ! -path 'src/base/system/*')
(cd "$BUILD_DIR" && clang -fsanitize=fuzzer,address,undefined "${objects[@]}" "${libraries[@]}" -o "fuzz/$name")
"./$name" -max_total_time="$seconds" -max_len=2048 -timeout=120 -print_final_stats=1 \
    -artifact_prefix="$name-" "corpus-$name" "$SOURCE_DIR/tests/fuzz/seeds/$name"
