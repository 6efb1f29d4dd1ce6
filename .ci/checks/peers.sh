#!/usr/bin/env bash
# Lints the peer benchmarks, then checks that every port still plays our game.
set -euo pipefail
cd benches/peers

[[ -x .venv/bin/python ]] || python3 -m venv --clear .venv
.venv/bin/python -m pip install --quiet -r ports/mesa/requirements.txt -r requirements-lint.txt

.venv/bin/ruff check
.venv/bin/ruff format --check
.venv/bin/mypy --strict
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- -D warnings

./run --quick
./run spaces --quick
