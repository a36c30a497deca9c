#!/usr/bin/env bash
# Usage: tools/arm_sysroot.sh FOLDER PACKAGE...
# Unpacks Debian's arm64 builds of the packages, and what they need, into FOLDER. It keeps apt's
# lists there too, so the machine's own packages and architectures are left alone.
set -euo pipefail
root=$(realpath -m "$1")
shift

[[ $(cat "$root/packages" 2>/dev/null) == "$*" ]] && exit
mkdir -p "$root"/apt/{lists,archives}/partial
: >"$root/apt/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64
    -o "APT::Sandbox::User=$(id -un)" -o "Dir::State=$root/apt" -o "Dir::Cache=$root/apt"
    -o "Dir::State::status=$root/apt/status")
"${apt[@]}" update || echo 'could not refresh every package list; trying as is' >&2
"${apt[@]}" install --yes --download-only --no-install-recommends "$@"
for package in "$root"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
rm -r "$root/apt"

# Absolute links would lead out of the folder.
find "$root" -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done
echo "$*" >"$root/packages"
