#!/bin/sh
# Unpacks a Debian source package, with Debian's patches: fetch-source.sh PACKAGE FOLDER
# Most systems have no deb-src line, so apt is given a temporary copy of this system's sources that asks for
# source packages. Its mirrors, keys and proxy apply as ever, nothing in /etc or /var changes, and root is not needed.
set -eu
package=$1 folder=$2
command -v apt-get >/dev/null || {
    echo "This system has no apt. Put the source of $package in $folder, and try again." >&2
    exit 1
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/sources" "$work/lists/partial" "$work/cache" "$work/unpacked"

list='' parts=''
eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
number=0
for file in "$list" "$parts"*.list "$parts"*.sources; do
    [ -r "$file" ] || continue
    number=$((number + 1))
    sed -E '/^\s*deb-src\s/d; s/^\s*deb\s/deb-src /; s/^Types:.*/Types: deb-src/I' "$file" \
        >"$work/sources/$number.${file##*.}"
done

apt_get() {
    apt-get -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/sources" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" "$@" >>"$work/log" 2>&1
}

echo "Fetching Debian's source of $package" >&2
apt_get update || true # a repository that has no source packages, or is down, need not be the one with this
(cd "$work/unpacked" && apt_get source --only-source "$package") || { cat "$work/log" >&2 && exit 1; }
rm -rf "$folder" && mkdir -p "$(dirname "$folder")"
mv "$work/unpacked/$package"-*/ "$folder"
