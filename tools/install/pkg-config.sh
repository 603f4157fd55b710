#!/bin/sh
# Prints shinpan.pc: pkg-config.sh VERSION INCLUDEDIR LIBDIR LIBS
set -eu
cat <<END
includedir=$2
libdir=$3

Name: shinpan
Description: A referee for Go: legality, dead stones, counting and rulings
Version: $1
Cflags: "-I\${includedir}"
Libs: "-L\${libdir}" -lshinpan
Libs.private: $4 -pthread
END
