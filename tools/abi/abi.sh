#!/bin/sh
# The shared library's ABI, as its public headers show it.
#   abi.sh record LIBRARY HEADERS BASELINE   writes it down
#   abi.sh check LIBRARY HEADERS BASELINE    fails if a program built for the baseline could break
set -eu
command=$1 library=$2 headers=$3 baseline=$4

describe() {
    abidw --headers-dir "$headers" --drop-private-types --exported-interfaces-only --drop-undefined-syms \
        --no-architecture --no-corpus-path --no-comp-dir-path --no-show-locs --no-elf-needed \
        --no-parameter-names --type-id-style hash --out-file "$1" "$library"
    # Without them abidiff would compare only the names of the functions, and say nothing of that.
    grep -q '<data-member' "$1" || { echo "$library has no debugging information." >&2 && exit 1; }
}

check() {
    describe "$library.abi"
    abidiff --no-added-syms --no-architecture --leaf-changes-only "$baseline" "$library.abi" >&2 || {
        echo "This breaks programs built for $baseline. See \"Changing the library\" in docs/library.md." >&2
        exit 1
    }
}

case $command in
check) check ;;
record)
    [ ! -f "$baseline" ] || check
    describe "$baseline"
    ;;
*) exit 2 ;;
esac
