#!/usr/bin/env bash
# Checks that the fuzz targets still compile. fuzz/run runs them.
set -euo pipefail
cd fuzz

cp ../Cargo.lock .
cargo fmt --check
RUSTFLAGS='--cfg fuzzing' cargo check --no-default-features --bins
