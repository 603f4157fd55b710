#!/bin/sh
# Prints C that embeds files as the table NAME (see src/base/embedded.h): embed.sh NAME FILE...
set -eu
table=$1
shift
cat <<'END'
#include "base/embedded.h"
#ifdef __wasm__
#define ENTER(name) ".section .rodata." name ",\"\",@\n"
#define LEAVE ".text\n"
#else
#define ENTER(name) ".pushsection .rodata\n"
#define LEAVE ".popsection\n"
#endif
#define EMBED(name, path)                                                                        \
    __asm__(ENTER(#name) ".balign 64\n" #name ": .incbin \"" path "\"\n" #name "_end: .byte 0\n" \
            ".size " #name ", " #name "_end - " #name "\n.size " #name "_end, 1\n" LEAVE);       \
    extern const char name[] __attribute__((visibility("hidden"))), name##_end[] __attribute__((visibility("hidden")))
END
index=0
for file; do
    echo "EMBED(${table}_$((index += 1)), \"$file\");"
done
echo "const sp_embedded ${table}[] = {"
index=0
for file; do
    name=${table}_$((index += 1))
    echo "    {\"$file\", $name, ${name}_end},"
done
echo '    {NULL, NULL, NULL}};'
