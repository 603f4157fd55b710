#!/bin/sh
# Trains src/life/model/model.bin from nothing: train.sh TEACHER.bin.gz TEST_IDS SMALL.jsonl.gz LARGE.jsonl.gz...
# Run it from the top of the tree. docs/detection.md says what it needs and what it does.
set -eu
teacher=$1 test_ids=$2 small=$3
shift 3
work=build/train
mkdir -p $work
make build/libbridge.so
# Fresh pages cost more than the arithmetic on them.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=4000000000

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

# pick NAME STAGE ARGUMENT... makes the puzzles that the network of a stage finds hard.
pick() {
    name=$1 stage=$2
    shift 2
    run "$name.pkl" make_puzzles $work/endings.pkl --teacher "$teacher" --checkpoint "$work/$stage.pt" "$@"
}

# fit STAGE LESSONS ARGUMENT...
fit() {
    stage=$1 lessons=$(for name in $2; do echo "$work/$name.pkl"; done)
    shift 2
    # shellcheck disable=SC2086 # the names have no spaces
    run "$stage.pt" fit $lessons --version graph-3 "$@"
}

# Labelling takes one core, so two jobs run side by side.
(
    label small.pkl label_positions "$small"
    label middle.pkl label_positions "$@" --middle 8
) &
label endings.pkl label_endings "$@" "$small"
run shapes.pkl make_shapes $work/endings.pkl --tries 250000
label large.pkl label_positions "$@"
run dragons.pkl make_dragons $work/endings.pkl --teacher "$teacher" --parts 45
label middle-2.pkl label_positions "$@" --middle 4 --seed 2
wait $!

known="endings small large middle middle-2 shapes dragons"
fit 1 "$known" --steps 6000 --rates 0.005 0.003 \
    --draws ending=6 ending/large=2 near_ending=2 near_ending/large=1 real=24 real/large=2 dragon=3 dragon/large=2 \
    shape=3 shape/large=1 middle/large=4 played/large=1 played_loosely=1

pick spliced 1 --spliced --parts 170 --seed 2 &
pick puzzles 1 --parts 240 --seed 1
pick spliced-2 1 --spliced --parts 50 --seed 3
wait $!

known="$known puzzles spliced spliced-2"
fit 2 "$known" --start $work/1.pt --steps 26000 --rates 0.003 0.0018 \
    --draws ending=3 ending/large=2 near_ending=1 near_ending/large=1 real=10 real/large=1 made=11 made/large=1 \
    spliced=3 spliced/large=4 dragon=1 dragon/large=1 shape=2 shape/large=1 middle/large=8 played/large=1 played_loosely=1

pick spliced-3 2 --spliced --parts 170 --seed 4 &
pick puzzles-2 2 --parts 140 --seed 5
pick spliced-4 2 --spliced --parts 110 --seed 6
wait $!

known="$known spliced-3 puzzles-2 spliced-4"
fit 3 "$known" --start $work/2.pt --steps 32000 --rates 0.0018 0.0011 \
    --draws ending=3 ending/large=2 near_ending=1 near_ending/large=1 real=9 real/large=1 made=11 made/large=1 \
    spliced=4 spliced/large=5 dragon=1 dragon/large=1 shape=2 shape/large=1 middle/large=7 played/large=1 played_loosely=1

pick spliced-5 3 --spliced --parts 200 --seed 7 &
run shapes-2.pkl make_shapes $work/endings.pkl --tries 250000 --seed 2
pick spliced-6 3 --spliced --parts 60 --seed 8
wait $!
run nakade.pkl make_nakade $work/endings.pkl --teacher "$teacher" --parts 70 --seed 1 &
run nakade-2.pkl make_nakade $work/endings.pkl --teacher "$teacher" --parts 70 --seed 2
wait $!

known="$known spliced-5 shapes-2 spliced-6 nakade nakade-2"
fit 4 "$known" --start $work/3.pt --steps 48000 --rates 0.0012 0.00001 --survey nakade spliced spliced/large \
    --draws ending=2 ending/large=2 near_ending=1 near_ending/large=1 real=9 real/large=1 made=8 made/large=1 nakade=3 \
    spliced=5 spliced/large=5 dragon=1 dragon/large=1 shape=2 shape/large=1 middle/large=7 played/large=2 played_loosely=1
cp $work/4.bin src/life/model/model.bin
