#!/usr/bin/env bash
# Installs what is missing, builds build/ogive and runs the demo. Flags go to `ogive demo`, such as --serve.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

build_program
exec build/ogive demo "$@"
