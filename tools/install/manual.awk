# Turns the help of one command into a subsection of the man page.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/"/, "\\(dq", text)
    while (sub(/`/, "\\fB", text))
        sub(/`/, "\\fR", text)
    return "\\&" text
}

/^Usage: / { print ".SS " escaped(substr($0, 8)); fresh = 1; next }
/^$/ { is_after_gap = !fresh; next }
/^Flags:$/ { part = "flags"; next }
/^Examples:$/ { part = "examples"; print ".PP\nExamples:\n.RS\n.EX"; next }

part == "flags" && match($0, /^  --[^ ]+( [^ ]+)?/) {
    words = split(substr($0, 1, RLENGTH), flag, " ")
    $0 = substr($0, RLENGTH + 1)
    print ".TP\n\\fB" escaped(flag[1]) (words > 1 ? " \\fI" escaped(flag[2]) : "") "\\fR"
}

/[^ ]/ {
    if (!part && is_after_gap)
        print ".PP"
    sub(/^ +/, "")
    print escaped($0)
    fresh = is_after_gap = 0
}

END { if (part == "examples") print ".EE\n.RE" }
