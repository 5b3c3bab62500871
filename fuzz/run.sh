#!/usr/bin/env bash
# Fuzzes each target for ten minutes. It needs cargo-fuzz. Arguments go to libFuzzer, so
# -max_total_time=60 makes it a minute.
set -euo pipefail
cd "$(dirname "$0")/.."
options=("$@")

# A target, the length of its longest input, and any folders of examples to start from.
fuzz() {
  mkdir -p "fuzz/corpus/$1"
  RUSTC_BOOTSTRAP=1 cargo fuzz run --sanitizer none --debug-assertions -O "$1" "fuzz/corpus/$1" "${@:3}" -- \
    -max_total_time=600 -timeout=20 -max_len="$2" "${options[@]}"
}

fuzz load 64
fuzz call 64
fuzz files 4000 tests/data/misread tests/data/other-programs
fuzz links 3000 tests/data/other-programs
fuzz catalogue 300
fuzz names 300
fuzz players 300
