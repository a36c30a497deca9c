#!/bin/sh
# Usage: tools/embed.sh FOLDER FILE...
# Prints the C source of builtin_files (see src/config/builtin.h). Each FILE is relative to FOLDER.
set -eu
cd "$1"
shift

echo '/* Written by tools/embed.sh. */'
echo '#include "config/builtin.h"'

index=0
rows=
for file in "$@"; do
    bytes=$(od -A n -v -t u1 "$file")
    echo "static const unsigned char file_${index}[] = {"
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'

    name=${file##*/}
    case $name in
    *.ini) scene="\"${name%.ini}\"" ;;
    *) scene=NULL ;;
    esac
    rows="$rows{BUILTIN_FOLDER \"$name\", $scene, file_$index, sizeof file_$index - 1},
"
    index=$((index + 1))
done

echo "const BuiltinFile builtin_files[] = {
$rows{0}};"
