#!/bin/sh
# Fails, naming them, if any of these objects use each other in a circle: check_circles.sh OBJECT...
set -eu
symbols=$(nm --print-file-name --extern-only --portability "$@")
echo "$symbols" | awk '
    { sub(/.*\/obj\//, "", $1); sub(/\.o:$/, ".c", $1) }
    $3 == "U" { used[$1, $2]; next }
    { home[$2] = $1 }
    END { for (pair in used) { split(pair, use, SUBSEP); if (use[2] in home) print use[1], home[use[2]] } }
' | sort -u | tsort >/dev/null
