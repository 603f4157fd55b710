#!/bin/sh
# Trains src/life/model/model.bin from nothing: train.sh VERSION KATAGO_NETWORK GAMES.jsonl.gz...
# Run it from the top of the tree. docs/detection.md says what it needs and what it does.
set -eu
version=$1 network=$2
shift 2
python=${PYTHON:-python3}
work=build/train
mkdir -p $work

step() {
    script=$1
    shift
    make build/libbridge.so >&2
    "$python" -B "tools/train/$script.py" "$@"
}

step label_games "$network" "$@" >$work/real.jsonl
step play_games "$network" --seed 2 --size 7 --minutes 2 >$work/played-7.jsonl
step play_games "$network" --seed 2 --size 9 --minutes 7 >$work/played-9.jsonl
step play_games "$network" --seed 2 --size 13 --minutes 8 >$work/played-13.jsonl
step make_shapes $work/real.jsonl $work/played-*.jsonl --minutes 3 >$work/shapes.jsonl
set -- $work/real.jsonl $work/played-*.jsonl $work/shapes.jsonl
step fit "$@" --version "$version" --out $work/first.bin --minutes 30 --rate 0.002

# The first model picks the hard positions for the second.
cp $work/first.bin src/life/model/model.bin
step strain_groups "$network" $work/real.jsonl $work/played-9.jsonl $work/played-13.jsonl >$work/strained.jsonl
step fit "$@" $work/strained.jsonl --version "$version" --start $work/first.pt --out $work/second.bin \
    --minutes 40 --rate 0.0012
cp $work/second.bin src/life/model/model.bin
