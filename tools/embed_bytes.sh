#!/bin/sh
# Usage: tools/embed_bytes.sh NAME FILE...
# Prints the C source of an array of that name, which holds the files' bytes and then a NUL.
set -eu
name=$1
shift
bytes=$(od -A n -v -t u1 "$@")
echo "const unsigned char ${name}[] = {"
echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
echo '0};'
