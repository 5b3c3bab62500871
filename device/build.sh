#!/usr/bin/env bash
# Builds the C library and the npm package into the folder `device-kit` of the target directory.
# It needs cbindgen, npm, and Rust's target wasm32-unknown-unknown. If another toolchain than the
# usual one has that target, WASM_BIN names the folder of its cargo.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p "${CARGO_TARGET_DIR:-target}/device-kit"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
out=$target/device-kit
library=(cargo rustc --locked -p ninefold-ffi --profile device --crate-type)

"${library[@]}" cdylib,staticlib
find "$target/device" -maxdepth 1 -name 'libninefold.*' ! -name '*.d' -exec cp {} "$out" \;
cbindgen --quiet --config crates/ffi/cbindgen.toml --output "$out/ninefold.h" crates/ffi/src/lib.rs

# A folder of its own keeps two toolchains from building over each other.
PATH=${WASM_BIN:+$WASM_BIN:}$PATH "${library[@]}" cdylib --target wasm32-unknown-unknown \
  --target-dir "$target/wasm"
cd device/npm
npm ci --silent
npm run --silent build
cp "$target/wasm/wasm32-unknown-unknown/device/ninefold.wasm" ../../LICENSE dist
npm pack --silent --pack-destination "$out"
echo "The C library, its header and the npm package are in $out"
