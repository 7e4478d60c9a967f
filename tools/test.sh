#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the unit, end-to-end and browser tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

build_with_tests build
run_tests build
npm ci --no-audit --no-fund --loglevel=error
npm test
