#!/usr/bin/env bash
# Lints and type-checks the source of the `--html` pages, then drives each page in Chromium
# and in Firefox.
set -euo pipefail

command -v "${CHROMIUM:-chromium}" >/dev/null || .ci/apt-install chromium fonts-dejavu-core
command -v "${FIREFOX:-firefox-esr}" >/dev/null || .ci/apt-install firefox-esr
command -v npm >/dev/null || .ci/apt-install nodejs npm

cargo build --locked --bin ultradome --examples
cd tests/browser
npm ci --no-audit --no-fund
npm run --silent lint
npm run --silent types
npm test --silent
