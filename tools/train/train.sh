#!/bin/sh
# Trains src/life/model/model.bin from nothing: train.sh TEACHER.bin.gz TEST_IDS SMALL.jsonl.gz LARGE.jsonl.gz...
# Run it from the top of the tree. docs/detection.md says what it needs and what it does.
set -eu
teacher=$1 test_ids=$2 small=$3
shift 3
work=${WORK:-build/train}
mkdir -p "$work"
make build/libbridge.so

# Runs a script unless its output is there already, so that a run that was stopped can go on.
make_file() {
    file=$work/$1 script=$2
    shift 2
    [ -e "$file.done" ] || "${PYTHON:-python3}" -B "tools/train/$script.py" "$@" --out "$file"
    touch "$file.done"
}

label() {
    make_file "$@" --teacher "$teacher" --test-ids "$test_ids"
}

# fit FILE [START] STEPS FIRST_RATE LAST_RATE OPTION...
fit() {
    name=$1 steps=$2 first_rate=$3 last_rate=$4
    shift 4
    make_file "$name.pt" fit "$work"/*.pkl --version graph-2 --steps "$steps" --rates "$first_rate" "$last_rate" "$@"
}

label small.pkl label_positions "$small"
label endings.pkl label_endings "$@" "$small"
fit young 5000 0.003 0.003 --draws ending=8 ending/large=2 near_ending=4 near_ending/large=2 real=36 \
    played/large=10 played_loosely=1

label middle.pkl label_positions "$@" --middle 5
label large.pkl label_positions "$@"
make_file puzzles.pkl make_puzzles "$work/endings.pkl" --teacher "$teacher" --checkpoint "$work/young.pt" \
    --parts 280 --seed 1
