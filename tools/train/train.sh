#!/bin/sh
# Trains src/life/model/model.bin from nothing: train.sh TEACHER.bin.gz TEST_IDS SMALL.jsonl.gz LARGE.jsonl.gz...
# Run it from the top of the tree. docs/detection.md says what it needs and what it does.
set -eu
teacher=$1 test_ids=$2 small=$3
shift 3
work=build/train
mkdir -p $work
make build/libbridge.so

# run FILE SCRIPT ARGUMENT... skips what is done already, so that a run that was stopped can go on.
run() {
    file=$work/$1 script=$2
    shift 2
    [ -e "$file.done" ] || "${PYTHON:-python3}" -B "tools/train/$script.py" "$@" --out "$file"
    touch "$file.done"
}

label() {
    run "$@" --teacher "$teacher" --test-ids "$test_ids"
}

fit() {
    stage=$1
    shift
    run "$stage.pt" fit $work/small.pkl $work/endings.pkl $work/middle.pkl $work/large.pkl $work/puzzles.pkl \
        $work/dragons.pkl $work/shapes.pkl --version graph-2 "$@"
}

label small.pkl label_positions "$small"
label endings.pkl label_endings "$@" "$small"
label middle.pkl label_positions "$@" --middle 5
label large.pkl label_positions "$@"
run dragons.pkl make_dragons $work/endings.pkl --teacher "$teacher" --parts 30
run shapes.pkl make_shapes $work/endings.pkl --tries 250000

# A young network picks the puzzles.
run 1.pt fit $work/small.pkl $work/endings.pkl --version graph-2 --steps 5000 --rates 0.003 0.003 \
    --draws ending=8 ending/large=2 near_ending=4 near_ending/large=2 real=36 played/large=10 played_loosely=1
run puzzles.pkl make_puzzles $work/endings.pkl --teacher "$teacher" --checkpoint $work/1.pt --parts 280 --seed 1

fit 2 --start $work/1.pt --steps 18000 --rates 0.003 0.0018 \
    --draws ending=5 ending/large=2 near_ending=1 near_ending/large=1 real=18 real/large=2 made=24 made/large=1 \
    middle/large=12 played/large=3 played_loosely=1
fit 3 --start $work/2.pt --steps 16000 --rates 0.0018 0.0008 --survey ending ending/large dragon dragon/large \
    --draws ending=5 ending/large=5 near_ending=1 near_ending/large=2 real=12 real/large=1 made=16 dragon=2 \
    dragon/large=1 middle/large=16 played/large=2 played_loosely=1
fit 4 --start $work/3.pt --steps 12000 --rates 0.0008 0.00002 --survey ending/large shape shape/large \
    --draws ending=3 ending/large=3 near_ending=1 near_ending/large=1 real=12 real/large=1 made=16 dragon=1 \
    dragon/large=1 shape=4 shape/large=1 middle/large=11 played/large=7 played_loosely=1
cp $work/4.bin src/life/model/model.bin
