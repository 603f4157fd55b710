#!/bin/sh
# Prints the man page, made from the program's own help so that the two cannot differ: manual.sh PROGRAM DATE
set -eu
program=$1
overview=$("$program" --help)

roff() {
    awk -f "$(dirname "$0")/manual.awk"
}

cat <<END
.TH SHINPAN 1 "$2" "$("$program" --version | cut -d' ' -f1,2)" "User Commands"
.nh
.ad l
.SH NAME
shinpan \\- a referee for Go
.SH SYNOPSIS
.B shinpan
.I COMMAND
.RI [ FLAG ...]
.br
.B shinpan \\-\\-help
|
.B \\-\\-version
.SH DESCRIPTION
Shinpan checks that a game of Go is legal, finds its dead stones, counts it by area and by territory, and rules on
disputes. As a server it also stores games and signed rulings, and describes its HTTP API at
.IR /openapi.yaml .
.SH COMMANDS
END
printf '%s\n' "$overview" | awk -F '  +' '/^Commands:/ { on = 1; next } /^$/ { on = 0 } on { print $2 }' |
    while read -r command; do
        # shellcheck disable=SC2086 # a command may be two words
        "$program" $command --help | roff
    done
cat <<END
.SH EXIT STATUS
$(printf '%s\n' "$overview" | sed -n 's/^Exit status: //p')
.SH ENVIRONMENT
A flag with a variable in brackets may be set by that variable. The flag wins.
.SH FILES
.TP
.IR DIR /admin.key
The admin key, which the first start of the server writes to its data folder.
.TP
.I /etc/default/shinpan
The variables of the systemd service, where Shinpan was installed as a Debian package.
.SH SEE ALSO
.BR curl (1),
.BR gnugo (6)
END
