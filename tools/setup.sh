#!/bin/sh
# Installs whichever of the named Debian packages are missing: setup.sh PACKAGE...
set -eu
if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If the next step fails, install its equivalents of: $*" >&2
    exit 0
fi
missing=
for package; do
    # A library may be there for another architecture alone.
    case $package in *:*) wanted=${package#*:} ;; *) wanted=$(dpkg --print-architecture) ;; esac
    dpkg-query -W -f '${Status} ${Architecture}\n' "$package" 2>/dev/null | grep -Eq "ok installed (all|$wanted)$" ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=sudo
    command -v sudo >/dev/null || { echo "As root, run: apt-get install$missing" >&2; exit 1; }
fi
echo "Installing with ${sudo:+sudo }apt-get:$missing" >&2
$sudo apt-get update -qq >&2
# shellcheck disable=SC2086 # one word a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq \
    --no-install-recommends $missing >&2
