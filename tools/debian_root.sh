#!/usr/bin/env bash
# Usage: tools/debian_root.sh [--static] ARCHITECTURE FOLDER PACKAGE...
# Unpacks Debian's builds of the packages, and what they need, into FOLDER. It keeps apt's lists
# there too, so it needs no root and leaves the machine's own packages and architectures alone.
# --static keeps only the named packages' headers and static libraries, and puts their notices of
# copyright in FOLDER/notices.txt.
set -euo pipefail
request=$*
static=false
if [[ $1 == --static ]]; then
    static=true
    shift
fi
architecture=$1
root=$(realpath -m "$2")
shift 2

download() {
    local apt=(apt-get -qq -o "APT::Architecture=$architecture"
        -o "APT::Architectures::=$architecture" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State=$root/apt" -o "Dir::Cache=$root/apt" -o "Dir::State::status=$root/apt/status")
    mkdir -p "$root"/apt/{lists,archives}/partial
    : >"$root/apt/status"
    "${apt[@]}" update || echo 'could not refresh every package list; trying as is' >&2
    "${apt[@]}" install --yes --download-only --no-install-recommends "$@"
}

# unpack FOLDER FILE...
unpack() {
    local folder=$1 file
    shift
    for file in "$@"; do
        dpkg-deb --extract "$file" "$folder"
    done
}

# print_notices FOLDER PACKAGE...: each notice, and then the licences that any only refers to.
print_notices() {
    local folder=$1 package name
    shift
    for package in "$@"; do
        # shellcheck disable=SC2016 # dpkg-deb expands them.
        printf '\n==== %s ====\n\n' "$(dpkg-deb --show --showformat \
            'Debian source package ${source:Package} ${source:Version}' \
            "$root/apt/archives/${package}_"*.deb)"
        cat "$folder/usr/share/doc/$package/copyright"
    done >"$root/apt/notices"
    cat "$root/apt/notices"
    for name in /usr/share/common-licenses/*; do
        if grep -Eq "common-licenses/${name##*/}\.?([^-.0-9]|$)" "$root/apt/notices"; then
            printf '\n==== %s ====\n\n' "$name"
            cat "$name"
        fi
    done
}

[[ $(cat "$root/request" 2>/dev/null) == "$request" ]] && exit
rm -rf "${root:?}"/{apt,lib,usr}
download "$@"
if $static; then
    unpack "$root/apt/all" "$root"/apt/archives/*.deb # A notice may be a link into another package.
    print_notices "$root/apt/all" "$@" >"$root/notices.txt"
    for package in "$@"; do
        unpack "$root" "$root/apt/archives/${package}_"*.deb
    done
    find "$root/usr" \( -name '*.so' -o -name '*.so.*' \) -delete
else
    unpack "$root" "$root"/apt/archives/*.deb
fi
rm -r "$root/apt"

# Absolute links would lead out of the folder.
find "$root" -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfn "$root$(readlink "$link")" "$link"
done
echo "$request" >"$root/request"
