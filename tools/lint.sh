#!/usr/bin/env bash
# Formatting, static analysis, type checks and include cycles. Run tools/test.sh first, for the packages.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/scripts/setup.sh

# Clang 14, Debian 12's default, cannot read GCC 12's <ranges>. From 22 on, clang-tidy skips the system's headers.
install_packages clang-format-16 clang-tidy-22 flake8 mypy shellcheck git

git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-16 --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
git ls-files -z '*.py' | xargs -0 flake8
git ls-files -z 'tools/*.py' 'tools/*.pyi' | MYPYPATH=tools xargs -0 mypy --strict --explicit-package-bases
tools/check_includes.py
npm run --silent lint
# Most of clang-tidy's time goes on parsing headers, which a whole library in one unit does once.
cmake -S . -B build-lint -G Ninja --log-level=WARNING -DOGIVE_BUILD_TESTS=ON -DOGIVE_WHOLE_UNITS=ON \
  -DOGIVE_WARNINGS_AS_ERRORS=ON "${python_options[@]}"
run-clang-tidy-22 -p build-lint -quiet -j "$(getconf _NPROCESSORS_ONLN)" '^(?!.*embedded_files)'
