#!/bin/sh
# Trains src/life/model.bin from nothing: train.sh VERSION KATAGO_NETWORK GAMES.jsonl.gz...
# Run it from the top of the tree. docs/detection.md says what it needs and what it does.
set -eu
version=$1 network=$2
shift 2
python=${PYTHON:-python3}
work=build/train
mkdir -p $work
make build/libbridge.so

"$python" -B tools/train/label_games.py "$network" "$@" >$work/real.jsonl
"$python" -B tools/train/play_games.py "$network" --seed 2 --size 7 --minutes 2 >$work/played-7.jsonl
"$python" -B tools/train/play_games.py "$network" --seed 2 --size 9 --minutes 7 >$work/played-9.jsonl
"$python" -B tools/train/play_games.py "$network" --seed 2 --size 13 --minutes 8 >$work/played-13.jsonl
"$python" -B tools/train/make_shapes.py $work/real.jsonl $work/played-*.jsonl --minutes 3 >$work/shapes.jsonl
"$python" -B tools/train/fit.py $work/real.jsonl $work/played-*.jsonl $work/shapes.jsonl \
    --version "$version" --out $work/model.bin
cp $work/model.bin src/life/model.bin
