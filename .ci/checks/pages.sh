#!/usr/bin/env bash
# Lints and type-checks the source of the `--html` pages, then drives each page in Chromium.
set -euo pipefail

missing=()
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium fonts-dejavu-core)
command -v npm >/dev/null || missing+=(nodejs npm)
if ((${#missing[@]} > 0)); then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

cargo build --locked --bin ultradome
cd tests/browser
npm ci --no-audit --no-fund
npm run --silent lint
npm run --silent types
npm test --silent
