#!/usr/bin/env bash
# Builds one libFuzzer target in build-fuzz and runs it, starting from the project's own tests.
#   tests/fuzz/run.sh sysy|c|preprocessor|ir|mir|editor [SECONDS]
# What it has learnt, and any input that fails, stay in build-fuzz/NAME.
set -euo pipefail
name=${1:?usage: tests/fuzz/run.sh sysy|c|preprocessor|ir|mir|editor [SECONDS]}
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build-fuzz

cmake -S "$root" -B "$build" -G Ninja -DSINTER_FUZZ=ON -DCMAKE_CXX_COMPILER="${CXX:-clang++-19}" \
  -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_FLAGS=-O1 >/dev/null
cmake --build "$build" --target "fuzz_$name" --parallel "$(nproc)"

mkdir -p "$build/$name/corpus"
cd "$build/$name"
if [[ $name == c ]]; then
  for source in "$root"/tests/{programs,errors}/c/*.c "$root"/tests/golden/*.c; do
    grep -v '^#' "$source" >"corpus/${source##*/}" || true
  done
elif [[ $name == preprocessor || $name == editor ]]; then
  cp --backup=numbered -t corpus "$root"/tests/{programs,errors}/*/*.{c,sy} "$root"/stdlib/include/*.h "$root"/tests/fuzz/*.txt
else
  find "$root/tests" -name "*.${name/sysy/sy}" -exec cp --backup=numbered -t corpus {} +
fi
# The compiler expects a stack of 1 GiB.
ulimit -s 1048576
exec "$build/tests/fuzz/fuzz_$name" corpus -max_total_time="${2:-600}" -max_len=8192 -mutate_depth=2 -timeout=30 -close_fd_mask=3
