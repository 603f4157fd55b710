#!/bin/sh
# Prints C that embeds files as the table NAME (see src/base/embedded.h): embed.sh NAME FILE...
set -eu
table=$1
shift
echo '#include "base/embedded.h"'
index=0
for file; do
    name=${table}_$((index += 1))
    printf '__asm__(".pushsection .rodata; .balign 64; %s: .incbin \\"%s\\"; %s_end: .byte 0; .popsection");\n' \
        "$name" "$file" "$name"
    printf 'extern const char %s[] __attribute__((visibility("hidden")));\n' "$name" "${name}_end"
done
echo "const sp_embedded ${table}[] = {"
index=0
for file; do
    name=${table}_$((index += 1))
    echo "    {\"$file\", $name, ${name}_end},"
done
echo '    {NULL, NULL, NULL}};'
