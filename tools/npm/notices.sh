#!/bin/sh
# Prints the licences of what shinpan.wasm has linked in: notices.sh CJSON_FOLDER BUILTINS_ARCHIVE
set -eu
notice() {
    printf '\n\n======== %s ========\n\n' "$1"
    cat "$2"
}
runtime=$(dpkg-query --search "$(realpath "$2")")

echo "Besides Shinpan (see LICENSE), shinpan.wasm holds parts of cJSON, wasi-libc and LLVM's compiler-rt."
notice cJSON "$1/LICENSE"
notice wasi-libc /usr/share/doc/wasi-libc/copyright
notice compiler-rt "/usr/share/doc/${runtime%%:*}/copyright"
notice "The Apache License, to which these refer" /usr/share/common-licenses/Apache-2.0
